package dev.acclint.analyzer.model;

import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.LoopControl;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A `do` construct. The loop of a combined directive shares that directive with its region. */
public final class Loop extends Node {
  private final @Nullable AccDirective directive;
  private final List<String> indexNames;

  Loop(Statement statement, Exec.Do syntax, Scope scope, @Nullable AccDirective directive) {
    super(statement, syntax, scope);
    this.directive = directive;
    this.indexNames =
        syntax.controls().size() == 1
            ? List.of(syntax.controls().get(0).variable().name())
            : syntax.controls().stream().map(control -> control.variable().name()).toList();
  }

  public Exec.Do head() {
    return (Exec.Do) syntax();
  }

  public Optional<AccDirective> directive() {
    return Optional.ofNullable(directive);
  }

  /** The control of an ordinary counted loop. */
  public Optional<LoopControl> control() {
    return head().concurrent() || indexNames.isEmpty()
        ? Optional.empty()
        : Optional.of(head().controls().get(0));
  }

  public List<String> indexNames() {
    return indexNames;
  }
}
