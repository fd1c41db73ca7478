package dev.acclint.analyzer.loops;

import dev.acclint.analyzer.flow.Access;
import java.util.Optional;

/**
 * How the iterations of a parallel loop get in each other's way on one datum. Each datum has one
 * kind at most, so one mistake gives one finding.
 */
public sealed interface Conflict {
  ParallelLoop loop();

  Access write();

  /** Each iteration fills the same elements with values of its own, and reads them back. */
  record Scratch(ParallelLoop loop, Access write, Access read) implements Conflict {}

  /**
   * Every iteration folds a value into one variable or element. The operator is empty for a flag
   * that is simply set.
   */
  record Accumulated(ParallelLoop loop, Access write, String operator) implements Conflict {}

  /**
   * A read-modify-write through an index; {@code repeats} tells why two iterations must share it,
   * if they must.
   */
  record Scattered(ParallelLoop loop, Access write, Optional<String> repeats) implements Conflict {}

  /**
   * The other access, at an index that is larger by the distance, touches the element that the
   * write does.
   */
  record Carried(ParallelLoop loop, Access write, Access other, long distance)
      implements Conflict {}
}
