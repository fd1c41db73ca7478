package dev.acclint.rules.port;

import dev.acclint.analyzer.acc.Routines;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.plan.PlannedLoop;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.Dialect;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.types.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Words the directives of the new kernels, routines and data regions. */
final class Wording {
  private final Facts facts;
  private final Homes homes;
  private final List<Addition> additions = new ArrayList<>();

  private Wording(Facts facts, Homes homes) {
    this.facts = facts;
    this.homes = homes;
  }

  static List<Addition> of(Facts facts, Homes homes, List<Kernel> kernels, Directions directions) {
    Wording wording = new Wording(facts, homes);
    homes.regions.forEach(home -> wording.region(home, kernels, directions));
    List<Kernel> added = kernels.stream().filter(Kernel::isNew).toList();
    if (!facts.isOpenMp()) {
      Holds.of(added, facts, wording::hasPresentTargets).forEach(wording::hold);
    }
    added.forEach(wording::kernel);
    wording.routines(added);
    wording.additions.addAll(Globals.declare(added, facts));
    return wording.additions;
  }

  private void region(Homes.Home home, List<Kernel> kernels, Directions directions) {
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

  private void nest(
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

  private String textOf(Map<Datum, ClauseKind> clauses) {
    StringBuilder text = new StringBuilder();
    for (ClauseKind kind :
        List.of(
            ClauseKind.COPYIN,
            ClauseKind.COPY,
            ClauseKind.COPYOUT,
            ClauseKind.CREATE,
            ClauseKind.DELETE,
            ClauseKind.PRESENT)) {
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

  /** Whether one region around the node lists all that the pointer may point to. */
  private boolean hasPresentTargets(Datum pointer, Node node) {
    List<Variable> targets =
        facts.origins.of(pointer).stream()
            .flatMap(key -> facts.origins.variable(key).stream())
            .filter(one -> !one.has(Attribute.POINTER))
            .toList();
    return !targets.isEmpty()
        && targets.stream().allMatch(target -> homes.isListedAround(Datum.of(target), node))
        && facts.origins.of(pointer).stream()
            .noneMatch(key -> facts.origins.isAlias(key) && facts.changes.isAllocated(key));
  }

  private void hold(Holds.Hold hold) {
    Map<Datum, ClauseKind> clauses = new LinkedHashMap<>();
    hold.pointers().forEach(pointer -> clauses.put(pointer, ClauseKind.PRESENT));
    nest(clauses, hold.span(), Addition.Role.ATTACHMENT, Addition.Role.END_ATTACHMENT);
  }

  private void kernel(Kernel kernel) {
    Slots slots = facts.slots(kernel.first());
    Set<String> written = kernel.writtenKeys();
    Map<Datum, ClauseKind> attached = new LinkedHashMap<>();
    Map<Datum, ClauseKind> inputs = new LinkedHashMap<>();
    for (Kernel.Touch touch : kernel.data()) {
      Datum datum = touch.datum();
      boolean changes = facts.origins.mayBe(datum, written);
      if (datum.parts().size() > 1 && !homes.isListedAround(datum, kernel.first())) {
        datum
            .parents()
            .forEach(
                parent ->
                    attached.put(
                        parent,
                        facts.origins.mayBe(parent, written)
                            ? ClauseKind.COPY
                            : ClauseKind.COPYIN));
        attached.put(datum, changes ? ClauseKind.COPY : ClauseKind.COPYIN);
      } else if (!changes
          && datum.parts().size() == 1
          && !hasHome(datum, kernel.first())
          // Before OpenMP 5, `map` takes no structure with allocatable components.
          && (datum.isFlat() || !facts.isOpenMp())) {
        inputs.put(datum, ClauseKind.COPYIN);
      }
    }
    inputs.keySet().removeAll(attached.keySet());
    nest(attached, kernel.nodes(), Addition.Role.ATTACHMENT, Addition.Role.END_ATTACHMENT);
    PlannedLoop loop = kernel.loop();
    if (loop != null) {
      add(
          slots.rightBefore(kernel.first()),
          Addition.Role.KERNEL,
          nestOf(loop, kernel.first()) + textOf(inputs));
      innerLoops(kernel.first(), loop);
      return;
    }
    List<Node> edges = kernel.nodes().stream().filter(Loop.class::isInstance).toList();
    String construct =
        facts.isOpenMp()
            ? "target"
            : !edges.isEmpty()
                ? "parallel"
                : Assignments.isElement(kernel.first(), facts) ? "serial" : "kernels";
    // `kernels` would copy a scalar back, and its actual argument may be a constant.
    kernel.nodes().stream()
        .flatMap(node -> Lowered.usesAt(node).stream())
        .map(Use::place)
        .filter(place -> construct.equals("kernels") && place.isScalar() && place.root().isDummy())
        .forEach(place -> inputs.put(Datum.of(place.root()), ClauseKind.COPYIN));
    add(
        slots.rightBefore(kernel.first()),
        Addition.Role.KERNEL,
        construct
            + (construct.equals("parallel") ? " num_gangs(1) vector_length(128)" : "")
            + textOf(inputs));
    edges.forEach(
        edge ->
            add(
                slots.rightBefore(edge),
                Addition.Role.KERNEL,
                facts.isOpenMp() ? "parallel do simd" : "loop vector"));
    add(slots.after(kernel.last()), Addition.Role.END_KERNEL, "end " + construct);
  }

  /** Data without one is copied by the kernel: both ways, unless a clause says otherwise. */
  private boolean hasHome(Datum datum, Node kernel) {
    return homes.isListedAround(datum, kernel)
        || (homes.resident.containsAll(
                facts.origins.of(datum).stream()
                    .filter(key -> !facts.origins.isAlias(key))
                    .toList())
            && facts.origins.mayBe(datum, homes.resident));
  }

  /** gfortran gives each lane of a warp its own iteration only under `simd`. */
  private String nestOf(PlannedLoop plan, Node loop) {
    String words =
        plan.directive(facts.isOpenMp() ? Dialect.OPENMP : Dialect.OPENACC)
            .substring("!$acc ".length());
    boolean innermost = loop.subtree(Loop.class).size() == plan.collapse() && !hasCalls(loop);
    // gfortran 12 crashes on a collapsed `simd` nest with a stride.
    boolean strided =
        plan.collapse() > 1
            && loop.subtree(Loop.class).stream()
                .flatMap(one -> one.control().stream())
                .anyMatch(control -> control.step() != null);
    return facts.isOpenMp() && innermost && !strided && !hasPrivateArrays(plan, loop)
        ? words.replace("parallel do", "parallel do simd")
        : words;
  }

  /** A nest that cannot be collapsed gives its inner loops to the threads of each gang. */
  private void innerLoops(Node outer, PlannedLoop plan) {
    if (facts.isOpenMp() || !isPlain(plan, outer) || hasCalls(outer)) {
      return;
    }
    Node shared = outer.subtree(Loop.class).get(plan.collapse() - 1);
    for (Node inner : shared.children()) {
      Slots slots = facts.slots(inner);
      facts
          .parallel(inner)
          .filter(
              own ->
                  isPlain(own, inner)
                      && slots.rightBefore(inner).isPresent()
                      && !slots.endsLoop(inner))
          .filter(own -> inner instanceof Loop loop && !loop.head().concurrent())
          .ifPresent(
              own ->
                  add(
                      slots.rightBefore(inner),
                      Addition.Role.KERNEL,
                      own.directive(Dialect.OPENACC).substring("!$acc parallel ".length())));
    }
  }

  private boolean isPlain(PlannedLoop plan, Node loop) {
    return plan.verdict().reductions().isEmpty() && !hasPrivateArrays(plan, loop);
  }

  private static boolean hasPrivateArrays(PlannedLoop plan, Node loop) {
    return plan.verdict().privates().stream()
        .flatMap(name -> loop.scope().variable(name).stream())
        .anyMatch(Datum::isAggregate);
  }

  private boolean hasCalls(Node loop) {
    return loop.subtree().stream().anyMatch(node -> !facts.calls.callsAt(node).isEmpty());
  }

  private void routines(List<Kernel> kernels) {
    List<Node> nodes = kernels.stream().flatMap(kernel -> kernel.nodes().stream()).toList();
    Set<Procedure> marked = new LinkedHashSet<>(facts.calls.reachedFrom(nodes));
    marked.removeIf(routine -> Routines.of(routine).isPresent());
    for (Procedure routine : marked) {
      add(
          facts.slots(routine).amongDeclarations(),
          Addition.Role.ROUTINE,
          facts.isOpenMp() ? "declare target" : "routine seq");
    }
    Set<List<Procedure>> declared = new HashSet<>();
    for (Node node : facts.isOpenMp() ? List.<Node>of() : facts.calls.runBy(nodes)) {
      for (Procedure callee : facts.calls.calleesAt(node)) {
        if (marked.contains(callee)
            && callee.enclosing().isEmpty()
            && declared.add(List.of(node.procedure(), callee))) {
          add(
              facts.slots(node).amongDeclarations(),
              Addition.Role.ROUTINE,
              "routine(" + callee.name() + ") seq");
        }
      }
    }
  }

  private void add(Optional<Slots.Slot> slot, Addition.Role role, String words) {
    additions.add(Addition.of(slot.orElseThrow(), role, facts.model, words));
  }
}
