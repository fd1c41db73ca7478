package dev.acclint.cli.executor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * An expression on integers, as a tree.
 *
 * @param head a number, a name, an operator, `%`, `:` for a triplet, or `(` for subscripts and
 *     arguments; empty for a bound that is left out
 */
record Expression(String head, List<Expression> operands) {
  private static final Expression NONE = new Expression("", List.of());
  private static final Pattern TOKEN = Pattern.compile("\\w+|\\.[a-z]+\\.|[=/<>]=|=>|\\S");
  private static final List<Set<String>> LEVELS =
      List.of(
          Set.of("=", "=>"),
          Set.of(".or."),
          Set.of(".and."),
          Set.of("==", "/=", "<", "<=", ">", ">="),
          Set.of("+", "-"),
          Set.of("*", "/"));

  /** Those between the commas of a list. */
  static List<Expression> listOf(String text) {
    Deque<String> tokens = new ArrayDeque<>();
    TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group()));
    tokens.add(")");
    List<Expression> all = list(tokens);
    Fault.unless(tokens.isEmpty(), "cannot read " + text);
    return all;
  }

  static Expression of(String text) {
    return listOf(text).get(0);
  }

  Expression operand(int index) {
    return operands.get(index);
  }

  List<Expression> arguments() {
    return operands.subList(1, operands.size());
  }

  boolean is(String what) {
    return head.equals(what);
  }

  /** The first name of a designator or a call. */
  String root() {
    return is("(") || is("%") ? operand(0).root() : head;
  }

  private static List<Expression> list(Deque<String> tokens) {
    List<Expression> items = new ArrayList<>();
    while (!take(tokens, ")")) {
      List<Expression> parts = new ArrayList<>();
      do {
        parts.add(Set.of(":", ",", ")").contains(tokens.element()) ? NONE : binary(tokens, 0));
      } while (take(tokens, ":"));
      items.add(parts.size() == 1 ? parts.get(0) : new Expression(":", parts));
      take(tokens, ",");
    }
    return items;
  }

  private static Expression binary(Deque<String> tokens, int level) {
    if (level == LEVELS.size()) {
      return primary(tokens);
    }
    Expression left = binary(tokens, level + 1);
    while (LEVELS.get(level).contains(tokens.element())) {
      left = new Expression(tokens.remove(), List.of(left, binary(tokens, level + 1)));
    }
    return left;
  }

  private static Expression primary(Deque<String> tokens) {
    String first = tokens.remove();
    if (first.equals("-") || first.equals(".not.")) {
      Expression operand = binary(tokens, first.equals("-") ? 5 : 3);
      return new Expression(first, List.of(new Expression("0", List.of()), operand));
    }
    if (first.equals("(")) {
      return new Expression("+", List.of(new Expression("0", List.of()), list(tokens).get(0)));
    }
    Expression whole = new Expression(first, List.of());
    while (tokens.element().equals("(") || tokens.element().equals("%")) {
      List<Expression> operands = new ArrayList<>(List.of(whole));
      String how = tokens.remove();
      operands.addAll(
          how.equals("(") ? list(tokens) : List.of(new Expression(tokens.remove(), List.of())));
      whole = new Expression(how, operands);
    }
    return whole;
  }

  private static boolean take(Deque<String> tokens, String token) {
    return tokens.element().equals(token) && tokens.remove() != null;
  }
}
