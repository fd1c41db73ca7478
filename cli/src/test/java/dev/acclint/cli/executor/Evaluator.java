package dev.acclint.cli.executor;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Gives the elements of an expression's value. Null is garbage, and spoils what it goes into. */
record Evaluator(Names names) {
  Long scalar(Expression expression) {
    return values(expression).get(0);
  }

  List<Long> values(Expression expression) {
    String head = expression.head();
    if (Character.isDigit(head.charAt(0))) {
      return List.of(Long.parseLong(head));
    }
    if (head.equals(".true.") || head.equals(".false.")) {
      return List.of(truth(head.equals(".true.")));
    }
    if (expression.is("(") && !names.isData(expression)) {
      return function(expression.root(), expression.arguments());
    }
    if (expression.operands().size() == 2 && !expression.is("(") && !expression.is("%")) {
      return elemental(head, expression.operands());
    }
    Names.Entity entity = names.entity(expression);
    return entity.declared().has("parameter")
        ? List.of((Long) entity.view().block().cells[0].value)
        : load(names.view(expression));
  }

  List<Long> load(View view) {
    List<Long> values = new ArrayList<>();
    view.elements()
        .forEach(at -> values.add((Long) names.executor.memories.read(view.block(), at)));
    return values;
  }

  void store(View view, List<Long> values) {
    List<Integer> elements = view.elements();
    Fault.unless(values.size() == 1 || values.size() == elements.size(), "shapes differ");
    for (int i = 0; i < elements.size(); i++) {
      names.executor.memories.write(view.block(), elements.get(i), values.get(i % values.size()));
    }
  }

  private List<Long> function(String name, List<Expression> arguments) {
    Expression first = arguments.get(0);
    return switch (name) {
      case "mod", "modulo", "max", "min" -> elemental(name, arguments);
      case "sum" -> fold("+", values(first));
      case "maxval" -> fold("max", values(first));
      case "allocated", "associated" -> List.of(truth(names.target(names.entity(first)) != null));
      case "size" -> List.of((long) names.view(first).size());
      default -> Collections.singletonList(names.executor.call(name, arguments, names));
    };
  }

  private static List<Long> fold(String operator, List<Long> values) {
    Long all = values.get(0);
    for (Long value : values.subList(1, values.size())) {
      all = apply(operator, all, value);
    }
    return Collections.singletonList(all);
  }

  private List<Long> elemental(String operator, List<Expression> operands) {
    List<Long> left = values(operands.get(0));
    List<Long> right = values(operands.get(1));
    List<Long> result = new ArrayList<>();
    for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
      result.add(apply(operator, left.get(i % left.size()), right.get(i % right.size())));
    }
    return result;
  }

  static Long apply(String operator, Long left, Long right) {
    if (left == null || right == null) {
      return null;
    }
    long a = left;
    long b = right;
    long result =
        switch (operator) {
          case "+" -> a + b;
          case "-" -> a - b;
          case "*" -> a * b;
          case "/" -> a / b;
          case "mod" -> a % b;
          case "modulo" -> Math.floorMod(a, b);
          case "max", ".or." -> Math.max(a, b);
          case "min", ".and." -> Math.min(a, b);
          case "==", ".not." -> truth(a == b);
          case "/=" -> truth(a != b);
          case "<" -> truth(a < b);
          case "<=" -> truth(a <= b);
          case ">" -> truth(a > b);
          case ">=" -> truth(a >= b);
          default -> throw new Fault("no operator: " + operator);
        };
    Fault.unless(result == (int) result, "an overflow");
    return result;
  }

  private static long truth(boolean holds) {
    return holds ? 1 : 0;
  }
}
