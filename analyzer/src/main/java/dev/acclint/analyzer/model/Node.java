package dev.acclint.analyzer.model;

import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Directive;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.syntax.Span;
import dev.acclint.analyzer.syntax.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A statement or construct in the tree of a procedure's body. */
public abstract sealed class Node
    permits Node.Action, Node.Standalone, Node.Choice, Node.Branch, Node.Block, Loop, Region {
  private static final List<Node> NO_CHILDREN = new ArrayList<>(0);

  final List<Node> children = this instanceof Action ? NO_CHILDREN : new ArrayList<>(2);
  @Nullable Node parent;

  /** Its index in the body's list of nodes, and that of its last descendant. */
  int index;

  int lastIndex;
  Statement last;

  private @Nullable Branch branch;
  private @Nullable Loop loop;
  private @Nullable Region region;
  private @Nullable Region computeRegion;
  private boolean readable = true;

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
      return parent instanceof Choice choice
              && choice.opener().keyword().equals("if")
              && !isOtherwise()
          ? Optional.of(expressions().get(0))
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

  /** Notes what is around this node, once the tree is whole and its parent has done so. */
  void settle() {
    Node above = parent;
    if (above != null) {
      branch = above instanceof Branch inner ? inner : above.branch;
      loop = above instanceof Loop inner ? inner : above.loop;
      region = above instanceof Region inner ? inner : above.region;
      computeRegion =
          above instanceof Region inner && inner.isSound() && inner.kind().isCompute()
              ? inner
              : above.computeRegion;
    }
    if (!wasUnderstood()) {
      for (Node node = this; node != null && node.readable; node = node.parent) {
        node.readable = false;
      }
    }
  }

  private boolean wasUnderstood() {
    return !(syntax instanceof Directive.Unknown
        || syntax instanceof Stmt.Unparsed
        || (this instanceof Region own && !own.isSound())
        || ownDirective().filter(directive -> !directive.isReadable()).isPresent()
        || (this instanceof Action && statement.syntax() instanceof Stmt.Unparsed));
  }

  public Statement statement() {
    return statement;
  }

  public Statement lastStatement() {
    return last;
  }

  /** Whether a place is on one of its lines. */
  public boolean spans(Location at) {
    return statement.file().equals(at.file())
        && statement.line() <= at.line()
        && at.line() <= last.lastLine();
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
    List<Node> nodes = procedure.body().nodes();
    List<T> found = new ArrayList<>();
    for (int i = index; i <= lastIndex; i++) {
      // Each kind is a final class, and this test is far quicker than `isInstance`.
      if (nodes.get(i).getClass() == kind) {
        found.add(kind.cast(nodes.get(i)));
      }
    }
    return found;
  }

  /** The nodes around this one, innermost first. */
  public List<Node> ancestors() {
    return chain(parent, node -> node.parent);
  }

  /** The branches around this node, innermost first. */
  public List<Branch> branches() {
    return chain(branch, node -> node.branch);
  }

  /** The loops around this node, innermost first. */
  public List<Loop> loops() {
    return chain(loop, node -> node.loop);
  }

  /** The regions around this node, innermost first, sound or not. */
  public List<Region> regions() {
    return chain(region, node -> node.region);
  }

  private static <T extends Node> List<T> chain(
      @Nullable T first, Function<Node, @Nullable T> next) {
    List<T> found = new ArrayList<>(first == null ? 0 : 4);
    for (T node = first; node != null; node = next.apply(node)) {
      found.add(node);
    }
    return found;
  }

  /** The innermost branch around this node. */
  public Optional<Branch> branch() {
    return Optional.ofNullable(branch);
  }

  /** The innermost loop around this node. */
  public Optional<Loop> loop() {
    return Optional.ofNullable(loop);
  }

  /** The compute region around this node. */
  public Optional<Region> computeRegion() {
    return Optional.ofNullable(computeRegion);
  }

  /** Whether a region of this kind is around this node. */
  public boolean isIn(DirectiveKind kind) {
    return region != null && (region.kind() == kind || region.isIn(kind));
  }

  public boolean isInConcurrentLoop() {
    return loop != null && (loop.head().concurrent() || loop.isInConcurrentLoop());
  }

  /** Whether a loop around this node has this index. */
  public boolean isIndex(String name) {
    return loop != null && (loop.indexNames().contains(name) || loop.isIndex(name));
  }

  /**
   * Whether a statement inside it has the variable's name, in whatever role. Directives do not
   * count.
   */
  public boolean codeNames(Variable variable) {
    return subtree().stream()
        .anyMatch(
            node ->
                !node.statement.isDirective()
                    && Text.hasWord(node.statement.text(), variable.name()));
  }

  public boolean mentions(String name) {
    return evaluates(part -> part instanceof Expr.Name own && own.name().equals(name));
  }

  /** Whether any part of its own expressions passes the test. */
  public boolean evaluates(Predicate<Expr> test) {
    return syntax instanceof Exec.Assignment assignment
        ? assignment.target().anyMatch(test) || assignment.value().anyMatch(test)
        : Expr.anyMatch(expressions(), test);
  }

  /**
   * The directive of a region, a loop or a standalone directive; a combined one belongs to its
   * region.
   */
  public Optional<AccDirective> ownDirective() {
    if (this instanceof Loop own) {
      return own.directive().filter(directive -> !directive.kind().isCombined());
    }
    return this instanceof Region own
        ? Optional.of(own.directive())
        : this instanceof Standalone alone ? Optional.of(alone.directive()) : Optional.empty();
  }

  /** Whether every statement and directive in and below it was understood. */
  public boolean isReadable() {
    return readable;
  }

  @Override
  public String toString() {
    return statement.text();
  }
}
