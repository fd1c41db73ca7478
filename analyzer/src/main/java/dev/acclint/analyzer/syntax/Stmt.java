package dev.acclint.analyzer.syntax;

import java.util.List;

/** The syntax of one statement or directive. */
public sealed interface Stmt permits Stmt.Unparsed, Stmt.End, Header, Spec, Exec, Directive {
  /** A statement that could not be read. */
  record Unparsed(String reason, int start, int end) implements Stmt, Span {}

  /**
   * Any `end` statement.
   *
   * @param what the keyword behind `end`, such as `do`; empty if there is none
   */
  record End(String what) implements Stmt {}

  /** The expressions that running this statement evaluates or assigns. */
  default List<Expr> expressions() {
    return List.of();
  }
}
