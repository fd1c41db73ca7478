package dev.acclint.cli.command;

import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.cli.Baseline;
import dev.acclint.cli.Console;
import dev.acclint.cli.ExitStatus;
import dev.acclint.cli.report.Report;
import dev.acclint.cli.report.SummaryLines;
import dev.acclint.cli.run.Analysis;
import dev.acclint.cli.run.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** `acclint check`. */
@Command(name = "check", description = "Lint Fortran files and folders.", sortOptions = false)
public final class CheckCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "PATH",
      description = "Files or folders; the current folder by default, - for standard input.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Report only findings that are not in this file.")
  private @Nullable Path baseline;

  @Option(
      names = "--write-baseline",
      paramLabel = "FILE",
      arity = "0..1",
      fallbackValue = "",
      description = "Record the findings as accepted (" + Baseline.DEFAULT_NAME + ").")
  private @Nullable String newBaseline;

  @Mixin private ReportOptions reporting = new ReportOptions();
  @Mixin private AnalysisOptions options = new AnalysisOptions();

  private final Console console;

  public CheckCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    reporting.validate();
    List<Job> jobs = options.plan(paths, console);
    Path root = jobs.get(0).workspace().root();
    Optional<Path> baselineFile = baselineFile(jobs.get(0));
    Optional<Baseline> accepted =
        baselineFile.map(file -> Baseline.open(file, root, newBaseline != null, console));
    Report report = new Report(new Analysis(console, options.workers()).lint(jobs), console);
    if (newBaseline != null) {
      accepted.orElseThrow().write(report);
      SummaryLines.gaps(report).forEach(console::remark);
      console.remark(
          "recorded "
              + Amounts.counted(report.findings().size(), "finding")
              + " in "
              + console.display(baselineFile.orElseThrow()));
      return report.outcome().failures().isEmpty() ? ExitStatus.CLEAN : ExitStatus.FAILURE;
    }
    return reporting.deliver(
        accepted
            .map(known -> new Report(report.outcome().allowing(known.known(report)), console))
            .orElse(report),
        console);
  }

  private Optional<Path> baselineFile(Job job) {
    Optional<Path> given =
        Optional.ofNullable(newBaseline)
            .filter(name -> !name.isEmpty())
            .map(Path::of)
            .or(() -> Optional.ofNullable(baseline))
            .map(console::resolve)
            .or(() -> job.settings().baseline);
    return newBaseline == null
        ? given
        : given.or(() -> Optional.of(job.workspace().root().resolve(Baseline.DEFAULT_NAME)));
  }
}
