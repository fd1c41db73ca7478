package dev.acclint.cli.report;

import static dev.acclint.cli.io.Json.object;

import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.analyzer.loops.LoopVerdict;
import dev.acclint.analyzer.plan.PlannedLoop;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Dialect;
import dev.acclint.cli.io.Json;
import dev.acclint.cli.io.Surroundings;
import dev.acclint.cli.io.Terminal;
import dev.acclint.cli.run.TurnSurvey;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What `acclint plan` prints. The directives are in the dialect given. */
public record LoopsReport(
    List<PlannedLoop> loops, List<TurnSurvey> turns, Dialect dialect, Surroundings console) {

  public void writeJson(Writer out) throws IOException {
    Json.write(
        object(
            "version",
            JsonFormat.VERSION,
            "loops",
            loops.stream().map(this::json).toList(),
            "turns",
            turns.stream().map(turn -> new TurnJson(turn, console).tree()).toList()),
        out);
  }

  /** A loop inside a parallel one is left out. */
  public void writeText(Writer out) throws IOException {
    for (PlannedLoop loop : loops) {
      LoopVerdict verdict = loop.verdict();
      if (verdict.kind() == LoopVerdict.Kind.PORTED || loop.inParallel()) {
        continue;
      }
      String what =
          verdict.kind() == LoopVerdict.Kind.PARALLEL ? loop.directive(dialect) : verdict.reason();
      String routines =
          loop.routines().isEmpty()
              ? ""
              : "; and `"
                  + (dialect == Dialect.OPENMP ? "!$omp declare target" : "!$acc routine seq")
                  + "` in "
                  + Amounts.names(loop.routines());
      out.write(
          Terminal.printable(
                  console.display(loop.location().file())
                      + ":"
                      + loop.location().line()
                      + ": "
                      + wordOf(verdict.kind())
                      + ": "
                      + what
                      + routines)
              + "\n");
    }
    for (TurnSurvey turn : turns) {
      new TurnText(turn, console).write(out);
    }
  }

  public String summary() {
    return Amounts.counted(loops.size(), "loop")
        + ": "
        + Arrays.stream(LoopVerdict.Kind.values())
            .map(
                kind ->
                    Amounts.count(
                            loops.stream().filter(loop -> loop.verdict().kind() == kind).count())
                        + " "
                        + wordOf(kind))
            .collect(Collectors.joining(", "));
  }

  private Map<String, Object> json(PlannedLoop loop) {
    LoopVerdict verdict = loop.verdict();
    return object(
        "file",
        console.display(loop.location().file()),
        "line",
        loop.location().line(),
        "procedure",
        loop.procedure(),
        "verdict",
        wordOf(verdict.kind()),
        "reason",
        verdict.reason(),
        "collapse",
        loop.collapse(),
        "private",
        verdict.privates(),
        "reductions",
        verdict.reductions().stream()
            .map(sum -> object("operator", sum.operator(), "name", sum.name()))
            .toList(),
        "routines",
        loop.routines());
  }

  private static String wordOf(LoopVerdict.Kind kind) {
    return Text.lower(kind.name());
  }
}
