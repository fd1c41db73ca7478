package dev.acclint.cli.executor;

import java.util.ArrayList;
import java.util.List;

/**
 * One variable or component.
 *
 * @param type the name of a derived type, or empty
 * @param value its initial one, or null
 */
record Declaration(
    String name, String type, String attributes, List<Expression> shape, Expression value) {

  /** Those of a program unit or a type. */
  static List<Declaration> in(Statement unit) {
    List<Declaration> all = new ArrayList<>();
    for (Statement statement : unit.body()) {
      String[] sides = statement.text().split(" :: ", -1);
      for (Expression entity :
          sides.length == 2 ? Expression.listOf(sides[1]) : List.<Expression>of()) {
        Expression named = entity.head().startsWith("=") ? entity.operand(0) : entity;
        all.add(
            new Declaration(
                named.root(),
                sides[0].startsWith("type") ? statement.inParentheses(0) : "",
                sides[0],
                named.is("(") ? named.arguments() : List.of(),
                entity.head().startsWith("=") ? entity.operand(1) : null));
      }
    }
    return all;
  }

  boolean has(String attribute) {
    return attributes.contains(attribute);
  }

  boolean isDynamic() {
    return has("pointer") || has("allocatable");
  }
}
