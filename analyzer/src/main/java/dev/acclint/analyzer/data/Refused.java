package dev.acclint.analyzer.data;

import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.values.Formula;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Conditions on which procedures end the program, by the values that they test. */
final class Refused {
  private record Refusal(Flow flow, List<Formula> parts) {}

  private final Map<Formula, List<Refusal>> bySubject = new HashMap<>();

  Refused(List<Flow> flows, Predicate<Formula> wanted) {
    for (Flow flow : flows) {
      flow.refusals().stream()
          .filter(wanted)
          .forEach(
              condition -> {
                Refusal refusal = new Refusal(flow, condition.conjuncts());
                refusal
                    .parts()
                    .get(0)
                    .subjects()
                    .forEach(
                        subject ->
                            bySubject
                                .computeIfAbsent(subject, key -> new ArrayList<>(1))
                                .add(refusal));
              });
    }
  }

  /** Whether one of them follows from a condition, in a procedure that runs. */
  boolean includes(Condition condition, Predicate<Flow> runs) {
    for (Condition.Literal literal :
        bySubject.isEmpty() ? List.<Condition.Literal>of() : condition.literals()) {
      for (Formula subject : literal.formula().subjects()) {
        for (Refusal refusal : bySubject.getOrDefault(subject, List.of())) {
          if (holdsAll(refusal.parts(), condition) && runs.test(refusal.flow())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static boolean holdsAll(List<Formula> parts, Condition condition) {
    for (int i = parts.size() - 1; i >= 0; i--) {
      if (!condition.implies(parts.get(i))) {
        return false;
      }
    }
    return true;
  }
}
