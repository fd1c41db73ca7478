package dev.acclint.cli.command;

import dev.acclint.analyzer.plan.PlannedLoop;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.syntax.Dialect;
import dev.acclint.cli.io.ExitStatus;
import dev.acclint.cli.io.Output;
import dev.acclint.cli.io.Surroundings;
import dev.acclint.cli.io.UsageException;
import dev.acclint.cli.report.LoopsReport;
import dev.acclint.cli.report.Report;
import dev.acclint.cli.report.SummaryLines;
import dev.acclint.cli.run.Analysis;
import dev.acclint.cli.run.Job;
import dev.acclint.cli.run.RegionChoice;
import dev.acclint.cli.run.TurnSurvey;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** `acclint plan`. */
@Command(
    name = "plan",
    description =
        "Say which loops can be ported next, and what is left on the host in a time loop.",
    sortOptions = false)
public final class PlanCommand implements Callable<Integer> {

  @Parameters(
      paramLabel = "PATH|FILE:LINE",
      description = "Files or folders, or the loops around a line; the current folder by default.")
  private List<Path> paths = new ArrayList<>();

  @Mixin private ListingOptions listing = new ListingOptions();
  @Mixin private AnalysisOptions options = new AnalysisOptions();

  private final Surroundings console;

  public PlanCommand(Surroundings console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    boolean json = listing.wantsJson();
    RegionChoice choice = RegionChoice.of(paths, console);
    List<Job> jobs = options.plan(choice.files(), console);
    Analysis analysis = new Analysis(console, options.workers());
    Map<Location, PlannedLoop> loops = new TreeMap<>();
    List<TurnSurvey> turns = new ArrayList<>();
    Dialect dialect = Dialect.OPENACC;
    for (Job job : jobs) {
      Job program = analysis.programs(job).get(0);
      dialect = program.workspace().dialects().contains(Dialect.OPENACC) ? dialect : Dialect.OPENMP;
      analysis.forEachFile(program, project -> {}, PlannedLoop::in).stream()
          .filter(loop -> isChosen(loop, choice))
          .forEach(loop -> loops.putIfAbsent(loop.location(), loop));
      turns.addAll(TurnSurvey.of(program, analysis, choice.lines()));
    }
    for (RegionChoice.Line line : choice.lines()) {
      if (loops.values().stream().noneMatch(loop -> holds(loop, line))
          && analysis.outcome(jobs, List.of(), 0).failures().isEmpty()) {
        throw new UsageException(line.argument() + ": no loop is around this line");
      }
    }
    Report report = new Report(analysis.outcome(jobs, List.of(), 0), console);
    LoopsReport listed = new LoopsReport(List.copyOf(loops.values()), turns, dialect, console);
    Output.write(console, listing.file(), json ? listed::writeJson : listed::writeText);
    SummaryLines.gaps(report).forEach(console::remark);
    console.remark(listed.summary());
    return report.outcome().failures().isEmpty() ? ExitStatus.CLEAN : ExitStatus.FAILURE;
  }

  private boolean isChosen(PlannedLoop loop, RegionChoice choice) {
    Path file = loop.location().file();
    return choice.lines().stream().noneMatch(line -> line.file().equals(file))
        || choice.paths().stream().anyMatch(path -> file.startsWith(console.resolve(path)))
        || choice.lines().stream().anyMatch(line -> holds(loop, line));
  }

  private static boolean holds(PlannedLoop loop, RegionChoice.Line line) {
    return line.file().equals(loop.location().file())
        && loop.location().line() <= line.number()
        && line.number() <= loop.last();
  }
}
