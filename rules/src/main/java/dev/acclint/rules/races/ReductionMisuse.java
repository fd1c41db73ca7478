package dev.acclint.rules.races;

import dev.acclint.analyzer.acc.Liveness;
import dev.acclint.analyzer.acc.Schedule;
import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.loops.Accumulation;
import dev.acclint.analyzer.loops.Conflict;
import dev.acclint.analyzer.loops.Conflicts;
import dev.acclint.analyzer.loops.ParallelLoop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.rules.Check;
import dev.acclint.rules.Rule;
import java.util.List;
import java.util.Optional;

/** A reduction variable that the loop does not treat as one. */
public final class ReductionMisuse implements Rule {
  @Override
  public String name() {
    return "reduction-misuse";
  }

  @Override
  public boolean followsValues() {
    return true;
  }

  @Override
  public void checkProcedure(Procedure procedure, Check check) {
    for (ParallelLoop loop : ParallelLoop.in(procedure)) {
      for (List<Access> accesses :
          loop.loop().directive().isPresent() ? loop.written() : List.<List<Access>>of()) {
        Access first = accesses.get(0);
        Sharing sharing = Sharing.of(first.datum(), first.root(), loop.loop());
        Node owner = sharing.owner().orElse(null);
        if (sharing.kind() != Sharing.Kind.REDUCTION
            || owner == null
            || (owner != loop.loop()
                && !(owner instanceof Region && Schedule.levelsAround(loop.loop()).isEmpty()))
            || !Liveness.after(owner, first).mayBeUsed()
            || Conflicts.in(procedure, Conflict.Accumulated.class).stream()
                .anyMatch(
                    sum ->
                        sum.write().datum().equals(first.datum())
                            && owner.contains(sum.write().node()))) {
          continue;
        }
        String operator =
            Sharing.listedOn(owner).stream()
                .filter(
                    item ->
                        item.clause().kind() == ClauseKind.REDUCTION
                            && item.datum().overlaps(first.datum()))
                .findFirst()
                .orElseThrow()
                .clause()
                .modifiers()
                .get(0)
                .replace("-", "+");
        accesses.stream()
            .filter(
                access -> access.isDirect() && Sharing.of(access).kind() == Sharing.Kind.REDUCTION)
            .flatMap(
                access ->
                    misuse(access, operator, loop).stream()
                        .map(
                            what ->
                                Finding.warning(
                                        access.location(),
                                        "the reduction variable `" + access.name() + "` is " + what)
                                    .related(
                                        sharing.named().orElseThrow(),
                                        "the `" + operator + "` reduction")
                                    .related(loop.directive().location(), "the loop")
                                    .expect(
                                        "each thread works on a partial result, so the outcome"
                                            + " differs from the serial one")
                                    .help(
                                        "only combine values into it with `"
                                            + operator
                                            + "`; use a private variable for anything else")))
            .findFirst()
            .ifPresent(check::report);
      }
    }
  }

  private static Optional<String> misuse(Access access, String operator, ParallelLoop loop) {
    Node node = access.node();
    Optional<Accumulation> own =
        Accumulation.at(node)
            .filter(sum -> sum.target().path().equals(access.reference().syntax().path()));
    boolean idempotent = !List.of("+", "*", "ieor", ".eqv.", ".neqv.").contains(operator);
    boolean setsIt =
        node.subtree().stream()
            .flatMap(inner -> Accesses.shallow(inner).stream())
            .anyMatch(other -> other.writes() && other.datum().equals(access.datum()));
    if (access.reads()) {
      return setsIt
              || (idempotent && node instanceof Node.Branch)
              || access.reference().rank() != 0
              || !access.reference().isWholeVariable()
          ? Optional.empty()
          : Optional.of("read inside the loop");
    }
    if (own.isPresent()) {
      return own.map(Accumulation::operator)
          .filter(
              used ->
                  !used.equals(operator)
                      && !(idempotent && used.equals("+") && loop.variation().isConditional(node)))
          .map(used -> "updated with `" + used + "`");
    }
    // Setting a flag or a position under a condition is a sound idiom.
    boolean reusesItself =
        node.syntax() instanceof Exec.Assignment assignment
            && assignment.value().mentions(access.reference().root().name());
    return !access.writes()
            || reusesItself
            || !access.reference().isWholeVariable()
            || (loop.variation().isConditional(node)
                && (idempotent || !loop.variation().storesVarying(access)))
        ? Optional.empty()
        : Optional.of("overwritten");
  }
}
