package dev.acclint.rules.port;

import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Judges the kernels inside a host loop that launches them for one slice after another. That pays
 * if nothing crosses between the launches, and if the slices are not single columns.
 */
final class Sweeps {
  private final Facts facts;
  private final TimeLoops timeLoops;
  private final List<Kernel> kernels;
  private final Set<Node> onDevice = new HashSet<>();
  private final Set<Procedure> launching;

  Sweeps(Facts facts, TimeLoops timeLoops, List<Kernel> kernels) {
    this.facts = facts;
    this.timeLoops = timeLoops;
    this.kernels = kernels;
    kernels.forEach(kernel -> kernel.nodes().forEach(node -> onDevice.addAll(node.subtree())));
    this.launching = facts.calls.leadingTo(onDevice.stream().map(Node::procedure).toList());
  }

  /** Names the nodes whose kernels do not pay, with the reason. */
  void judge(Set<Node> running, BiConsumer<List<Node>, String> bar) {
    Map<Loop, List<Node>> sweeps = new LinkedHashMap<>();
    for (Node node : running) {
      if (node instanceof Loop loop && launches(loop) && !timeLoops.scopes().contains(loop)) {
        List<Node> inside = facts.calls.runBy(List.of(loop));
        if (timeLoops.isSweep(loop) || walksOnHost(loop, dataOf(inside))) {
          sweeps.put(loop, inside);
        }
      }
    }
    sweeps.forEach(
        (sweep, inside) -> {
          String where = "the loop at " + Facts.placeOf(sweep);
          inside.stream()
              .filter(inner -> inner != sweep && sweeps.containsKey(inner))
              .forEach(
                  inner ->
                      bar.accept(
                          facts.calls.runBy(List.of(inner)),
                          where + " would launch it for each column"));
          leftOnHost(sweep, inside)
              .ifPresent(
                  name ->
                      bar.accept(
                          inside, "the rest of " + where + " needs `" + name + "` on the host"));
        });
  }

  private Optional<String> leftOnHost(Loop sweep, List<Node> inside) {
    Set<String> data = dataOf(inside);
    for (Node node : inside) {
      for (Use use : onDevice.contains(node) ? List.<Use>of() : Lowered.usesAt(node)) {
        if (isBulk(use, node, sweep)
            && facts.origins.mayBe(Datum.holding(use.place()), data)
            && isAlwaysRun(node, sweep, new HashSet<>())) {
          return Optional.of(use.place().name());
        }
      }
    }
    return Optional.empty();
  }

  private boolean launches(Loop loop) {
    return !onDevice.contains(loop)
        && (loop.subtree().stream().anyMatch(onDevice::contains)
            || facts.calls.calls(loop, launching));
  }

  private Set<String> dataOf(List<Node> nodes) {
    Set<Node> members = new HashSet<>(nodes);
    Set<String> data = new HashSet<>();
    kernels.stream()
        .filter(kernel -> members.contains(kernel.first()))
        .forEach(kernel -> data.addAll(kernel.keys(facts.origins)));
    return data;
  }

  /** Whether its index picks elements that statements outside its loop nests set. */
  private boolean walksOnHost(Loop loop, Set<String> data) {
    Variable index = TimeLoops.indexOf(loop).orElse(null);
    return index != null
        && loop.subtree(Node.Action.class).stream()
            .filter(node -> node.loop().filter(onDevice::contains).isEmpty())
            .flatMap(node -> Lowered.usesAt(node).stream())
            .anyMatch(
                use ->
                    use.mode() == Use.Mode.WRITE
                        && TimeLoops.names(use.place().last().subscripts(), index)
                        && facts.origins.mayBe(Datum.holding(use.place()), data));
  }

  /** Of many elements, and not as an argument whose use is the callee's. */
  private boolean isBulk(Use use, Node node, Loop sweep) {
    return use.mode() != Use.Mode.INQUIRE
        && (use.call() == null || facts.calls.targets(use.call()).isEmpty())
        && (use.place().rank() != 0 || node.loop().filter(loop -> loop != sweep).isPresent());
  }

  private boolean isAlwaysRun(Node node, Loop sweep, Set<Procedure> seen) {
    if (sweep.contains(node)) {
      return !Facts.isUnderCondition(node, sweep);
    }
    return !Facts.isUnderCondition(node, node.procedure().body().root())
        && seen.add(node.procedure())
        && facts.calls.callersOf(node.procedure()).stream()
            .anyMatch(call -> isAlwaysRun(call.node(), sweep, seen));
  }
}
