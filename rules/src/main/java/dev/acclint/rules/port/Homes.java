package dev.acclint.rules.port;

import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where the kernels' data stays on the device: in a region around the time loop if that can name
 * it, else from its `allocate` to its `deallocate`, else in a region of a procedure further in. The
 * rest is copied by each kernel.
 */
final class Homes {
  /** A new data region, or without names a time loop or a region whose data is mapped already. */
  record Home(List<Node> span, List<Datum> names, Set<String> keys, Set<Procedure> reached) {
    boolean holds(Node node) {
      return reached.contains(node.procedure())
          || span.stream().anyMatch(one -> one.contains(node));
    }
  }

  /** What some kernels use and write, and of that what the program's own ones needed already. */
  private record Demand(Set<String> used, Set<String> written, Set<String> served) {}

  private final Facts facts;
  private final Origins origins;
  private final Managed managed;
  private final List<Kernel> kernels;
  private final Set<String> pinned;
  private final Spans spans;

  /** Components of the structures that kernels name. They can only follow their parents. */
  private final Set<String> attached = new HashSet<>();

  /**
   * Entered by the program or declared, and kept current by new updates wherever the host uses it.
   */
  private final Set<String> entered = new HashSet<>();

  /**
   * The program's mappings whose copies no new update keeps in step. One without a span has no end.
   */
  private final List<Home> neglected = new ArrayList<>();

  /** The module variables that get a `declare`. */
  private final Set<String> declared = new HashSet<>();

  final List<Home> regions = new ArrayList<>();
  final Set<String> allocated = new HashSet<>();
  final Set<String> resident = new HashSet<>();

  /** Mapped by the program in a way that does not serve the new kernels, with the reason. */
  final Map<String, String> unfit = new LinkedHashMap<>();

  final Set<String> writtenOnDevice = new HashSet<>();

  Homes(Facts facts, List<Node> scopes, Managed managed, List<Kernel> kernels, Set<String> pinned) {
    this.facts = facts;
    this.origins = facts.origins;
    this.managed = managed;
    this.kernels = kernels;
    this.pinned = pinned;
    this.spans = new Spans(facts, kernels, regions);
    for (Kernel kernel : kernels) {
      writtenOnDevice.addAll(kernel.writtenKeys());
      kernel
          .data()
          .forEach(
              touch ->
                  Datum.blocksIn(touch.datum().variable())
                      .forEach(block -> attached.add(block.key())));
    }
    kernels.forEach(
        kernel -> Globals.readBy(kernel, facts).forEach(one -> declared.add(one.key())));
    declared.removeAll(pinned);
    entered.addAll(declared);
    resident.addAll(declared);
    Demand ofAll = demandOf(kernels);
    Map<Node, Demand> ofRegions = new HashMap<>();
    for (Managed.Mapping mapping : managed.mappings) {
      takeOver(
          mapping,
          mapping.isRegion()
              ? ofRegions.computeIfAbsent(mapping.node(), node -> demandOf(runBy(List.of(node))))
              : ofAll);
    }
    for (Node scope : scopes) {
      adopt(scope, managed.mappedAround(scope));
      if (scope instanceof Loop) {
        open(spans.enclose(List.of(scope)), managed.mappedAround(scope));
      } else {
        openIn(scope.procedure(), managed.mapped);
      }
    }
    followAllocations();
    Set<Procedure> done = new HashSet<>(scopes.stream().map(Node::procedure).toList());

    Set<Procedure> launching =
        facts.calls.leadingTo(kernels.stream().map(kernel -> kernel.first().procedure()).toList());
    for (Procedure procedure : facts.calls.reachedFrom(Facts.roots(facts.entries()))) {
      if (launching.contains(procedure) && done.add(procedure)) {
        Set<String> taken = new HashSet<>(managed.mapped);
        taken.addAll(resident);
        openIn(procedure, taken);
      }
    }
  }

  /** Whether a use on the host may meet data that has a device copy. */
  boolean mayBePresent(Set<String> keys, Node node) {
    return keys.stream().anyMatch(resident::contains)
        && (keys.stream().anyMatch(key -> allocated.contains(key) || entered.contains(key))
            || regions.stream()
                .anyMatch(home -> keys.stream().anyMatch(home.keys::contains) && home.holds(node)));
  }

  /** Whether an update there may meet a device copy that is not current. */
  boolean mayBeNeglected(Set<String> keys, Node node) {
    return neglected.stream()
        .anyMatch(
            home ->
                !Collections.disjoint(keys, home.keys)
                    && (home.span.isEmpty() || home.holds(node)));
  }

  /** A pointer that is never allocated has no memory of its own, and needs none. */
  boolean lacksHome(String key, Kernel user) {
    return !resident.contains(key)
        && usedBy(List.of(user)).contains(key)
        && (!origins.isAlias(key) || facts.changes.isAllocated(key));
  }

  boolean isDeclared(Datum datum) {
    return declared.contains(datum.key());
  }

  boolean isListedAround(Datum datum, Node node) {
    return regions.stream()
        .anyMatch(
            home ->
                home.span.stream().anyMatch(one -> one.contains(node))
                    && home.names.stream()
                        .anyMatch(name -> name.text().equals(datum.block().text())));
  }

  private List<Kernel> runBy(List<Node> span) {
    Set<Procedure> reached = facts.calls.reachedFrom(span);
    return kernels.stream()
        .filter(
            kernel ->
                reached.contains(kernel.first().procedure())
                    || span.stream().anyMatch(node -> node.contains(kernel.first())))
        .toList();
  }

  private Set<String> usedBy(List<Kernel> some) {
    Set<String> used = new LinkedHashSet<>();
    some.forEach(kernel -> used.addAll(kernel.keys()));
    used.removeIf(
        key ->
            declared.contains(key)
                || managed.isUpdated(key)
                || managed.isDeclared(key, some.get(0).first()));
    return used;
  }

  /**
   * The program keeps current only what its own kernels need. For a first read or a first write on
   * the device, the updates must reach as far as the mapping does.
   */
  private void takeOver(Managed.Mapping mapping, Demand demand) {
    Set<String> used = demand.used;
    Set<String> written = demand.written;
    Set<String> served = demand.served;
    Set<String> keys = new HashSet<>();
    for (String key : mapping.keys()) {
      if (used.contains(key) && !served.contains(key) && !pinned.contains(key)) {
        keys.add(key);
        managed
            .lackOf(mapping, written.contains(key))
            .ifPresent(
                lack -> unfit.put(key, "at " + Facts.placeOf(mapping.node()) + " it " + lack));
      }
    }
    Set<String> rest = new HashSet<>(mapping.keys());
    rest.removeIf(key -> used.contains(key) && !pinned.contains(key));
    if (!rest.isEmpty()) {
      List<Node> span = mapping.isRegion() ? List.of(mapping.node()) : List.of();
      neglected.add(new Home(span, List.of(), rest, facts.calls.reachedFrom(span)));
    }
    if (!mapping.isRegion()) {
      entered.addAll(keys);
      resident.addAll(keys);
    } else if (mapping.inside()) {
      adopt(mapping.node(), mapping.keys());
    } else {
      add(List.of(mapping.node()), List.of(), keys);
    }
  }

  private Demand demandOf(List<Kernel> users) {
    List<Kernel> old = users.stream().filter(kernel -> !kernel.isNew()).toList();
    Set<String> written = writtenBy(users);
    Set<String> served = usedBy(old);
    served.removeAll(written);
    served.addAll(writtenBy(old));
    return new Demand(usedBy(users), written, served);
  }

  private Set<String> writtenBy(List<Kernel> some) {
    Set<String> written = new HashSet<>();
    some.forEach(kernel -> written.addAll(kernel.writtenKeys()));
    return written;
  }

  /** A program with updates of its own knows which ones its own kernels need. */
  private void adopt(Node scope, Set<String> mapped) {
    Set<String> keys =
        usedBy(
            runBy(List.of(scope)).stream()
                .filter(kernel -> kernel.isNew() || !managed.hasUpdates())
                .toList());
    keys.retainAll(mapped);
    keys.removeAll(pinned);
    add(List.of(scope), List.of(), keys);
  }

  private void add(List<Node> span, List<Datum> names, Set<String> keys) {
    if (!keys.isEmpty()) {
      regions.add(new Home(span, names, keys, facts.calls.reachedFrom(span)));
      resident.addAll(keys);
    }
  }

  /** Around all of a procedure's launches on data that has no home yet, if there are several. */
  private void openIn(Procedure procedure, Set<String> taken) {
    Node root = procedure.body().root();
    List<Datum> names = namesFor(List.of(root), taken, false);
    Set<String> keys = keysOf(names);
    List<Kernel> users =
        runBy(List.of(root)).stream()
            .filter(kernel -> !Collections.disjoint(kernel.keys(), keys))
            .toList();
    Set<Node> firsts = new HashSet<>(users.stream().map(Kernel::first).toList());
    Set<Procedure> launching = facts.calls.leadingTo(firsts.stream().map(Node::procedure).toList());
    List<Node> launches =
        root.subtree().stream()
            .filter(
                node ->
                    firsts.contains(node)
                        || !Collections.disjoint(launching, facts.calls.calleesAt(node)))
            .map(node -> node.loops().isEmpty() ? node : node.loops().get(node.loops().size() - 1))
            .distinct()
            .toList();
    if (!launches.isEmpty() && !(launches.size() == 1 && firsts.contains(launches.get(0)))) {
      open(spans.enclose(launches), taken);
    }
  }

  private void open(List<Node> span, Set<String> taken) {
    if (!span.isEmpty()) {
      List<Datum> names = namesFor(span, taken, true);
      add(span, names, keysOf(names));
    }
  }

  private Set<String> keysOf(List<Datum> names) {
    Set<String> keys = new HashSet<>();
    names.forEach(name -> keys.addAll(origins.of(name)));
    return keys;
  }

  /** A variable by its own name if it can be, and else by a dummy or a pointer. */
  private List<Datum> namesFor(List<Node> span, Set<String> taken, boolean unchanged) {
    Node first = span.get(0);
    boolean returns = !facts.slots(first).returnsIn(span).isEmpty();
    List<Kernel> users = runBy(span);
    Set<String> used = usedBy(users);
    Set<String> usedAnew = usedBy(users.stream().filter(Kernel::isNew).toList());
    Map<String, Datum> known = new LinkedHashMap<>();
    Stream.concat(
            span.stream()
                .flatMap(node -> Lowered.usesIn(node).stream())
                .map(use -> Datum.holding(use.place())),
            used.stream()
                .flatMap(key -> origins.variable(key).stream())
                .filter(one -> one.holder().isEmpty())
                .map(Datum::of))
        .distinct()
        .flatMap(datum -> facts.namesAround(datum).stream())
        .filter(datum -> used.contains(datum.key()))
        .distinct()

        // gfortran 12 aborts in an `enter data` of an absent argument.
        .filter(datum -> !returns || !datum.root().has(Attribute.OPTIONAL))
        .filter(datum -> !origins.mayBe(datum, taken) && canBeListed(datum, first.scope()))
        .filter(datum -> usedAnew.contains(datum.key()) || !isLeftToProgram(datum))
        .filter(datum -> origins.of(datum).stream().noneMatch(managed::isUpdated))
        .filter(
            datum -> !unchanged || span.stream().allMatch(node -> facts.changes.keeps(node, datum)))
        .filter(
            datum ->
                !unchanged
                    || !origins.mayBe(datum, writtenOnDevice)
                    || span.stream()
                        .noneMatch(node -> facts.changes.bindsBlocksIn(node, datum.variable())))
        .forEach(datum -> known.putIfAbsent(datum.text(), datum));
    Set<String> own =
        keysOf(known.values().stream().filter(datum -> !origins.isAlias(datum.key())).toList());
    return known.values().stream()
        .filter(datum -> !origins.isAlias(datum.key()) || !origins.mayBe(datum, own))
        .filter(
            datum ->
                !attached.contains(datum.key())
                    || datum.parents().stream()
                        .allMatch(parent -> known.containsKey(parent.text())))
        .sorted(Comparator.comparing(datum -> datum.variable().location()))
        .toList();
  }

  /** Its own kernels have their own way with a structure, and with what a caller must map. */
  private boolean isLeftToProgram(Datum datum) {
    return datum.parts().size() > 1
        || !datum.isFlat()
        || (managed.expected.contains(datum.key())
            && (datum.root().isDummy() || datum.root().isResult()));
  }

  private boolean canBeListed(Datum datum, Scope scope) {
    return datum.isAggregate()
        && !datum.root().isConstant()
        && datum.isNameableIn(scope)
        && !origins.mayBe(datum, pinned)
        && !origins.mayHaveGaps(datum)
        && datum.parts().stream().noneMatch(part -> Types.of(part.variable()).polymorphic())
        && !(facts.isOpenMp() && (datum.parts().size() > 1 || !datum.isFlat()));
  }

  /** Only in a program: a library's users would not keep the copies in step. */
  private void followAllocations() {

    Set<String> usedAnew = usedBy(kernels.stream().filter(Kernel::isNew).toList());
    for (String key : kernels.isEmpty() ? Set.<String>of() : usedBy(kernels)) {
      Variable variable = origins.variable(key).orElseThrow();
      Set<Node> binders = facts.changes.bindersOf(key);
      if (variable.isDynamic()
          && !variable.isDummy()
          && (variable.holder().isEmpty() || usedAnew.contains(key))
          && Datum.of(variable).isFlat()
          && !resident.contains(key)
          && !managed.mapped.contains(key)
          && !attached.contains(key)
          && !origins.mayBe(Datum.of(variable), pinned)
          && !facts.changes.isBoundUnseen(key)
          && isFitToList(variable)
          && facts.changes.isAllocated(key)
          && binders.stream().allMatch(node -> facts.inPrograms.contains(node.procedure()))) {
        allocated.add(key);
      }
    }
    resident.addAll(allocated);
  }

  /**
   * With OpenACC, gfortran maps a pointer's descriptor too, and keeps it when the pointer moves.
   */
  private boolean isFitToList(Variable variable) {
    return facts.isOpenMp()
        ? variable.holder().isEmpty()
        : !facts.changes.isEverPointed(variable.key());
  }
}
