package dev.acclint.analyzer.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One name in a declaration.
 *
 * @param shape a bound or range per dimension; empty for a scalar; a single `*` with a label of -1
 *     for assumed rank
 */
public record Entity(
    Expr.Name name, List<Expr> shape, @Nullable Expr length, @Nullable Expr initializer) {
  public static final List<Expr> ASSUMED_RANK = List.of(new Expr.Star(-1));

  public static Entity named(Expr.Name name) {
    return new Entity(name, List.of(), null, null);
  }
}
