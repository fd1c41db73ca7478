package dev.acclint.rules.directives;

import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Site;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Declarations;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.AccDirective;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.Clause;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Types;
import dev.acclint.rules.fixes.Repair;
import dev.acclint.rules.fixes.UnlistedData;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The variables that OpenMP's `default(none)` and `defaultmap(none)` miss. The clauses of a
 * construct around it do not count.
 */
final class OpenMpDefaultNone {
  private static final Set<ClauseKind> SHARING =
      EnumSet.of(
          ClauseKind.SHARED,
          ClauseKind.PRIVATE,
          ClauseKind.FIRSTPRIVATE,
          ClauseKind.LASTPRIVATE,
          ClauseKind.REDUCTION);

  private OpenMpDefaultNone() {}

  static Optional<Finding.Builder> finding(Node node, AccDirective directive) {
    if (Stream.of(ClauseKind.DEFAULT, ClauseKind.DEFAULTMAP)
        .flatMap(kind -> directive.clauses(kind).stream())
        .noneMatch(clause -> clause.modifiers().contains("none"))) {
      return Optional.empty();
    }
    Set<String> shared = listed(node, directive, clause -> SHARING.contains(clause.kind()));
    Set<String> named = listed(node, directive, clause -> clause.kind().listsVariables());
    boolean sharesOut =
        directive.syntax().hasLeaf("teams") || directive.syntax().hasLeaf("parallel");
    List<Place> used = used(node);
    List<Place> unshared =
        used.stream()
            .filter(
                place ->
                    isUnder(ClauseKind.DEFAULT, place, directive)
                        && !(sharesOut ? shared : named).contains(place.root().name()))
            .toList();
    if (!unshared.isEmpty()) {
      boolean mapped = unshared.stream().allMatch(place -> named.contains(place.root().name()));
      return Optional.of(
          finding(
                  node,
                  unshared,
                  UnlistedData.sharing(node, unshared),
                  mapped ? Severity.WARNING : Severity.ERROR,
                  "in no data-sharing clause, under `default(none)`")
              .expect(
                  mapped
                      ? "a `map` is no such clause to OpenMP, and gfortran refuses the file"
                      : Faults.refusal(directive.statement())));
    }
    List<Place> unmapped =
        used.stream()
            .filter(
                place ->
                    isUnder(ClauseKind.DEFAULTMAP, place, directive)
                        && !named.contains(place.root().name())
                        && Declarations.residence(place.root(), node.scope())
                            == Declarations.Residence.HOST)
            .toList();
    return unmapped.isEmpty()
        ? Optional.empty()
        : Optional.of(
            finding(
                    node,
                    unmapped,
                    UnlistedData.mapping(node, unmapped),
                    Severity.ERROR,
                    "in no clause, under `defaultmap(none)`")
                .expect(Faults.refusal(directive.statement())));
  }

  private static Finding.Builder finding(
      Node node, List<Place> places, Repair repair, Severity severity, String where) {
    List<String> names = places.stream().map(place -> place.root().name()).toList();
    Location at = node.ownDirective().orElseThrow().location();
    Finding.Builder finding =
        Finding.of(
                severity, at, Amounts.names(names) + (names.size() == 1 ? " is " : " are ") + where)
            .about(names);
    places.stream()
        .limit(4)
        .forEach(
            place ->
                finding.related(
                    Lowered.site(place, node.procedure()).location(),
                    "`" + place.root().name() + "` is used here"));
    return repair.addTo(finding);
  }

  /** By its own clauses, or as a private copy of a construct in it. */
  private static Set<String> listed(Node node, AccDirective directive, Predicate<Clause> counts) {
    Set<String> names = new HashSet<>();
    Stream<Clause> inner =
        node.subtree().stream()
            .flatMap(part -> part.ownDirective().stream())
            .flatMap(own -> own.clauses(ClauseKind.PRIVATE).stream());
    Stream.concat(directive.clauses().stream().filter(counts), inner)
        .flatMap(clause -> clause.arguments().stream())
        .forEach(
            argument -> {
              if (argument instanceof Expr.CommonBlock block) {
                node.scope().commonBlock(block.name()).forEach(member -> names.add(member.name()));
              } else if (argument instanceof Expr.Designator variable) {
                names.add(variable.root().name());
              }
            });
    directive.clauses().stream()
        .filter(clause -> clause.keyword().matches("linear|induction"))
        .forEach(
            clause ->
                names.addAll(
                    Text.words(
                        directive.statement().text().substring(clause.start(), clause.end()))));
    return names;
  }

  /** The first use of each variable whose attribute is not predetermined. */
  private static List<Place> used(Node node) {
    List<Use> uses = Lowered.usesIn(node);
    Set<Variable> seen = new HashSet<>();
    uses.stream()
        .filter(use -> use.mode() == Use.Mode.COUNT)
        .forEach(use -> seen.add(use.place().root()));
    List<Place> places = new ArrayList<>();
    for (Use use : uses) {
      Place place = use.place();
      Variable root = place.root();
      Site site = Lowered.site(place, node.procedure());
      if (use.mode() != Use.Mode.INQUIRE
          && !place.associated()
          && root.selector().isEmpty()
          && !root.isAssumedSize()
          && !site.statement().isDirective()
          && site.rootName().equalsIgnoreCase(root.name())
          && node.scope().variable(root.name()).filter(root::isSameAs).isPresent()
          && seen.add(root)) {
        places.add(place);
      }
    }
    return places;
  }

  private static boolean isUnder(ClauseKind kind, Place place, AccDirective directive) {
    Variable root = place.root();
    String category =
        root.has(Attribute.POINTER)
            ? "pointer"
            : root.isDynamic()
                ? "allocatable"
                : MissingDataClause.isScalar(place) && !Types.of(root).is(Type.Family.CHARACTER)
                    ? "scalar"
                    : "aggregate";
    return directive.clauses(kind).stream()
        .map(Clause::modifiers)
        .anyMatch(
            words ->
                words.get(0).equals("none")
                    && (words.size() == 1 || words.contains(category) || words.contains("all")));
  }
}
