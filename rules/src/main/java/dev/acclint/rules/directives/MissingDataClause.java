package dev.acclint.rules.directives;

import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.ir.Exit;
import dev.acclint.analyzer.ir.Kernel;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Site;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Declarations;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.platform.Feature;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.Dialect;
import dev.acclint.analyzer.types.Ranks;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Types;
import dev.acclint.rules.Check;
import dev.acclint.rules.Rule;
import dev.acclint.rules.fixes.UnlistedData;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A variable that is in no clause although `default(none)` demands one. */
public final class MissingDataClause implements Rule {
  @Override
  public String name() {
    return "missing-data-clause";
  }

  @Override
  public void checkProcedure(Procedure procedure, Check check) {
    for (Node node : procedure.body().withDirectives()) {
      node.ownDirective()
          .filter(directive -> directive.dialect() == Dialect.OPENMP && node.isReadable())
          .flatMap(directive -> OpenMpDefaultNone.finding(node, directive))
          .ifPresent(check::report);
    }
  }

  @Override
  public void checkFile(Translation translation, Check check) {
    Map<Region, List<Place>> omitted = new LinkedHashMap<>();
    translation.procedures().stream()
        .filter(procedure -> procedure.hasDirectives() && procedure.body().malformedAt().isEmpty())
        .flatMap(procedure -> procedure.body().computeRegions().stream())
        .filter(MissingDataClause::demandsClauses)
        .forEach(region -> omitted.put(region, unlisted(region)));
    List<List<Place>> withScalars =
        omitted.values().stream()
            .map(places -> places.stream().filter(MissingDataClause::isScalar).toList())
            .filter(scalars -> !scalars.isEmpty())
            .toList();
    // NVIDIA's compiler lets scalars go, and code that is written for it leaves out all of them.
    boolean scalarsGo =
        switch (check.compiler().supportFor(Feature.IMPLIED_SCALARS_UNDER_DEFAULT_NONE)) {
          case ACCEPTS -> true;
          case REJECTS, FAULTY -> false;
          case UNKNOWN -> withScalars.stream().mapToInt(List::size).sum() > 2;
        };
    omitted.forEach(
        (region, places) -> {
          List<Place> grave =
              places.stream().filter(named -> !scalarsGo || !isScalar(named)).toList();
          if (!places.isEmpty()) {
            check.report(finding(region, grave.isEmpty() ? places : grave, grave.isEmpty()));
          }
        });
  }

  private static Finding.Builder finding(Region region, List<Place> places, boolean tolerated) {
    List<Site> sites =
        places.stream().map(named -> Lowered.site(named, region.procedure())).toList();
    List<String> names = sites.stream().map(Site::rootName).toList();
    Finding.Builder finding =
        Finding.of(
                tolerated ? Severity.NOTE : Severity.ERROR,
                region.location(),
                Amounts.names(names)
                    + (names.size() == 1 ? " is" : " are")
                    + " in no clause, under `default(none)`")
            .about(names)
            .expect(
                places.stream().allMatch(MissingDataClause::isScalar)
                    ? "gfortran and Cray's compiler refuse the file; NVIDIA's lets scalars go"
                    : "an OpenACC compiler refuses the file");
    UnlistedData.mapping(region, places).addTo(finding);
    sites.stream()
        .limit(4)
        .forEach(
            named -> finding.related(named.location(), "`" + named.rootName() + "` is used here"));
    return finding;
  }

  private static boolean demandsClauses(Region region) {
    List<Region> around = Stream.concat(Stream.of(region), region.regions().stream()).toList();
    return around.stream()
            .filter(
                outer -> outer.directive().isOpenAcc() && outer.directive().has(ClauseKind.DEFAULT))
            .limit(1)
            .anyMatch(outer -> outer.directive().syntax().hasDefault("none"))
        && region.directive().isOpenAcc()
        && region.procedure().body().root().isReadable();
  }

  private static List<Place> unlisted(Region region) {
    Exit.Launch launch = Lowered.launchOf(region).orElse(null);
    if (launch == null) {
      return List.of();
    }
    Kernel kernel = launch.kernel();
    List<Use> uses = Lowered.usesIn(region);
    Set<Variable> listed = new HashSet<>();
    kernel.mapped().forEach(place -> listed.add(place.root()));
    Lowered.dataAt(region).forEach(data -> listed.add(data.place().root()));
    Lowering.of(region.procedure())
        .copiesIn(launch)
        .forEach(copy -> listed.add(copy.place().root()));
    uses.stream()
        .filter(use -> use.mode() == Use.Mode.COUNT)
        .forEach(use -> listed.add(use.place().root()));
    List<Place> unlisted = new ArrayList<>();
    for (Use use : uses) {
      Place place = use.place();
      if (use.mode() != Use.Mode.INQUIRE
          && !place.associated()
          && place.root().selector().isEmpty()
          && kernel.implicit(place) != null
          && Declarations.residence(place.root(), region.scope()) == Declarations.Residence.HOST
          && listed.add(place.root())) {
        unlisted.add(place);
      }
    }
    return unlisted;
  }

  static boolean isScalar(Place named) {
    return Ranks.of(named.root()) <= 0 && !Types.of(named.root()).is(Type.Family.DERIVED);
  }
}
