package dev.acclint.analyzer.calls;

import dev.acclint.analyzer.model.DerivedType;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Symbol;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Intrinsics;
import dev.acclint.analyzer.types.Ranks;
import dev.acclint.analyzer.types.Reference;
import dev.acclint.analyzer.types.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what one call reaches, through renames, interfaces, generics and type-bound procedures. */
final class CallResolver {
  private final Node node;
  private final Scope scope;
  private final List<Expr> arguments;

  private CallResolver(Node node, List<Expr> arguments) {
    this.node = node;
    this.scope = node.scope();
    this.arguments = arguments;
  }

  static Optional<CallSite> subroutine(Node node, Exec.Call call) {
    boolean intrinsic =
        call.callee() instanceof Expr.Name name && Intrinsics.means(name.name(), node.scope());
    return intrinsic
        ? Optional.empty()
        : Optional.of(new CallResolver(node, call.arguments()).site(call.callee()));
  }

  /** Empty if the parentheses are, or may be, subscripts or a constructor. */
  static Optional<CallSite> function(Node node, Expr.Apply apply) {
    Scope scope = node.scope();
    if (apply.base() instanceof Expr.Apply
        || Intrinsics.calledBy(apply, scope).isPresent()
        || Reference.of(apply, scope).isPresent()) {
      return Optional.empty();
    }
    Symbol symbol = scope.lookup(apply.root().name());
    boolean noCall =
        symbol instanceof DerivedType
            || symbol == Symbol.Other.STATEMENT_FUNCTION
            || symbol == Symbol.Other.INTRINSIC;
    return noCall
        ? Optional.empty()
        : Optional.of(new CallResolver(node, apply.arguments()).site(apply.base()));
  }

  private CallSite site(Expr.Designator callee) {
    List<CallSite.Target> targets =
        callee instanceof Expr.Component binding ? bound(binding) : named(callee.root().name());
    return new CallSite(node, callee, arguments, targets);
  }

  private List<CallSite.Target> named(String name) {
    Symbol symbol = scope.lookup(name);
    if (symbol instanceof Symbol.Generic generic) {
      return generic.specifics().stream()
          .distinct()
          .flatMap(specific -> procedure(specific).stream())
          .distinct()
          .map(face -> target(face, arguments))
          .filter(this::fits)
          .toList();
    }
    if (symbol instanceof Procedure face) {
      return isDummy(face) ? List.of() : List.of(target(face, arguments));
    }
    boolean external =
        symbol == Symbol.Other.UNDECLARED
            || (symbol == Symbol.Other.UNKNOWN
                && node.syntax() instanceof Exec.Call call
                && call.callee().isName(name)
                && !isImported(name))
            || (symbol instanceof Symbol.External declared && !declared.indirect())
            || (symbol instanceof Variable typed && !typed.isDummy());
    String linkName = symbol instanceof Symbol.External declared ? declared.name() : name;
    List<Procedure> definitions =
        external
            ? scope.translation().linker().definitions(linkName, scope.translation())
            : List.of();
    return definitions.isEmpty()
        ? List.of()
        : List.of(
            new CallSite.Target(
                definitions.get(0), definitions, match(definitions.get(0), arguments)));
  }

  private boolean isImported(String name) {
    return Stream.iterate(Optional.of(scope), Optional::isPresent, s -> s.flatMap(Scope::enclosing))
        .flatMap(s -> s.orElseThrow().statements().stream())
        .anyMatch(
            statement ->
                Text.matches(statement.text(), 0, "use") && Text.hasWord(statement.text(), name));
  }

  private List<CallSite.Target> bound(Expr.Component callee) {
    List<DerivedType.Binding> bindings =
        Types.of(callee.base(), scope)
            .definition()
            .map(type -> type.bindings(callee.name()))
            .orElse(List.of());
    List<CallSite.Target> targets = new ArrayList<>();
    for (DerivedType.Binding binding : bindings) {
      if (binding.attributes().contains(Attribute.DEFERRED)) {
        return List.of();
      }
      List<Expr> all =
          binding.attributes().contains(Attribute.NOPASS)
              ? arguments
              : Expr.join(
                  List.of(
                      binding.passed() == null
                          ? callee.base()
                          : new Expr.Keyword(binding.passed(), callee.base())),
                  arguments);
      procedure(new Symbol.Specific(binding.procedure(), binding.scope()))
          .map(face -> target(face, all))
          .filter(target -> bindings.size() == 1 || fits(target))
          .ifPresent(targets::add);
    }
    return targets;
  }

  /** A specific may have the name of its own generic, so the scope's own procedures come first. */
  private static Optional<Procedure> procedure(Symbol.Specific specific) {
    return specific.scope().nested().stream()
        .filter(p -> p.name().equals(specific.name()))
        .findFirst()
        .or(
            () ->
                specific.scope().lookup(specific.name()) instanceof Procedure imported
                    ? Optional.of(imported)
                    : Optional.empty());
  }

  private static boolean isDummy(Procedure face) {
    return face.enclosing().orElse(null) instanceof Procedure host
        && host.dummyNames().contains(face.name());
  }

  private CallSite.Target target(Procedure face, List<Expr> actuals) {
    return new CallSite.Target(face, CallGraph.definitionsOf(face), match(face, actuals));
  }

  /**
   * Arguments beyond the last dummy are kept under their position, so that {@link #fits} sees them.
   */
  private static Map<String, Expr> match(Procedure face, List<Expr> actuals) {
    Map<String, Expr> matched = new LinkedHashMap<>();
    List<String> dummies = face.dummyNames();
    int position = 0;
    for (Expr actual : actuals) {
      while (position < dummies.size()
          && matched.containsKey(dummies.get(position))
          && !dummies.get(position).equals("*")) {
        position++;
      }
      String dummy =
          actual instanceof Expr.Keyword keyword
              ? keyword.name()
              : position < dummies.size() ? dummies.get(position++) : "#" + position++;
      matched.put(dummy, actual.value());
    }
    return matched;
  }

  private boolean fits(CallSite.Target target) {
    Procedure face = target.face();
    if (!face.dummyNames().containsAll(target.actuals().keySet())) {
      return false;
    }
    for (Variable dummy : face.dummies()) {
      Expr actual = target.actuals().get(dummy.name());
      if (actual == null ? !dummy.has(Attribute.OPTIONAL) : !accepts(face, dummy, actual)) {
        return false;
      }
    }
    return true;
  }

  private boolean accepts(Procedure face, Variable dummy, Expr actual) {
    int rank = Ranks.of(actual, scope);
    boolean sameRank =
        rank < 0 || Ranks.of(dummy) < 0 || rank == Ranks.of(dummy) || face.has(Attribute.ELEMENTAL);
    return sameRank && Types.of(dummy).mayAccept(Types.of(actual, scope));
  }
}
