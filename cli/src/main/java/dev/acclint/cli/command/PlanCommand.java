package dev.acclint.cli.command;

import dev.acclint.analyzer.plan.PlannedLoop;
import dev.acclint.analyzer.source.Location;
import dev.acclint.cli.io.ExitStatus;
import dev.acclint.cli.io.Output;
import dev.acclint.cli.io.Surroundings;
import dev.acclint.cli.io.UsageException;
import dev.acclint.cli.report.PlanReport;
import dev.acclint.cli.report.Report;
import dev.acclint.cli.report.SummaryLines;
import dev.acclint.cli.run.Analysis;
import dev.acclint.cli.run.Job;
import dev.acclint.cli.run.Porting;
import dev.acclint.cli.run.RegionChoice;
import dev.acclint.cli.run.Rewrites;
import dev.acclint.cli.run.TurnSurvey;
import dev.acclint.rules.port.Port;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** `acclint plan`. */
@Command(
    name = "plan",
    description = "Say what can be ported and what is left on the host, and write the directives.",
    sortOptions = false)
public final class PlanCommand implements Callable<Integer> {
  private static final int MAX_ROUNDS = 10;

  @Parameters(
      paramLabel = "PATH|FILE:LINE",
      description = "Files or folders, or the loops around a line; the current folder by default.")
  private List<Path> paths = new ArrayList<>();

  @Option(names = "--diff", description = "Print the directives as a patch, and change nothing.")
  private boolean diff;

  @Option(names = "--write", description = "Add the directives, and say what is left.")
  private boolean write;

  @Mixin private ListingOptions listing = new ListingOptions();
  @Mixin private AnalysisOptions options = new AnalysisOptions();

  private final Surroundings console;
  private final Set<RegionChoice.Line> found = new HashSet<>();

  public PlanCommand(Surroundings console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    boolean json = listing.wantsJson();
    if (diff && json) {
      throw new UsageException("--diff prints a patch, and does not go with --output-format json");
    }
    RegionChoice choice = RegionChoice.of(paths, console);
    if (write && !diff && options.readsStandardInput(choice.files())) {
      throw new UsageException("--write cannot rewrite standard input; use --diff");
    }
    List<Job> jobs = options.plan(choice.files(), console);
    Analysis analysis = new Analysis(console, options.workers());
    Rewrites rewrites = new Rewrites(write && !diff, "not ported", console);
    List<PlanReport.Part> parts = new ArrayList<>();
    for (Job job : jobs) {
      parts.add(plan(job, choice, analysis, rewrites));
    }
    Report report = new Report(analysis.outcome(jobs, List.of(), 0), console);
    boolean failed = !report.outcome().failures().isEmpty();
    for (RegionChoice.Line line : failed ? List.<RegionChoice.Line>of() : choice.lines()) {
      if (!found.contains(line)) {
        throw new UsageException(line.argument() + ": no loop is around this line");
      }
    }
    PlanReport plan = new PlanReport(parts, write || diff, console);
    if (diff) {
      Output.write(console, listing.file(), rewrites::writeDiff);
      plan.remarks().forEach(console::remark);
    } else {
      if (write && !failed) {
        rewrites.save();
      }
      Output.write(console, listing.file(), json ? plan::writeJson : plan::writeText);
    }
    SummaryLines.gaps(report).forEach(console::remark);
    if (failed && write && !diff) {
      console.remark("nothing is written, because a file that was not read may use the data");
    } else {
      plan.summary(diff ? "would add" : "added").forEach(console::remark);
    }
    return failed
        ? ExitStatus.FAILURE
        : diff && plan.changes() ? ExitStatus.FINDINGS : ExitStatus.CLEAN;
  }

  private PlanReport.Part plan(Job job, RegionChoice choice, Analysis analysis, Rewrites rewrites) {
    Map<Location, PlannedLoop> loops = judge(job, analysis);
    for (PlannedLoop loop : loops.values()) {
      choice.lines().stream().filter(line -> holds(loop, line)).forEach(found::add);
    }
    Porting porting = new Porting(job, loops, choice.lines(), analysis, rewrites);
    if (!write && !diff) {
      return part(analysis.programs(job).get(0), loops, porting.survey(), choice);
    }
    // New directives can clear the way for more, and a second run must find none.
    Porting.Checked checked = porting.checkedPlan(Port.NONE);
    Job judged = job;
    Analysis current = analysis;
    for (int round = 1; !checked.job().equals(judged); round++) {
      if (round > MAX_ROUNDS) {
        throw new IllegalStateException("the plan does not come to rest");
      }
      judged = checked.job();
      current = analysis.anew();
      loops = judge(judged, current);
      checked =
          new Porting(judged, loops, checked.lines(), current, rewrites)
              .checkedPlan(checked.port());
    }
    Job program = current.programs(judged).get(0);
    return part(
        program,
        loops,
        new Porting.Survey(checked.port(), TurnSurvey.of(program, current, checked.lines())),
        new RegionChoice(choice.paths(), checked.lines(), console));
  }

  private static Map<Location, PlannedLoop> judge(Job job, Analysis analysis) {
    Map<Location, PlannedLoop> loops = new TreeMap<>();
    analysis
        .forEachFile(analysis.programs(job).get(0), project -> {}, PlannedLoop::in)
        .forEach(loop -> loops.putIfAbsent(loop.location(), loop));
    return loops;
  }

  private PlanReport.Part part(
      Job program, Map<Location, PlannedLoop> loops, Porting.Survey survey, RegionChoice choice) {
    return new PlanReport.Part(
        loops.values().stream().filter(loop -> isChosen(loop, choice)).toList(),
        survey.turns(),
        survey.port(),
        program.dialect());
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
