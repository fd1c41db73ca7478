package dev.acclint.rules.port;

import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.plan.PlannedLoop;
import dev.acclint.analyzer.types.Ranks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Joins the neighbouring kernels that set the edges and corners of a grid. One gang does all of
 * them in turn, in less time than their launches would take.
 */
final class Edges {
  /** The most threads that a gang can have. */
  private static final int MAX_TRIPS = 1024;

  private Edges() {}

  static List<Kernel> joined(List<Kernel> kernels, Facts facts) {
    Map<Node, Kernel> small = new HashMap<>();
    kernels.stream()
        .filter(kernel -> isSmall(kernel, facts))
        .forEach(kernel -> small.put(kernel.first(), kernel));
    Set<Node> joined = new HashSet<>();
    List<Kernel> all = new ArrayList<>();
    List<Kernel> inOrder =
        kernels.stream().sorted(Comparator.comparing(kernel -> kernel.first().location())).toList();
    for (Kernel kernel : inOrder) {
      if (joined.contains(kernel.first())) {
        continue;
      }
      List<Node> run = new ArrayList<>(kernel.nodes());
      for (Kernel next = small.containsKey(kernel.first()) ? follower(kernel, small, facts) : null;
          next != null;
          next = follower(next, small, facts)) {
        run.addAll(next.nodes());
        joined.add(next.first());
      }
      all.add(run.size() == kernel.nodes().size() ? kernel : Kernel.of(run, facts));
    }
    return all;
  }

  private static @Nullable Kernel follower(Kernel kernel, Map<Node, Kernel> small, Facts facts) {
    List<Node> siblings = kernel.last().parent().orElseThrow().children();
    int at = siblings.indexOf(kernel.last()) + 1;
    Kernel next = at < siblings.size() ? small.get(siblings.get(at)) : null;
    return next != null && facts.slots(kernel.last()).isPlainBetween(kernel.last(), next.first())
        ? next
        : null;
  }

  private static boolean isSmall(Kernel kernel, Facts facts) {
    if (!kernel.isNew() || facts.slots(kernel.last()).after(kernel.last()).isEmpty()) {
      return false;
    }
    PlannedLoop plan = kernel.loop();
    if (plan == null || !(kernel.first() instanceof Loop loop)) {
      return Assignments.isElement(kernel.first(), facts);
    }
    return plan.verdict().reductions().isEmpty()
        && plan.verdict().privates().isEmpty()
        && !facts.slots(loop).hasHostThreads(loop)
        && loop.subtree(Loop.class).size() == 1
        && loop.subtree().stream().allMatch(node -> facts.calls.callsAt(node).isEmpty())
        && Lowered.usesIn(loop).stream().allMatch(use -> use.place().rank() == 0)
        && kernel.data().stream()
            .allMatch(touch -> !touch.writes() || Ranks.of(touch.datum().variable()) > 1)
        && Facts.hasFewerTrips(loop, MAX_TRIPS + 1);
  }
}
