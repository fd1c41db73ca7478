package dev.acclint.rules.port;

import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.syntax.Attribute;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * The stretches in which several kernels use pointers whose targets are mapped. A compiler sends a
 * pointer's descriptor with each launch, unless a region holds it for all of them.
 */
final class Holds {
  /** Siblings through which the pointers keep their targets. */
  record Hold(List<Node> span, List<Datum> pointers) {}

  private Holds() {}

  static List<Hold> of(List<Kernel> kernels, Facts facts, BiPredicate<Datum, Node> isPresent) {
    Map<Node, List<Kernel>> byBlock = new LinkedHashMap<>();
    kernels.forEach(
        kernel ->
            byBlock
                .computeIfAbsent(kernel.first().parent().orElseThrow(), key -> new ArrayList<>())
                .add(kernel));
    List<Hold> holds = new ArrayList<>();
    for (List<Kernel> siblings : byBlock.values()) {
      List<Kernel> users =
          siblings.stream()
              .filter(kernel -> !pointersOf(List.of(kernel), isPresent).isEmpty())
              .toList();
      for (int from = 0; from < users.size(); ) {
        int to = from + 1;
        while (to < users.size()
            && canHold(holdOf(users.subList(from, to + 1), isPresent), facts)) {
          to++;
        }
        if (to - from > 1) {
          holds.add(holdOf(users.subList(from, to), isPresent));
        }
        from = to;
      }
    }
    return holds;
  }

  private static List<Datum> pointersOf(List<Kernel> kernels, BiPredicate<Datum, Node> isPresent) {
    return kernels.stream()
        .flatMap(
            kernel ->
                kernel.data().stream()
                    .map(Kernel.Touch::datum)
                    .filter(
                        datum -> datum.parts().size() == 1 && datum.root().has(Attribute.POINTER))
                    .filter(datum -> isPresent.test(datum, kernel.first())))
        .distinct()
        .sorted(Comparator.comparing(datum -> datum.root().location()))
        .toList();
  }

  private static Hold holdOf(List<Kernel> users, BiPredicate<Datum, Node> isPresent) {
    Node first = users.get(0).first();
    List<Node> siblings = first.parent().orElseThrow().children();
    int last = siblings.indexOf(users.get(users.size() - 1).last());
    return new Hold(
        siblings.subList(siblings.indexOf(first), last + 1), pointersOf(users, isPresent));
  }

  private static boolean canHold(Hold hold, Facts facts) {
    Slots slots = facts.slots(hold.span.get(0));
    return slots.isBlock(hold.span)
        && slots.returnsIn(hold.span).isEmpty()
        && slots.after(hold.span.get(hold.span.size() - 1)).isPresent()
        && hold.span.stream()
            .allMatch(
                node ->
                    hold.pointers.stream().allMatch(pointer -> facts.changes.keeps(node, pointer)));
  }
}
