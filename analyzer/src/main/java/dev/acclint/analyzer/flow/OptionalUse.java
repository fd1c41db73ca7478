package dev.acclint.analyzer.flow;

import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.calls.CallSite;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Folder;
import dev.acclint.analyzer.types.Inputs;
import dev.acclint.analyzer.types.Intrinsics;
import dev.acclint.analyzer.types.Reference;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Types;
import dev.acclint.analyzer.types.Value;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Finds where an optional dummy is used although nothing has shown that it is present. */
public final class OptionalUse {
  private OptionalUse() {}

  /**
   * The first such use in a call with these inputs. A guard that may stand for `present` counts as
   * one.
   */
  public static Optional<Node> firstUnguarded(Procedure procedure, Variable dummy, Inputs inputs) {
    Set<String> flags = flags(procedure);
    return procedure.body().nodes().stream()
        .filter(
            node ->
                uses(node, dummy)
                    && Guards.at(node).stream()
                        .noneMatch(fact -> protects(fact, dummy, flags, inputs)))
        .findFirst();
  }

  private static boolean uses(Node node, Variable dummy) {
    if (node.scope().lookup(dummy.name()) != dummy || node.evaluates(OptionalUse::isPresenceTest)) {
      return false;
    }
    // Handing it on is no use unless the callee needs it.
    Set<Expr> handedOn = new HashSet<>();
    for (CallSite site : CallGraph.at(node)) {
      site.arguments().stream()
          .map(Expr::value)
          .filter(argument -> argument.isName(dummy.name()) && !isRequired(site, argument))
          .forEach(handedOn::add);
    }
    return node.expressions().stream()
            .noneMatch(e -> e.anyMatch(part -> isOptionalToIntrinsic(part, dummy, node)))
        && node.expressions().stream()
            .anyMatch(
                e -> e.anyMatch(part -> part.isName(dummy.name()) && !handedOn.contains(part)));
  }

  private static boolean isOptionalToIntrinsic(Expr expr, Variable dummy, Node node) {
    return Intrinsics.calledBy(expr, node.scope())
            .filter(name -> name.equals("kind") || !Intrinsics.isElemental(name))
            .isPresent()
        && ((Expr.Apply) expr)
            .arguments().stream()
                .anyMatch(
                    argument ->
                        argument instanceof Expr.Keyword && argument.value().isName(dummy.name()));
  }

  private static boolean isRequired(CallSite site, Expr argument) {
    return site.target()
        .filter(
            target ->
                target.face().dummies().stream()
                    .anyMatch(
                        d ->
                            argument.equals(target.actuals().get(d.name()))
                                && !d.has(Attribute.OPTIONAL)))
        .isPresent();
  }

  private static boolean protects(
      Guards.Fact fact, Variable dummy, Set<String> flags, Inputs inputs) {
    if (isPresenceTest(fact.condition()) && fact.condition().mentions(dummy.name())) {
      return fact.holds();
    }
    Value value = new Folder(inputs).fold(fact.condition(), fact.scope());
    if (value instanceof Value.Bool known) {
      return known.value() != fact.holds();
    }
    return fact.condition()
        .anyMatch(
            part ->
                isPresenceTest(part)
                    || (part instanceof Expr.Name name && flags.contains(name.name()))
                    || (part instanceof Expr.Designator
                        && !Types.of(part, fact.scope()).is(Type.Family.REAL)
                        && Reference.of(part, fact.scope())
                            .filter(r -> !r.root().isLocal() && !r.root().isConstant())
                            .isPresent()));
  }

  /** The variables whose value may tell whether an argument is present. */
  private static Set<String> flags(Procedure procedure) {
    Set<String> flags = new HashSet<>();
    Predicate<Expr> tells =
        e ->
            e.anyMatch(
                part ->
                    isPresenceTest(part)
                        || (part instanceof Expr.Name name && flags.contains(name.name())));
    for (Node node : procedure.body().nodes()) {
      if (node.syntax() instanceof Exec.Assignment assignment
          && (tells.test(assignment.value())
              || Guards.around(node).stream().map(Guards.Fact::condition).anyMatch(tells))) {
        flags.add(assignment.target().root().name());
      }
    }
    return flags;
  }

  private static boolean isPresenceTest(Expr expr) {
    return expr instanceof Expr.Apply apply && apply.base().isName("present");
  }
}
