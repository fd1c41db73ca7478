package dev.acclint.rules.data;

import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.platform.Feature;
import dev.acclint.analyzer.types.Contiguity;
import dev.acclint.rules.Check;
import dev.acclint.rules.Rule;

/** A section with gaps in a data clause. */
public final class NoncontiguousData implements Rule {
  @Override
  public String name() {
    return "noncontiguous-data";
  }

  @Override
  public void checkProcedure(Procedure procedure, Check check) {
    boolean refused = check.compiler().rejects(Feature.NONCONTIGUOUS_DATA);
    for (Node node : procedure.body().withDirectives()) {
      Sharing.listedOn(node).stream()
          .filter(
              item ->
                  item.clause().kind().mapsData()
                      && item.reference().filter(Contiguity::hasGaps).isPresent())
          .findFirst()
          .ifPresent(
              item ->
                  check.report(
                      Finding.of(
                              refused ? Severity.ERROR : Severity.NOTE,
                              item.location(),
                              "`"
                                  + item.reference().orElseThrow().syntax().text()
                                  + "` is not contiguous, which a data clause demands")
                          .expect(
                              refused
                                  ? "gfortran refuses it, or maps the wrong elements"
                                  : "NVIDIA's compiler copies it piece by piece; others refuse it,"
                                      + " or map the wrong elements")
                          .help("map whole leading dimensions, and move the part with `update`")));
    }
  }
}
