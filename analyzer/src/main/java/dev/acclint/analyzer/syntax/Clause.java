package dev.acclint.analyzer.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One clause of a directive.
 *
 * @param modifiers the words before the colon, a reduction's operator, or the choice of `default`
 *     or `device_type`
 * @param arguments variables or values; a labelled one, such as `static:1`, is a keyword argument
 */
public record Clause(
    ClauseKind kind, List<String> modifiers, List<Expr> arguments, int start, int end)
    implements Span {
  public List<Expr.Designator> variables() {
    List<Expr.Designator> variables = new ArrayList<>(arguments.size());
    for (Expr argument : arguments) {
      if (argument instanceof Expr.Designator variable) {
        variables.add(variable);
      }
    }
    return variables;
  }

  public Optional<Expr> argument() {
    return arguments.isEmpty() ? Optional.empty() : Optional.of(arguments.get(0).value());
  }

  public Optional<Expr> labelled(String label) {
    return arguments.stream()
        .filter(a -> a instanceof Expr.Keyword keyword && keyword.name().equals(label))
        .findFirst()
        .map(Expr::value);
  }
}
