package dev.acclint.cli.run;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.plan.PlannedLoop;
import dev.acclint.analyzer.project.Project;
import dev.acclint.analyzer.project.Snapshot;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.SourceFile;
import dev.acclint.rules.Rule;
import dev.acclint.rules.lint.Rules;
import dev.acclint.rules.port.Harm;
import dev.acclint.rules.port.Port;
import dev.acclint.rules.port.Porter;
import dev.acclint.rules.port.Request;
import dev.acclint.validate.compile.ComputeRegion;
import dev.acclint.validate.simulate.Fault;
import dev.acclint.validate.simulate.Simulator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans the port of one program, and holds the plan to `check` and `simulate` before it is kept.
 */
public final class Porting {
  private static final int MAX_CHECKS = 20;

  /**
   * A plan that did no harm.
   *
   * @param port at the lines of the new text
   * @param job reads the new text
   * @param lines those that the user named, in the new text
   */
  public record Checked(Port port, Job job, List<RegionChoice.Line> lines) {}

  /** A plan that is not checked, with the time loops as they are without it. */
  public record Survey(Port port, List<TurnSurvey> turns) {}

  private final Job job;
  private final Job program;
  private final Request request;
  private final List<RegionChoice.Line> lines;
  private final Analysis analysis;
  private final Rewrites rewrites;
  private @Nullable Porter porter;

  /** Ports the first of the job's programs, whose loops the analysis has judged. */
  public Porting(
      Job job,
      Map<Location, PlannedLoop> loops,
      List<RegionChoice.Line> lines,
      Analysis analysis,
      Rewrites rewrites) {
    this.job = job;
    this.program = analysis.programs(job).get(0);
    this.lines = lines;
    this.analysis = analysis;
    this.rewrites = rewrites;
    Outcome judged = analysis.outcome(List.of(job), List.of(), 0);
    this.request =
        new Request(
            program.dialect(),
            file -> program.targetFor(file).compiler(),
            loops,
            lines.stream().map(Porting::placeOf).toList(),
            file ->
                judged.checked().contains(file) && rewrites.mayChange(file, judged, List.of(job)));
  }

  private static Location placeOf(RegionChoice.Line line) {
    return Location.onLine(Snapshot.realOnDisk(line.file()), line.number(), 1, 0);
  }

  /** The two take about as long, and are worked out side by side. */
  public Survey survey() {
    return analysis
        .ask(
            program,
            "planning the port",
            project -> {
              List<TurnSurvey> turns = new ArrayList<>();
              Port port =
                  project
                      .workers()
                      .beside(
                          () -> turns.addAll(TurnSurvey.in(project, program, lines)),
                          () -> planIn(project));
              return new Survey(port, turns);
            })
        .orElse(new Survey(Port.NONE, List.of()));
  }

  private Port plan() {
    return analysis.ask(program, "planning the port", this::planIn).orElse(Port.NONE);
  }

  private Port planIn(Project project) {
    porter = porter != null ? porter : new Porter(filesOf(project), unreadOf(project), request);
    return porter.plan();
  }

  /** Each in its likeliest build. A file that others include is read through them. */
  private static List<Translation> filesOf(Project project) {
    return project.workspace().sources().stream()
        .filter(file -> project.includers(file).isEmpty())
        .flatMap(file -> project.tryLoad(file).stream())
        .map(loaded -> loaded.translations().get(0))
        .toList();
  }

  private static List<String> unreadOf(Project project) {
    return project.workspace().sources().stream()
        .filter(file -> project.includers(file).isEmpty() && project.tryLoad(file).isEmpty())
        .flatMap(file -> project.workspace().snapshot().tryRead(file).stream())
        .map(SourceFile::text)
        .toList();
  }

  /**
   * Leaves out what does harm, and keeps the text of the rest among the rewrites.
   *
   * @param earlier what the job's text has from earlier rounds
   */
  public Checked checkedPlan(Port earlier) {
    Outcome before = null;
    for (int checks = 1; ; checks++) {
      Port port = plan();
      if (port.additions().isEmpty()) {
        return new Checked(earlier.then(port), job, lines);
      }
      before = before != null ? before : lint(job);
      PortedText text = new PortedText(port.additions(), job.workspace()::read);
      Job ported = job.reading(text.files());
      List<Harm> harms = harms(before, ported, text, port);

      if (harms.isEmpty()) {
        text.originals().forEach(rewrites.originals::putIfAbsent);
        rewrites.texts.putAll(text.files());
        return new Checked(
            earlier
                .then(port)
                .moved(text::now, why -> text.renumbered(why, job.workspace().sources())),
            ported,
            lines.stream()
                .map(
                    line ->
                        new RegionChoice.Line(
                            line.argument(), line.file(), text.now(placeOf(line)).line()))
                .toList());
      }
      if (harms.stream().filter(requireNonNull(porter)::avoid).toList().isEmpty()
          || checks >= MAX_CHECKS) {
        requireNonNull(porter).giveUp(harms.get(0).what());
      }
    }
  }

  private Outcome lint(Job state) {
    return analysis.anew().lint(List.of(state));
  }

  private List<Harm> harms(Outcome before, Job ported, PortedText text, Port port) {
    Outcome after = lint(ported);
    List<Harm> harms = new ArrayList<>();
    after
        .failures()
        .forEach(
            (file, why) -> {
              if (!before.failures().containsKey(file)) {
                harms.add(new Harm(List.of(Location.onLine(file, 1, 1, 0)), List.of(), why));
              }
            });
    List<List<Object>> known = new ArrayList<>();
    faults(before).forEach(finding -> known.addAll(identities(finding)));
    for (Finding finding : faults(after).toList()) {
      List<List<Object>> own = identities(finding);
      if (own.stream().filter(known::remove).count() < own.size()) {
        List<Location> story = finding.places().stream().map(text::before).toList();
        harms.add(
            new Harm(
                story,
                finding.variables(),
                "`check` would report %s at %s:%s: %s"
                    .formatted(
                        finding.rule(),
                        story.get(0).file().getFileName(),
                        story.get(0).line(),
                        finding.message())));
      }
    }
    return harms.isEmpty() ? simulated(ported, text, port) : harms;
  }

  /** A slow transfer is what the plan says is left, and no fault. */
  private static Stream<Finding> faults(Outcome outcome) {
    return outcome.findings().stream()
        .filter(finding -> finding.severity() != Severity.NOTE)
        .filter(finding -> Rules.named(finding.rule()).filter(Rule::isAdvice).isEmpty());
  }

  /** One for each variable. They stay the same when lines are put before the finding. */
  private static List<List<Object>> identities(Finding finding) {
    return (finding.variables().isEmpty() ? List.of("") : finding.variables())
        .stream()
            .map(
                name ->
                    List.<Object>of(
                        finding.rule(), finding.location().file(), finding.setting().scope(), name))
            .toList();
  }

  private List<Harm> simulated(Job ported, PortedText text, Port port) {
    return analysis
        .anew()
        .forEachFile(
            ported,
            file -> {
              List<Harm> harms = new ArrayList<>();
              Path path = file.source().path();
              for (ComputeRegion region :
                  text.files().containsKey(path)
                      ? ComputeRegion.in(file)
                      : List.<ComputeRegion>of()) {
                Location place = text.before(region.location());
                if (port.kernels().stream()
                    .anyMatch(
                        kernel -> kernel.file().equals(path) && kernel.line() == place.line())) {
                  for (Fault fault :
                      Simulator.run(region, ported.targetFor(path).assumed()).faults()) {
                    harms.add(
                        new Harm(
                            List.of(place),
                            List.of(),
                            "`simulate` would find a fault: " + fault.message()));
                  }
                }
              }
              return harms;
            });
  }
}
