package dev.acclint.analyzer.effects;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Spot;
import dev.acclint.analyzer.memory.Link;
import dev.acclint.analyzer.memory.Returned;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.model.Lazy;
import dev.acclint.analyzer.model.Memo;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.project.Head;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.values.Formula;
import dev.acclint.analyzer.values.Results;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a procedure to follow data through it: its steps, and the host's ways between
 * them.
 */
public final class Flow {
  /** A compute construct, by where its steps stand and its `if` clause. */
  public record Launch(int block, int op, Formula clause, Spot directive, Location extent) {}

  public final Head head;

  /** Whether it is a version under other macros than the GPU build's. */
  public final boolean variant;

  final List<@Nullable Storage> dummies = new ArrayList<>(0);

  /**
   * The procedures that it names, and whether each was built by then, as all are but in a
   * recursion.
   */
  final Map<Flow, Boolean> callees = new LinkedHashMap<>(0);

  /** The files of the device routines whose bodies went into its steps. */
  Set<Path> bodies = Set.of();

  /** For the variables of which that was asked, a digest of the callees that set them. */
  final Map<Storage, Long> setters = new LinkedHashMap<>(0);

  /** Whether it calls a binding that a type may override. */
  boolean dispatches;

  boolean variesDefaultQueue;
  Notes notes = Notes.empty();
  final List<Assignments.Assignment> assignments = new ArrayList<>(0);

  /** Its flags and the number of its links, before the program was linked. */
  int ownFlags;

  int ownLinks;

  /** Its steps before pointers gave way to their targets. */
  List<Step> recorded = List.of();

  /** Whether an earlier run has built it. */
  boolean stored;

  /** Null until they are asked for. */
  volatile @Nullable Supplier<Boxes> boxes;

  /** Answers that took its file, for later runs. */
  Map<String, Boolean> answers = new LinkedHashMap<>(0);

  /** Of what its callers take from it; 0 until that is asked for. */
  long summaryDigest;

  private final Supplier<Procedure> procedure;
  final Footprints.Footprint footprint = new Footprints.Footprint();
  final List<Step> steps = new ArrayList<>(0);
  final List<Call> calls = new ArrayList<>(0);
  final List<Call> callers = new ArrayList<>(0);
  final List<Launch> launches = new ArrayList<>(0);

  /** The compute constructs that no path of it reaches, or none that returns. */
  final List<Location> deadKernels = new ArrayList<>(0);

  /** The conditions on which it ends the program. */
  final List<Formula> aborts = new ArrayList<>(0);

  /** For some calls, the callee's conditions that give a status on which the run ends. */
  final Map<Call, List<Formula>> fatalOutcomes = new HashMap<>(0);

  /** Those of its aborts that its callers can decide. */
  List<Formula> exportedAborts = List.of();

  /** Null while it is being built. */
  @Nullable Results results;

  @Nullable HostGraph graph;
  final ScalarUses scalarUses;
  final Turns turns = new Turns();

  /** The pointers that it or its callees store, in its own terms. */
  final Set<Link> links = new LinkedHashSet<>(0);

  /** The pointers that get memory of their own in it. */
  final Set<Storage> allocated = new LinkedHashSet<>(0);

  /** Null while it is being built. */
  @Nullable Returned returned;

  /** Whether it may store a pointer to what it gets, or make one of an address that it gets. */
  boolean storesPointers;

  boolean keepsAddresses;

  boolean called;
  boolean hasOwnDirectives;
  boolean hasHostCode;

  /** At any depth of calls, once the program is linked. */
  boolean hasDirectives;

  boolean hasKernels;
  boolean waits;
  boolean usesQueues;

  /** The options that choose between host and device. */
  Set<Formula> switches = Set.of();

  private final Memo<Storage, ParentSteps> byParent = new Memo<>();
  private final Lazy<ControlDependence> structure =
      new Lazy<>(() -> new ControlDependence(this, requireNonNull(graph)));
  private volatile @Nullable Map<Storage, List<Step>> byStorage;

  Flow(Head head, boolean variant, Supplier<Procedure> procedure, ScalarUses scalarUses) {
    this.head = head;
    this.variant = variant;
    this.procedure = procedure;
    this.scalarUses = scalarUses;
  }

  /** For a flow that an earlier run has built, this reads its file. */
  public Procedure procedure() {
    return procedure.get();
  }

  public List<@Nullable Storage> dummies() {
    return dummies;
  }

  /** In source order. */
  public List<Step> steps() {
    return steps;
  }

  public List<Call> calls() {
    return calls;
  }

  /** The calls of it that can run. */
  public List<Call> callers() {
    return callers;
  }

  /** For some loops, the tests that hold in one turn at most. */
  public Map<Turns.Loop, Set<Formula>> testedLoops() {
    return turns.tested(this);
  }

  public List<Launch> launches() {
    return launches;
  }

  public List<Location> deadKernels() {
    return deadKernels;
  }

  public List<Formula> fatalOutcomes(Call call) {
    return fatalOutcomes.getOrDefault(call, List.of());
  }

  public List<Formula> aborts() {
    return aborts;
  }

  /** Whether any code calls it, also code that never runs. */
  public boolean isCalled() {
    return called;
  }

  /** At any depth of calls. */
  public boolean hasDirectives() {
    return hasDirectives;
  }

  /** At any depth of calls. */
  public boolean hasKernels() {
    return hasKernels;
  }

  public boolean hasOwnDirectives() {
    return hasOwnDirectives;
  }

  /** Whether it can map data or start a kernel once a step is done. */
  public boolean usesDeviceAfter(Step done) {
    boolean repeats = structure().cycles().isInCycle(done.position().block());
    return steps.stream()
        .anyMatch(
            step ->
                (repeats || step.position().order() > done.position().order())
                    && (step instanceof Call call
                        ? call.targets.stream().anyMatch(target -> target.hasKernels)
                        : step instanceof Event event && event.action == Action.MAP));
  }

  /** The directive of the compute construct or the `host_data` region in which an event happens. */
  public Optional<Spot> regionOf(Event event) {
    if (event.action == Action.DEVICE_USE
        || (event.has(Op.Option.USE_DEVICE) && event.action != Action.REQUIRE)) {
      return stepsOn(event.storage).stream()
          .filter(
              step ->
                  step instanceof Event named
                      && named.action == Action.REQUIRE
                      && named.has(Op.Option.USE_DEVICE)
                      && named.position().order() < event.position().order())
          .reduce((earlier, later) -> later)
          .map(Step::site);
    }
    return launches.stream()
        .filter(
            launch ->
                launch.block() == event.position().block() && launch.op() == event.position().op())
        .findFirst()
        .map(Launch::directive);
  }

  public boolean waits() {
    return waits;
  }

  public boolean returns() {
    return graph == null || graph.returns;
  }

  public ControlDependence structure() {
    return structure.get();
  }

  /** The events on just this storage, and the calls that take it. */
  public List<Step> stepsOn(Storage storage) {
    Map<Storage, List<Step>> known = byStorage;
    if (known == null) {
      known = new HashMap<>();
      for (Step step : steps) {
        if (step instanceof Event event) {
          known.computeIfAbsent(event.storage, key -> new ArrayList<>(2)).add(step);
        } else if (step instanceof Call call) {
          for (Call.Actual actual : call.actuals) {
            known.computeIfAbsent(actual.storage(), key -> new ArrayList<>(2)).add(step);
          }
        }
      }
      byStorage = known;
    }
    return known.getOrDefault(storage, List.of());
  }

  void stepsChange() {
    recorded = List.copyOf(steps);
    byStorage = null;
  }

  /** The steps on a parent that can matter to one of its components. */
  public ParentSteps parentSteps(Storage parent) {
    return byParent.get(parent, key -> new ParentSteps(stepsOn(parent)));
  }

  public boolean isDummy(Storage storage) {
    return storage.root().declared().isDummy()
        && (storage.belongsTo(head.id()) || dummies.contains(storage.root()));
  }

  public boolean isLocal(Storage storage) {
    return !storage.root().declared().isDummy() && storage.belongsTo(head.id());
  }

  /** Whether it reaches the storage without an argument: a static one, or one of its host. */
  public boolean isOuter(Storage storage) {
    return storage.isStatic() || !(isDummy(storage) || isLocal(storage));
  }

  /** The dummy's part that stands for a storage which a call hands over. */
  public @Nullable Storage inCallee(Storage storage, Call.Actual actual) {
    Storage dummy = actual.position() < dummies.size() ? dummies.get(actual.position()) : null;
    return dummy == null || !actual.storage().holds(storage)
        ? null
        : storage.rebased(actual.storage(), dummy);
  }

  /**
   * What a call makes of its storage in the caller. Null for a local, and for a dummy that gets no
   * variable.
   */
  public @Nullable Storage inCaller(Storage storage, Call call) {
    return isOuter(storage)
        ? storage
        : call.actuals.stream()
            .filter(
                actual ->
                    actual.position() < dummies.size()
                        && dummies.get(actual.position()) == storage.root())
            .findFirst()
            .map(actual -> storage.rebased(storage.root(), actual.storage()))
            .orElse(null);
  }

  @Override
  public String toString() {
    return head.name();
  }
}
