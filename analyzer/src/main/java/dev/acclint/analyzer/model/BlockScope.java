package dev.acclint.analyzer.model;

import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.TypeSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of a `block`, of an `associate`, or of one branch of a `select type`. */
public final class BlockScope extends Scope {
  final List<Exec.Association> associations;
  final @Nullable TypeSpec guardedType;

  BlockScope(
      Scope enclosing,
      Statement head,
      List<Exec.Association> associations,
      @Nullable TypeSpec guardedType) {
    super(enclosing.translation(), enclosing, head);
    this.associations = associations;
    this.guardedType = guardedType;
  }

  @Override
  public String name() {
    return "block@" + head().line();
  }
}
