package dev.acclint.analyzer.types;

import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.Entity;
import dev.acclint.analyzer.syntax.Expr;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The rank of variables and expressions; -1 where it is unknown. */
public final class Ranks {
  private static final Set<String> RELATED_TO_ARRAYS = Set.of("shape", "lbound", "ubound");

  private Ranks() {}

  public static int of(Variable variable) {
    if (variable.selector().isPresent()) {
      return of(variable.selector().get(), variable.scope().enclosing().orElseThrow());
    }
    List<Expr> shape = variable.shape();
    int rank = shape.size();
    boolean unknown =
        rank == 0
            ? variable.has(Attribute.UNKNOWN)
            : rank == 1 && Entity.ASSUMED_RANK.get(0).equals(shape.get(0));
    return unknown ? -1 : rank;
  }

  public static int of(Expr expr, Scope scope) {
    if (expr instanceof Expr.ArrayConstructor) {
      return 1;
    }
    if (expr instanceof Expr.Name name) {
      return scope.variable(name.name()).map(Ranks::of).orElse(-1);
    }
    if (!(expr instanceof Expr.Designator)) {
      return highest(expr.children(), scope);
    }
    Optional<String> intrinsic = Intrinsics.calledBy(expr, scope);
    if (intrinsic.isEmpty()) {
      return Reference.of(expr, scope).map(Reference::rank).orElse(-1);
    }
    String name = intrinsic.get();
    List<Expr> arguments = ((Expr.Apply) expr).arguments();
    if (Intrinsics.isElemental(name)) {
      return highest(arguments, scope);
    }
    if (RELATED_TO_ARRAYS.contains(name)) {
      return arguments.size() == 1 ? 1 : -1;
    }
    return Intrinsics.isInquiry(name)
            || name.equals("dot_product")
            || (Intrinsics.isReducing(name) && arguments.size() == 1)
        ? 0
        : -1;
  }

  private static int highest(List<Expr> operands, Scope scope) {
    int result = 0;
    for (Expr operand : operands) {
      int rank = of(operand, scope);
      if (rank > 0) {
        return rank;
      }
      result = Math.min(result, rank);
    }
    return result;
  }
}
