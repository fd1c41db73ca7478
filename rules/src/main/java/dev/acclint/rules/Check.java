package dev.acclint.rules;

import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.platform.Compiler;
import dev.acclint.analyzer.platform.Gpu;
import dev.acclint.analyzer.platform.Target;
import java.util.function.Consumer;

/** What a rule checks against, and where its findings go. */
public record Check(Target target, Consumer<Finding.Builder> sink) {
  public Gpu gpu() {
    return target.gpu();
  }

  public Compiler compiler() {
    return target.compiler();
  }

  public void report(Finding.Builder finding) {
    sink.accept(finding);
  }
}
