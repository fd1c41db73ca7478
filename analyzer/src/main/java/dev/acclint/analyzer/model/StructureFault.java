package dev.acclint.analyzer.model;

import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.syntax.DirectiveKind;

/** Directives that do not fit the code around them. */
public sealed interface StructureFault {
  /** The directive at fault. */
  Statement statement();

  /** A region without an end. It was given up at {@code limit}. */
  record Unclosed(Statement statement, DirectiveKind kind, Statement limit)
      implements StructureFault {}

  record Unopened(Statement statement, DirectiveKind kind) implements StructureFault {}

  /**
   * A region whose begin and end lie in different Fortran blocks; {@code boundary} stands between
   * them.
   */
  record Crossing(Statement statement, DirectiveKind kind, Statement end, Statement boundary)
      implements StructureFault {}

  /** An end that is spelt for another form of the same construct. */
  record MismatchedEnd(Statement statement, DirectiveKind written, AccDirective begin)
      implements StructureFault {}

  /** A loop directive that no `do` follows. */
  record MissingLoop(Statement statement, Statement next) implements StructureFault {}
}
