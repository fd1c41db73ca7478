package dev.acclint.analyzer.data;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.effects.AliasUses;
import dev.acclint.analyzer.effects.Call;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Footprints;
import dev.acclint.analyzer.effects.Footprints.Way;
import dev.acclint.analyzer.effects.Program;
import dev.acclint.analyzer.effects.Step;
import dev.acclint.analyzer.memory.PointsTo;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.syntax.Attribute;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Memory is followed under one name at a time. This takes back each fault that something done under
 * another name may have prevented, and leaves the others.
 */
final class OtherNames {
  private static final List<Way> TO_HOST = List.of(Way.FETCHES, Way.SETS_ON_HOST);
  private static final List<Way> TO_DEVICE =
      List.of(Way.REFRESHES, Way.ENTERS, Way.EXITS, Way.IN_REGION);
  private static final List<Way> EITHER =
      List.of(Way.FETCHES, Way.SETS_ON_HOST, Way.REFRESHES, Way.ENTERS, Way.EXITS);

  /** What one seed gave, and the names that were looked at for it. */
  record Taken(
      List<SeedResult.Found> found,
      List<SeedResult.Found> halves,
      Set<Storage> names,
      boolean askedForRepairs) {}

  private final Program program;
  private final Footprints footprints;
  private final PointsTo pointsTo;
  private final AliasUses uses;

  private final boolean mapsEntries;
  private List<SeedResult.Found> found = new ArrayList<>();
  private List<SeedResult.Found> halves = new ArrayList<>(0);
  private Set<Storage> names = new HashSet<>();
  private boolean askedForRepairs;

  OtherNames(Program program, Footprints footprints, AliasUses uses, boolean mapsEntries) {
    this.program = program;
    this.footprints = footprints;
    this.pointsTo = footprints.pointsTo();
    this.uses = uses;
    this.mapsEntries = mapsEntries;
  }

  /** The state in which a name starts that may get the memory of others; else the one given. */
  CopyState start(Flow start, Storage storage, CopyState own) {
    if (isNeverLeftMapped(storage)) {
      return CopyState.of(Mapping.of(Mapping.Base.NOWHERE, Mapping.UNCOUNTED));
    }
    if (own.mapping().base() == Mapping.Base.DECLARED
        || own.mapping().base() == Mapping.Base.UNKNOWN
        || !pointsTo.isSecondName(storage)) {
      return own;
    }
    if (Stream.of(Way.ENTERS, Way.IN_REGION, Way.LOSES)
            .anyMatch(way -> !aliases(storage, way).isEmpty())
        || !hasKnownTargets(start, storage)) {
      return CopyState.of(Mapping.UNKNOWN);
    }
    return CopyState.of(
        Mapping.of(
            uses.exist(storage, Way.ENTERS) ? Mapping.Base.ABSENT : Mapping.Base.NOWHERE,
            Mapping.UNCOUNTED));
  }

  void accept(Flow start, Storage storage, List<FaultyUse> faults, @Nullable Event stop) {
    SeedResult.Stop first = SeedResult.Stop.of(stop);
    List<FaultyUse> kept = new ArrayList<>();
    askedForRepairs |= !faults.isEmpty() && pointsTo.involves(storage);
    for (FaultyUse fault : faults) {
      Step mapping = otherMapping(start, storage, fault);
      if (mapping != null && first == null && fault.kind() == Hazard.Kind.ABSENT) {
        first = new SeedResult.Stop(mapping, "a pointer with several targets may map it");
      }
      if (mapping != null || mayBeRepaired(storage, fault)) {
        continue;
      }
      if (!Swaps.concerns(fault)) {
        kept.add(fault);
      } else if (Swaps.isHalf(fault)) {
        halves.add(new SeedResult.Found(start, List.of(fault), null));
      }
    }
    first = first != null ? first : blindSpot(start, storage);
    if (found.isEmpty() || !kept.isEmpty() || first != null) {
      found.add(new SeedResult.Found(start, kept, first));
    }
  }

  /** Ends a seed. */
  Taken take() {
    Taken taken = new Taken(found, halves, names, askedForRepairs);
    found = new ArrayList<>();
    halves = new ArrayList<>(0);
    names = new HashSet<>();
    askedForRepairs = false;
    return taken;
  }

  private List<Storage> aliases(Storage storage, Way way) {
    List<Storage> others = uses.aliases(storage, way);
    names.addAll(others);
    return others;
  }

  /** By an order that no edit elsewhere can change; null if there is none. */
  private static @Nullable Step first(Collection<Step> steps) {
    return steps.stream()
        .min(
            Comparator.comparing((Step step) -> step.position().flow().head.key())
                .thenComparingInt(step -> step.position().order()))
        .orElse(null);
  }

  /**
   * A name that only reads the memory of others shows no stale copy. It shows a missing mapping
   * only if no second one stands in.
   */
  private SeedResult.@Nullable Stop blindSpot(Flow start, Storage storage) {
    if (!pointsTo.isSecondName(storage)
        || EITHER.stream().anyMatch(way -> footprints.touches(start, storage, way))) {
      return null;
    }
    boolean keyed = isInOwnPool(storage);
    Set<Step> mappings = new LinkedHashSet<>();
    for (Storage alias : aliases(storage, Way.ENTERS)) {
      if (keyed) {
        mappings.addAll(uses.lastingMappings(alias));
      } else {
        uses.of(alias, Way.ENTERS).steps().stream()
            .filter(Event.class::isInstance)
            .forEach(mappings::add);
      }
    }
    return mappings.size() > 1
            || (mappings.size() == 1 && !keyed && !hasKnownTargets(start, storage))
        ? new SeedResult.Stop(
            requireNonNull(first(mappings)),
            "it is only read, through a pointer with several targets")
        : null;
  }

  /**
   * Whether a key tells its memory. A library that maps the entries of pools does not leave that to
   * its users.
   */
  private boolean isInOwnPool(Storage storage) {
    return pointsTo.isKnownByKey(storage) && mapsEntries;
  }

  /** Then it is absent between the procedures that map it, in whatever order they are called. */
  private boolean isNeverLeftMapped(Storage storage) {
    return isInOwnPool(storage)
        && uses.lastingMappings(storage).isEmpty()
        && aliases(storage, Way.ENTERS).stream()
            .allMatch(alias -> uses.lastingMappings(alias).isEmpty());
  }

  /** Whether all that is done to its targets is seen. */
  private boolean hasKnownTargets(Flow start, Storage storage) {
    for (Storage at = storage;
        at != null;
        at = at.declared().has(Attribute.POINTER) && !at.isEntry() ? null : at.parent()) {
      List<Storage> targets = pointsTo.targets(at);
      names.addAll(targets);
      for (Storage target : targets) {
        boolean outside =
            (target.root().declared().isDummy() && !target.isStatic())
                || (target.isStatic()
                    && !start.head.isProgram()
                    && !uses.exist(target, Way.ALLOCATES));
        if (outside
            || !pointsTo.hasKnownOrigin(target)
            || program.isDeclared(target.root())
            || uses.exist(target, Way.LOSES)) {
          return false;
        }
      }
    }
    return true;
  }

  /** A step that may map or unmap it under another name, if the fault rests on the counters. */
  private @Nullable Step otherMapping(Flow start, Storage storage, FaultyUse fault) {
    Mapping mapping = fault.fact().mapping();
    boolean ofValues =
        fault.kind().isStale()
            || fault.kind() == Hazard.Kind.DISCARDED
            || fault.kind() == Hazard.Kind.PENDING;
    if (ofValues
        && (mapping.base() == Mapping.Base.UNKNOWN
            || (mapping.dynamic() > 0 && mapping.base() != Mapping.Base.NOWHERE))) {
      return null;
    }
    boolean leak = fault.kind().isLeak() || fault.kind() == Hazard.Kind.LEFT_AFTER_FAILURE;
    boolean ofParent =
        fault.kind() == Hazard.Kind.PARENT_MISSING
            || fault.kind() == Hazard.Kind.NOT_ATTACHED
            || fault.kind() == Hazard.Kind.ADDRESS_OVERWRITTEN;
    Way way = leak ? Way.EXITS : Way.ENTERS;
    for (Storage at = isNeverLeftMapped(storage) && !leak ? null : storage;
        at != null;
        at = ofParent ? at.parent() : null) {
      Set<Step> steps = new HashSet<>();
      for (Storage alias : aliases(at, way)) {
        // Up to the first swap each has its own memory, and from there on no mapping is known.
        steps.addAll(
            !leak && pointsTo.areSwapped(at, alias) ? Set.of() : uses.of(alias, way).steps());
      }
      if (!steps.isEmpty()) {
        return first(steps);
      }
    }
    return leak ? null : regionAround(start, storage, fault);
  }

  /**
   * A mapping under another name that lasts for one procedure, which may be under way at the use.
   */
  private @Nullable Step regionAround(Flow start, Storage storage, FaultyUse fault) {
    Set<Flow> around =
        fault.path().stream().map(step -> step.position().flow()).collect(Collectors.toSet());
    if (isInOwnPool(storage)) {
      around.addAll(AliasUses.withCallers(List.of(start)));
    }
    List<Step> regions = new ArrayList<>(0);
    for (Way way :
        isNeverLeftMapped(storage) ? List.of(Way.IN_REGION, Way.ENTERS) : List.of(Way.IN_REGION)) {
      for (Storage alias : aliases(storage, way)) {
        for (Step region : uses.of(alias, way).steps()) {
          if (region instanceof Event event
              && event.action == Action.MAP
              && around.contains(region.position().flow())
              && !uses.of(storage, way).steps().contains(region)) {
            regions.add(region);
          }
        }
      }
    }
    return first(regions);
  }

  private boolean mayBeRepaired(Storage storage, FaultyUse fault) {
    List<Way> repairs =
        switch (fault.kind()) {
          case STALE_ON_HOST, NEVER_RETURNED -> TO_HOST;
          case STALE_ON_DEVICE, UNDEFINED -> TO_DEVICE;
          case OVERWRITTEN, DISCARDED -> EITHER;
          default -> List.of();
        };
    List<AliasUses.Uses> candidates = new ArrayList<>();
    for (Way way : repairs) {
      for (Storage alias : aliases(storage, way)) {
        // Two that are swapped never have the same memory at once.
        if (!pointsTo.areSwapped(storage, alias)) {
          candidates.add(uses.of(alias, way));
        }
      }
    }
    Set<Step> between = candidates.isEmpty() ? null : between(fault);
    if (between == null) {
      return !candidates.isEmpty();
    }
    Set<Flow> callees = new HashSet<>();
    for (Step step : between) {
      callees.addAll(step instanceof Call call ? call.targets() : List.of());
    }
    return candidates.stream().anyMatch(repair -> repair.meet(between, callees));
  }

  /** The steps that may run after the cause and before the use; null if any may. */
  private static @Nullable Set<Step> between(FaultyUse fault) {
    CallPath cause = fault.fact().cause();
    if (cause == null || cause.step().position().flow() != fault.use().step().position().flow()) {
      return null;
    }
    Set<Step> steps = new HashSet<>();
    int from = cause.step().position().order();
    int to =
        fault.kind() == Hazard.Kind.NEVER_RETURNED
            ? Integer.MAX_VALUE
            : fault.use().step().position().order();
    add(
        cause.step(),
        order -> from < to ? order > from && order < to : order > from || order < to,
        steps);
    cause.steps().stream()
        .skip(1)
        .forEach(step -> add(step, order -> order > step.position().order(), steps));
    fault.use().steps().stream()
        .skip(1)
        .forEach(step -> add(step, order -> order < step.position().order(), steps));
    return steps;
  }

  /** In a loop, any step of the procedure's loops may come between. */
  private static void add(Step beside, IntPredicate order, Set<Step> steps) {
    Flow flow = beside.position().flow();
    boolean repeats = flow.structure().cycles().isInCycle(beside.position().block());
    for (Step step : flow.steps()) {
      if (order.test(step.position().order())
          || (repeats && flow.structure().cycles().isInCycle(step.position().block()))) {
        steps.add(step);
      }
    }
  }
}
