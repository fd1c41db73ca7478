package dev.acclint.analyzer.values;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;

/** A constant plus multiples of formulas. */
public record Linear(long constant, Map<Formula, Long> terms) {
  public static Linear of(Formula formula) {
    if (formula.isNumber()) {
      return new Linear(formula.number(), Map.of());
    }
    if (formula.kind() == Formula.Kind.APPLY && formula.arity() == 2) {
      Linear left = of(formula.operand(0));
      Linear right = of(formula.operand(1));
      if (formula.name().equals("+") || formula.name().equals("-")) {
        return left.plus(right, formula.name().equals("+") ? 1 : -1);
      }
      if (formula.name().equals("*") && (left.isConstant() || right.isConstant())) {
        return new Linear(0, Map.of())
            .plus(
                left.isConstant() ? right : left,
                left.isConstant() ? left.constant : right.constant);
      }
    }
    return new Linear(0, Map.of(formula, 1L));
  }

  public boolean isConstant() {
    return terms.isEmpty();
  }

  public Linear plus(Linear other, long factor) {
    Map<Formula, Long> sum = new LinkedHashMap<>(terms);
    other.terms.forEach((term, times) -> sum.merge(term, times * factor, Long::sum));
    sum.values().removeIf(times -> times == 0);
    return new Linear(constant + factor * other.constant, sum);
  }

  /** By how much it exceeds the other, if that is a constant. */
  public OptionalLong above(Linear other) {
    return terms.equals(other.terms)
        ? OptionalLong.of(constant - other.constant)
        : OptionalLong.empty();
  }
}
