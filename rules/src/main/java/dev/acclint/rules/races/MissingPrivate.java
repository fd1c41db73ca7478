package dev.acclint.rules.races;

import dev.acclint.analyzer.acc.Level;
import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Prediction;
import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.loops.Conflict;
import dev.acclint.analyzer.loops.Conflicts;
import dev.acclint.analyzer.loops.ParallelLoop;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.rules.Check;
import dev.acclint.rules.Rule;

/** Scratch data that all iterations of a parallel loop share. */
public final class MissingPrivate implements Rule {
  @Override
  public String name() {
    return "missing-private";
  }

  @Override
  public boolean followsValues() {
    return true;
  }

  @Override
  public void checkProcedure(Procedure procedure, Check check) {
    for (Conflict.Scratch scratch : Conflicts.in(procedure, Conflict.Scratch.class)) {
      Access write = scratch.write();
      ParallelLoop loop = scratch.loop();
      String name = write.root().name();
      // A compiler may keep a scalar in a register, and may run an inner loop that names no level
      // serially.
      boolean certain =
          write.certain()
              && scratch.read().reads()
              && !ParallelLoop.isScalar(write)
              && !loop.variation().isConditional(write.node())
              && (loop.schedule().explicit() || loop.schedule().levels().contains(Level.GANG));
      Finding.Builder finding =
          Races.finding(
                  certain ? Severity.ERROR : Severity.WARNING,
                  scratch,
                  "`"
                      + name
                      + "` is scratch space, but is shared: "
                      + Races.iterations(loop, Races.step(loop))
                      + " both write "
                      + Races.element(write),
                  Prediction.Race.Kind.SHARED_SCRATCH,
                  0,
                  check)
              .related(scratch.read().location(), "read back here")
              .help("add `private(" + name + ")` to the loop")
              .fix(Races.addClause(loop, "private(" + name + ")").filter(fix -> write.isNamed()));
      Sharing sharing = Sharing.of(write);
      sharing
          .named()
          .ifPresent(
              clause ->
                  finding.related(
                      clause,
                      sharing.kind() == Sharing.Kind.SHARED
                          ? "this clause makes it shared"
                          : "private at an outer level only"));
      check.report(finding);
    }
  }
}
