package dev.acclint.rules.directives;

import dev.acclint.analyzer.acc.Declares;
import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.rules.Check;
import dev.acclint.rules.Rule;
import java.util.List;

/** A scalar in `private` that would be private without it. */
public final class RedundantPrivate implements Rule {
  @Override
  public String name() {
    return "redundant-private";
  }

  @Override
  public boolean isOnByDefault() {
    return false;
  }

  @Override
  public void checkProcedure(Procedure procedure, Check check) {
    for (Region region : procedure.body().computeRegions()) {
      for (Node node :
          region.directive().syntax().hasDefault("none") ? List.<Node>of() : region.subtree()) {
        for (Sharing.Listed item : Sharing.listedOn(node)) {
          item.reference()
              .filter(
                  reference ->
                      item.clause().kind() == ClauseKind.PRIVATE && reference.isWholeVariable())
              .filter(
                  reference ->
                      region.kind().construct() != DirectiveKind.KERNELS
                          && reference.rank() == 0
                          && reference.type().isNumericOrLogical()
                          && region.regions().stream()
                              .flatMap(data -> Sharing.listedOn(data).stream())
                              .noneMatch(other -> other.datum().equals(item.datum()))
                          && !Declares.visibly(reference.root(), node.scope()))
              .ifPresent(
                  reference ->
                      check.report(
                          Finding.note(
                                  item.location(),
                                  "the scalar `"
                                      + reference.root().name()
                                      + "` is private without this clause")
                              .expect(
                                  "NVIDIA's compiler may keep a listed scalar in memory, not in a"
                                      + " register")
                              .help("remove it from `private`")));
        }
      }
    }
  }
}
