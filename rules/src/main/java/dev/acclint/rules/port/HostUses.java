package dev.acclint.rules.port;

import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.types.Ranks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What the host does to data that may have a device copy. A procedure either leaves its uses to its
 * callers, as if the call made them, or has updates of its own.
 */
final class HostUses {
  /**
   * A read, a write or both.
   *
   * @param exact the elements, if the statement itself names just these
   * @param replaces whether it sets all of those elements and reads none
   */
  record Touch(Datum datum, boolean writes, Node node, @Nullable Place exact, boolean replaces) {}

  private final Facts facts;
  private final Homes homes;
  private final BiConsumer<Set<String>, String> pin;
  private final Set<Node> onDevice = new HashSet<>();
  private final Launches launches;
  private final Set<Procedure> concerned;
  private final Map<Node, List<Touch>> touches = new HashMap<>();

  /** Empty for a procedure that has updates of its own. */
  private final Map<Procedure, Optional<List<Touch>>> left = new HashMap<>();

  private final Set<Procedure> visiting = new HashSet<>();
  private final Set<Procedure> recursive = new HashSet<>();

  HostUses(Facts facts, Homes homes, List<Kernel> kernels, BiConsumer<Set<String>, String> pin) {
    this.facts = facts;
    this.homes = homes;
    this.pin = pin;
    kernels.forEach(kernel -> onDevice.addAll(kernel.nodes()));
    List<Procedure> users = new ArrayList<>();
    for (Procedure procedure : facts.calls.procedures()) {
      onDevice.addAll(procedure.body().computeRegions());
      if (Lowered.usesIn(procedure.body().root()).stream().anyMatch(use -> concerns(use.place()))
          || procedure.body().nodes().stream().anyMatch(this::binds)) {
        users.add(procedure);
      }
    }
    this.launches = new Launches(facts.calls, onDevice);
    this.concerned = facts.calls.leadingTo(users);
  }

  private boolean concerns(Place place) {
    return facts.origins.mayBe(Datum.holding(place), homes.resident)
        || Datum.blocksIn(place.last().variable()).stream()
            .anyMatch(block -> homes.resident.contains(block.key()));
  }

  boolean isKernel(Node node) {
    return onDevice.contains(node);
  }

  /** Whether the procedure needs to be looked at for updates. */
  boolean updatesItself(Procedure procedure) {
    return concerned.contains(procedure) && leftToCallers(procedure).isEmpty();
  }

  /**
   * Whether the statement itself runs a kernel or an update, so that the device must be current.
   */
  boolean needsDevice(Node node) {
    return onDevice.contains(node)
        || !Lowered.dataAt(node).isEmpty()
        || facts.calls.calleesAt(node).stream().anyMatch(this::updatesItself);
  }

  /** What it allocates or frees of the data that is on the device for as long as it exists. */
  List<Datum> bound(Node node, boolean allocates) {
    List<Datum> bound = new ArrayList<>(0);
    for (Op op : facts.calls.operationsAt(node)) {
      Place place =
          op instanceof Op.Allocate allocate && allocates
              ? allocate.place()
              : op instanceof Op.Deallocate free && !allocates ? free.place() : null;
      if (place != null && facts.origins.mayBe(Datum.holding(place), homes.allocated)) {
        bound.add(Datum.holding(place));
      }
    }
    return bound;
  }

  boolean binds(Node node) {
    return !bound(node, true).isEmpty() || !bound(node, false).isEmpty();
  }

  List<Touch> in(Node node) {
    List<Touch> all = new ArrayList<>(at(node));
    if (!isKernel(node)) {
      node.children().forEach(child -> all.addAll(in(child)));
    }
    return all;
  }

  /** Those of its own statement. Of a kernel, the host may read the bounds. */
  List<Touch> at(Node node) {
    List<Touch> known = touches.get(node);
    if (known == null) {
      known = new ArrayList<>(0);
      for (Use use : isKernel(node) ? Lowered.usesIn(node) : Lowered.usesAt(node)) {
        if (!isKernel(node) || (use.role() == Use.Role.BOUND && isLaunchBound(use, node))) {
          own(use, node, known);
        }
      }
      for (Op.Call call : isKernel(node) ? List.<Op.Call>of() : facts.calls.callsAt(node)) {
        for (Procedure callee : facts.calls.targets(call)) {
          inherit(call, callee, node, known);
        }
      }
      known.removeIf(touch -> !homes.mayBePresent(facts.origins.of(touch.datum), node));
      known.removeIf(
          touch -> !touch.writes && !facts.origins.mayBe(touch.datum, homes.writtenOnDevice));
      touches.put(node, known);
    }
    return known;
  }

  private boolean isLaunchBound(Use use, Node kernel) {
    return kernel instanceof Loop && facts.changes.keepsValues(kernel, use.place().operands());
  }

  private void own(Use use, Node node, List<Touch> into) {
    Place place = use.place();
    Op.Call call = use.call();
    if (use.mode() == Use.Mode.INQUIRE
        || (use.mode() == Use.Mode.UNKNOWN && call == null)
        || !concerns(place)) {
      return;
    }
    if (call != null && isFollowed(use, call)) {
      if (!Datum.hasGaps(place)) {
        return;
      }
      if (facts.calls.targets(call).stream().anyMatch(this::updatesItself)) {
        pin(facts.origins.of(place), node, "is passed as a section that may have gaps");
      }
    }
    for (Variable block : Datum.blocksIn(place.last().variable())) {
      pin(facts.origins.of(block.key()), node, "is used with all of `" + place.name() + "`");
    }
    // An element as an argument may stand for all that follow it.
    boolean exact = call == null || isScalarDummy(call, use.position());
    boolean replaces =
        use.mode() == Use.Mode.WRITE
            && facts.calls.operationsAt(node).stream()
                .anyMatch(
                    op ->
                        op instanceof Op.Assign assign
                            && assign.target().equals(place)
                            && assign.mask() == null);
    into.add(
        new Touch(
            updatable(place.parts()),
            facts.changes.writes(use),
            node,
            exact ? place : null,
            replaces));
  }

  /** gfortran 12 takes no component in OpenMP's `update`. */
  private Datum updatable(List<Place.Part> parts) {
    return facts.isOpenMp() ? new Datum(parts).block() : Datum.around(parts);
  }

  private boolean isScalarDummy(Op.Call call, int position) {
    Variable dummy = call.dummy(position);
    return dummy != null && Ranks.of(dummy) == 0;
  }

  private boolean isFollowed(Use use, Op.Call call) {
    List<Procedure> targets = facts.calls.targets(call);
    return !targets.isEmpty()
        && targets.stream()
            .map(callee -> callee.dummyAt(use.position()))
            .allMatch(dummy -> dummy != null && Origins.isByAddress(dummy));
  }

  private void inherit(Op.Call call, Procedure callee, Node node, List<Touch> into) {
    for (Touch touch :
        concerned.contains(callee) ? leftToCallers(callee).orElse(List.of()) : List.<Touch>of()) {
      Datum datum = touch.datum;
      if (datum.root().isDummy() && callee.owns(datum.root())) {
        int position = callee.dummyNames().indexOf(datum.root().name());
        if (position >= call.arguments().size()
            || !(call.arguments().get(position) instanceof Place actual)) {
          continue;
        }
        List<Place.Part> parts = new ArrayList<>(actual.parts());
        parts.addAll(datum.parts().subList(1, datum.parts().size()));
        datum = updatable(parts);
      }
      into.add(new Touch(datum, touch.writes, node, null, false));
    }
  }

  void pin(Set<String> keys, Node node, String what) {
    if (homes.mayBePresent(keys, node)) {
      pinAnywhere(keys, node, what);
    }
  }

  void pinAnywhere(Set<String> keys, Node node, String what) {
    pin.accept(keys, "at " + Facts.placeOf(node) + " it " + what);
  }

  private Optional<List<Touch>> leftToCallers(Procedure procedure) {
    if (!left.containsKey(procedure)) {
      if (!visiting.add(procedure)) {
        recursive.add(procedure);
        return Optional.empty();
      }
      left.put(procedure, decide(procedure));
    }
    return left.get(procedure);
  }

  private Optional<List<Touch>> decide(Procedure procedure) {
    Node root = procedure.body().root();
    if (launches.areIn(procedure)
        || facts.calls.isEntry(procedure)
        || facts.calls.isHandedOn(procedure)
        || root.subtree().stream().anyMatch(node -> binds(node) || needsDevice(node))
        || recursive.contains(procedure)) {
      return Optional.empty();
    }
    List<Touch> all = in(root);
    List<Touch> hidden =
        all.stream().filter(touch -> !isSeenByCallers(touch.datum, procedure)).toList();
    boolean inHostLoop = isCalledInHostLoop(procedure, new HashSet<>());
    for (Touch touch : hidden) {
      if (inHostLoop && touch.datum.subscripts().isEmpty()) {
        pin(
            facts.origins.of(touch.datum),
            touch.node,
            "would be updated in each iteration of a caller's loop");
      }
    }
    Slots slots = facts.slots(procedure);
    boolean rare =
        !all.isEmpty()
            && !inHostLoop
            && slots.takesDirectives()
            && all.stream()
                .allMatch(
                    touch ->
                        !touch.datum.root().isAssumedSize()
                            && (Facts.isUnderCondition(touch.node, root)
                                || slots.followsReturn(touch.node)));
    Map<List<Object>, Touch> distinct = new LinkedHashMap<>();
    all.forEach(touch -> distinct.putIfAbsent(List.of(touch.datum, touch.writes), touch));
    return rare || !hidden.isEmpty()
        ? Optional.empty()
        : Optional.of(List.copyOf(distinct.values()));
  }

  private boolean isSeenByCallers(Datum datum, Procedure procedure) {
    Variable root = datum.root();
    return datum.subscripts().isEmpty()
        && facts.changes.keeps(procedure.body().root(), datum)
        && ((root.isDummy() && procedure.owns(root))
            || facts.calls.callersOf(procedure).stream()
                .allMatch(call -> Datum.isVisible(root, call.node().scope())));
  }

  /** In a loop that launches no kernel. */
  private boolean isCalledInHostLoop(Procedure procedure, Set<Procedure> seen) {
    return seen.add(procedure)
        && facts.calls.callersOf(procedure).stream()
            .map(CallTree.Call::node)
            .anyMatch(
                call ->
                    call.loop()
                        .map(loop -> !launches.areIn(loop))
                        .orElseGet(
                            () ->
                                !launches.areIn(call.procedure())
                                    && isCalledInHostLoop(call.procedure(), seen)));
  }
}
