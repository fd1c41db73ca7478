package dev.acclint.rules.port;

import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.types.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Words the directives that map data for the time of some statements. */
final class Regions {
  private final Facts facts;
  private final List<Addition> additions;

  Regions(Facts facts, List<Addition> additions) {
    this.facts = facts;
    this.additions = additions;
  }

  void home(Homes.Home home, List<Kernel> kernels, Directions directions) {
    Set<String> written = new HashSet<>();
    kernels.stream()
        .filter(kernel -> home.holds(kernel.first()))
        .forEach(kernel -> written.addAll(kernel.writtenKeys()));
    Map<Datum, ClauseKind> clauses = new LinkedHashMap<>();
    for (Datum datum : home.names()) {
      clauses.put(datum, directions.of(datum, home.span(), facts.origins.mayBe(datum, written)));
    }
    List<Node> returns = facts.slots(home.span().get(0)).returnsIn(home.span());
    if (!returns.isEmpty()) {
      enterAndExit(clauses, home.span(), returns);
      return;
    }
    nest(clauses, home.span(), Addition.Role.REGION, Addition.Role.END_REGION);
    if (!facts.isOpenMp()
        && !clauses.isEmpty()
        && home.span().get(0) instanceof Loop loop
        && home.span().size() == 1) {
      nest(constantsOf(loop, kernels), home.span(), Addition.Role.REGION, Addition.Role.END_REGION);
    }
  }

  /**
   * The real scalars that a loop's new kernels read and the loop never sets are sent once. They get
   * a region of their own: with no small block on the device, each launch of gfortran takes four
   * times as long.
   */
  private Map<Datum, ClauseKind> constantsOf(Loop loop, List<Kernel> kernels) {
    Map<Datum, ClauseKind> clauses = new LinkedHashMap<>();
    kernels.stream()
        .filter(kernel -> kernel.isNew() && loop.contains(kernel.first()))
        .flatMap(kernel -> kernel.nodes().stream())
        .flatMap(node -> Lowered.usesIn(node).stream())
        .map(Use::place)
        .filter(place -> place.isScalar() && place.type().is(Type.Family.REAL))
        .filter(
            place ->
                loop.procedure().keepsToItself(place.root())
                    && !place.root().has(Attribute.ALIASED))
        .filter(
            place ->
                Datum.isVisible(place.root(), loop.scope())
                    && !loop.procedure().hasInOtherBuilds(place.root().name()))
        .filter(place -> facts.changes.keepsValues(loop, List.of(place)))
        .map(Place::root)
        .sorted(Comparator.comparing(Variable::location))
        .forEach(scalar -> clauses.put(Datum.of(scalar), ClauseKind.COPYIN));
    return clauses;
  }

  /** A structure must be on the device before its components, so each level has a directive. */
  private static List<Map<Datum, ClauseKind>> levelsOf(Map<Datum, ClauseKind> clauses) {
    Map<Integer, Map<Datum, ClauseKind>> levels = new TreeMap<>();
    clauses.forEach(
        (datum, kind) ->
            levels
                .computeIfAbsent(datum.parents().size(), level -> new LinkedHashMap<>())
                .put(datum, kind));
    return new ArrayList<>(levels.values());
  }

  void nest(
      Map<Datum, ClauseKind> clauses, List<Node> span, Addition.Role begin, Addition.Role end) {
    Slots slots = facts.slots(span.get(0));
    String data = facts.model.name(DirectiveKind.DATA);
    for (Map<Datum, ClauseKind> level : levelsOf(clauses)) {
      add(slots.before(span.get(0)), begin, data + textOf(level));
      add(slots.after(span.get(span.size() - 1)), end, "end " + data);
    }
  }

  private void enterAndExit(Map<Datum, ClauseKind> clauses, List<Node> span, List<Node> returns) {
    Slots slots = facts.slots(span.get(0));
    List<String> exits = new ArrayList<>();
    for (Map<Datum, ClauseKind> level : levelsOf(clauses)) {
      add(
          slots.before(span.get(0)),
          Addition.Role.REGION,
          facts.model.name(DirectiveKind.ENTER_DATA)
              + halfOf(level, ClauseKind.COPYIN, ClauseKind.CREATE));
      // OpenMP's `delete` would also end a caller's mapping.
      exits.add(
          0,
          facts.model.name(DirectiveKind.EXIT_DATA)
              + halfOf(level, ClauseKind.COPYOUT, ClauseKind.DELETE)
                  .replace("map(delete:", "map(release:"));
    }
    for (String exit : exits) {
      add(slots.after(span.get(span.size() - 1)), Addition.Role.END_REGION, exit);
      for (Node node : returns) {
        Return way = Return.at(node, facts).orElseThrow();
        add(Optional.of(way.slot()), Addition.Role.EXIT, exit + way.condition());
      }
    }
  }

  /** What a region's clauses do at one of its ends. */
  private String halfOf(Map<Datum, ClauseKind> clauses, ClauseKind copying, ClauseKind otherwise) {
    Map<Datum, ClauseKind> half = new LinkedHashMap<>(clauses);
    half.replaceAll(
        (datum, kind) -> kind == copying || kind == ClauseKind.COPY ? copying : otherwise);
    return textOf(half);
  }

  String textOf(Map<Datum, ClauseKind> clauses) {
    StringBuilder text = new StringBuilder();
    for (ClauseKind kind :
        List.of(
            ClauseKind.COPYIN,
            ClauseKind.COPY,
            ClauseKind.COPYOUT,
            ClauseKind.CREATE,
            ClauseKind.DELETE)) {
      List<String> names =
          clauses.keySet().stream()
              .filter(datum -> clauses.get(datum) == kind)
              .map(Datum::text)
              .distinct()
              .toList();
      text.append(names.isEmpty() ? "" : " " + facts.model.clause(kind, String.join(", ", names)));
    }
    return text.toString();
  }

  private void add(Optional<Slots.Slot> slot, Addition.Role role, String words) {
    additions.add(Addition.of(slot.orElseThrow(), role, facts.model, words));
  }
}
