package dev.acclint.validate.probes;

import dev.acclint.analyzer.finding.Prediction;
import dev.acclint.analyzer.platform.Gpu;
import dev.acclint.validate.Plan;

/**
 * Makes the kernels for one kind of prediction. A new kind needs one such class, listed in {@link
 * Probes}.
 */
interface Probe<P extends Prediction> {
  Class<P> kind();

  Plan plan(P prediction, Gpu gpu);
}
