package dev.acclint.rules.port;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Chooses what runs on the device: the outermost parallel loops, and the assignments among them.
 */
final class KernelChoice {
  private final Facts facts;
  private final TimeLoops timeLoops;
  private final Obstacles obstacles;
  private final Set<Node> wanted;

  /** What stays on the host, with the reason. Later steps of the plan add to it. */
  private final Map<Node, String> refused;

  private final Map<Node, Kernel> known = new HashMap<>();
  private final Set<Node> running;
  private final List<Node> nests = new ArrayList<>();
  private final Map<Node, Op.Assign> assignments = new LinkedHashMap<>();
  private List<Kernel> choice = List.of();
  private int refusedAtChoice = -1;
  private boolean barred;

  KernelChoice(
      Facts facts,
      TimeLoops timeLoops,
      Managed managed,
      List<Node> wanted,
      Map<Node, String> refused) {
    this.facts = facts;
    this.timeLoops = timeLoops;
    this.obstacles = new Obstacles(facts, managed);
    this.wanted = new LinkedHashSet<>(facts.calls.runBy(wanted));
    this.running = new LinkedHashSet<>(facts.calls.runBy(timeLoops.scopes()));
    this.running.addAll(this.wanted);
    this.refused = refused;
    for (Node node : running) {
      if (node.computeRegion().isPresent()) {
        continue;
      }
      if (Facts.isCompute(node) || facts.parallel(node).isPresent()) {
        nests.add(node);
      } else if (this.wanted.contains(node)) {
        Assignments.of(node, facts).ifPresent(assign -> assignments.put(node, assign));
      }
    }
  }

  /** The new kernels, and those that the time loops run already. */
  List<Kernel> choose() {
    while (refused.size() != refusedAtChoice) {
      barred = false;
      List<Kernel> kernels = nests();
      BiConsumer<List<Node>, String> bar = (nodes, why) -> bar(nodes, kernels, why);
      // What a kernel calls cannot start a kernel.
      bar.accept(
          facts.calls.runBy(Facts.roots(routinesOf(kernels))), "a kernel calls its procedure");
      if (!barred) {
        kernels.addAll(assignments(kernels));
        new Sweeps(facts, timeLoops, kernels).judge(running, bar);
      }
      if (!barred && !facts.isAskedByLine()) {
        Islands.judge(kernels, running, facts, bar);
      }
      choice = kernels;
      refusedAtChoice = barred ? -1 : refused.size();
    }
    return choice;
  }

  private List<Kernel> nests() {
    List<Kernel> kernels = new ArrayList<>();
    Set<Node> taken = new HashSet<>();
    for (Node node : nests) {
      if (node.loops().stream().noneMatch(taken::contains)
          && (Facts.isCompute(node)
              || (isFree(node) && (!kernelOf(node).data().isEmpty() || !isInner(node))))) {
        kernels.add(kernelOf(node));
        taken.add(node);
      }
    }
    return kernels;
  }

  /** Work on scalars alone is worth a launch only if it is not part of another loop's turn. */
  private boolean isInner(Node node) {
    return node.loops().stream().anyMatch(loop -> !timeLoops.scopes().contains(loop));
  }

  private Kernel kernelOf(Node node) {
    return known.computeIfAbsent(node, key -> Kernel.of(List.of(key), facts));
  }

  private boolean isFree(Node node) {
    if (!wanted.contains(node) || refused.containsKey(node)) {
      return false;
    }
    if (!known.containsKey(node)) {
      obstacles.of(node).ifPresent(why -> refused.put(node, why));
    }
    return !refused.containsKey(node);
  }

  private Set<Procedure> routinesOf(List<Kernel> kernels) {
    return facts.calls.reachedFrom(
        kernels.stream().flatMap(kernel -> kernel.nodes().stream()).toList());
  }

  private void bar(List<Node> nodes, List<Kernel> kernels, String why) {
    Set<Node> members = new HashSet<>(nodes);
    for (Kernel kernel : kernels) {
      if (members.contains(kernel.first()) && kernel.isNew()) {
        barred = true;
        kernel
            .nodes()
            .forEach(node -> node.subtree().forEach(inner -> refused.putIfAbsent(inner, why)));
      }
    }
  }

  /** Array syntax goes where its data is. An element follows only if all that it uses is there. */
  private List<Kernel> assignments(List<Kernel> nests) {
    Set<Node> taken = new HashSet<>();
    Set<String> data = new HashSet<>();
    Set<Procedure> routines = routinesOf(nests);
    for (Kernel nest : nests) {
      taken.addAll(nest.first().subtree());
      data.addAll(nest.keys());
    }
    Launches launches = new Launches(facts.calls, taken);
    List<Node> open =
        assignments.keySet().stream()
            .filter(node -> !taken.contains(node) && !routines.contains(node.procedure()))
            .filter(node -> !isInHostLoop(node, launches, new HashSet<>()) && isFree(node))
            .toList();
    Set<Node> chosen = new HashSet<>();
    for (int before = -1; before != data.size(); ) {
      before = data.size();
      for (Node node : open) {
        if (!chosen.contains(node) && follows(node, data)) {
          chosen.add(node);
          data.addAll(kernelOf(node).keys());
        }
      }
    }
    return inRuns(open.stream().filter(chosen::contains).toList());
  }

  private boolean follows(Node assignment, Set<String> data) {
    Predicate<Kernel.Touch> there = touch -> facts.origins.mayBe(touch.datum(), data);
    Stream<Kernel.Touch> own = kernelOf(assignment).data().stream();
    return isElement(assignment) ? own.allMatch(there) : own.anyMatch(there);
  }

  private boolean isElement(Node assignment) {
    return requireNonNull(assignments.get(assignment)).target().rank() == 0;
  }

  /** In a loop that is left on the host as a whole, here or in a caller. */
  private boolean isInHostLoop(Node node, Launches launches, Set<Procedure> seen) {
    Loop loop = node.loop().orElse(null);
    if (loop != null) {
      return !launches.areIn(loop);
    }
    return !launches.areIn(node.procedure())
        && seen.add(node.procedure())
        && facts.calls.callersOf(node.procedure()).stream()
            .anyMatch(call -> isInHostLoop(call.node(), launches, seen));
  }

  /** Neighbours of one kind share a region, which must start and end with a line. */
  private List<Kernel> inRuns(List<Node> assignments) {
    List<List<Node>> runs = new ArrayList<>();
    Node last = null;
    for (Node node : assignments) {
      if (last == null || !continues(last, node)) {
        runs.add(new ArrayList<>());
      }
      runs.get(runs.size() - 1).add(node);
      last = node;
    }
    List<Kernel> kernels = new ArrayList<>();
    for (List<Node> run : runs) {
      Slots slots = facts.slots(run.get(0));
      if (slots.rightBefore(run.get(0)).isPresent()
          && slots.after(run.get(run.size() - 1)).isPresent()) {
        kernels.add(run.size() == 1 ? kernelOf(run.get(0)) : Kernel.of(run, facts));
      }
    }
    return kernels;
  }

  private boolean continues(Node last, Node next) {
    Slots slots = facts.slots(next);
    return last.parent().equals(next.parent())
        && last.index() + 1 == next.index()
        && !slots.isJumpedTo(next)
        && slots.isPlainBetween(last, next)
        && isElement(last) == isElement(next);
  }
}
