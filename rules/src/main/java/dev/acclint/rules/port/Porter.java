package dev.acclint.rules.port;

import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Location;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Plans a port. Data that it cannot keep current on the device is pinned to the host, where each
 * kernel copies it, and the plan is made anew.
 */
public final class Porter {
  private final Facts facts;
  private final TimeLoops timeLoops;
  private final Managed managed;
  private final KernelChoice choice;
  private final UnreadCode unreadCode;
  private final Set<Node> wanted;

  private final Map<Node, String> refused = new HashMap<>();
  private final Map<String, String> pinned;

  private List<Kernel> kernels = List.of();
  private Set<String> pinnedInPlan = Set.of();
  private final Directions directions = new Directions();

  /**
   * @param files all of the project, each in its likeliest build
   * @param unread the text of its sources that cannot be analysed, such as templates
   */
  public Porter(List<Translation> files, List<String> unread, Request request) {
    this.facts = new Facts(files, request);
    this.timeLoops = new TimeLoops(facts);

    List<Node> roots =
        facts.isAskedByLine()
            ? request.lines().stream().flatMap(this::loopAt).toList()
            : timeLoops.scopes();
    this.wanted = new HashSet<>(facts.calls.runBy(roots));
    List<Node> running =
        Stream.concat(timeLoops.scopes().stream(), roots.stream()).distinct().toList();
    this.managed = new Managed(facts, running);
    this.choice = new KernelChoice(facts, timeLoops, managed, roots, refused);
    this.pinned = facts.origins.escaped();
    this.unreadCode = new UnreadCode(facts);
    pin(unreadCode.usedByOtherUnits(files, unread), "code that is not analysed may use it");
  }

  /** The outermost parallel loop around a line, or else the innermost loop. */
  private Stream<Node> loopAt(Location line) {
    List<Loop> around =
        facts.calls.procedures().stream()
            .flatMap(procedure -> procedure.body().loops().stream())
            .filter(loop -> holds(loop, loop, line))
            .toList();
    return around.stream()
        .filter(loop -> facts.parallel(loop).isPresent())
        .findFirst()
        .or(() -> around.stream().reduce((outer, inner) -> inner))
        .<Node>map(loop -> loop)
        .stream();
  }

  private static boolean holds(Node first, Node last, Location at) {
    return first.statement().file().equals(at.file())
        && first.statement().line() <= at.line()
        && at.line() <= last.lastStatement().lastLine();
  }

  public Port plan() {
    while (true) {
      kernels = Edges.joined(choice.choose(), facts);
      int before = pinned.size() + refused.size();
      Homes homes =
          new Homes(facts, timeLoops.scopes(), managed, kernels, Set.copyOf(pinned.keySet()));
      homes.unfit.forEach(pinned::putIfAbsent);
      HostUses uses = new HostUses(facts, homes, kernels, this::pin);
      unreadCode.pinInProcedures(uses);
      List<Addition> additions = Updates.of(facts, homes, uses);
      leaveUsersOfPinned();
      if (pinned.size() + refused.size() == before) {
        directions.beginPlan();
        additions.addAll(Wording.of(facts, homes, kernels, directions));
        additions.sort(Comparator.comparing(Addition::at).thenComparing(Addition::role));
        return port(additions);
      }
    }
  }

  private void pin(Set<String> keys, String why) {
    keys.forEach(key -> pinned.putIfAbsent(key, why));
  }

  /** A mapping that is there cannot be taken back, so no new kernel may rely on it. */
  private void leaveUsersOfPinned() {
    for (Kernel kernel : kernels) {
      for (Kernel.Touch touch : kernel.isNew() ? kernel.data() : List.<Kernel.Touch>of()) {
        facts.origins.of(touch.datum()).stream()
            .filter(key -> pinned.containsKey(key) && managed.mapped.contains(key))
            .findFirst()
            .ifPresent(
                key ->
                    refuse(
                        kernel,
                        "`" + touch.datum().text() + "` is mapped, and " + pinned.get(key)));
      }
    }
  }

  private void refuse(Kernel kernel, String why) {
    kernel.nodes().stream()
        .flatMap(node -> node.subtree().stream())
        .forEach(node -> refused.putIfAbsent(node, why));
  }

  /**
   * Learns from a fault of the last plan, by the first of these that applies: it copies the
   * variables in, leaves out the kernel at the place, pins the variables, or leaves out the kernels
   * that use them or share the place's procedure. False if none applies.
   */
  public boolean avoid(Location place, List<String> variables, String why) {
    Set<String> names =
        variables.stream()
            .map(name -> name.replaceAll(".*%|\\(.*", ""))
            .collect(Collectors.toSet());
    Predicate<String> named =
        key -> facts.origins.variable(key).filter(one -> names.contains(one.name())).isPresent();
    if (directions.doubt(names)
        || refuse(kernel -> holds(kernel.first(), kernel.last(), place), why)) {
      return true;
    }
    Set<String> keys = new HashSet<>();
    // The place may know the memory by the name of a dummy that no kernel has.
    Stream.concat(
            kernels.stream().flatMap(kernel -> kernel.keys().stream()),
            facts.calls.procedures().stream()
                .filter(procedure -> isIn(procedure, place))
                .flatMap(procedure -> procedure.dummies().stream())
                .map(Variable::key))
        .filter(named)
        .forEach(key -> keys.addAll(facts.origins.of(key)));
    pin(keys, why);

    return !pinnedInPlan.containsAll(keys)
        || refuse(kernel -> !Collections.disjoint(kernel.keys(), keys), why)
        || refuse(kernel -> isIn(kernel.first().procedure(), place), why);
  }

  private static boolean isIn(Procedure procedure, Location place) {
    return procedure.head().file().equals(place.file())
        && procedure.head().line() <= place.line()
        && place.line() <= procedure.lastLine();
  }

  private boolean refuse(Predicate<Kernel> which, String why) {
    List<Kernel> found = kernels.stream().filter(Kernel::isNew).filter(which).toList();
    found.forEach(kernel -> refuse(kernel, why));
    return !found.isEmpty();
  }

  private Port port(List<Addition> additions) {
    pinnedInPlan = Set.copyOf(pinned.keySet());

    List<Kernel> added = kernels.stream().filter(Kernel::isNew).toList();
    Set<Node> onDevice =
        new HashSet<>(
            facts.calls.runBy(
                kernels.stream().flatMap(kernel -> kernel.nodes().stream()).toList()));
    Map<Location, String> left = new TreeMap<>();
    for (Procedure procedure : facts.calls.procedures()) {
      for (Loop loop : procedure.body().loops()) {
        if (!onDevice.contains(loop)
            && facts.parallel(loop).filter(plan -> !plan.inParallel()).isPresent()) {
          reasonFor(loop).ifPresent(why -> left.put(loop.location(), why));
        }
      }
    }
    Map<Location, String> copied = new TreeMap<>();
    for (Kernel kernel : kernels) {
      for (String key : kernel.keys()) {
        Variable variable = facts.origins.variable(key).orElseThrow();
        if (pinned.containsKey(key) && !variable.isDummy() && !managed.mapped.contains(key)) {
          copied.put(
              variable.location(),
              "each kernel copies `" + variable.name() + "`: " + pinned.get(key));
        }
      }
    }
    return new Port(
        additions,
        added.stream()
            .map(
                kernel -> {
                  Location at = kernel.first().location();
                  return new Location(
                      at.file(), at.line(), 1, kernel.last().lastStatement().lastLine(), 1);
                })
            .toList(),
        left,
        copied,
        (int)
            added.stream()
                .filter(kernel -> facts.slots(kernel.first()).hasHostThreads(kernel.first()))
                .count());
  }

  private Optional<String> reasonFor(Loop loop) {
    if (wanted.contains(loop)) {
      return Optional.of(refused.getOrDefault(loop, "it uses no array"));
    }
    return facts.isAskedByLine() ? Optional.empty() : Optional.of(Port.OUTSIDE);
  }
}
