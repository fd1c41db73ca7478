package dev.acclint.analyzer.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** `variable = first, last, step`. */
public record LoopControl(Expr.Name variable, Expr first, Expr last, @Nullable Expr step) {
  public List<Expr> bounds() {
    return Expr.present(first, last, step);
  }
}
