package dev.acclint.rules.races;

import dev.acclint.analyzer.finding.Prediction;
import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.loops.Conflict;
import dev.acclint.analyzer.loops.Conflicts;
import dev.acclint.analyzer.loops.ParallelLoop;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.rules.Check;
import dev.acclint.rules.Rule;

/** A loop that is declared parallel although one iteration touches what another writes. */
public final class LoopCarriedDependence implements Rule {
  @Override
  public String name() {
    return "loop-carried-dependence";
  }

  @Override
  public boolean followsValues() {
    return true;
  }

  @Override
  public void checkProcedure(Procedure procedure, Check check) {
    for (Conflict.Carried carried : Conflicts.in(procedure, Conflict.Carried.class)) {
      ParallelLoop loop = carried.loop();
      long ahead = carried.distance() / Races.step(loop);
      String write = "writes " + Races.element(carried.write());
      String other =
          (carried.other().writes() ? "writes " : "reads ") + Races.element(carried.other());
      check.report(
          Races.finding(
                  Severity.ERROR,
                  carried,
                  Races.iterations(loop, Math.abs(ahead) * Races.step(loop))
                      + " touch the same element: the first "
                      + (ahead > 0 ? write : other)
                      + ", and the second "
                      + (ahead > 0 ? other : write),
                  carried.other().writes()
                      ? Prediction.Race.Kind.LAST_WRITER
                      : Prediction.Race.Kind.DEPENDENCE,
                  ahead,
                  check)
              .related(carried.other().location(), "the other access")
              .related(loop.loop().location(), "the loop that carries it")
              .help("run the `" + loop.index() + "` loop as `seq`, or write to a second array"));
    }
  }
}
