package dev.acclint.rules.port;

import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.BlockScope;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.plan.PlannedLoop;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.syntax.ClauseKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Statements that run on the device: a new loop nest, new assignments and short loops, or a region
 * that is there.
 *
 * @param loop the plan of a new nest
 * @param data the arrays and structures that its threads share
 * @param keys the memory that those may be
 */
record Kernel(
    List<Node> nodes,
    @Nullable PlannedLoop loop,
    List<Touch> data,
    Set<String> keys,
    Set<String> writtenKeys) {
  /** A use of data by a kernel. */
  record Touch(Datum datum, boolean writes) {}

  static Kernel of(List<Node> nodes, Facts facts) {
    Node first = nodes.get(0);
    PlannedLoop loop = nodes.size() == 1 ? facts.parallel(first).orElse(null) : null;
    Set<String> privates = new HashSet<>(loop == null ? List.of() : loop.verdict().privates());
    for (Node node : first.subtree()) {
      node.ownDirective().stream()
          .flatMap(
              directive ->
                  directive.variables(ClauseKind.PRIVATE, ClauseKind.FIRSTPRIVATE).stream())
          .forEach(name -> privates.add(name.root().name()));
    }
    List<Touch> data = new ArrayList<>();
    for (Use use : nodes.stream().flatMap(node -> Lowered.usesIn(node).stream()).toList()) {
      Datum datum = Datum.holding(use.place());
      if (datum.isAggregate()
          && !privates.contains(datum.root().name())
          && !isDeclaredIn(first, datum.root())) {
        datum.parents().forEach(parent -> data.add(new Touch(parent, false)));
        data.add(new Touch(datum, facts.changes.writes(use)));
      }
    }
    return new Kernel(
        nodes,
        loop,
        data,
        keysOf(data.stream(), facts.origins),
        keysOf(data.stream().filter(Touch::writes), facts.origins));
  }

  static boolean isDeclaredIn(Node node, Variable variable) {
    return variable.scope() instanceof BlockScope
        && node.subtree(Node.Block.class).stream()
            .anyMatch(block -> block.innerScope() == variable.scope());
  }

  Node first() {
    return nodes.get(0);
  }

  Node last() {
    return nodes.get(nodes.size() - 1);
  }

  boolean holds(Location place) {
    return nodes.stream().anyMatch(node -> node.spans(place));
  }

  Location span() {
    Location at = first().location();
    return new Location(at.file(), at.line(), 1, last().lastStatement().lastLine(), 1);
  }

  boolean isNew() {
    return !Facts.isCompute(first());
  }

  private static Set<String> keysOf(Stream<Touch> touches, Origins origins) {
    Set<String> keys = new LinkedHashSet<>();
    touches.map(touch -> touch.datum.key()).distinct().forEach(key -> keys.addAll(origins.of(key)));
    return Collections.unmodifiableSet(keys);
  }
}
