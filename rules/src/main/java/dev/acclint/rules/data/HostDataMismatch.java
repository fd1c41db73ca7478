package dev.acclint.rules.data;

import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.calls.CallSite;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.syntax.Expr;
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
  void checkRegions(Procedure procedure, Check check) {
    for (Region region : procedure.body().regions()) {
      if (standsAlone(region)) {
        unused(region)
            .flatMap(item -> omitted(region).map(passed -> finding(item, passed)))
            .ifPresent(check::report);
      }
    }
  }

  private record Passed(CallSite call, Reference array) {}

  /** With nested regions, which of them gives an address is the compiler's affair. */
  private static boolean standsAlone(Region region) {
    return region.kind() == DirectiveKind.HOST_DATA
        && region.regions().stream().allMatch(outer -> outer.kind() == DirectiveKind.DATA)
        && region.subtree(Region.class).size() == 1;
  }

  private static Optional<Sharing.Listed> unused(Region region) {
    return Sharing.listedOn(region).stream()
        .filter(
            item -> item.reference().filter(named -> !region.codeNames(named.root())).isPresent())
        .findFirst();
  }

  private static Optional<Passed> omitted(Region region) {
    List<Datum> listed = Sharing.listedOn(region).stream().map(Sharing.Listed::datum).toList();
    for (CallSite call : CallGraph.within(region)) {
      for (Expr argument : call.arguments()) {
        Reference array = Reference.of(argument.value(), call.scope()).orElse(null);
        if (array != null
            && Ranks.of(array.last().variable()) > 0
            && !Datum.of(array).overlapsAny(listed)
            && isOnDevice(Datum.of(array), region.procedure())) {
          return Optional.of(new Passed(call, array));
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isOnDevice(Datum datum, Procedure procedure) {
    return procedure.body().withDirectives().stream()
            .flatMap(node -> Sharing.listedOn(node).stream())
            .anyMatch(item -> item.clause().kind().mapsData() && item.datum().equals(datum))
        || procedure.body().computeRegions().stream()
            .filter(region -> region.directive().syntax().hasDefault("present"))
            .flatMap(region -> Accesses.within(region).stream())
            .anyMatch(access -> access.datum().equals(datum));
  }

  private static Finding.Builder finding(Sharing.Listed unused, Passed passed) {
    return Finding.warning(
            unused.location(),
            "`use_device` names `"
                + unused.reference().orElseThrow().syntax().text()
                + "`, which the region does not use, and omits `"
                + passed.array().root().name()
                + "`, which it passes on")
        .related(
            passed.call().node().locate(passed.array().syntax()), "passed with its host address")
        .expect("the routine works on the stale host copy, or crashes")
        .help("name the variables that the call takes");
  }
}
