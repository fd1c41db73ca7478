package dev.acclint.rules.data;

import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.types.Ranks;
import dev.acclint.analyzer.types.Reference;
import dev.acclint.rules.Check;
import java.util.List;
import java.util.Optional;

/** A `host_data` region that gives device addresses for the wrong variables. */
public final class HostDataMismatch extends DataRule {
  @Override
  public String name() {
    return "host-data-mismatch";
  }

  @Override
  void follow(Procedure procedure, Check check) {
    for (Region region : procedure.body().regions()) {
      if (region.kind() != DirectiveKind.HOST_DATA
          || !region.regions().stream().allMatch(outer -> outer.kind() == DirectiveKind.DATA)
          || region.subtree(Region.class).size() > 1) {
        continue;
      }
      List<Sharing.Listed> listed = Sharing.listedOn(region);
      Optional<Sharing.Listed> unused =
          listed.stream()
              .filter(
                  item ->
                      item.reference()
                          .filter(
                              reference ->
                                  region.subtree().stream()
                                      .skip(1)
                                      .noneMatch(
                                          node ->
                                              Text.hasWord(
                                                  node.statement().text(),
                                                  reference.root().name())))
                          .isPresent())
              .findFirst();
      unused.ifPresent(
          item ->
              CallGraph.within(region).stream()
                  .flatMap(
                      site ->
                          site.arguments().stream()
                              .flatMap(
                                  argument -> Reference.of(argument.value(), site.scope()).stream())
                              .filter(
                                  passed ->
                                      Ranks.of(passed.last().variable()) > 0
                                          && listed.stream()
                                              .noneMatch(
                                                  other -> other.datum().overlaps(Datum.of(passed)))
                                          && isOnDevice(Datum.of(passed), procedure))
                              .map(
                                  passed ->
                                      Finding.warning(
                                              item.location(),
                                              "`use_device` names `"
                                                  + item.reference().orElseThrow().syntax().text()
                                                  + "`, which the region does not use, and omits `"
                                                  + passed.root().name()
                                                  + "`, which it passes on")
                                          .related(
                                              site.node().locate(passed.syntax()),
                                              "passed with its host address")
                                          .expect(
                                              "the routine works on the stale host copy, or"
                                                  + " crashes")
                                          .help("name the variables that the call takes")))
                  .findFirst()
                  .ifPresent(check::report));
    }
  }

  private static boolean isOnDevice(Datum datum, Procedure procedure) {
    return procedure.body().withDirectives().stream()
            .anyMatch(
                node ->
                    Sharing.listedOn(node).stream()
                        .anyMatch(
                            item -> item.clause().kind().mapsData() && item.datum().equals(datum)))
        || procedure.body().computeRegions().stream()
            .filter(region -> region.directive().syntax().hasDefault("present"))
            .flatMap(region -> Accesses.within(region).stream())
            .anyMatch(access -> access.datum().equals(datum));
  }
}
