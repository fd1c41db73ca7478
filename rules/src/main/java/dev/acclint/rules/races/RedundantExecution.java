package dev.acclint.rules.races;

import dev.acclint.analyzer.acc.Launch;
import dev.acclint.analyzer.acc.Level;
import dev.acclint.analyzer.acc.Schedule;
import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.loops.Accumulation;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.rules.Check;
import dev.acclint.rules.Rule;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** An update of shared data that every gang of a `parallel` region makes. */
public final class RedundantExecution implements Rule {
  @Override
  public String name() {
    return "redundant-execution";
  }

  @Override
  public boolean followsValues() {
    return true;
  }

  @Override
  public void checkProcedure(Procedure procedure, Check check) {
    for (Region region : procedure.body().computeRegions()) {
      // With no gang loop and no count, compilers start one gang.
      boolean manyGangs =
          region.directive().has(ClauseKind.NUM_GANGS)
              ? !Launch.hasOneGang(region)
              : region.subtree(Loop.class).stream()
                  .anyMatch(loop -> Schedule.of(loop).levels().contains(Level.GANG));
      if (region.kind() == DirectiveKind.PARALLEL && manyGangs && region.isReadable()) {
        Set<Node> reported = new HashSet<>();
        region.subtree().stream()
            .filter(
                node ->
                    node.syntax() instanceof Exec.Assignment
                        && !(node.isAtomic() && node.parent().orElseThrow().children().size() > 1)
                        && !Schedule.levelsAround(node).contains(Level.GANG))
            .flatMap(node -> Accesses.shallow(node).stream())
            .filter(
                write ->
                    write.writes()
                        && Sharing.of(write).kind() == Sharing.Kind.SHARED
                        && dependsOnItself(write, region)
                        && reported.add(outermost(write.node(), region)))
            .forEach(
                write ->
                    check.report(
                        Finding.warning(
                                write.location(),
                                "every gang runs this statement, so gangs 1 and 2 both update "
                                    + Races.element(write))
                            .related(
                                outermost(write.node(), region).location(),
                                "no gang loop shares this out")
                            .related(region.location(), "the region")
                            .expect("the update is applied up to once per gang")
                            .help("add `!$acc loop`, or move it into a `serial` region")));
      }
    }
  }

  private static boolean dependsOnItself(Access write, Region region) {
    String target = write.reference().syntax().text();
    Predicate<Expr> readsTarget =
        e -> e.anyMatch(part -> part instanceof Expr.Designator && part.text().equals(target));
    Exec.Assignment assignment = (Exec.Assignment) write.node().syntax();
    return Accumulation.at(write.node())
        .map(sum -> !sum.isIdempotent())
        .orElseGet(
            () ->
                readsTarget.test(assignment.value())
                    || (!(assignment.value() instanceof Expr.Literal)
                        && write.node().branches().stream()
                            .filter(region::contains)
                            .flatMap(branch -> branch.expressions().stream())
                            .anyMatch(readsTarget)));
  }

  private static Node outermost(Node node, Region region) {
    return node.loops().stream()
        .filter(region::contains)
        .reduce((inner, outer) -> outer)
        .map(Node.class::cast)
        .orElse(node);
  }
}
