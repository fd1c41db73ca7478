package dev.acclint.rules.data;

import dev.acclint.analyzer.data.DataFlow;
import dev.acclint.analyzer.data.Event;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.rules.Check;
import dev.acclint.rules.Rule;
import java.util.List;
import java.util.Optional;

/**
 * A rule that follows data between host and device. It also looks at callers that have no directive
 * of their own.
 */
abstract class DataRule implements Rule {
  @Override
  public final boolean followsValues() {
    return true;
  }

  @Override
  public final void checkScope(Scope scope, Check check) {
    if (scope instanceof Procedure procedure
        && (holdsWithOneCopy() || !check.target().managedMemory())
        && DataFlow.isFollowed(procedure)) {
      follow(procedure, check);
    }
  }

  abstract void follow(Procedure procedure, Check check);

  /** Whether the mistake remains under managed or unified memory. */
  boolean holdsWithOneCopy() {
    return false;
  }

  /** Adds an event to a finding's story, with the call that leads to it. */
  static Finding.Builder tell(Finding.Builder finding, Event event, String what) {
    if (!event.isOwn() || event.node() instanceof Region) {
      finding.step(event.node().location(), event.isOwn() ? "in this region" : "in this call");
    }
    return finding.step(event.origin(), what);
  }

  /**
   * A warning if the later event follows whenever the earlier one has happened, or at some steps of
   * a loop. Other conditions often guard options that were never ported, which gives a note.
   */
  static Severity severity(Optional<Event> earlier, Event later) {
    List<String> indices =
        later.node().loops().stream().flatMap(loop -> loop.indexNames().stream()).toList();
    boolean follows =
        later.node().branches().stream()
            .allMatch(
                branch ->
                    earlier.filter(event -> branch.contains(event.node())).isPresent()
                        || branch
                            .condition()
                            .filter(
                                test ->
                                    test.mentions("mod")
                                        || test.anyMatch(
                                            part ->
                                                part instanceof Expr.Binary binary
                                                    && indices.contains(binary.left().text())
                                                    && binary.operator().equals("==")))
                            .isPresent());
    return follows ? Severity.WARNING : Severity.NOTE;
  }

  static String name(Event event) {
    return "`" + event.about().name() + "`";
  }
}
