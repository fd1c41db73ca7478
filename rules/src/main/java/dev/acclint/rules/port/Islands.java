package dev.acclint.rules.port;

import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.syntax.Exec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Groups the kernels by the data that they share. A group of new ones does not pay if the host
 * keeps a deeper nest on that data than any of them is: they would save little, and add transfers.
 */
final class Islands {
  private record Island(List<Kernel> kernels, Set<String> keys) {}

  private Islands() {}

  /** Names the nodes whose kernels do not pay, with the reason. */
  static void judge(
      List<Kernel> kernels, Set<Node> running, Facts facts, BiConsumer<List<Node>, String> bar) {
    Set<Node> onDevice = new HashSet<>();
    kernels.forEach(kernel -> onDevice.addAll(facts.calls.runBy(kernel.nodes())));
    Set<Procedure> launching =
        facts.calls.leadingTo(kernels.stream().map(kernel -> kernel.first().procedure()).toList());
    Predicate<Loop> isOnHost =
        loop ->
            loop.subtree().stream().noneMatch(onDevice::contains)
                && !facts.calls.calls(loop, launching);
    for (Island island : of(kernels, facts)) {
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
      running.stream()
          .filter(node -> node.loops().size() > depth && node.syntax() instanceof Exec.Assignment)
          .filter(
              node ->
                  Lowered.usesAt(node).stream()
                      .anyMatch(
                          use -> facts.origins.mayBe(Datum.holding(use.place()), island.keys)))
          .filter(node -> node.loops().stream().filter(isOnHost).count() > depth)
          .findFirst()
          .ifPresent(
              node ->
                  bar.accept(
                      nodes,
                      "most work on its arrays stays on the host, at " + Facts.placeOf(node)));
    }
  }

  private static long depthOf(Node node, Predicate<Loop> counts) {
    return node.loops().stream().filter(counts).count()
        + Lowered.usesAt(node).stream().mapToInt(use -> use.place().rank()).max().orElse(0);
  }

  private static List<Island> of(List<Kernel> kernels, Facts facts) {
    List<Island> islands = new ArrayList<>();
    for (Kernel kernel : kernels) {
      Island own = new Island(new ArrayList<>(List.of(kernel)), kernel.keys(facts.origins));
      Map<Boolean, List<Island>> apart =
          islands.stream()
              .collect(
                  Collectors.partitioningBy(other -> Collections.disjoint(other.keys, own.keys)));
      for (Island other : apart.getOrDefault(false, List.of())) {
        own.kernels.addAll(other.kernels);
        own.keys.addAll(other.keys);
      }
      islands = new ArrayList<>(apart.getOrDefault(true, List.of()));
      islands.add(own);
    }
    return islands;
  }
}
