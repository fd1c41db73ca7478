package dev.acclint.rules.port;

import dev.acclint.analyzer.acc.Routines;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.plan.PlannedLoop;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.Dialect;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Words the directives of the new kernels and their routines, and gathers those of the regions. */
final class Wording {
  private final Facts facts;
  private final Homes homes;
  private final List<Addition> additions = new ArrayList<>();
  private final Regions regions;

  private Wording(Facts facts, Homes homes) {
    this.facts = facts;
    this.homes = homes;
    this.regions = new Regions(facts, additions);
  }

  static List<Addition> of(Facts facts, Homes homes, List<Kernel> kernels, Directions directions) {
    Wording wording = new Wording(facts, homes);
    homes.regions.forEach(home -> wording.regions.home(home, kernels, directions));
    List<Kernel> added = kernels.stream().filter(Kernel::isNew).toList();

    added.forEach(wording::kernel);
    wording.routines(added);
    wording.additions.addAll(Globals.declare(added, facts));
    return wording.additions;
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
    regions.nest(attached, kernel.nodes(), Addition.Role.ATTACHMENT, Addition.Role.END_ATTACHMENT);
    PlannedLoop loop = kernel.loop();
    if (loop != null) {
      add(
          slots.rightBefore(kernel.first()),
          Addition.Role.KERNEL,
          nestOf(loop, kernel.first()) + regions.textOf(inputs));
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
            + regions.textOf(inputs));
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
