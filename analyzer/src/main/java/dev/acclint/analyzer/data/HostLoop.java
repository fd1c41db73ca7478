package dev.acclint.analyzer.data;

import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Step;
import dev.acclint.analyzer.source.Location;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A loop of the host that one directive would put on the device.
 *
 * @param first the index of its node in the body
 * @param last that of the last node in it
 * @param arrays the declaration keys of the arrays and structures that its iterations share
 * @param waits whether work on a queue must end before it starts
 */
public record HostLoop(
    Flow flow, int first, int last, Location location, Set<String> arrays, boolean waits) {
  /** Knows the loops of a procedure, which this package does not. */
  public interface Finder {
    /** The outermost one around a node of the procedure. */
    Optional<HostLoop> around(Flow flow, int node);
  }

  HostLoop waiting() {
    return new HostLoop(flow, first, last, location, arrays, true);
  }

  /** The end of a data region around it has the index of its last node too. */
  boolean holds(Step step) {
    return step.position().flow() == flow
        && first <= step.site().node()
        && step.site().node() <= last
        && !(step instanceof Event event && event.action == Action.UNMAP);
  }

  List<Step> steps() {
    return flow.steps().stream().filter(this::holds).toList();
  }
}
