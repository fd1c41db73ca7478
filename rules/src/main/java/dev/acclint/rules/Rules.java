package dev.acclint.rules;

import dev.acclint.rules.core.ArrayReduction;
import dev.acclint.rules.core.AutomaticArray;
import dev.acclint.rules.core.BranchOutOfRegion;
import dev.acclint.rules.core.OptionalInRoutine;
import dev.acclint.rules.core.OversizedPrivate;
import dev.acclint.rules.core.UnparsedStatement;
import java.util.List;
import java.util.Optional;

/** The registry of all rules, by group. */
public final class Rules {
  /** A family of rules, in the order of the manual. */
  public record Group(String name, List<Rule> rules) {}

  public static final List<Group> GROUPS =
      List.of(
          new Group(
              "core",
              List.of(
                  new OversizedPrivate(),
                  new OptionalInRoutine(),
                  new AutomaticArray(),
                  new BranchOutOfRegion(),
                  new ArrayReduction(),
                  new UnparsedStatement(),
                  new UnusedSuppression())));

  public static final List<Rule> ALL =
      GROUPS.stream().flatMap(group -> group.rules().stream()).toList();

  private Rules() {}

  public static List<String> names() {
    return ALL.stream().map(Rule::name).toList();
  }

  public static Optional<Rule> named(String name) {
    return ALL.stream().filter(rule -> rule.name().equals(name)).findFirst();
  }
}
