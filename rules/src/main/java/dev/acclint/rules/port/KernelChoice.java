package dev.acclint.rules.port;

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
import java.util.function.Predicate;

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
  }

  /** The new kernels, and those that the time loops run already. */
  List<Kernel> choose() {
    while (true) {
      int before = refused.size();
      List<Kernel> kernels = nests();
      barRoutines(kernels);
      if (refused.size() == before) {
        kernels.addAll(assignments(kernels));
        new Sweeps(facts, timeLoops, kernels)
            .judge(running, (nodes, why) -> bar(nodes, kernels, why));
      }
      if (refused.size() == before && !facts.isAskedByLine()) {
        Islands.judge(kernels, running, facts, (nodes, why) -> bar(nodes, kernels, why));
      }
      if (refused.size() == before) {
        return kernels;
      }
    }
  }

  private List<Kernel> nests() {
    List<Kernel> kernels = new ArrayList<>();
    Set<Node> taken = new HashSet<>();
    for (Node node : running) {
      if (node.computeRegion().isEmpty()
          && !taken.contains(node)
          && (Facts.isCompute(node) || (facts.parallel(node).isPresent() && isFree(node)))
          && (Facts.isCompute(node) || !kernelOf(node).data().isEmpty() || !isInner(node))) {
        kernels.add(kernelOf(node));
        taken.addAll(node.subtree());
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

  /** What a kernel calls cannot start a kernel. */
  private void barRoutines(List<Kernel> kernels) {
    for (Procedure routine : routinesOf(kernels)) {
      bar(routine.body().nodes(), kernels, "a kernel calls its procedure");
    }
  }

  Set<Procedure> routinesOf(List<Kernel> kernels) {
    return facts.calls.reachedFrom(
        kernels.stream().flatMap(kernel -> kernel.nodes().stream()).toList());
  }

  private void bar(List<Node> nodes, List<Kernel> kernels, String why) {
    Set<Node> barred = new HashSet<>(nodes);
    for (Kernel kernel : kernels) {
      if (kernel.isNew() && barred.contains(kernel.first())) {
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
      data.addAll(nest.keys(facts.origins));
    }
    Set<Procedure> launching =
        facts.calls.leadingTo(nests.stream().map(nest -> nest.first().procedure()).toList());
    Map<Node, Op.Assign> open = new LinkedHashMap<>();
    for (Node node : wanted) {
      if (!taken.contains(node)
          && node.computeRegion().isEmpty()
          && !routines.contains(node.procedure())
          && !isInHostLoop(node, taken, launching, new HashSet<>())) {
        Assignments.of(node, facts)
            .filter(assign -> isFree(node))
            .ifPresent(assign -> open.put(node, assign));
      }
    }
    Set<Node> chosen = new HashSet<>();
    for (int before = -1; before != chosen.size(); ) {
      before = chosen.size();
      open.forEach(
          (node, assign) -> {
            Predicate<Kernel.Touch> there = touch -> facts.origins.mayBe(touch.datum(), data);
            List<Kernel.Touch> own = kernelOf(node).data();
            if (assign.target().rank() > 0
                ? own.stream().anyMatch(there)
                : own.stream().allMatch(there)) {
              chosen.add(node);
              data.addAll(kernelOf(node).keys(facts.origins));
            }
          });
    }
    return inRuns(open.keySet().stream().filter(chosen::contains).toList());
  }

  /** In a loop that is left on the host as a whole, here or in a caller. */
  private boolean isInHostLoop(
      Node node, Set<Node> taken, Set<Procedure> launching, Set<Procedure> seen) {
    Loop loop = node.loop().orElse(null);
    if (loop != null) {
      return loop.subtree().stream().noneMatch(taken::contains)
          && !facts.calls.calls(loop, launching);
    }
    return !launching.contains(node.procedure())
        && seen.add(node.procedure())
        && facts.calls.callersOf(node.procedure()).stream()
            .anyMatch(call -> isInHostLoop(call.node(), taken, launching, seen));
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
        kernels.add(Kernel.of(run, facts));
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
        && isElement(last, facts) == isElement(next, facts);
  }

  static boolean isElement(Node assignment, Facts facts) {
    return Assignments.of(assignment, facts).filter(own -> own.target().rank() == 0).isPresent();
  }
}
