package dev.acclint.rules.port;

import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Judges the kernels inside a host loop that launches them for one slice after another. That pays
 * if nothing crosses between the launches, and if the slices are not single columns.
 */
final class Sweeps {
  private static final int MIN_EXTENT = 16;

  private final Facts facts;
  private final TimeLoops timeLoops;
  private final List<Kernel> kernels;
  private final Set<Node> onDevice = new HashSet<>();
  private final Map<Node, Kernel> starting = new HashMap<>();
  private final Launches launches;

  Sweeps(Facts facts, TimeLoops timeLoops, List<Kernel> kernels) {
    this.facts = facts;
    this.timeLoops = timeLoops;
    this.kernels = kernels;
    kernels.forEach(kernel -> kernel.nodes().forEach(node -> onDevice.addAll(node.subtree())));
    kernels.forEach(kernel -> starting.put(kernel.first(), kernel));
    this.launches = new Launches(facts.calls, onDevice);
  }

  /** Names the nodes whose kernels do not pay, with the reason. */
  void judge(Set<Node> running, BiConsumer<List<Node>, String> bar) {
    Map<Node, List<Loop>> around = new HashMap<>();
    for (Node node : running) {
      if (node instanceof Loop loop
          && !onDevice.contains(loop)
          && launches.areIn(loop)
          && !timeLoops.scopes().contains(loop)) {
        boolean sweeps = timeLoops.isSweep(loop);
        if (!sweeps && !timeLoops.picksSlices(loop)) {
          continue;
        }
        List<Node> inside = facts.calls.runBy(List.of(loop));
        List<Kernel> launched =
            inside.stream().flatMap(inner -> Stream.ofNullable(starting.get(inner))).toList();
        launched.forEach(
            kernel -> around.computeIfAbsent(kernel.first(), key -> new ArrayList<>()).add(loop));
        if (sweeps) {
          leftOnHost(loop, launched)
              .ifPresent(
                  name ->
                      bar.accept(
                          inside,
                          "the rest of " + nameOf(loop) + " needs `" + name + "` on the host"));
        }
      }
    }
    Map<Loop, List<Node>> columns = new LinkedHashMap<>();
    for (Kernel kernel : kernels) {
      List<Loop> sweeps = around.getOrDefault(kernel.first(), List.of());
      if (sweeps.size() > 1 && dimensionsOf(kernel.first()) <= 1) {
        columns.computeIfAbsent(sweeps.get(0), key -> new ArrayList<>()).add(kernel.first());
      }
    }
    columns.forEach(
        (sweep, nodes) -> bar.accept(nodes, nameOf(sweep) + " would launch it for each column"));
  }

  private static String nameOf(Loop loop) {
    return "the loop at " + Facts.placeOf(loop);
  }

  /** Those of the grid that it runs over. A loop over a cell's few quantities is none. */
  private static int dimensionsOf(Node node) {
    int inner = node.children().stream().mapToInt(Sweeps::dimensionsOf).max().orElse(0);
    if (node instanceof Loop loop) {
      return inner + (Facts.hasFewerTrips(loop, MIN_EXTENT) ? 0 : 1);
    }
    return Math.max(
        inner, Lowered.usesAt(node).stream().mapToInt(use -> use.place().rank()).max().orElse(0));
  }

  /** Looks only at what runs in each turn, and so not into calls under a condition. */
  private Optional<String> leftOnHost(Loop sweep, List<Kernel> launched) {
    Set<String> data = new HashSet<>();
    launched.forEach(kernel -> data.addAll(kernel.keys()));
    Set<Procedure> seen = new HashSet<>();
    Deque<Node> pending = new ArrayDeque<>(List.of(sweep));
    while (!pending.isEmpty()) {
      Node body = pending.remove();
      for (Node node : body.subtree()) {
        if (onDevice.contains(node) || Facts.isUnderCondition(node, body)) {
          continue;
        }
        for (Use use : Lowered.usesAt(node)) {
          if (!use.place().isScalar()
              && isBulk(use, node, sweep)
              && facts.origins.mayBe(Datum.holding(use.place()), data)) {
            return Optional.of(use.place().name());
          }
        }
        facts.calls.calleesAt(node).stream()
            .filter(seen::add)
            .forEach(callee -> pending.add(callee.body().root()));
      }
    }
    return Optional.empty();
  }

  /** Of many elements, and not as an argument whose use is the callee's. */
  private boolean isBulk(Use use, Node node, Loop sweep) {
    return use.mode() != Use.Mode.INQUIRE
        && (use.call() == null || facts.calls.targets(use.call()).isEmpty())
        && (use.place().rank() != 0 || node.loop().filter(loop -> loop != sweep).isPresent());
  }
}
