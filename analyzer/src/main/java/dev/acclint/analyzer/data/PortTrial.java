package dev.acclint.analyzer.data;

import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Footprints;
import dev.acclint.analyzer.effects.Marks;
import dev.acclint.analyzer.effects.Program;
import dev.acclint.analyzer.effects.Step;
import dev.acclint.analyzer.effects.Trait;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.memory.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Follows the data of some host loops once more, as if they ran on the device. */
final class PortTrial {
  private static final Set<Action> HOST_USES =
      Set.of(Action.HOST_READ, Action.HOST_MAYBE, Action.UPDATE_DEVICE);

  private final Sections sections;

  /** What the device would do in place of the host. */
  private final Map<Step, Event> standIns = new HashMap<>();

  private final Set<Step> moved = new HashSet<>();

  /** The loops' sums and temporaries, which the host gets back only if they are not mapped. */
  private final Set<Step> scalarWrites = new HashSet<>();

  /** The arrays that no state has shown to be present yet. */
  private final Set<Storage> unseen = new HashSet<>();

  /** Those that only a caller out of sight can have mapped, and those that a kernel has set. */
  private final Set<Storage> unsure = new HashSet<>();

  private final Set<Storage> setOnDevice = new HashSet<>();
  private final Set<Step> meetingWork = new HashSet<>();
  private final List<FaultyUse> faults = new ArrayList<>();
  private boolean refused;

  /** Of the seed under way: whether the loops set it, and whether the host uses an older copy. */
  private boolean written;

  private boolean usedOnHost;

  PortTrial(
      List<HostLoop> loops,
      Program program,
      Footprints footprints,
      Tabulations tabulations,
      Collection<Seed> all) {
    sections = new Sections(program);
    Marks marks = new Marks(program);
    loops.stream().flatMap(loop -> loop.steps().stream()).forEach(step -> move(step, marks));
    // A local that never meets the device has no steps.
    Set<String> followed =
        unseen.stream().map(storage -> storage.root().declared().key).collect(Collectors.toSet());
    refused |= !loops.stream().allMatch(loop -> followed.containsAll(loop.arrays()));
    Seeds seeds = tabulations.trying(this);
    for (Seed seed : refused ? List.<Seed>of() : all) {
      if (marks.contains(seed.storage())) {
        refused |= footprints.pointsTo().involves(seed.storage());
        written = false;
        usedOnHost = false;
        judge(seeds.follow(seed));
      }
    }
  }

  /** Whether a kernel would do it to the device's copy. It takes a plain scalar by value. */
  static boolean moves(Event event) {
    return (event.action == Action.HOST_READ || event.action == Action.HOST_WRITE)
        && (event.storage.parent() != null || event.storage.declared().rank() != 0);
  }

  /** Those that the port would bring about, or leave in an array that the loops set. */
  List<FaultyUse> faults() {
    return faults;
  }

  /** Whether all that the loops touch is known to be current on the device. */
  boolean isCurrent() {
    return !refused && unseen.isEmpty() && setOnDevice.containsAll(unsure);
  }

  /** Whether work on a queue may still use a loop's data when the loop starts. */
  boolean meetsWork(HostLoop loop) {
    return loop.steps().stream().map(this::inPlaceOf).anyMatch(meetingWork::contains);
  }

  private void move(Step step, Marks marks) {
    if (!(step instanceof Event event)
        || event.storage.hasComponents()
        || event.storage.isBehindPointer()) {
      refused = true;
    } else if (moves(event)) {
      Event standIn = event.onDevice();
      standIns.put(event, standIn);
      moved.add(standIn);
      unseen.add(event.storage);
      marks.add(event.storage);
    } else if (event.action == Action.HOST_WRITE) {
      scalarWrites.add(event);
      marks.add(event.storage);
    } else {
      refused |= event.action != Action.HOST_READ;
    }
  }

  private void judge(SeedResult result) {
    refused |= !result.limits().isEmpty() || (written && usedOnHost);
    for (SeedResult.Found found : result.found()) {
      refused |= found.stop() != null;
      for (FaultyUse fault : found.faults()) {
        // The `update` for another write of the host would overwrite what the loops set.
        if ((moved.contains(fault.use().last()) && fault.kind() != Hazard.Kind.PENDING)
            || isCause(fault.fact())
            || (written && fault.kind() == Hazard.Kind.STALE_ON_DEVICE)) {
          faults.add(fault);
        }
      }
    }
  }

  Step inPlaceOf(Step step) {
    Step standIn = standIns.get(step);
    return standIn != null ? standIn : step;
  }

  /** Takes each state that comes to an event on the storage. */
  void note(Event event, Fact fact) {
    Mapping mapping = fact.mapping();
    if (mapping.base() == Mapping.Base.UNALLOCATED) {
      return;
    }
    if (moved.contains(event)) {
      written |= event.action == Action.DEVICE_WRITE;
      noteInLoop(event.storage, fact);
      if (fact.issue().isPending()
          && (fact.issue() != Issue.READING || event.action == Action.DEVICE_WRITE)) {
        meetingWork.add(event);
      }
    } else if (scalarWrites.contains(event)) {
      refused |= mapping.presence() != Mapping.Answer.NO;
    } else {
      refused |= event.action == Action.MAP && mapsPart(event);
      // A fault needs evidence, and here the doubt is enough.
      usedOnHost |= fact.issue() == Issue.HOST_STALE && HOST_USES.contains(event.action);
    }
  }

  private void noteInLoop(Storage storage, Fact fact) {
    Mapping mapping = fact.mapping();
    boolean detached =
        storage.parent() != null
            && storage.isDynamic()
            && (mapping.holder() <= 0 || !mapping.attached());
    refused |=
        mapping.presence() == Mapping.Answer.NO
            || mapping.weak()
            || detached
            || fact.issue().isMessage()
            || fact.issue() == Issue.DEVICE_STALE
            || fact.issue() == Issue.LOST;
    unseen.remove(storage);
    if (mapping.presence() == Mapping.Answer.MAYBE) {
      unsure.add(storage);
    }
    if (fact.issue() == Issue.HOST_STALE && !isCause(fact)) {
      setOnDevice.add(storage);
    }
  }

  /** A directive without clauses asks for all of an array. */
  private boolean mapsPart(Event event) {
    return event.is(Trait.SECTION)
        && !event.has(Op.Option.PRESENT)
        && sections.of(event, event.storage).may().stream()
            .anyMatch(box -> box.mayBePartOf(sections.declared(event.storage)));
  }

  /** A caller that is out of sight may read on the host what the loops set. */
  void noteEnd(Flow start, Storage storage, Summary summary) {
    for (Fact exit : start.head.isProgram() ? List.<Fact>of() : summary.exits()) {
      refused |=
          isCause(exit)
              && (!start.isLocal(storage)
                  || storage.isStatic()
                  || exit.mapping().base() == Mapping.Base.UNKNOWN);
    }
  }

  private boolean isCause(Fact fact) {
    return fact.cause() != null && moved.contains(fact.cause().last());
  }
}
