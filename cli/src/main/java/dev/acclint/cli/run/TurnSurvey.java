package dev.acclint.cli.run;

import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.plan.PlannedLoop;
import dev.acclint.analyzer.project.Project;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.traffic.TimeLoop;
import dev.acclint.analyzer.traffic.Traffic;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * All that is known about one turn of a time loop.
 *
 * @param verdicts of its host loops that run in each turn, or for which data crosses in each
 */
public record TurnSurvey(TimeLoop loop, Map<Location, PlannedLoop> verdicts) {
  /**
   * For one of a job's {@link Analysis#programs}. Each line picks the innermost loop around it that
   * holds a directive. If none does, the time loops are those that run through the job's files.
   */
  public static List<TurnSurvey> of(Job job, Analysis analysis, List<RegionChoice.Line> lines) {
    return analysis
        .ask(job, "following the time loop", project -> in(project, job, lines))
        .orElse(List.of());
  }

  /** The time loops of some jobs; of twins, those of OpenACC. */
  public static List<TurnSurvey> of(List<Job> jobs, Analysis analysis) {
    return jobs.stream()
        .flatMap(job -> of(analysis.programs(job).get(0), analysis, List.of()).stream())
        .toList();
  }

  static List<TurnSurvey> in(Project project, Job job, List<RegionChoice.Line> lines) {
    return Traffic.of(project, job.targetsIn(project)).stream()
        .flatMap(traffic -> chosen(traffic, job, lines).stream())
        .map(loop -> new TurnSurvey(loop, verdicts(loop)))
        .toList();
  }

  public Optional<PlannedLoop> verdictOf(TimeLoop.Host host) {
    return Optional.ofNullable(verdicts.get(host.origin().location().start()));
  }

  private static Collection<TimeLoop> chosen(
      Traffic traffic, Job job, List<RegionChoice.Line> lines) {
    Map<Location, TimeLoop> named = new TreeMap<>();
    for (RegionChoice.Line line : lines) {
      traffic
          .firstOf(line.file(), procedure -> loopsAround(procedure, line))
          .ifPresent(loop -> named.put(loop.location(), loop));
    }
    if (!named.isEmpty()) {
      return named.values();
    }
    return traffic.timeLoops().stream()
        .filter(
            loop ->
                Stream.concat(
                        Stream.of(loop.location()),
                        loop.entries().stream().map(entry -> entry.origin().location()))
                    .anyMatch(place -> job.targets().contains(place.file())))
        .sorted(Comparator.comparing(TimeLoop::location))
        .toList();
  }

  /** The innermost first. */
  private static List<Location> loopsAround(Procedure procedure, RegionChoice.Line line) {
    return procedure.body().loops().stream()
        .filter(loop -> loop.spans(Location.onLine(line.file(), line.number(), 1, 0)))
        .map(Loop::location)
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  private static Map<Location, PlannedLoop> verdicts(TimeLoop loop) {
    Map<Location, PlannedLoop> verdicts = new HashMap<>();
    Stream.concat(
            loop.all(TimeLoop.Host.class).filter(TimeLoop.Host::inEachTurn),
            loop.savings().stream().map(TimeLoop.Saving::host))
        .filter(host -> host.sort() == TimeLoop.Sort.LOOP)
        .map(host -> host.origin().procedure())
        .distinct()
        .flatMap(procedure -> PlannedLoop.in(procedure).stream())
        .forEach(planned -> verdicts.put(planned.location().start(), planned));
    return verdicts;
  }
}
