package dev.acclint.cli.command;

import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.project.Workers;
import dev.acclint.cli.config.Choices;
import dev.acclint.cli.io.ExitStatus;
import dev.acclint.cli.io.Output;
import dev.acclint.cli.io.Surroundings;
import dev.acclint.cli.report.Format;
import dev.acclint.cli.report.RankedText;
import dev.acclint.cli.report.Report;
import dev.acclint.cli.report.StatisticsFormat;
import dev.acclint.cli.report.SummaryLines;
import dev.acclint.cli.run.Analysis;
import dev.acclint.cli.run.Job;
import dev.acclint.cli.run.MarkedFiles;
import dev.acclint.cli.run.RegionSurvey;
import dev.acclint.cli.run.TurnSurvey;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a report of findings goes, in which format, and which findings fail the run. */
final class ReportOptions {
  @Option(
      names = "--output-format",
      paramLabel = "FORMAT",
      description = "text (the default), concise, json, sarif, github, gitlab or html.")
  private String format = "text";

  @Option(
      names = "--output-file",
      paramLabel = "FILE",
      description = "Write the report here, not to standard output.")
  private @Nullable Path file;

  @Option(
      names = "--fail-on",
      paramLabel = "LEVEL",
      description = "error, warning (the default), note or never.")
  private String failOn = "warning";

  @Option(
      names = "--show",
      paramLabel = "LEVEL",
      description =
          "The mildest level that the text format prints: error, warning (the default) or note.")
  private @Nullable String show;

  @Option(
      names = "--statistics",
      description = "Count the findings per rule, and do not list them.")
  private boolean statistics;

  @Option(
      names = "--verbose",
      description = "Say what kept each mapped variable from being followed to the end.")
  private boolean verbose;

  String format() {
    return format;
  }

  Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  /** Rejects wrong values before any work is done. */
  void validate() {
    Choices.oneOf(
        "--output-format", format, statistics ? List.of("text", "concise", "json") : Format.NAMES);
    Choices.oneOf("--fail-on", failOn, List.of("error", "warning", "note", "never"));
    if (show != null) {
      Choices.oneOf("--show", show, List.of("error", "warning", "note"));
    }
  }

  /** What fails the run is printed, and so is all that has a verdict. */
  private Severity mildestShown(Report report, List<Job> jobs) {
    Severity usual = report.verdicts().isPresent() ? Severity.NOTE : Severity.WARNING;
    Severity wanted =
        show != null
            ? Choices.severity(show)
            : jobs.stream()
                .map(job -> job.settings().show.orElse(usual))
                .max(Comparator.naturalOrder())
                .orElse(usual);
    return failOn.equals("never")
        ? wanted
        : Collections.max(List.of(wanted, Choices.severity(failOn)));
  }

  /** Writes the report and the summary, and returns the exit status. */
  int deliver(Report found, List<Job> jobs, Workers workers) {
    Surroundings console = found.console();
    // Each finding has a verdict of its own.
    Report report =
        found.verdicts().isPresent() ? found : new Report(found.outcome().merged(), console);
    boolean colour = file == null && console.wantsColour();
    Format chosen =
        statistics
            ? new StatisticsFormat(format.equals("json"))
            : format.equals("text")
                ? new RankedText(colour, mildestShown(report, jobs))
                : Format.named(
                    format,
                    colour,
                    () -> RegionSurvey.of(jobs, new Analysis(console, workers)),
                    () -> TurnSurvey.of(jobs, new Analysis(console, workers)));
    // Verdicts belong to the findings as they are.
    boolean holdsEdits = List.of("json", "sarif").contains(format) && report.verdicts().isEmpty();
    Report written =
        holdsEdits
            ? new Report(MarkedFiles.withoutTheirFixes(report.outcome(), jobs), console)
            : report;
    Output.write(console, Optional.ofNullable(file), out -> chosen.write(written, out));
    if (verbose) {
      SummaryLines.unfollowed(report).forEach(console::remark);
    }
    SummaryLines.of(report).forEach(console::remark);
    if (!report.outcome().failures().isEmpty()) {
      return ExitStatus.FAILURE;
    }
    boolean fails =
        !failOn.equals("never")
            && report.findings().stream()
                .anyMatch(finding -> finding.severity().isAtLeast(Choices.severity(failOn)));
    return fails ? ExitStatus.FINDINGS : ExitStatus.CLEAN;
  }
}
