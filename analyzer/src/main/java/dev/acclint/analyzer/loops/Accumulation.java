package dev.acclint.analyzer.loops;

import dev.acclint.analyzer.flow.Guards;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A statement that folds a value into its target: `s = s + x`, `m = max(m, x)`, `if (x > m) m = x`.
 *
 * @param operator as a reduction clause spells it
 */
public record Accumulation(Node node, Expr.Designator target, String operator) {
  private static final Set<String> FUNCTIONS = Set.of("max", "min", "iand", "ior", "ieor");
  private static final Map<String, String> OLD_NAMES =
      Map.of(
          "amax1", "max", "dmax1", "max", "max0", "max", "amin1", "min", "dmin1", "min", "min0",
          "min");

  public static Optional<Accumulation> at(Node node) {
    if (!(node.syntax() instanceof Exec.Assignment assignment) || assignment.pointer()) {
      return Optional.empty();
    }
    Expr.Designator target = assignment.target();
    Optional<String> operator =
        assignment.value().mentions(target.root().name())
            ? operator(assignment.value(), target.text())
            : comparison(node, assignment);
    return operator.map(found -> new Accumulation(node, target, found));
  }

  /** Whether doing it twice gives what doing it once does. */
  public boolean isIdempotent() {
    return !List.of("+", "*", "ieor", ".eqv.", ".neqv.").contains(operator);
  }

  private static Optional<String> operator(Expr given, String target) {
    Expr value = given.withoutParentheses();
    if (value instanceof Expr.Apply call
        && call.base() instanceof Expr.Name name
        && FUNCTIONS.contains(OLD_NAMES.getOrDefault(name.name(), name.name()))) {
      String function = OLD_NAMES.getOrDefault(name.name(), name.name());
      return call.arguments().stream().anyMatch(argument -> leadsTo(argument, target, function))
          ? Optional.of(function)
          : Optional.empty();
    }
    if (!(value instanceof Expr.Binary binary)
        || !List.of("+", "-", "*", "/", ".and.", ".or.", ".eqv.", ".neqv.")
            .contains(binary.operator())) {
      return Optional.empty();
    }
    String operator =
        binary.operator().equals("-")
            ? "+"
            : binary.operator().equals("/") ? "*" : binary.operator();
    boolean found =
        leadsTo(binary.left(), target, operator)
            || (operator.equals(binary.operator()) && leadsTo(binary.right(), target, operator));
    return found ? Optional.of(operator) : Optional.empty();
  }

  private static boolean leadsTo(Expr operand, String target, String operator) {
    return (operand.withoutParentheses() instanceof Expr.Designator named
            && named.text().equals(target))
        || operator(operand, target).filter(operator::equals).isPresent();
  }

  private static Optional<String> comparison(Node node, Exec.Assignment assignment) {
    Expr condition =
        node.parent().orElse(null) instanceof Node.Branch branch
            ? branch.condition().orElse(null)
            : null;
    if (condition == null || !condition.mentions(assignment.target().root().name())) {
      return Optional.empty();
    }
    for (Guards.Fact fact : Guards.implied(condition, node.scope(), true)) {
      if (fact.holds()
          && fact.condition() instanceof Expr.Binary test
          && (test.operator().startsWith("<") || test.operator().startsWith(">"))) {
        List<String> sides =
            List.of(
                test.left().withoutParentheses().text(), test.right().withoutParentheses().text());
        String target = assignment.target().text();
        if (sides.contains(target)
            && sides.contains(assignment.value().withoutParentheses().text())) {
          return Optional.of(
              test.operator().startsWith(">") == sides.get(1).equals(target) ? "max" : "min");
        }
      }
    }
    return Optional.empty();
  }
}
