package dev.acclint.rules.port;

import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.DirectiveKind;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Words the directives that stand beside host code. Data whose directive has no place is pinned.
 */
final class Transfers {
  private final Facts facts;
  private final Homes homes;
  private final HostUses uses;
  private final List<Addition> additions;

  Transfers(Facts facts, Homes homes, HostUses uses, List<Addition> additions) {
    this.facts = facts;
    this.homes = homes;
    this.uses = uses;
    this.additions = additions;
  }

  void enter(List<Node> run, List<Datum> made) {
    Node last = run.get(run.size() - 1);
    String words = facts.model.name(DirectiveKind.ENTER_DATA) + " ";
    Optional<Slots.Slot> slot = facts.slots(last).after(last);
    if (run.size() > 1 || last instanceof Node.Action) {
      add(
          slot,
          Addition.Role.ENTER,
          made,
          last,
          words + facts.model.clause(ClauseKind.COPYIN, textsOf(made)));
      return;
    }
    for (Datum datum : made) {
      String test = datum.variable().has(Attribute.POINTER) ? "associated" : "allocated";
      add(
          slot,
          Addition.Role.ENTER,
          List.of(datum),
          last,
          words
              + facts.model.clause(ClauseKind.COPYIN, datum.text())
              + " if("
              + test
              + "("
              + datum.text()
              + "))");
    }
  }

  void exit(Node node, List<Datum> freed, String condition) {
    String words =
        facts.isOpenMp() ? "target exit data map(delete: %s)" : "exit data delete(%s) finalize";
    boolean certain = node instanceof Node.Action || !condition.isEmpty();
    add(
        certain ? facts.slots(node).before(node) : Optional.empty(),
        Addition.Role.EXIT,
        freed,
        node,
        words.formatted(textsOf(freed)) + condition);
  }

  /** A directive can name an array only once, so its further elements get further directives. */
  void update(
      Optional<Slots.Slot> slot,
      ClauseKind side,
      Map<String, Datum> data,
      List<Node> run,
      String condition) {
    Map<String, Datum> rest = new LinkedHashMap<>(data);
    while (!rest.isEmpty()) {
      Node node = run.get(0);
      String guard = guardOf(rest.values().iterator().next());
      Set<String> arrays = new HashSet<>();
      List<String> items =
          rest.entrySet().stream()
              .filter(item -> guardOf(item.getValue()).equals(guard))
              .filter(item -> arrays.add(item.getValue().text()))
              .map(Map.Entry::getKey)
              .toList();
      List<Datum> named = items.stream().map(rest::remove).toList();
      boolean present =
          facts.isOpenMp() || named.stream().allMatch(datum -> homes.isListedAround(datum, node));
      add(
          slot,
          side == ClauseKind.SELF ? Addition.Role.UPDATE_HOST : Addition.Role.UPDATE_DEVICE,
          named,
          node,
          facts.model.name(DirectiveKind.UPDATE)
              + " "
              + facts.model.clause(side, String.join(", ", items))
              + (present ? "" : " if_present")
              + both(guard, condition));
    }
  }

  /** gfortran 12 would update an absent argument at address 0. */
  private static String guardOf(Datum datum) {
    return datum.root().has(Attribute.OPTIONAL) ? " if(present(" + datum.root().name() + "))" : "";
  }

  /** Each is an `if` clause, or empty. */
  private static String both(String one, String other) {
    return one.isEmpty() || other.isEmpty()
        ? one + other
        : " if("
            + one.substring(" if".length())
            + " .and. "
            + other.substring(" if".length())
            + ")";
  }

  private void add(
      Optional<Slots.Slot> slot,
      Addition.Role role,
      Collection<Datum> data,
      Node node,
      String words) {
    if (slot.isPresent() && data.stream().allMatch(datum -> datum.isNameableIn(node.scope()))) {
      additions.add(Addition.of(slot.get(), role, facts.model, words));
    } else {
      data.forEach(
          datum ->
              uses.pinAnywhere(
                  facts.origins.of(datum), node, "needs a directive where none can stand"));
    }
  }

  private static String textsOf(List<Datum> data) {
    return data.stream().map(Datum::text).distinct().collect(Collectors.joining(", "));
  }
}
