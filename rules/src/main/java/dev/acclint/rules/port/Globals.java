package dev.acclint.rules.port;

import dev.acclint.analyzer.acc.Routines;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.ModuleScope;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.rules.fixes.Clauses;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The module variables that new device routines read. Each gets a `declare`, and so a copy for the
 * whole run, which an update follows wherever the host sets it.
 */
final class Globals {
  private Globals() {}

  /** Those of the routines that a new kernel calls. */
  static Set<Variable> readBy(Kernel kernel, Facts facts) {
    Set<Variable> all = new LinkedHashSet<>();
    for (Procedure routine :
        kernel.isNew() ? facts.calls.reachedFrom(kernel.nodes()) : Set.<Procedure>of()) {
      if (Routines.of(routine).isEmpty()) {
        Lowered.usesIn(routine.body().root()).stream()
            .map(use -> use.place().root())
            .filter(variable -> !routine.owns(variable))
            .forEach(all::add);
      }
    }
    return all;
  }

  /** What keeps a routine from using a variable that is not its own. */
  static Optional<String> against(Use use, Node user, Facts facts, Managed managed) {
    Variable variable = use.place().root();
    if (!(variable.scope() instanceof ModuleScope)
        || variable.commonBlock().isPresent()
        || Clauses.mayBeThreadPrivate(variable)) {
      return Optional.of("which is no argument");
    }
    if (variable.isDynamic() || !Datum.of(variable).isFlat()) {
      return Optional.of("which is no argument and has no fixed size");
    }
    if (facts.changes.writes(use) || managed.handles(variable.key(), user)) {
      return Optional.of("whose copy on the device may differ");
    }
    if (!facts.inPrograms.contains(user.procedure())) {
      return Optional.of("which code outside the project may set");
    }
    return declarationOf(variable, facts).isEmpty()
        ? Optional.of("whose module cannot take a `declare`")
        : Optional.empty();
  }

  /** One directive below each statement that declares some. */
  static List<Addition> declare(List<Kernel> kernels, Facts facts) {
    Map<String, Variable> byKey = new LinkedHashMap<>();
    kernels.forEach(
        kernel -> readBy(kernel, facts).forEach(one -> byKey.putIfAbsent(one.key(), one)));
    return byKey.values().stream()
        .sorted(Comparator.comparing(Variable::location))
        .collect(
            Collectors.groupingBy(
                one -> declarationOf(one, facts).orElseThrow().location(),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(variables -> directiveFor(variables, facts))
        .toList();
  }

  private static Addition directiveFor(List<Variable> variables, Facts facts) {
    Statement above = declarationOf(variables.get(0), facts).orElseThrow();
    String names = variables.stream().map(Variable::name).collect(Collectors.joining(", "));
    return new Addition(
        Location.onLine(above.file(), above.lastLine() + 1, 1, 0),
        Addition.Role.DECLARE,
        facts.isOpenMp()
            ? "!$omp declare target(" + names + ")"
            : "!$acc declare " + facts.model.clause(ClauseKind.COPYIN, names),
        above,
        variables.get(0).scope());
  }

  /** Empty unless a line can follow it, in a file that may be edited. */
  private static Optional<Statement> declarationOf(Variable variable, Facts facts) {
    Location at = variable.location();
    if (!at.file().equals(variable.scope().translation().path())
        || variable.scope().hasTwin()
        || !facts.isEditable(at.file())) {
      return Optional.empty();
    }
    List<Statement> around =
        variable.scope().translation().text().statements().stream()
            .filter(one -> one.file().equals(at.file()) && one.lastLine() >= at.line())
            .limit(2)
            .toList();
    return around.size() == 2 && around.get(0).lastLine() < around.get(1).line()
        ? Optional.of(around.get(0))
        : Optional.empty();
  }
}
