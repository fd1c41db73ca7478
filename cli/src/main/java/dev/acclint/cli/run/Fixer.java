package dev.acclint.cli.run;

import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Fix;
import dev.acclint.analyzer.project.Workers;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.SourceFile;
import dev.acclint.cli.io.Surroundings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Applies fixes to text in memory, round by round, because one repair can bring the next fault to
 * light. Each round is checked again, each fixed region is run, and a fix that does harm is
 * dropped.
 */
public final class Fixer {
  private static final int MAX_CHECKS = 100;

  private final boolean unsafe;
  private final Rewrites rewrites;
  private final Surroundings console;
  private final Workers workers;
  private final Map<Path, Integer> applied = new HashMap<>();
  private final Map<List<Object>, String> dropped = new HashMap<>();
  private List<Job> fixedJobs = List.of();
  private int checks;

  /** Without {@code writes}, a file's permissions do not matter. */
  public Fixer(boolean unsafe, boolean writes, Surroundings console, Workers workers) {
    this.unsafe = unsafe;
    this.rewrites = new Rewrites(writes, "not fixed", console);
    this.console = console;
    this.workers = workers;
  }

  /** The job as it would be after one fix. */
  static Job preview(Job job, Fix fix) {
    Path file = fix.range().file();
    return job.reading(Map.of(file, new Edits(job.workspace().read(file), List.of(fix)).result()));
  }

  /** Lints and repairs until nothing is left to repair, and returns what remains. */
  public Outcome run(List<Job> jobs, Function<List<Job>, Outcome> lint) {
    Outcome original = lint.apply(jobs);
    while (true) {
      fixedJobs = jobs;
      FixedRegions regions = new FixedRegions();
      Outcome outcome = inRounds(original, jobs, lint, regions);
      List<FixedRegions.Refuted> refuted = regions.refuted(fixedJobs, outcome, workers);
      if (refuted.isEmpty()) {
        return outcome.with(
            outcome.findings().stream()
                .map(finding -> withoutDroppedFix(finding, outcome))
                .toList(),
            outcome.suppressed(),
            outcome.failures());
      }
      // Later fixes may rest on these, so all are made anew.
      refuted.forEach(fix -> drop(fix.finding(), fix.outcome(), fix.why()));
      rewrites.texts.clear();
      applied.clear();
    }
  }

  private Finding withoutDroppedFix(Finding finding, Outcome outcome) {
    String why = finding.fix().isEmpty() ? null : dropped.get(identity(finding, outcome));
    return why == null
        ? finding
        : finding.withoutFix("did not " + FixRound.fixOf(finding).description() + ": " + why);
  }

  private Outcome inRounds(
      Outcome original, List<Job> jobs, Function<List<Job>, Outcome> lint, FixedRegions regions) {
    Outcome outcome = original;
    Set<Finding> deferred = new HashSet<>();
    for (; checks < MAX_CHECKS; checks++) {
      Outcome before = outcome;
      Function<Path, SourceFile> texts = path -> before.sources().apply(path).orElseThrow();
      List<Finding> open =
          before.findings().stream().filter(finding -> isOpen(finding, before, jobs)).toList();
      if (open.isEmpty()) {
        return outcome;
      }
      if (deferred.containsAll(open)) {
        deferred.clear();
      }
      List<Finding> chosen = open.stream().filter(finding -> !deferred.contains(finding)).toList();
      FixRound round = new FixRound(chosen, texts);
      chosen.stream()
          .filter(finding -> round.editsOf(finding).tooLong.contains(FixRound.fixOf(finding)))
          .forEach(finding -> drop(finding, before, "the line would be too long"));
      Map<Path, SourceFile> tried = new TreeMap<>(rewrites.texts);
      round.edits.forEach(
          (path, edits) -> {
            if (!edits.made.isEmpty()) {
              tried.put(path, edits.result());
            }
          });
      List<Job> trial = jobs.stream().map(job -> job.reading(tried)).toList();
      Outcome after = lint.apply(trial);
      List<FixRound.Harm> harms = round.harms(before, after);
      for (FixRound.Harm harm : harms) {
        if (harm.suspects().size() == 1) {
          drop(harm.suspects().get(0), before, harm.what());
        } else {
          deferred.addAll(
              harm.suspects().subList(harm.suspects().size() / 2, harm.suspects().size()));
        }
      }
      if (harms.isEmpty()) {
        round.edits.forEach(
            (path, edits) -> {
              rewrites.originals.putIfAbsent(path, texts.apply(path));
              applied.merge(path, edits.made.size(), Integer::sum);
            });
        regions.add(round, before);
        rewrites.texts.putAll(tried);
        fixedJobs = trial;
        deferred.clear();
        outcome = after;
      }
    }
    console.remark(
        "stopped after " + MAX_CHECKS + " checks of the fixed text; run again to fix more");
    return outcome;
  }

  private boolean isOpen(Finding finding, Outcome outcome, List<Job> jobs) {
    Fix fix = finding.fix().orElse(null);
    if (fix == null || !(fix.safe() || unsafe)) {
      return false;
    }
    return rewrites.mayChange(fix.range().file(), outcome, jobs)
        && !dropped.containsKey(identity(finding, outcome));
  }

  /** Stays the same when lines are put before it. */
  private static List<Object> identity(Finding finding, Outcome outcome) {
    Location at = FixRound.fixOf(finding).range();
    return List.of(
        finding.message(),
        finding.isOfTwin(),
        finding.setting().scope(),
        at.file(),
        outcome.sources().apply(at.file()).map(file -> file.line(at.line())));
  }

  private void drop(Finding finding, Outcome outcome, String why) {
    if (dropped.putIfAbsent(identity(finding, outcome), why) == null) {
      console.remark(
          console.display(finding.location().file())
              + ": did not "
              + FixRound.fixOf(finding).description()
              + " in `"
              + finding.setting().scope()
              + "`: "
              + why);
    }
  }

  /** The jobs that read the repaired text. */
  public List<Job> fixedJobs() {
    return fixedJobs;
  }

  public int applied() {
    return applied.values().stream().mapToInt(Integer::intValue).sum();
  }

  public Rewrites rewrites() {
    return rewrites;
  }
}
