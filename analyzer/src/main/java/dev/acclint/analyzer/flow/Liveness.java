package dev.acclint.analyzer.flow;

import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.PerNode;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.Exec;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Whether a value that a construct leaves behind is used. */
public final class Liveness {
  private static final PerNode<Node, List<Node>> EXITS =
      new PerNode<>(
          parent ->
              parent.children().stream()
                  .filter(
                      child ->
                          child.syntax() instanceof Exec.Return
                              || child.syntax() instanceof Exec.Stop)
                  .toList());

  private Liveness() {}

  /**
   * The read that sees it. Any write that comes first in the source counts as overwriting it, even
   * a conditional one: conditions that belong together would otherwise show paths that no run
   * takes.
   */
  public static Optional<Access> readAfter(Node construct, Access write) {
    return nextAccess(construct, write).filter(Access::reads);
  }

  /** Whether it goes back to the caller as a result. */
  public static boolean isResult(Node construct, Access write) {
    Variable root = write.root();
    return (root.isResult() || root.has(Attribute.INTENT_OUT) || root.has(Attribute.INTENT_INOUT))
        && nextAccess(construct, write).isEmpty();
  }

  /** False only if nothing can see it. */
  public static boolean mayBeUsed(Node construct, Access write) {
    Variable root = write.root();
    return nextAccess(construct, write)
            .map(next -> next.mayRead() || isReadInAnotherBranch(next, construct))
            .orElse(!root.isLocal() || root.isResult() || !construct.procedure().owns(root))
        || isUsedByLaterIteration(construct, write.datum());
  }

  /** A write in one branch does not hide the value from the branches beside it. */
  private static boolean isReadInAnotherBranch(Access write, Node construct) {
    return write.node().branches().stream()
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
    return construct.loops().stream()
        .anyMatch(
            loop ->
                Accesses.within(loop).stream()
                    .filter(access -> access.datum().overlaps(datum))
                    .findFirst()
                    .filter(first -> first.mayRead() && !construct.contains(first.node()))
                    .isPresent());
  }

  private static Optional<Access> nextAccess(Node construct, Access write) {
    List<Node> nodes = Accesses.candidates(construct.procedure(), write.root());
    int start =
        -Collections.binarySearch(
                nodes, construct, (node, key) -> node.index() <= key.lastIndex() ? -1 : 1)
            - 1;
    int end = endOfRun(construct);
    List<Node.Branch> taken = construct.branches();
    for (Node node : nodes.subList(start, nodes.size())) {
      if (node.index() >= end) {
        break;
      }
      Optional<Access> access =
          isInAnotherBranch(node, taken) ? Optional.empty() : firstUse(node, write.datum());
      if (access.isPresent() && !readsAnotherCopy(access.get(), construct)) {
        return access;
      }
    }
    return Optional.empty();
  }

  /** The index of the first `return` or `stop` that always follows a node. */
  private static int endOfRun(Node node) {
    Node parent = node.parent().orElse(null);
    if (parent == null) {
      return Integer.MAX_VALUE;
    }
    for (Node later : EXITS.of(parent)) {
      if (later.index() > node.lastIndex()) {
        return later.index();
      }
    }
    return endOfRun(parent);
  }

  private static boolean isInAnotherBranch(Node node, List<Node.Branch> taken) {
    for (Node.Branch branch : taken) {
      if (!branch.contains(node) && branch.parent().orElseThrow().contains(node)) {
        return true;
      }
    }
    return false;
  }

  private static Optional<Access> firstUse(Node node, Datum datum) {
    for (Access access : Accesses.at(node)) {
      if (access.mode() != Access.Mode.INQUIRE && access.datum().overlaps(datum)) {
        return Optional.of(access);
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
