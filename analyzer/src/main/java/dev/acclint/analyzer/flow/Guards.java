package dev.acclint.analyzer.flow;

import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.syntax.Stmt;
import dev.acclint.analyzer.types.Folder;
import dev.acclint.analyzer.types.Value;
import java.util.ArrayList;
import java.util.List;

/** The conditions that hold where a statement runs. */
public final class Guards {
  /**
   * A condition with the truth that it has there. It is never a negation, or a conjunction that
   * holds.
   */
  public record Fact(Expr condition, Scope scope, boolean holds) {}

  private Guards() {}

  /** From the `if` branches around the node, and the earlier branches of their constructs. */
  public static List<Fact> around(Node node) {
    List<Fact> facts = new ArrayList<>();
    for (Node at = node; at.parent().isPresent(); at = at.parent().get()) {
      if (at instanceof Node.Branch) {
        for (Node sibling : at.parent().get().children()) {
          boolean own = sibling == at;
          if (at != node || !own) {
            ((Node.Branch) sibling)
                .condition()
                .ifPresent(condition -> add(condition, sibling.scope(), own, facts));
          }
          if (own) {
            break;
          }
        }
      }
    }
    return facts;
  }

  /** Those of {@link #around}, and what an earlier `if (...) return` or the like has ruled out. */
  public static List<Fact> at(Node node) {
    List<Fact> facts = around(node);
    for (Node at = node; at.parent().isPresent(); at = at.parent().get()) {
      for (Node earlier : at.parent().get().children()) {
        if (earlier == at) {
          break;
        }
        if (earlier instanceof Node.Choice
            && !earlier.children().isEmpty()
            && earlier.children().get(0) instanceof Node.Branch first
            && endsInJump(first)) {
          first.condition().ifPresent(condition -> add(condition, first.scope(), false, facts));
        }
      }
    }
    return facts;
  }

  /** Whether one of the nodes runs whenever the other does, as far as branches go. */
  public static boolean areCompatible(Node a, Node b) {
    return a.ancestors(Node.Branch.class).stream().allMatch(branch -> branch.contains(b))
        || b.ancestors(Node.Branch.class).stream().allMatch(branch -> branch.contains(a));
  }

  /** False if one condition holds at one of the nodes and fails at the other. */
  public static boolean mayRunTogether(Node a, Node b) {
    List<Fact> others = around(b);
    return around(a).stream()
        .noneMatch(
            fact ->
                others.stream()
                    .anyMatch(
                        other ->
                            other.holds() != fact.holds()
                                && other.condition().text().equals(fact.condition().text())));
  }

  /** Whether a constant condition keeps the node from ever running. */
  public static boolean isDead(Node node) {
    return around(node).stream()
        .anyMatch(
            fact ->
                Folder.constants()
                    .fold(fact.condition(), fact.scope())
                    .equals(new Value.Bool(!fact.holds())));
  }

  /** The facts that follow when a condition has a truth value. */
  public static List<Fact> implied(Expr condition, Scope scope, boolean holds) {
    List<Fact> facts = new ArrayList<>();
    add(condition, scope, holds, facts);
    return facts;
  }

  private static boolean endsInJump(Node branch) {
    Stmt last =
        branch.children().isEmpty()
            ? branch.syntax()
            : branch.children().get(branch.children().size() - 1).syntax();
    return last instanceof Exec.Return
        || last instanceof Exec.Stop
        || last instanceof Exec.Cycle
        || last instanceof Exec.Exit
        || last instanceof Exec.GoTo;
  }

  private static void add(Expr condition, Scope scope, boolean holds, List<Fact> facts) {
    Expr bare = condition.withoutParentheses();
    if (bare instanceof Expr.Unary not && not.operator().equals(".not.")) {
      add(not.operand(), scope, !holds, facts);
    } else if (bare instanceof Expr.Binary both
        && both.operator().equals(holds ? ".and." : ".or.")) {
      add(both.left(), scope, holds, facts);
      add(both.right(), scope, holds, facts);
    } else {
      facts.add(new Fact(bare, scope, holds));
    }
  }
}
