package dev.acclint.analyzer.syntax;

import java.util.List;
import java.util.function.Predicate;

/** Goes through an expression without building lists of children, because it is done so often. */
final class ExprSearch {
  private ExprSearch() {}

  /** Tests parents first, and stops at the first match. */
  static boolean anyMatch(Expr expr, Predicate<Expr> test) {
    if (test.test(expr)) {
      return true;
    }
    if (expr instanceof Expr.Name || expr instanceof Expr.Literal) {
      return false;
    }
    if (expr instanceof Expr.Binary binary) {
      return anyMatch(binary.left(), test) || anyMatch(binary.right(), test);
    }
    if (expr instanceof Expr.Apply apply) {
      return anyMatch(apply.base(), test) || anyMatch(apply.arguments(), test);
    }
    return expr instanceof Expr.Component component
        ? anyMatch(component.base(), test)
        : anyMatch(expr.children(), test);
  }

  /** The same for argument lists alone, which spares a call of the test for most parts. */
  static boolean anyApply(Expr expr, Predicate<Expr.Apply> test) {
    if (expr instanceof Expr.Name || expr instanceof Expr.Literal) {
      return false;
    }
    if (expr instanceof Expr.Binary binary) {
      return anyApply(binary.left(), test) || anyApply(binary.right(), test);
    }
    if (expr instanceof Expr.Apply apply) {
      return test.test(apply) || anyApply(apply.base(), test) || anyApply(apply.arguments(), test);
    }
    return expr instanceof Expr.Component component
        ? anyApply(component.base(), test)
        : anyApply(expr.children(), test);
  }

  static boolean anyApply(List<Expr> all, Predicate<Expr.Apply> test) {
    for (int i = 0, size = all.size(); i < size; i++) {
      if (anyApply(all.get(i), test)) {
        return true;
      }
    }
    return false;
  }

  static boolean anyMatch(List<Expr> all, Predicate<Expr> test) {
    for (int i = 0, size = all.size(); i < size; i++) {
      if (anyMatch(all.get(i), test)) {
        return true;
      }
    }
    return false;
  }
}
