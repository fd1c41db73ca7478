package dev.acclint.rules.directives;

import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Ranks;
import java.util.List;
import java.util.Optional;

/** Statements that do not have the form that their `atomic` needs. */
final class AtomicFaults {
  private AtomicFaults() {}

  static Optional<Finding.Builder> of(Region atomic) {
    String form = atomic.directive().syntax().form();
    List<Exec.Assignment> statements =
        atomic.children().stream()
            .map(Node::syntax)
            .filter(Exec.Assignment.class::isInstance)
            .map(Exec.Assignment.class::cast)
            .toList();
    boolean fits =
        statements.size() == atomic.children().size()
            && statements.stream().allMatch(s -> Ranks.of(s.target(), atomic.scope()) <= 0)
            && fits(form, statements);
    return fits || !atomic.isReadable() || atomic.children().isEmpty()
        ? Optional.empty()
        : Optional.of(
            InvalidDirective.finding(
                    atomic.children().get(0).location(),
                    "this is not what `atomic"
                        + (form.isEmpty() ? "" : " " + form)
                        + "` must be followed by")
                .related(atomic.location(), "the directive")
                .help("write " + expected(form) + ", where x is a scalar or one element"));
  }

  private static boolean fits(String form, List<Exec.Assignment> statements) {
    return switch (form) {
      case "read" -> statements.size() == 1 && statements.get(0).value() instanceof Expr.Designator;
      case "write" -> statements.size() == 1;
      case "capture" ->
          statements.size() == 2
              && (captures(statements.get(0), statements.get(1))
                  || (captures(statements.get(1), statements.get(0))
                      && isUpdate(statements.get(0))));
      default -> statements.size() == 1 && isUpdate(statements.get(0));
    };
  }

  private static boolean captures(Exec.Assignment capture, Exec.Assignment change) {
    return capture.value().withoutParentheses().text().equals(change.target().text());
  }

  /** Compilers reorder `x = x + a - b`, so any expression of x will do. */
  private static boolean isUpdate(Exec.Assignment statement) {
    return statement
        .value()
        .anyMatch(
            part ->
                part instanceof Expr.Designator && part.text().equals(statement.target().text()));
  }

  private static String expected(String form) {
    return switch (form) {
      case "read" -> "`v = x`";
      case "write" -> "`x = expr`";
      case "capture" -> "`x = x + expr` and `v = x`, in either order";
      default -> "`x = x + expr` or `x = max(x, expr)` (a plain store needs `atomic write`)";
    };
  }
}
