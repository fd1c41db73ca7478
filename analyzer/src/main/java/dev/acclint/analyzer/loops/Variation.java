package dev.acclint.analyzer.loops;

import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.flow.Guards;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.PerNode;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.syntax.Stmt;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What can differ from one iteration of a loop to the next. Whatever it does not list is the same
 * in all of them.
 */
public final class Variation {
  private static final PerNode<Loop, Variation> KNOWN =
      new PerNode<>(loop -> new Variation(loop, Set.copyOf(loop.indexNames())));

  private final Node code;
  private final Set<String> varying;

  /** Pointers and associate names that mean other storage in each iteration. */
  private final Set<String> movingAliases = new HashSet<>();

  private Variation(Node code, Set<String> seeds) {
    this.code = code;
    this.varying = new HashSet<>(seeds);
    int before;
    do {
      before = varying.size();
      code.subtree().stream().filter(node -> node != code).forEach(this::propagate);
    } while (varying.size() > before);
  }

  public static Variation in(Loop loop) {
    return KNOWN.of(loop);
  }

  public boolean varies(Expr expr) {
    return expr.anyMatch(part -> part instanceof Expr.Name name && varying.contains(name.name()));
  }

  /** Whether some iterations may run the node and others not. */
  public boolean isConditional(Node node) {
    return Guards.at(node).stream().anyMatch(fact -> varies(fact.condition()))
        || node.ancestors().stream()
            .anyMatch(
                outer ->
                    outer != code
                        && code.contains(outer)
                        && !(outer instanceof Loop)
                        && outer.expressions().stream().anyMatch(this::varies));
  }

  /** Whether every iteration touches the same elements with this access, also inside a callee. */
  public boolean sameElements(Access access) {
    if (access.isNamed() && movingAliases.contains(access.reference().root().name())) {
      return false;
    }
    if (access.isNamed()
        && access.reference().parts().stream()
            .flatMap(part -> part.subscripts().stream())
            .anyMatch(subscript -> shifts(subscript, access.node()))) {
      return false;
    }
    if (access.inner().isEmpty()) {
      return access.isDirect()
          || CallGraph.at(access.node()).stream()
              .flatMap(site -> site.arguments().stream())
              .noneMatch(argument -> isVaryingIndex(argument, access.node()));
    }
    Access inner = access.inner().get();
    Procedure callee = inner.node().procedure();
    Set<String> seeds = new HashSet<>();
    CallGraph.at(access.node())
        .forEach(
            site ->
                callee
                    .dummies()
                    .forEach(
                        dummy ->
                            site.actualFor(callee, dummy)
                                .filter(this::varies)
                                .ifPresent(actual -> seeds.add(dummy.name()))));
    Variation inCallee = new Variation(callee.body().root(), seeds);
    return Accesses.within(callee.body().root()).stream()
            .filter(
                other ->
                    other.writes()
                        && other.datum().equals(inner.datum())
                        && other.inner().isEmpty())
            .allMatch(inCallee::sameElements)
        && inner.inner().isEmpty();
  }

  /** Whether the values that an access writes can differ. */
  public boolean storesVarying(Access write) {
    return write.node().expressions().stream()
        .filter(e -> !e.equals(write.reference().syntax()))
        .anyMatch(this::varies);
  }

  /**
   * A range or an inner loop with one fixed end covers that end in every iteration, however long it
   * is.
   */
  private boolean shifts(Expr subscript, Node at) {
    if (subscript instanceof Expr.Range range) {
      return range.low() != null
          && range.high() != null
          && varies(range.low())
          && varies(range.high());
    }
    Set<String> anchored =
        at.loops().stream()
            .filter(inner -> inner != code && code.contains(inner))
            .flatMap(inner -> inner.control().stream())
            .filter(control -> !varies(control.first()) || !varies(control.last()))
            .map(control -> control.variable().name())
            .collect(Collectors.toSet());
    return subscript.anyMatch(
            part ->
                part instanceof Expr.Name name
                    && varying.contains(name.name())
                    && !anchored.contains(name.name()))
        || (varies(subscript) && subscript.anyMatch(part -> part instanceof Expr.Apply));
  }

  private boolean isVaryingIndex(Expr argument, Node node) {
    return varies(argument) && !Types.of(argument.value(), node.scope()).is(Type.Family.REAL);
  }

  private void propagate(Node node) {
    Stmt syntax = node.syntax();

    if (syntax instanceof Exec.Block block) {
      block.associations().stream()
          .filter(association -> varies(association.selector()))
          .forEach(association -> markAlias(association.alias().name()));
    } else if (syntax instanceof Exec.Assignment assignment && assignment.pointer()) {
      markAlias(assignment.target().root().name());
    } else {
      List<String> written = new ArrayList<>(0);
      for (Access access : Accesses.shallow(node)) {
        if (access.mayWrite() && !varying.contains(access.reference().root().name())) {
          written.add(access.reference().root().name());
        }
      }
      if (!written.isEmpty() && setsVarying(node)) {
        varying.addAll(written);
      }
    }
  }

  private boolean setsVarying(Node node) {
    return node.expressions().stream().anyMatch(this::varies)
        // A counter, or what an atomic captures, depends on the iterations before.
        || node.isAtomic()
        || Accumulation.at(node).filter(sum -> sum.target() instanceof Expr.Name).isPresent()
        || (node instanceof Loop
            ? node.subtree().stream().anyMatch(inner -> inner.syntax() instanceof Exec.Exit)
            : isConditional(node));
  }

  private void markAlias(String name) {
    varying.add(name);
    movingAliases.add(name);
  }
}
