package dev.acclint.rules.port;

import dev.acclint.analyzer.model.Node;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the statements that a new data region can hold. */
record Spans(Facts facts, List<Kernel> kernels, List<Homes.Home> regions) {
  /** The fewest siblings around these nodes that can be a region. Empty if there are none. */
  List<Node> enclose(List<Node> nodes) {
    Node first = nodes.get(0);
    Node end = nodes.get(nodes.size() - 1);
    Node last =
        kernels.stream()
            .filter(kernel -> kernel.first() == end)
            .map(Kernel::last)
            .findFirst()
            .orElse(end);
    Slots slots = facts.slots(first);
    for (Node parent : first.ancestors()) {
      if (!parent.contains(last) || parent instanceof Node.Choice) {
        continue;
      }
      List<Node> siblings = parent.children();
      int from = indexAround(siblings, first);
      int to = indexAround(siblings, last);
      for (int more = 0; more < siblings.size() - (to - from); more++) {
        for (int start = from; start >= Math.max(0, from - more); start--) {
          int stop = to + more - (from - start);
          if (stop < siblings.size() && isRegion(siblings.subList(start, stop + 1), slots)) {
            return siblings.subList(start, stop + 1);
          }
        }
      }
    }
    return List.of();
  }

  private boolean isRegion(List<Node> span, Slots slots) {
    Node first = span.get(0);
    Node last = span.get(span.size() - 1);
    return slots.isBlock(span)
        && slots.returnsIn(span).stream().allMatch(node -> Return.at(node, facts).isPresent())
        && slots.before(first).isPresent()
        && slots.after(last).isPresent()
        && regions.stream()
            .filter(
                home ->
                    !home.names().isEmpty() && home.span().get(0).procedure() == first.procedure())
            .noneMatch(
                home ->
                    home.span().stream()
                        .anyMatch(
                            one ->
                                span.stream()
                                    .anyMatch(node -> node.contains(one) || one.contains(node))))
        && kernels.stream()
            .allMatch(
                kernel ->
                    kernel.nodes().size() == 1
                        || span.contains(kernel.first()) == span.contains(kernel.last()));
  }

  static int indexAround(List<Node> siblings, Node inner) {
    return IntStream.range(0, siblings.size())
        .filter(i -> siblings.get(i).contains(inner))
        .findFirst()
        .orElseThrow();
  }
}
