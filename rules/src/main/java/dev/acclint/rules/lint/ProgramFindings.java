package dev.acclint.rules.lint;

import dev.acclint.analyzer.data.DataAnalysis;
import dev.acclint.analyzer.data.DataReport;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.platform.Target;
import dev.acclint.analyzer.project.Project;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.speed.Transfers;
import dev.acclint.rules.Rule;
import dev.acclint.rules.fixes.LoopPort;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * What only the whole program shows.
 *
 * @param allowances the suppression comments that its findings needed
 * @param variables those that are mapped
 * @param idleRegions the compute constructs that no run starts on the device
 */
public record ProgramFindings(
    List<Finding> findings,
    Set<Allowed> allowances,
    List<DataReport.Followed> variables,
    Set<Location> idleRegions) {
  public static final ProgramFindings NONE =
      new ProgramFindings(List.of(), Set.of(), List.of(), Set.of());

  /** One rule of one suppression comment. */
  public record Allowed(Location comment, String rule) {}

  public static ProgramFindings of(
      Project project,
      List<Rule> rules,
      Function<Path, Target> targets,
      IntFunction<Runnable> progress) {
    DataReport report = DataAnalysis.of(project, targets, LoopPort::around, progress);
    HazardWording wording = new HazardWording(project, rules, targets);
    List<HazardWording.Worded> all = new ArrayList<>();
    report
        .program()
        .ifPresent(
            program -> {
              all.addAll(wording.of(report.hazards(), program));
              program.archive.save();
            });
    if (rules.stream().anyMatch(rule -> rule.isAdvice() && rule.followsProgram())) {
      Transfers.of(project, targets).forEach(waste -> all.add(wording.of(waste)));
    }
    return new ProgramFindings(
        all.stream().flatMap(words -> words.findings().stream()).toList(),
        all.stream().flatMap(words -> words.allowances().stream()).collect(Collectors.toSet()),
        report.variables(),
        report.idleRegions());
  }

  /** Whether a place lies in a compute construct that never runs on the device. */
  boolean isIdle(Location place) {
    return idleRegions.stream()
        .anyMatch(
            region ->
                region.line() <= place.line()
                    && place.line() <= region.endLine()
                    && region.file().equals(place.file()));
  }
}
