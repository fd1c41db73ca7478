package dev.acclint.cli.report;

import static dev.acclint.cli.io.Json.object;

import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.analyzer.loops.LoopVerdict;
import dev.acclint.analyzer.plan.PlannedLoop;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Dialect;
import dev.acclint.cli.io.Json;
import dev.acclint.cli.io.Surroundings;
import dev.acclint.cli.io.Terminal;
import dev.acclint.cli.run.TurnSurvey;
import dev.acclint.rules.port.Addition;
import dev.acclint.rules.port.Port;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What `acclint plan` prints.
 *
 * @param written whether the loops and turns are those of the text with the new directives
 */
public record PlanReport(List<PlanReport.Part> parts, boolean written, Surroundings console) {
  /** The plan of one project. */
  public record Part(List<PlannedLoop> loops, List<TurnSurvey> turns, Port port, Dialect dialect) {}

  public void writeJson(Writer out) throws IOException {
    Json.write(
        object(
            "version", JsonFormat.VERSION,
            "loops",
                parts.stream()
                    .flatMap(part -> part.loops.stream().map(loop -> json(loop, part.port)))
                    .toList(),
            "turns", turns().map(turn -> new TurnJson(turn, console).tree()).toList(),
            "directives", proposed().map(this::json).toList()),
        out);
  }

  /** A loop inside a parallel one is left out. */
  public void writeText(Writer out) throws IOException {
    for (Part part : parts) {
      for (PlannedLoop loop : part.loops) {
        if (loop.verdict().kind() != LoopVerdict.Kind.PORTED && !loop.inParallel()) {
          out.write(
              line(loop.location(), wordOf(loop.verdict().kind()) + ": " + text(loop, part))
                  + "\n");
        }
      }
    }
    for (TurnSurvey turn : turns().toList()) {
      new TurnText(turn, console).write(out);
    }
    List<String> data =
        Stream.concat(
                proposed()
                    .filter(addition -> addition.role().movesData())
                    .map(addition -> line(addition.at(), "above this line: " + addition.text())),
                copied())
            .toList();
    out.write(
        data.isEmpty()
            ? ""
            : written
                ? "\nthe data that has no home:\n"
                : "\nthe data, once these loops are ported:\n");
    for (String line : data) {
      out.write("  " + line + "\n");
    }
  }

  private static String text(PlannedLoop loop, Part part) {
    if (loop.verdict().kind() != LoopVerdict.Kind.PARALLEL) {
      return loop.verdict().reason();
    }
    String routine = part.dialect == Dialect.OPENMP ? "!$omp declare target" : "!$acc routine seq";
    String left = part.port.left().get(loop.location());
    return loop.directive(part.dialect)
        + (loop.routines().isEmpty()
            ? ""
            : "; and `" + routine + "` in " + Amounts.names(loop.routines()))
        + (left == null ? "" : "; stays on the host: " + left);
  }

  /**
   * What a patch does not show: why a time loop's work stays on the host, and what still crosses.
   */
  public List<String> remarks() {
    List<String> remarks = new ArrayList<>();
    for (Part part : parts) {
      part.port
          .left()
          .forEach(
              (place, why) -> {
                if (!why.equals(Port.OUTSIDE)) {
                  remarks.add(line(place, "stays on the host: " + why));
                }
              });
    }
    copied().forEach(remarks::add);
    turns()
        .map(turn -> line(turn.loop().location(), new TurnRows(turn, console).headline()))
        .forEach(remarks::add);
    return remarks;
  }

  public boolean changes() {
    return additions().findAny().isPresent();
  }

  /** The verb says what became of the directives. */
  public List<String> summary(String verb) {
    List<String> lines = new ArrayList<>();
    int twins = parts.stream().mapToInt(part -> part.port.twins()).sum();
    if (written && twins > 0) {
      lines.add(
          "OpenMP shares "
              + Amounts.counted(twins, "new kernel")
              + " among the host's threads too; build with OpenACC or OpenMP, not both");
    }
    if (written) {
      lines.add(
          verb
              + " "
              + Amounts.counted(additions().count(), "directive")
              + " in "
              + Amounts.counted(
                  additions().map(addition -> addition.at().file()).distinct().count(), "file")
              + ", with "
              + Amounts.counted(
                  parts.stream().mapToInt(part -> part.port.kernels().size()).sum(), "kernel"));
    }
    List<LoopVerdict.Kind> kinds =
        parts.stream()
            .flatMap(part -> part.loops.stream())
            .map(loop -> loop.verdict().kind())
            .toList();
    lines.add(
        Amounts.counted(kinds.size(), "loop")
            + ": "
            + Arrays.stream(LoopVerdict.Kind.values())
                .map(kind -> Amounts.count(Collections.frequency(kinds, kind)) + " " + wordOf(kind))
                .collect(Collectors.joining(", ")));
    return lines;
  }

  private Stream<TurnSurvey> turns() {
    return parts.stream().flatMap(part -> part.turns.stream());
  }

  private Stream<Addition> additions() {
    return parts.stream().flatMap(part -> part.port.additions().stream());
  }

  private Stream<Addition> proposed() {
    return written ? Stream.empty() : additions();
  }

  private Stream<String> copied() {
    return parts.stream()
        .flatMap(part -> part.port.copied().entrySet().stream())
        .map(entry -> line(entry.getKey(), entry.getValue()));
  }

  private String line(Location place, String text) {
    return Terminal.printable(console.display(place.file()) + ":" + place.line() + ": " + text);
  }

  private Map<String, Object> json(Addition addition) {
    return object(
        "file",
        console.display(addition.at().file()),
        "line",
        addition.at().line(),
        "text",
        addition.text());
  }

  private Map<String, Object> json(PlannedLoop loop, Port port) {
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
        port.left().getOrDefault(loop.location(), verdict.reason()),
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
