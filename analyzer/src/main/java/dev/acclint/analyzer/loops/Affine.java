package dev.acclint.analyzer.loops;

import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Folder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;

/** A sum of whole multiples of named terms, and a constant. */
public record Affine(Map<String, Long> terms, long constant) {
  private static final long LARGEST = 1 << 24;

  public static Affine of(long constant) {
    return new Affine(Map.of(), constant);
  }

  public static Affine term(String name) {
    return new Affine(Map.of(name, 1L), 0);
  }

  /**
   * Empty if a part is neither arithmetic, nor a constant, nor something that {@code leaf} can
   * name.
   */
  public static Optional<Affine> of(
      Expr given, Scope scope, Function<Expr, Optional<Affine>> leaf) {
    Expr expr = given.withoutParentheses();
    OptionalLong constant = Folder.integer(expr, scope);
    Optional<Affine> result = Optional.empty();
    if (constant.isPresent()) {
      result = Optional.of(of(constant.getAsLong()));
    } else if (expr instanceof Expr.Unary sign && List.of("+", "-").contains(sign.operator())) {
      result =
          of(sign.operand(), scope, leaf)
              .map(operand -> operand.times(sign.operator().equals("-") ? -1 : 1));
    } else if (expr instanceof Expr.Binary binary
        && List.of("+", "-", "*").contains(binary.operator())) {
      result =
          of(binary.left(), scope, leaf)
              .flatMap(
                  a ->
                      of(binary.right(), scope, leaf)
                          .flatMap(
                              b ->
                                  switch (binary.operator()) {
                                    case "+" -> Optional.of(a.plus(b));
                                    case "-" -> Optional.of(a.minus(b));
                                    default ->
                                        a.isConstant()
                                            ? Optional.of(b.times(a.constant))
                                            : b.isConstant()
                                                ? Optional.of(a.times(b.constant))
                                                : Optional.empty();
                                  }));
    }
    return (result.isPresent() ? result : leaf.apply(expr)).filter(Affine::isSmall);
  }

  /** Small numbers keep the arithmetic of the tests from overflowing. */
  private boolean isSmall() {
    long largest = Math.abs(constant);
    for (long factor : terms.values()) {
      largest = Math.max(largest, Math.abs(factor));
    }
    return largest < LARGEST;
  }

  public boolean isConstant() {
    return terms.isEmpty();
  }

  public long factor(String name) {
    return terms.getOrDefault(name, 0L);
  }

  public Affine minus(Affine other) {
    return plus(other.times(-1));
  }

  public Affine plus(Affine other) {
    Map<String, Long> sum = new TreeMap<>(terms);
    other.terms.forEach((name, factor) -> sum.merge(name, factor, Long::sum));
    sum.values().removeIf(factor -> factor == 0);
    return new Affine(sum, constant + other.constant);
  }

  public Affine times(long factor) {
    Map<String, Long> product = new TreeMap<>();
    terms.forEach((name, own) -> product.put(name, own * factor));
    return new Affine(factor == 0 ? Map.of() : product, constant * factor);
  }
}
