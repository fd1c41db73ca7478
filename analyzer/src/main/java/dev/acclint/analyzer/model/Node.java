package dev.acclint.analyzer.model;

import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.syntax.Directive;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.syntax.Span;
import dev.acclint.analyzer.syntax.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement or construct in the tree of a procedure's body. */
public abstract sealed class Node
    permits Node.Action, Node.Standalone, Node.Choice, Node.Branch, Node.Block, Loop, Region {
  final List<Node> children = new ArrayList<>(0);
  @Nullable Node parent;

  /** Its index in the body's list of nodes, and that of its last descendant. */
  int index;

  int lastIndex;
  Statement last;

  private final Statement statement;
  private final Stmt syntax;
  private final Scope scope;
  private final Procedure procedure;

  Node(Statement statement, Stmt syntax, Scope scope) {
    this.statement = statement;
    this.last = statement;
    this.syntax = syntax;
    this.scope = scope;
    Scope owner = scope;
    while (!(owner instanceof Procedure)) {
      owner = owner.enclosing().orElseThrow();
    }
    this.procedure = (Procedure) owner;
  }

  /**
   * A statement that holds no other. Its syntax is {@link Stmt.Unparsed} if it could not be read.
   */
  public static final class Action extends Node {
    Action(Statement statement, Stmt syntax, Scope scope) {
      super(statement, syntax, scope);
    }
  }

  /** A directive without a body, such as `update`. */
  public static final class Standalone extends Node {
    private final AccDirective directive;

    Standalone(AccDirective directive, Scope scope) {
      super(directive.statement(), directive.syntax(), scope);
      this.directive = directive;
    }

    public AccDirective directive() {
      return directive;
    }
  }

  /** `if`, `select`, `where` or `forall`. Its children are its branches. */
  public static final class Choice extends Node {
    Choice(Statement statement, Exec.Opener syntax, Scope scope) {
      super(statement, syntax, scope);
    }

    public Exec.Opener opener() {
      return (Exec.Opener) syntax();
    }

    /** Whether one of its branches always runs. */
    public boolean isExhaustive() {
      return children.stream().anyMatch(branch -> ((Branch) branch).isOtherwise());
    }

    @Override
    public List<Expr> expressions() {
      return syntax() instanceof Exec.Select ? syntax().expressions() : List.of();
    }
  }

  /** One branch of a choice. Its expressions are its condition or its case values. */
  public static final class Branch extends Node {
    Branch(Statement statement, Stmt syntax, Scope scope) {
      super(statement, syntax, scope);
    }

    public boolean isOtherwise() {
      return syntax() instanceof Exec.Alternative alternative && alternative.otherwise();
    }

    /** The condition of an `if` or `else if` branch. */
    public Optional<Expr> condition() {
      return parent instanceof Choice choice && choice.opener().keyword().equals("if")
          ? expressions().stream().findFirst()
          : Optional.empty();
    }
  }

  /** `block`, `associate` and the like, and the whole body of a procedure. */
  public static final class Block extends Node {
    private final Scope inner;

    Block(Statement statement, Stmt syntax, Scope scope, Scope inner) {
      super(statement, syntax, scope);
      this.inner = inner;
    }

    public Scope innerScope() {
      return inner;
    }
  }

  public Statement statement() {
    return statement;
  }

  public Statement lastStatement() {
    return last;
  }

  public Stmt syntax() {
    return syntax;
  }

  public Scope scope() {
    return scope;
  }

  public Procedure procedure() {
    return procedure;
  }

  public Location location() {
    return statement.location();
  }

  public Location locate(Span span) {
    return statement.locate(span);
  }

  public List<Node> children() {
    return children;
  }

  public Optional<Node> parent() {
    return Optional.ofNullable(parent);
  }

  /** Its position in source order. */
  public int index() {
    return index;
  }

  public int lastIndex() {
    return lastIndex;
  }

  /** What this node itself evaluates, not its children. */
  public List<Expr> expressions() {
    return syntax.expressions();
  }

  /** Whether the other is this node or lies inside it. */
  public boolean contains(Node other) {
    return other.procedure == procedure && index <= other.index && other.index <= lastIndex;
  }

  /** This node and all inside it, in source order. */
  public List<Node> subtree() {
    return procedure.body().nodes().subList(index, lastIndex + 1);
  }

  public <T extends Node> List<T> subtree(Class<T> kind) {
    return subtree().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The nodes of a kind around this one, innermost first. */
  public <T extends Node> List<T> ancestors(Class<T> kind) {
    List<T> found = new ArrayList<>();
    for (Node node = parent; node != null; node = node.parent) {
      if (kind.isInstance(node)) {
        found.add(kind.cast(node));
      }
    }
    return found;
  }

  /** The compute region around this node. */
  public Optional<Region> computeRegion() {
    for (Node node = parent; node != null; node = node.parent) {
      if (node instanceof Region region && region.isSound() && region.kind().isCompute()) {
        return Optional.of(region);
      }
    }
    return Optional.empty();
  }

  /**
   * The directive of a region, a loop or a standalone directive; a combined one belongs to its
   * region.
   */
  public Optional<AccDirective> ownDirective() {
    if (this instanceof Loop loop) {
      return loop.directive().filter(directive -> !directive.kind().isCombined());
    }
    return this instanceof Region region
        ? Optional.of(region.directive())
        : this instanceof Standalone alone ? Optional.of(alone.directive()) : Optional.empty();
  }

  /** Whether every statement and directive in and below it was understood. */
  public boolean isReadable() {
    return subtree().stream()
        .noneMatch(
            node ->
                node.syntax instanceof Directive.Unknown
                    || node.syntax instanceof Stmt.Unparsed
                    || (node instanceof Region region && !region.isSound())
                    || node.ownDirective().filter(directive -> !directive.isReadable()).isPresent()
                    || (node instanceof Action
                        && node.statement.syntax() instanceof Stmt.Unparsed));
  }

  public boolean isAtomic() {
    return parent instanceof Region region && region.kind() == DirectiveKind.ATOMIC;
  }

  @Override
  public String toString() {
    return statement.text();
  }
}
