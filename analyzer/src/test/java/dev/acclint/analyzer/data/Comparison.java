package dev.acclint.analyzer.data;

import dev.acclint.analyzer.Sources;
import dev.acclint.analyzer.data.ReferenceExecutor.Fault;
import dev.acclint.analyzer.data.ReferenceExecutor.Input;
import dev.acclint.analyzer.data.ReferenceExecutor.Run;
import dev.acclint.analyzer.data.ReferenceExecutor.Trouble;
import dev.acclint.analyzer.platform.Compiler;
import dev.acclint.analyzer.platform.Gpu;
import dev.acclint.analyzer.platform.Library;
import dev.acclint.analyzer.platform.Memory;
import dev.acclint.analyzer.platform.Target;
import dev.acclint.analyzer.project.Project;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the analysis says of a random program, beside what its runs on all inputs meet. */
final class Comparison {
  private static final Target TARGET =
      new Target(
          Gpu.named(Gpu.DEFAULT_NAME).orElseThrow(),
          Compiler.UNNAMED,
          Map.of(),
          Memory.SEPARATE,
          Library.STANDARD);

  /** How a fault fared, or that an alarm has none. */
  enum Outcome {
    ALARM,
    NOTE,
    /** No finding, and the report says that this array was not followed. */
    FORGIVEN,
    /**
     * Missed in an array that a stored pointer uses too: the analysis follows one name at a time.
     */
    MISSED_BEHIND_POINTER,
    /** Missed because the analysis gives a data region a count of its own, as OpenACC does. */
    MISSED_BY_TWO_COUNTS,
    MISSED,
    FALSE_ALARM
  }

  record Verdict(Outcome outcome, Fault fault) {}

  private final DataReport report;
  private final Set<Fault> met = new HashSet<>();

  /** The first fault of each array in each run, up to the one that stops it. */
  private final Set<Fault> due = new LinkedHashSet<>();

  private final Map<String, Set<String>> names = new HashMap<>();

  private final Set<String> behindPointers = new HashSet<>();

  private final Set<String> takenFromRegions = new HashSet<>();

  private Comparison(RandomProgram program) {
    report = analyze(program, ProgramText.Style.PLAIN);
    for (int turns : List.of(1, 2, 5)) {
      for (int levels : List.of(0, 1, 3)) {
        for (int flags = 0; flags < 4; flags++) {
          add(ReferenceExecutor.run(program, new Input(flags % 2 == 1, flags > 1, turns, levels)));
        }
      }
    }
  }

  static DataReport analyze(RandomProgram program, ProgramText.Style style) {
    return analyze(Sources.project(ProgramText.files(program, style), program.dialect()));
  }

  static DataReport analyze(List<String> files) {
    return analyze(Sources.project(files));
  }

  private static DataReport analyze(Project project) {
    return DataAnalysis.of(
        project, file -> TARGET, (flow, node) -> Optional.empty(), seeds -> () -> {});
  }

  static List<Verdict> of(RandomProgram program) {
    return new Comparison(program).verdicts();
  }

  static boolean isAlarm(Hazard hazard) {
    return hazard.certainty() != Hazard.Certainty.DOUBTFUL;
  }

  static Trouble trouble(Hazard hazard) {
    return switch (hazard.kind()) {
      case ABSENT, PARTLY_ABSENT, COMPONENT_MISSING -> Trouble.ABSENT;
      case PENDING -> Trouble.PENDING;
      case FREED_WHILE_MAPPED, LEFT_ON_DEVICE -> Trouble.FREED_WHILE_MAPPED;
      default -> Trouble.STALE;
    };
  }

  private void add(Run run) {
    met.addAll(run.faults());
    takenFromRegions.addAll(run.takenFromRegions());
    behindPointers.addAll(run.behindPointers());
    run.names()
        .forEach(
            (array, more) -> names.computeIfAbsent(array, key -> new HashSet<>()).addAll(more));
    Set<String> faulty = new HashSet<>();
    for (Fault fault : run.faults()) {
      if (faulty.add(fault.array())) {
        due.add(fault);
      }
      if (fault.trouble() == Trouble.ABSENT) {
        break;
      }
    }
  }

  private List<Verdict> verdicts() {
    List<Verdict> verdicts = new ArrayList<>();
    due.forEach(fault -> verdicts.add(new Verdict(outcome(fault), fault)));
    for (Hazard hazard : report.hazards()) {
      for (String name : isAlarm(hazard) ? hazard.names() : List.<String>of()) {
        if (met.stream()
            .noneMatch(fault -> explains(fault, hazard, List.of(name)) || stops(fault, name))) {
          verdicts.add(new Verdict(Outcome.FALSE_ALARM, new Fault(name, trouble(hazard))));
        }
      }
    }
    return verdicts;
  }

  private Outcome outcome(Fault fault) {
    List<Hazard> found =
        report.hazards().stream()
            .filter(hazard -> explains(fault, hazard, covered(hazard)))
            .toList();
    if (!found.isEmpty()) {
      return found.stream().anyMatch(Comparison::isAlarm) ? Outcome.ALARM : Outcome.NOTE;
    }
    return report.variables().stream()
            .filter(variable -> !variable.stoppedBy().isEmpty())
            .anyMatch(variable -> names.get(fault.array()).contains(variable.name()))
        ? Outcome.FORGIVEN
        : behindPointers.contains(fault.array())
            ? Outcome.MISSED_BEHIND_POINTER
            : takenFromRegions.contains(fault.array())
                ? Outcome.MISSED_BY_TWO_COUNTS
                : Outcome.MISSED;
  }

  /** One finding stands for all the work that a statement does not wait for, in any call. */
  private static List<String> covered(Hazard hazard) {
    List<String> covered = new ArrayList<>(hazard.names());
    if (hazard.kind() == Hazard.Kind.PENDING) {
      covered.add(hazard.use().name());
    }
    return covered;
  }

  /** Absent data stops the program, so what else is said of it does not count. */
  private boolean stops(Fault fault, String name) {
    return fault.trouble() == Trouble.ABSENT && names.get(fault.array()).contains(name);
  }

  private boolean explains(Fault fault, Hazard hazard, List<String> named) {
    Trouble trouble =
        switch (fault.trouble()) {
          case FETCHED_GARBAGE -> Trouble.STALE;
          case FREED_IN_REGION -> Trouble.FREED_WHILE_MAPPED;
          default -> fault.trouble();
        };
    return trouble == trouble(hazard) && !Collections.disjoint(names.get(fault.array()), named);
  }
}
