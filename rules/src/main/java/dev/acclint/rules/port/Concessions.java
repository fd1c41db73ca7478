package dev.acclint.rules.port;

import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Location;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the planner has given up, and why. It only grows, so planning comes to an end. */
final class Concessions {
  /** One plan, with the data that it gives a home. */
  record Draft(List<Kernel> kernels, Set<String> housed, List<Addition> additions) {}

  private final Facts facts;

  /** What stays on the host. */
  final Map<Node, String> refused = new HashMap<>();

  /** The data that has no home on the device, so that each kernel copies it. */
  final Map<String, String> pinned;

  final Directions directions = new Directions();

  Concessions(Facts facts) {
    this.facts = facts;
    this.pinned = facts.origins.escaped();
  }

  int count() {
    return refused.size() + pinned.size();
  }

  void pin(Set<String> keys, String why) {
    keys.forEach(key -> pinned.putIfAbsent(key, why));
  }

  void refuse(List<Node> nodes, String why) {
    nodes.forEach(node -> node.subtree().forEach(inner -> refused.putIfAbsent(inner, why)));
  }

  /** Leaves these procedures as they are. */
  void close(Collection<Procedure> procedures, String why) {
    procedures.forEach(procedure -> facts.slots(procedure).close());
    refuse(Facts.roots(procedures), why);
  }

  /**
   * Gives up the first of these that the draft has: a `create` of the variables, the kernel at the
   * place, a new home of the variables, the directives in the innermost procedures of the story, or
   * the kernels that use the variables. False if it has none.
   */
  boolean avoid(Harm harm, Draft draft) {
    String why = harm.what();
    Set<String> names =
        harm.variables().stream()
            .map(name -> name.replaceAll(".*%|\\(.*", ""))
            .collect(Collectors.toSet());
    if (directions.doubt(names)
        || refuse(draft, kernel -> kernel.holds(harm.story().get(0)), why)) {
      return true;
    }
    Set<String> keys = keysOf(names, harm.story().get(0), draft);
    if (!Collections.disjoint(keys, draft.housed)) {
      pin(keys, why);
      return true;
    }
    List<Procedure> suspects = suspects(harm.story(), draft);
    refuse(draft, kernel -> reaches(kernel.nodes(), suspects), why);
    close(suspects, why);
    return !suspects.isEmpty()
        || refuse(draft, kernel -> !Collections.disjoint(kernel.keys(), keys), why);
  }

  /** The place may know the memory by the name of a dummy that no kernel has. */
  private Set<String> keysOf(Set<String> names, Location place, Draft draft) {
    Set<String> keys = new HashSet<>();
    Stream.concat(
            draft.kernels.stream().flatMap(kernel -> kernel.keys().stream()),
            facts.calls.procedures().stream()
                .filter(procedure -> isIn(procedure, place))
                .flatMap(procedure -> procedure.dummies().stream())
                .map(Variable::key))
        .filter(
            key ->
                facts.origins.variable(key).filter(one -> names.contains(one.name())).isPresent())
        .forEach(key -> keys.addAll(facts.origins.of(key)));
    return keys;
  }

  /** A caller comes last, because its data region serves much else. */
  private List<Procedure> suspects(List<Location> story, Draft draft) {
    List<Procedure> involved =
        draft.additions.stream()
            .map(Addition::scope)
            .distinct()
            .filter(Procedure.class::isInstance)
            .map(Procedure.class::cast)
            .filter(procedure -> story.stream().anyMatch(place -> isIn(procedure, place)))
            .toList();
    List<Procedure> innermost =
        involved.stream()
            .filter(procedure -> !reaches(List.of(procedure.body().root()), involved))
            .toList();
    return innermost.isEmpty() ? involved : innermost;
  }

  private boolean reaches(List<Node> nodes, Collection<Procedure> any) {
    return !Collections.disjoint(facts.calls.reachedFrom(nodes), any);
  }

  private static boolean isIn(Procedure procedure, Location place) {
    return procedure.head().file().equals(place.file())
        && procedure.head().line() <= place.line()
        && place.line() <= procedure.lastLine();
  }

  private boolean refuse(Draft draft, Predicate<Kernel> which, String why) {
    List<Kernel> found = draft.kernels.stream().filter(Kernel::isNew).filter(which).toList();
    found.forEach(kernel -> refuse(kernel.nodes(), why));
    return !found.isEmpty();
  }
}
