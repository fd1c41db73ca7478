package dev.acclint.analyzer.acc;

import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.flow.Paths;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import java.util.List;
import java.util.Optional;

/**
 * What becomes of a value that a construct leaves behind.
 *
 * @param next the first access on each path from the construct, in source order
 * @param returns whether some path returns without one
 */
public record Liveness(Node construct, Variable root, List<Access> next, boolean returns) {
  public static Liveness after(Node construct, Access write) {
    Paths.Ends ends = Paths.from(construct, node -> use(node, construct, write).isPresent());
    return new Liveness(
        construct,
        write.root(),
        ends.stops().stream().flatMap(node -> use(node, construct, write).stream()).toList(),
        ends.returns());
  }

  /**
   * The read that sees it. A write that comes first in the source counts as overwriting it, even a
   * conditional one: conditions that belong together would otherwise show paths that no run takes.
   */
  public Optional<Access> read() {
    return firstBehind().filter(Access::reads);
  }

  /** Whether it goes back to the caller as a result. */
  public boolean isResult() {
    return (root.isResult() || root.has(Attribute.INTENT_OUT) || root.has(Attribute.INTENT_INOUT))
        && returns
        && firstBehind().isEmpty();
  }

  /** False only if nothing can see it. */
  public boolean mayBeUsed() {
    return next.stream().anyMatch(Access::mayRead)
        || (returns && (!root.isLocal() || root.isResult() || !construct.procedure().owns(root)));
  }

  private Optional<Access> firstBehind() {
    return next.stream()
        .filter(access -> access.node().index() > construct.lastIndex())
        .findFirst();
  }

  private static Optional<Access> use(Node node, Node construct, Access write) {
    for (Access access : construct.contains(node) ? List.<Access>of() : Accesses.at(node)) {
      if (access.mode() != Access.Mode.INQUIRE && access.datum().overlaps(write.datum())) {
        return Optional.of(access).filter(first -> !readsAnotherCopy(first, construct));
      }
    }
    return Optional.empty();
  }

  private static boolean readsAnotherCopy(Access access, Node construct) {
    Sharing sharing = Sharing.of(access);
    return !access.writes()
        && sharing.kind() == Sharing.Kind.PRIVATE
        && sharing.owner().filter(owner -> !owner.contains(construct)).isPresent();
  }
}
