package dev.acclint.rules.fixes;

import dev.acclint.analyzer.finding.Vocabulary;
import dev.acclint.analyzer.ir.Construct;
import dev.acclint.analyzer.ir.Copy;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.loops.Conflict;
import dev.acclint.analyzer.loops.Conflicts;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.AccDirective;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.symbolic.Access;
import dev.acclint.analyzer.symbolic.Frame;
import dev.acclint.analyzer.symbolic.Trace;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The clauses for the variables that `default(none)` or `defaultmap(none)` leaves without one. */
public final class UnlistedData {
  private final Node node;
  private final AccDirective directive;
  private final Vocabulary words;
  private final Trace trace;

  /** By the construct whose directive takes them; the one that lacks them comes first. */
  private final Map<Node, Map<ClauseKind, List<String>>> clauses =
      new TreeMap<>(Comparator.comparingInt(Node::index));

  private final List<String> byHand = new ArrayList<>();

  private UnlistedData(Node node) {
    this.node = node;
    this.directive = node.ownDirective().orElseThrow();
    this.words = Vocabulary.of(node);
    this.trace = Trace.of(node.procedure());
  }

  /** For a compute construct, which must say how each variable gets to the device. */
  public static Repair mapping(Node node, List<Place> places) {
    UnlistedData data = new UnlistedData(node);
    places.forEach(data::map);
    return data.repair();
  }

  /** For OpenMP's `default(none)`, which asks only who shares each. */
  public static Repair sharing(Node node, List<Place> places) {
    UnlistedData data = new UnlistedData(node);
    places.forEach(data::share);
    return data.repair();
  }

  private void map(Place place) {
    String name = nameOf(place);
    Variable variable = place.root();
    List<Access> accesses = accessesTo(variable);
    Frame region =
        trace.regions().stream()
            .filter(frame -> frame.site().node() == node.index())
            .findFirst()
            .orElse(null);
    if (region == null || accesses.isEmpty()) {
      byHand.add("list `" + name + "` in a clause");
    } else if (variable.isAssumedSize()) {
      byHand.add("list `" + name + "` in a data clause, with its bounds");
    } else if (!isFlat(Types.of(variable))) {
      byHand.add("list `" + name + "` in a data clause, with the components that the region uses");
    } else if (place.isScalar()) {
      mapScalar(name, new Direction(region, accesses.get(0).storage().root(), accesses));
    } else if (races(accesses)) {
      byHand.add("end the race on `" + name + "`, which decides its clause");
    } else {
      add(node, new Direction(region, accesses.get(0).storage().root(), accesses).clause(), name);
    }
  }

  private void mapScalar(String name, Direction scalar) {
    Construct.Kind kind = scalar.region().construct().kind();
    boolean isResult = scalar.maySet() && scalar.isSeenLater();
    // `kernels` takes no `firstprivate`, and an absent argument has no value to pass.
    boolean needsMemory =
        kind == Construct.Kind.KERNELS
            || scalar.root().variable().has(Attribute.OPTIONAL)
            || scalar.accesses().stream().anyMatch(access -> access.atomic() && access.mayWrite());
    if (isSetSideBySide(scalar.accesses())) {
      privatize(name, scalar.accesses());
    } else if (needsMemory || (isResult && kind == Construct.Kind.SERIAL)) {
      add(node, scalar.clause(), name);
    } else if (isResult) {
      // Every gang sets it, so one shared copy could race.
      byHand.add(
          "list `%s` in `firstprivate`, or in %s if its last value is needed"
              .formatted(name, words.quoted(ClauseKind.COPY)));
    } else {
      add(node, ClauseKind.FIRSTPRIVATE, name);
    }
  }

  private void share(Place place) {
    String name = nameOf(place);
    List<Access> accesses = accessesTo(place.root());
    if (place.isScalar() && isSetSideBySide(accesses)) {
      privatize(name, accesses);
    } else if (races(accesses)) {
      byHand.add("end the race on `" + name + "`, which decides its clause");
    } else {
      add(node, ClauseKind.SHARED, name);
    }
  }

  /** On the innermost parallel loop that sets it, if that is the only one to use it. */
  private void privatize(String name, List<Access> accesses) {
    Access write = accesses.stream().filter(UnlistedData::isSideBySide).findFirst().orElseThrow();
    Frame loop = parallelLoopOf(write).orElseThrow();
    Node owner = Lowered.nodeAt(loop.directive(), node.procedure());
    Node holder = loop.directive().statement() == directive.statement() ? node : owner;
    if (holder.ownDirective().isPresent()
        && node.contains(holder)
        && accesses.stream().allMatch(access -> loop.holds(access.frame()))
        && Privatization.obstacle(loop, write, name).isEmpty()) {
      add(holder, ClauseKind.PRIVATE, name);
    } else {
      byHand.add("list `" + name + "` in `private` or `reduction` on each loop that sets it");
    }
  }

  private void add(Node holder, ClauseKind kind, String name) {
    clauses
        .computeIfAbsent(holder, key -> new EnumMap<>(ClauseKind.class))
        .computeIfAbsent(kind, key -> new ArrayList<>())
        .add(name);
  }

  /** A fix changes one directive, and the next check brings that of the next. */
  private Repair repair() {
    List<Repair> parts = new ArrayList<>();
    clauses.forEach(
        (holder, lists) ->
            parts.add(
                Clauses.adding(
                    holder.ownDirective().orElseThrow(),
                    holder == node
                        ? "the directive"
                        : "the loop at line "
                            + holder.ownDirective().orElseThrow().location().line(),
                    lists.entrySet().stream()
                        .map(
                            list -> words.clause(list.getKey(), String.join(", ", list.getValue())))
                        .collect(Collectors.joining(" ")))));
    return new Repair(
        Stream.concat(parts.stream().map(Repair::help), byHand.stream())
            .collect(Collectors.joining("; ")),
        parts.stream().flatMap(part -> part.fix().stream()).findFirst());
  }

  private String nameOf(Place place) {
    return Lowered.site(place, node.procedure()).rootName();
  }

  private List<Access> accessesTo(Variable variable) {
    return trace.accesses().stream()
        .filter(
            access ->
                access.storage().root().variable().isSameAs(variable)
                    && access.mode() != Use.Mode.INQUIRE
                    && access.frame().isOnDevice()
                    && access.sharing().kind() != Copy.Kind.PRIVATE
                    && node.contains(Lowered.nodeAt(access.origin().site(), node.procedure())))
        .toList();
  }

  /** A data clause on scratch space would stand in the way of `private`. */
  private boolean races(List<Access> accesses) {
    return Conflicts.in(node.procedure(), Conflict.Scratch.class).stream()
        .anyMatch(conflict -> accesses.contains(conflict.write()));
  }

  private static boolean isSetSideBySide(List<Access> accesses) {
    return accesses.stream().anyMatch(UnlistedData::isSideBySide);
  }

  private static boolean isSideBySide(Access access) {
    return access.mayWrite() && !access.atomic() && parallelLoopOf(access).isPresent();
  }

  private static Optional<Frame> parallelLoopOf(Access access) {
    return access.frame().loops().stream()
        .filter(loop -> loop.parallelism().isParallel() && !loop.isInCallee())
        .reduce((outer, inner) -> inner)
        .map(Frame::governor);
  }

  /** Whether a copy of its bytes is all of it. */
  private static boolean isFlat(Type type) {
    return !type.polymorphic()
        && (!type.is(Type.Family.DERIVED)
            || type.definition()
                .filter(
                    own ->
                        own.isFullyKnown()
                            && own.lineage().stream()
                                .flatMap(level -> level.components().stream())
                                .allMatch(part -> !part.isDynamic() && isFlat(Types.of(part))))
                .isPresent());
  }
}
