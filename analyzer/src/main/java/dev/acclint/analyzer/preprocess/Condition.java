package dev.acclint.analyzer.preprocess;

import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * An `#if` expression after expansion, in which only the macros that the build may choose are left.
 */
public sealed interface Condition {
  static Condition always() {
    return new Constant(1);
  }

  record Constant(long value) implements Condition {}

  record Defined(String macro) implements Condition {}

  record ValueOf(String macro) implements Condition {}

  record Binary(String operator, Condition left, Condition right) implements Condition {}

  record Choice(Condition test, Condition then, Condition otherwise) implements Condition {}

  default Condition and(Condition other) {
    return equals(always()) ? other : new Binary("&&", this, other);
  }

  default Condition not() {
    return new Binary("==", this, new Constant(0));
  }

  default boolean holds(Configuration configuration) {
    return value(configuration) != 0;
  }

  /** The macros that the condition depends on. */
  default NavigableSet<String> macros() {
    NavigableSet<String> macros = new TreeSet<>();
    forEachLeaf(
        leaf -> {
          if (leaf instanceof Defined defined) {
            macros.add(defined.macro());
          } else if (leaf instanceof ValueOf value) {
            macros.add(value.macro());
          }
        });
    return macros;
  }

  default void forEachLeaf(Consumer<Condition> action) {
    if (this instanceof Binary binary) {
      binary.left().forEachLeaf(action);
      binary.right().forEachLeaf(action);
    } else if (this instanceof Choice choice) {
      List.of(choice.test(), choice.then(), choice.otherwise())
          .forEach(part -> part.forEachLeaf(action));
    } else {
      action.accept(this);
    }
  }

  private long value(Configuration configuration) {
    if (this instanceof Constant constant) {
      return constant.value();
    }
    if (this instanceof Defined defined) {
      return configuration.defines(defined.macro()) ? 1 : 0;
    }
    if (this instanceof ValueOf value) {
      return configuration.macros().getOrDefault(value.macro(), 0L);
    }
    if (this instanceof Choice choice) {
      return (choice.test().holds(configuration) ? choice.then() : choice.otherwise())
          .value(configuration);
    }
    Binary binary = (Binary) this;
    return apply(
        binary.operator(), binary.left().value(configuration), binary.right().value(configuration));
  }

  private static long apply(String operator, long a, long b) {
    return switch (operator) {
      case "+" -> a + b;
      case "-" -> a - b;
      case "*" -> a * b;
      case "/" -> b == 0 ? 0 : a / b;
      case "%" -> b == 0 ? 0 : a % b;
      case "<<" -> a << b;
      case ">>" -> a >> b;
      case "&" -> a & b;
      case "|" -> a | b;
      case "^" -> a ^ b;
      default -> test(operator, a, b) ? 1 : 0;
    };
  }

  private static boolean test(String operator, long a, long b) {
    return switch (operator) {
      case "&&" -> a != 0 && b != 0;
      case "||" -> a != 0 || b != 0;
      case "==" -> a == b;
      case "!=" -> a != b;
      case "<" -> a < b;
      case "<=" -> a <= b;
      case ">" -> a > b;
      default -> a >= b;
    };
  }
}
