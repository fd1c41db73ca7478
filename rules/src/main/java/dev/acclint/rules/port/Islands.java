package dev.acclint.rules.port;

import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.syntax.Exec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Groups the kernels by the data that they share. A group of new ones does not pay if the host
 * keeps a deeper nest on that data than any of them is: they would save little, and add transfers.
 */
final class Islands {
  private record Island(List<Kernel> kernels, Set<String> keys) {}

  private record Work(Node node, long depth) {}

  private Islands() {}

  /** Names the nodes whose kernels do not pay, with the reason. */
  static void judge(
      List<Kernel> kernels, Set<Node> running, Facts facts, BiConsumer<List<Node>, String> bar) {
    Set<Node> onDevice =
        new HashSet<>(
            facts.calls.runBy(
                kernels.stream().flatMap(kernel -> kernel.nodes().stream()).toList()));
    Launches launches =
        new Launches(facts.calls, kernels.stream().map(Kernel::first).collect(Collectors.toSet()));
    Predicate<Loop> isOnHost = loop -> !onDevice.contains(loop) && !launches.areIn(loop);
    Map<String, Work> deepest = deepestWork(running, isOnHost, facts.origins);
    for (Island island : of(kernels)) {
      if (!island.kernels.stream().allMatch(Kernel::isNew)) {
        continue;
      }
      List<Node> nodes =
          island.kernels.stream().flatMap(kernel -> kernel.nodes().stream()).toList();
      long depth =
          facts.calls.runBy(nodes).stream()
              .mapToLong(node -> depthOf(node, onDevice::contains))
              .max()
              .orElse(0);
      island.keys.stream()
          .flatMap(key -> Stream.ofNullable(deepest.get(key)))
          .filter(work -> work.depth > depth)
          .map(Work::node)
          .min(Comparator.comparing(Node::location))
          .ifPresent(
              node ->
                  bar.accept(
                      nodes,
                      "most work on its arrays stays on the host, at " + Facts.placeOf(node)));
    }
  }

  /** For each memory, the assignment that uses it inside the most host loops. */
  private static Map<String, Work> deepestWork(
      Set<Node> running, Predicate<Loop> isOnHost, Origins origins) {
    BinaryOperator<Work> deeper = (one, other) -> other.depth > one.depth ? other : one;
    Map<String, Work> byName = new LinkedHashMap<>();
    for (Node node : running) {
      if (node.syntax() instanceof Exec.Assignment && node.loop().filter(isOnHost).isPresent()) {
        Work work = new Work(node, node.loops().stream().filter(isOnHost).count());
        Lowered.usesAt(node).stream()
            .filter(use -> !use.place().isScalar())
            .forEach(use -> byName.merge(Datum.holding(use.place()).key(), work, deeper));
      }
    }
    Map<String, Work> deepest = new HashMap<>();
    byName.forEach(
        (name, work) -> origins.of(name).forEach(key -> deepest.merge(key, work, deeper)));
    return deepest;
  }

  private static long depthOf(Node node, Predicate<Loop> counts) {
    return node.loops().stream().filter(counts).count()
        + Lowered.usesAt(node).stream().mapToInt(use -> use.place().rank()).max().orElse(0);
  }

  private static List<Island> of(List<Kernel> kernels) {
    Map<String, List<Kernel>> users = new HashMap<>();
    kernels.forEach(
        kernel ->
            kernel
                .keys()
                .forEach(key -> users.computeIfAbsent(key, k -> new ArrayList<>()).add(kernel)));
    List<Island> islands = new ArrayList<>();
    Set<Node> placed = new HashSet<>();
    for (Kernel first : kernels) {
      if (!placed.add(first.first())) {
        continue;
      }
      Island island = new Island(new ArrayList<>(List.of(first)), new HashSet<>());
      for (int i = 0; i < island.kernels.size(); i++) {
        island.kernels.get(i).keys().stream()
            .filter(island.keys::add)
            .flatMap(key -> users.getOrDefault(key, List.of()).stream())
            .filter(other -> placed.add(other.first()))
            .forEach(island.kernels::add);
      }
      islands.add(island);
    }
    return islands;
  }
}
