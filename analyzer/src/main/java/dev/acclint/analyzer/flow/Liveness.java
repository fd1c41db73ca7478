package dev.acclint.analyzer.flow;

import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.Exec;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Whether a value that a construct leaves behind is used. */
public final class Liveness {
  private Liveness() {}

  /**
   * The read that sees it. Any write that comes first in the source counts as overwriting it, even
   * a conditional one: conditions that belong together would otherwise show paths that no run
   * takes.
   */
  public static Optional<Access> readAfter(Node construct, Datum datum) {
    return nextAccess(construct, datum).filter(Access::reads);
  }

  /** Whether it goes back to the caller as a result. */
  public static boolean isResult(Node construct, Datum datum, Variable root) {
    return (root.isResult() || root.has(Attribute.INTENT_OUT) || root.has(Attribute.INTENT_INOUT))
        && nextAccess(construct, datum).isEmpty();
  }

  /** False only if nothing can see it. */
  public static boolean mayBeUsed(Node construct, Datum datum, Variable root) {
    return nextAccess(construct, datum)
            .map(next -> next.mayRead() || isReadInAnotherBranch(next, construct))
            .orElse(!root.isLocal() || root.isResult() || !construct.procedure().owns(root))
        || isUsedByLaterIteration(construct, datum);
  }

  /** A write in one branch does not hide the value from the branches beside it. */
  private static boolean isReadInAnotherBranch(Access write, Node construct) {
    return write.node().ancestors(Node.Branch.class).stream()
        .filter(own -> !own.contains(construct))
        .flatMap(own -> own.parent().orElseThrow().children().stream())
        .flatMap(
            branch ->
                Accesses.within(branch).stream()
                    .filter(access -> access.datum().overlaps(write.datum()))
                    .limit(1))
        .anyMatch(Access::reads);
  }

  private static boolean isUsedByLaterIteration(Node construct, Datum datum) {
    return construct.ancestors(Loop.class).stream()
        .anyMatch(
            loop ->
                Accesses.within(loop).stream()
                    .filter(access -> access.datum().overlaps(datum))
                    .findFirst()
                    .filter(first -> first.mayRead() && !construct.contains(first.node()))
                    .isPresent());
  }

  private static Optional<Access> nextAccess(Node construct, Datum datum) {
    List<Node> nodes = construct.procedure().body().nodes();
    Set<Node> ruledOut =
        new HashSet<>(
            construct.ancestors(Node.Branch.class).stream()
                .flatMap(
                    own ->
                        own.parent().orElseThrow().children().stream()
                            .filter(other -> other != own))
                .toList());
    for (int i = construct.lastIndex() + 1; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      if (ruledOut.contains(node)) {
        i = node.lastIndex();
        continue;
      }
      if (node instanceof Node.Action
          && node.parent().orElseThrow().contains(construct)
          && (node.syntax() instanceof Exec.Return || node.syntax() instanceof Exec.Stop)) {
        break;
      }
      Optional<Access> access =
          Accesses.at(node).stream()
              .filter(a -> a.datum().overlaps(datum) && a.mode() != Access.Mode.INQUIRE)
              .findFirst();
      if (access.isPresent()
          && Sharing.of(access.get())
              .owner()
              .filter(
                  owner ->
                      Sharing.of(access.get()).kind() == Sharing.Kind.PRIVATE
                          && !owner.contains(construct)
                          && !access.get().writes())
              .isEmpty()) {
        return access;
      }
    }
    return Optional.empty();
  }
}
