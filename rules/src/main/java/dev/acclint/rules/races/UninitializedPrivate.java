package dev.acclint.rules.races;

import dev.acclint.analyzer.acc.PrivateCopy;
import dev.acclint.analyzer.acc.Schedule;
import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Guards;
import dev.acclint.analyzer.flow.Paths;
import dev.acclint.analyzer.loops.Variation;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.rules.Check;
import dev.acclint.rules.Rule;
import java.util.List;
import java.util.function.Predicate;

/** Private data that is read before anything has written it. */
public final class UninitializedPrivate implements Rule {
  @Override
  public String name() {
    return "uninitialized-private";
  }

  @Override
  public boolean followsValues() {
    return true;
  }

  @Override
  public void checkProcedure(Procedure procedure, Check check) {
    for (PrivateCopy copy : PrivateCopy.in(procedure)) {
      if (isAlsoReduced(copy)) {
        continue;
      }
      List<Access> writes =
          copy.accesses().stream()
              .filter(
                  access ->
                      access.mayWrite()
                          || (access.mode() == Access.Mode.INQUIRE && access.root().isDynamic()))
              .toList();
      copy.accesses().stream()
          .filter(
              access ->
                  access.reads()
                      && (access.certain() || writes.isEmpty())
                      && Sharing.of(access)
                          .owner()
                          .filter(
                              owner ->
                                  owner == copy.owner()
                                      || Sharing.of(access).kind() == Sharing.Kind.REDUCTION)
                          .isPresent()
                      && !Guards.isDead(access.node()))
          .findFirst()
          .filter(read -> writes.isEmpty() || comesFirst(read, writes, copy.owner()))
          .ifPresent(read -> check.report(finding(copy, read, writes.isEmpty())));
    }
  }

  /** A reduction on the same directive gives the copy its first value. */
  private static boolean isAlsoReduced(PrivateCopy copy) {
    return copy.directive().clauses(ClauseKind.REDUCTION).stream()
        .flatMap(clause -> clause.arguments().stream())
        .anyMatch(argument -> argument.mentions(copy.name()));
  }

  /** Before every write, or behind one `if` that depends on the data and holds them all. */
  private static boolean comesFirst(Access read, List<Access> writes, Node owner) {
    Predicate<Node> isUnconditional = node -> node.branches().stream().noneMatch(owner::contains);
    if (!isUnconditional.test(read.node())
        || read.node().expressions().stream().anyMatch(e -> e.mentions("merge"))) {
      return false;
    }
    List<Node> earlier =
        writes.stream()
            .filter(
                write ->
                    write.node().index() < read.node().index()
                        || (write.node() == read.node() && !write.writes()))
            .map(Access::node)
            .toList();
    boolean skipsThem =
        Paths.from(
                owner,
                node -> node == read.node() || !owner.contains(node) || earlier.contains(node))
            .stops()
            .contains(read.node());
    if (earlier.isEmpty() || !skipsThem) {
      return skipsThem && !earlier.contains(read.node());
    }
    List<Node.Branch> guards = earlier.get(0).branches().stream().filter(owner::contains).toList();
    return owner instanceof Loop loop
        && guards.size() == 1
        && earlier.stream().allMatch(guards.get(0)::contains)
        && guards.get(0).parent().orElseThrow().children().size() == 1
        && guards.get(0).loops().stream()
            .findFirst()
            .filter(inner -> Schedule.of(inner).governor() == loop)
            .isPresent()
        && guards.get(0).condition().filter(Variation.in(loop)::varies).isPresent();
  }

  private static Finding.Builder finding(PrivateCopy copy, Access read, boolean never) {
    Finding.Builder finding =
        Finding.of(
                // Compilers that follow a loop's index by themselves ignore the clause.
                never && !copy.owner().isIndex(copy.name()) ? Severity.ERROR : Severity.WARNING,
                read.location(),
                "private `"
                    + copy.name()
                    + "` is read, "
                    + (never
                        ? "and nothing in the region writes it"
                        : "on a path where nothing has written it"))
            .related(copy.listed().location(), "made private here; the copy starts undefined")
            .related(copy.directive().location(), "the directive")
            .expect("garbage in the results, with no error")
            .help(
                never
                    ? "take it out of `private` to share it, or use `firstprivate`"
                    : "set it first in each iteration, or use `firstprivate`");
    read.inner()
        .ifPresent(
            inner ->
                finding
                    .step(read.node().location(), "the call")
                    .step(inner.location(), "reads `" + inner.name() + "`"));
    return finding;
  }
}
