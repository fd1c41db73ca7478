package dev.acclint.rules.fixes;

import dev.acclint.analyzer.finding.Fix;
import dev.acclint.analyzer.finding.Vocabulary;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.AccDirective;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.preprocess.Preprocessed;
import dev.acclint.analyzer.source.Comment;
import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.symbolic.Access;
import dev.acclint.analyzer.symbolic.Frame;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.Dialect;
import dev.acclint.analyzer.syntax.Directive;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Adds clauses to a directive. */
public final class Clauses {
  private static final Set<ClauseKind> SHARING =
      Set.of(ClauseKind.FIRSTPRIVATE, ClauseKind.LASTPRIVATE, ClauseKind.SHARED);

  private Clauses() {}

  public static Repair adding(Frame loop, String clauses) {
    return directiveOf(loop)
        .map(directive -> adding(directive, "the loop", clauses))
        .orElseGet(() -> Repair.byHand("give the loop a `loop` directive with `" + clauses + "`"));
  }

  /** There is no fix with `device_type`: a clause after it would apply to that device alone. */
  static Repair adding(AccDirective directive, String where, String clauses) {
    Statement head = directive.statement();
    String add = "add `" + clauses + "`";
    return directive.has(ClauseKind.DEVICE_TYPE)
        ? Repair.byHand(add + " to " + where + ", before any `device_type`")
        : new Repair(
            add + " to " + where,
            Fix.appending(head, " " + Fix.inCaseOf(head, clauses), add, false));
  }

  /**
   * Whether a `reduction` on an OpenMP loop is enough: one across teams belongs on `teams`, and its
   * result must be mapped.
   */
  public static boolean reachesHost(Frame loop, List<Access> sums) {
    Directive.Begin directive = directiveOf(loop).orElseThrow().syntax();
    boolean ofTeams = directive.hasLeaf("teams") || !directive.hasLeaf("distribute");
    boolean isOutermost =
        loop.governor().loops().stream()
            .noneMatch(outer -> outer != loop.governor() && outer.parallelism().isParallel());
    return directive.hasLeaf("target")
        || (ofTeams && (!isOutermost || sums.stream().allMatch(sum -> sum.sharing().isShared())));
  }

  /** Fortran has no `local` copy of what is allocatable or optional. */
  static boolean canBeLocal(Variable variable) {
    return !variable.isDynamic() && !variable.has(Attribute.OPTIONAL);
  }

  private static Optional<AccDirective> directiveOf(Frame loop) {
    return Lowered.nodeAt(loop.governor().site(), loop.procedure()) instanceof Loop governor
        ? governor.directive()
        : Optional.empty();
  }

  /** Whether compilers take the variable in `private` and `reduction`, by that name. */
  public static boolean canCopy(Access write) {
    Variable variable = write.storage().variable();
    return write.storage().root() == write.storage()
        && !write.origin().place().associated()
        && !variable.isAssumedSize()
        && !variable.has(Attribute.POINTER)
        && !isInNamelist(variable, variable.scope())
        && !isInNamelist(variable, write.frame().procedure())
        && !mayBeThreadPrivate(variable);
  }

  private static boolean isInNamelist(Variable variable, Scope scope) {
    return scope.statements().stream()
        .anyMatch(
            statement ->
                Text.matches(statement.text(), 0, "namelist")
                    && Text.hasWord(statement.text(), variable.name()));
  }

  public static boolean mayBeThreadPrivate(Variable variable) {
    if (!variable.isStatic()) {
      return false;
    }
    Preprocessed text = variable.scope().translation().text();
    List<String> lines =
        Stream.concat(
                text.comments().stream().map(Comment::text),
                text.statements().stream()
                    .filter(one -> one.is(Dialect.OPENMP))
                    .map(Statement::text))
            .toList();
    String name = variable.commonBlock().orElse(variable.name());
    return lines.stream().anyMatch(line -> Text.hasWord(line, "threadprivate"))
        && lines.stream().anyMatch(line -> Text.hasWord(line, name));
  }

  /**
   * Whether a clause of the loop settles who shares the variable, so that no reduction can name it.
   */
  public static boolean copies(Frame loop, String name) {
    return naming(loop, name, kind -> kind == ClauseKind.PRIVATE || SHARING.contains(kind))
        .isPresent();
  }

  /** The clause that has the variable already, which keeps it out of `private`. */
  static Optional<String> naming(Frame loop, String name) {
    return naming(loop, name, kind -> kind.mapsData() || SHARING.contains(kind));
  }

  private static Optional<String> naming(Frame loop, String name, Predicate<ClauseKind> kinds) {
    return directiveOf(loop).stream()
        .flatMap(directive -> directive.clauses().stream())
        .filter(
            clause ->
                kinds.test(clause.kind())
                    && clause.variables().stream().anyMatch(item -> item.root().isName(name)))
        .findFirst()
        .map(clause -> Vocabulary.of(loop).name(clause.kind()));
  }
}
