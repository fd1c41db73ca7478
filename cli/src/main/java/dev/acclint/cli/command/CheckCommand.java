package dev.acclint.cli.command;

import dev.acclint.cli.Console;
import dev.acclint.cli.report.Report;
import dev.acclint.cli.run.Analysis;
import dev.acclint.cli.run.Job;
import dev.acclint.cli.run.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** `acclint check`. */
@Command(name = "check", description = "Lint Fortran files and folders.", sortOptions = false)
public final class CheckCommand implements Callable<Integer> {
  @Parameters(paramLabel = "PATH", description = "Files or folders; the current folder by default.")
  private List<Path> paths = new ArrayList<>();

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
    Outcome outcome = new Analysis(console, options.workers()).lint(jobs);
    return reporting.deliver(new Report(outcome, console), console);
  }
}
