package dev.acclint.analyzer.model;

import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Expr;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Which of a procedure's variables the procedures that it contains can reach. */
public final class HostAssociation {
  private static final PerScope<Procedure, List<Variable>> REACHED =
      new PerScope<>(HostAssociation::search);
  private static final PerScope<Procedure, Set<Variable>> SHARED =
      new PerScope<>(HostAssociation::sharedBy);

  private HostAssociation() {}

  /** The variables of its host that a contained procedure names, or a sibling that it leads to. */
  public static List<Variable> reachedFrom(Procedure contained) {
    return REACHED.of(contained);
  }

  /** Whether any contained procedure names the variable. */
  public static boolean isShared(Procedure host, Variable variable) {
    return !host.nested().isEmpty() && SHARED.of(host).contains(variable);
  }

  private static List<Variable> search(Procedure contained) {
    return List.copyOf(named(contained.enclosing().orElseThrow(), List.of(contained)));
  }

  private static Set<Variable> sharedBy(Procedure host) {
    return named(host, host.nested().stream().filter(inner -> !inner.isInterface()).toList());
  }

  private static Set<Variable> named(Scope host, List<Procedure> starts) {
    Set<Variable> variables = new LinkedHashSet<>();
    Set<Procedure> seen = new HashSet<>(starts);
    Deque<Procedure> pending = new ArrayDeque<>(starts);
    while (!pending.isEmpty()) {
      Procedure inner = pending.remove();
      for (Statement statement : inner.statements) {
        for (String word : Text.words(statement.text())) {
          Symbol symbol =
              inner.table().symbols.containsKey(word) ? null : host.table().symbols.get(word);
          if (symbol instanceof Variable variable) {
            variables.add(variable);
          } else if (symbol instanceof Procedure sibling
              && !sibling.isInterface()
              && seen.add(sibling)) {
            pending.add(sibling);
          } else if (symbol == null && isImplicitData(word, statement, inner)) {
            inner.variable(word).filter(one -> one.scope() == host).ifPresent(variables::add);
          }
        }
      }
    }
    return variables;
  }

  /** No table lists such a variable, and a keyword must not be taken for one. */
  private static boolean isImplicitData(String word, Statement statement, Procedure user) {
    if (user.implicitType(word).isEmpty() || user.lookup(word) != Symbol.Other.UNDECLARED) {
      return false;
    }
    Predicate<Expr> isIt = expr -> expr instanceof Expr.Name name && name.name().equals(word);
    return Expr.anyMatch(statement.syntax().expressions(), isIt)
        || user.variables().stream().anyMatch(local -> Expr.anyMatch(local.shape(), isIt));
  }
}
