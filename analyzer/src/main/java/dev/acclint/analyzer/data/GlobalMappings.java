package dev.acclint.analyzer.data;

import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.calls.CallSite;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.ClauseKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the whole project ever does to a module variable's device copy. */
public final class GlobalMappings {
  private static final int MAX_CALLERS = 40;

  private GlobalMappings() {}

  /**
   * Whether no clause of these kinds and no library call names it, and no procedure near it is
   * handed it.
   */
  public static boolean isNeverNamed(
      Variable variable, Procedure user, Predicate<ClauseKind> clauses) {
    Stream<Translation> near = Stream.of(variable.scope().translation(), user.translation());
    return user.translation().linker().seesEverything()
        && !variable.has(Attribute.POINTER)
        && !variable.has(Attribute.TARGET)
        && !variable.isOnDevice()
        && variable.commonBlock().isEmpty()
        && !variable.scope().hasTwin()
        && Stream.concat(near, user.translation().linker().namingInDirective(variable.name()))
            .flatMap(translation -> translation.scopes().stream())
            .noneMatch(scope -> names(scope, variable.name(), clauses) || handsOn(scope, variable));
  }

  /**
   * Whether every chain of callers leads to a main program, and none of them hands the variable on.
   */
  public static boolean allCallersAreKnown(Procedure procedure, Variable variable) {
    Deque<Procedure> pending = new ArrayDeque<>(List.of(procedure));
    Set<String> seen = new HashSet<>();
    while (!pending.isEmpty()) {
      Procedure next = pending.pop();
      List<CallSite> callers =
          seen.add(next.id()) && !next.isProgram() ? CallGraph.callersOf(next) : null;
      if (handsOn(next, variable)
          || (callers != null && (callers.isEmpty() || seen.size() > MAX_CALLERS))) {
        return false;
      }
      Optional.ofNullable(callers)
          .ifPresent(sites -> sites.forEach(site -> pending.push(site.caller())));
    }
    return true;
  }

  private static boolean names(Scope scope, String name, Predicate<ClauseKind> clauses) {
    return scope.directives().stream()
        .anyMatch(
            directive ->
                Text.hasWord(directive.statement().text(), name)
                    && (!directive.isReadable()
                        || directive.clauses().stream()
                            .filter(clause -> clauses.test(clause.kind()))
                            .flatMap(clause -> clause.variables().stream())
                            .anyMatch(named -> named.root().isName(name))));
  }

  private static boolean handsOn(Scope scope, Variable variable) {
    return scope.statements().stream()
        .anyMatch(
            s ->
                !s.isDirective()
                    && Text.hasWord(s.text(), variable.name())
                    && (Text.hasWord(s.text(), "call") || s.text().contains("=>")));
  }
}
