package dev.acclint.cli.command;

import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.cli.config.Settings;
import dev.acclint.cli.io.ExitStatus;
import dev.acclint.cli.io.Output;
import dev.acclint.cli.io.Surroundings;
import dev.acclint.cli.io.UsageException;
import dev.acclint.cli.report.Baseline;
import dev.acclint.cli.report.Report;
import dev.acclint.cli.report.SummaryLines;
import dev.acclint.cli.run.Analysis;
import dev.acclint.cli.run.DiskWorkspace;
import dev.acclint.cli.run.Fixer;
import dev.acclint.cli.run.Job;
import dev.acclint.cli.run.Jobs;
import dev.acclint.cli.run.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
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

  @Option(names = "--fix", description = "Repair what is mechanical.")
  private boolean fix;

  @Option(names = "--diff", description = "Show what --fix would change, and change nothing.")
  private boolean diff;

  @Option(
      names = "--unsafe-fixes",
      description = "Also the fixes that can change what the program does.")
  private boolean unsafeFixes;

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

  @Option(
      names = "--pre-commit",
      description =
          "The paths come from pre-commit: check them, and what the commit breaks elsewhere.")
  private boolean preCommit;

  @Mixin private ReportOptions reporting = new ReportOptions();
  @Mixin private AnalysisOptions options = new AnalysisOptions();

  private final Surroundings console;

  public CheckCommand(Surroundings console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    reporting.validate();
    Jobs plan = preCommit ? options.preparePicked(paths, console) : options.prepare(paths, console);
    if ((fix || diff) && newBaseline != null) {
      throw new UsageException("--write-baseline does not go with --fix or --diff");
    }
    if (fix && !diff && options.readsStandardInput(paths)) {
      throw new UsageException("--fix cannot rewrite standard input; use --diff");
    }
    if (newBaseline != null) {
      return record(plan.jobs());
    }
    // A run on folders takes stock of the code; one on files or against a revision checks a change.
    boolean checksChange =
        plan.hasChange() || paths.stream().map(console::resolve).anyMatch(Files::isRegularFile);
    Jobs.Task task = plan.task(jobs -> lint(jobs, checksChange), baselineFile(plan.jobs().get(0)));
    return fix || diff
        ? repair(task.jobs(), task.lint(), plan.isStaged())
        : reporting.deliver(
            new Report(task.lint().apply(task.jobs()), console), task.jobs(), options.workers());
  }

  /** The baseline is that of the state which the jobs read. */
  private Outcome lint(List<Job> jobs, boolean checksChange) {
    DiskWorkspace project = jobs.get(0).workspace();
    Optional<Baseline> accepted =
        baselineFile(jobs.get(0))
            .map(file -> Baseline.open(file, project.root(), project.snapshot(), console));
    Analysis analysis = new Analysis(console, options.workers());
    Outcome all = checksChange ? analysis.lintChange(jobs) : analysis.lint(jobs);
    return accepted
        .map(known -> all.allowing(known.known(new Report(all, console), analysis::isNew)))
        .orElse(all);
  }

  private int record(List<Job> jobs) {
    Path file = baselineFile(jobs.get(0)).orElseThrow();
    Baseline accepted = Baseline.toWrite(file, jobs.get(0).workspace().root(), console);
    Report report = new Report(new Analysis(console, options.workers()).lint(jobs), console);
    accepted.write(report);
    return finish(
        report,
        "recorded "
            + Amounts.counted(report.outcome().merged().findings().size(), "finding")
            + " in "
            + console.display(file),
        ExitStatus.CLEAN);
  }

  private int repair(List<Job> jobs, Function<List<Job>, Outcome> lint, boolean staged) {
    Fixer fixer = new Fixer(unsafeFixes, !diff, console, options.workers());
    Report remaining = new Report(fixer.run(jobs, lint), console);
    if (diff) {
      Output.write(console, reporting.file(), fixer.rewrites()::writeDiff);
      return finish(
          remaining,
          "would fix " + Amounts.counted(fixer.applied(), "finding"),
          fixer.applied() > 0 ? ExitStatus.FINDINGS : ExitStatus.CLEAN);
    }
    String fixed = "fixed " + Amounts.counted(fixer.applied(), "finding");
    if (staged && fixer.applied() > 0) {
      // The commit keeps its faults. They come first: the index is read from the disk where they
      // agree.
      int status =
          reporting.deliver(new Report(lint.apply(jobs), console), jobs, options.workers());
      fixer.rewrites().save();
      console.remark(fixed + " in the working copy; stage that with `git add`");
      return status;
    }
    fixer.rewrites().save();
    console.remark(fixed);
    return reporting.deliver(remaining, fixer.fixedJobs(), options.workers());
  }

  private int finish(Report report, String lastLine, int status) {
    SummaryLines.gaps(report).forEach(console::remark);
    console.remark(lastLine);
    return report.outcome().failures().isEmpty() ? status : ExitStatus.FAILURE;
  }

  private Optional<Path> baselineFile(Job job) {
    if (newBaseline != null && !newBaseline.isEmpty()) {
      return Optional.of(console.resolve(Path.of(newBaseline)));
    }
    if (baseline != null) {
      return Optional.of(console.resolve(baseline));
    }
    Path usual = job.workspace().root().resolve(Baseline.DEFAULT_NAME);
    Settings settings = job.settings();
    return settings
        .baseline
        .or(() -> Optional.of(usual).filter(file -> newBaseline != null))
        .map(file -> settings.boundary.require(file, job.workspace().snapshot(), "--baseline"));
  }
}
