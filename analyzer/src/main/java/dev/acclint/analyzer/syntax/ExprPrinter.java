package dev.acclint.analyzer.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes expressions back as Fortran. */
final class ExprPrinter {
  private ExprPrinter() {}

  static String print(@Nullable Expr expr) {
    if (expr instanceof Expr.Name e) {
      return e.name();
    }
    if (expr instanceof Expr.Literal e) {
      return e.text();
    }
    if (expr instanceof Expr.Apply e) {
      return print(e.base()) + "(" + list(e.arguments()) + ")";
    }
    if (expr instanceof Expr.Component e) {
      return print(e.base()) + "%" + e.name();
    }
    if (expr instanceof Expr.Binary e) {
      return print(e.left()) + e.operator() + print(e.right());
    }
    if (expr instanceof Expr.Unary e) {
      return e.operator() + print(e.operand());
    }
    if (expr instanceof Expr.Range e) {
      return print(e.low())
          + ":"
          + print(e.high())
          + (e.step() == null ? "" : ":" + print(e.step()));
    }
    if (expr instanceof Expr.Keyword e) {
      return e.name() + "=" + print(e.value());
    }
    if (expr instanceof Expr.ArrayConstructor e) {
      return "[" + list(e.items()) + "]";
    }
    if (expr instanceof Expr.ImpliedDo e) {
      return "("
          + list(e.items())
          + ", "
          + e.control().variable().name()
          + "="
          + list(e.control().bounds())
          + ")";
    }
    if (expr instanceof Expr.Star e) {
      return e.label() == 0 ? "*" : "*" + e.label();
    }
    if (expr instanceof Expr.CommonBlock e) {
      return "/" + e.name() + "/";
    }
    return expr == null ? "" : "(" + list(expr.children()) + ")";
  }

  private static String list(List<Expr> items) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < items.size(); i++) {
      text.append(i == 0 ? "" : ", ").append(print(items.get(i)));
    }
    return text.toString();
  }
}
