package dev.acclint.analyzer.data;

import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.effects.Call;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Footprints;
import dev.acclint.analyzer.effects.Marks;
import dev.acclint.analyzer.effects.Program;
import dev.acclint.analyzer.effects.Step;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.memory.PointsTo;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.platform.Target;
import dev.acclint.analyzer.project.Project;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.syntax.Attribute;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether storage has a device copy when a step starts, as the tabulation saw it. */
public final class PresenceTable {
  /** Over all paths and callers. */
  public enum Answer {
    YES,
    MAYBE,
    NO
  }

  /** An answer, and a directive that makes the copy if one is known. */
  public record Presence(Answer answer, Optional<Location> mappedAt) {}

  private record Key(Object place, Storage storage) {}

  /** The states that came to a step, or to the calls above a procedure. */
  private static final class Seen {
    boolean absent;
    boolean present;
    boolean unknown;

    /** Whether code that was not followed is likely to map it. */
    boolean lost;

    @Nullable CallPath mapped;
  }

  private final Program program;
  private final Footprints footprints;
  private final Map<Key, Seen> atSteps = new HashMap<>();
  private final Map<Key, Seen> atCallers = new HashMap<>();

  private final List<Flow> roots;

  /** For the storage of the wanted events in some files; empty if the project offloads nothing. */
  public static Optional<PresenceTable> of(
      Project project,
      Function<Path, Target> targets,
      Predicate<Path> files,
      Predicate<Event> wanted) {
    List<Target> ported = project.filesWithOpenAcc().stream().map(targets).toList();
    if (ported.isEmpty()) {
      return Optional.empty();
    }
    Program program = new Program(project, ported.get(0).library(), files);
    if (program.archive.isEmpty()) {
      program.archive.save();
    }
    Footprints footprints = new Footprints(program);
    Marks marks = new Marks(program);
    program.flows().stream()
        .filter(flow -> files.test(flow.head.file()))
        .flatMap(flow -> flow.steps().stream())
        .forEach(
            step -> {
              if (step instanceof Event event && wanted.test(event)) {
                marks.add(event.storage);
              }
            });
    PresenceTable table = new PresenceTable(program, footprints);
    Seeds seeds = new Tabulations(program, footprints, ported).noting(table);
    Function<List<Seed>, List<SeedResult>> follow =
        all ->
            all.stream().filter(seed -> marks.contains(seed.storage())).map(seeds::follow).toList();
    List<SeedResult> results = follow.apply(Seed.of(program, footprints));
    List<SeedResult> unused = follow.apply(Seed.stranded(program, footprints, results));
    return Optional.of(table);
  }

  private PresenceTable(Program program, Footprints footprints) {
    this.program = program;
    this.footprints = footprints;
    this.roots = program.roots();
  }

  public Program program() {
    return program;
  }

  public Footprints footprints() {
    return footprints;
  }

  void note(Step step, Storage storage, Fact fact, boolean lost) {
    Mapping mapping =
        step instanceof Event exit && exit.action == Action.UNMAP && exit.storage == storage
            ? fact.mapping().after(exit, Mapping.Relation.SAME, storage)
            : fact.mapping();
    if (fact.issue() != Issue.NONE
        || mapping.base() == Mapping.Base.UNALLOCATED
        || !isWorthKeeping(step, fact)) {
      return;
    }
    Seen seen = atSteps.computeIfAbsent(new Key(step, storage), key -> new Seen());
    switch (mapping.presence()) {
      case NO -> seen.absent = true;
      case YES -> {
        seen.present = true;
        seen.mapped = seen.mapped != null ? seen.mapped : fact.mapped();
      }
      case MAYBE -> {
        seen.unknown = true;
        seen.lost |= lost || mapping.exposed() || fact.mapped() != null;
      }
    }
  }

  /** Most calls lead to no directive, and only hand on what their own procedure got. */
  private static boolean isWorthKeeping(Step step, Fact fact) {
    if (step instanceof Event event) {
      return event.action.involvesDevice()
          && (event.action != Action.UNMAP || !event.has(Op.Option.STRUCTURED));
    }
    return step instanceof Call call
        && (fact.mapped() != null
            || call.targets().stream().anyMatch(Flow::hasDirectives)
            || fact.mapping().base() == Mapping.Base.UNKNOWN
            || step.position().flow().structure().cycles().isInCycle(step.position().block()));
  }

  /** Before a call or an event that involves the device; for an `exit data`, after it. */
  public Presence at(Step step, Storage storage) {
    if (program.isDeclared(storage.root())) {
      return new Presence(Answer.YES, Optional.of(storage.root().declared().location()));
    }
    Seen seen = atSteps.get(new Key(step, storage));
    Seen above =
        seen != null && seen.mapped != null ? seen : atCallers(step.position().flow(), storage);
    Answer answer = seen == null ? Answer.MAYBE : answer(seen, above);
    return new Presence(
        answer,
        Optional.ofNullable(answer == Answer.NO ? null : above.mapped)
            .map(mapped -> mapped.last().site().location()));
  }

  /** The same for one way to the step, by these calls from the outermost on. */
  public Answer along(List<Call> calls, Step step, Storage storage) {
    Answer answer = at(step, storage).answer();
    Seen seen = atSteps.get(new Key(step, storage));
    // Absence that no path has shown is only what the callers are taken to leave.
    boolean assumed = answer == Answer.NO && seen != null && !seen.absent;
    if (answer != Answer.MAYBE && !assumed) {
      return answer;
    }
    if (isSwappedAmongMapped(step, storage) || hasMappedTargets(calls, step, storage)) {
      return Answer.YES;
    }
    Flow flow = step.position().flow();
    if (calls.isEmpty() || (flow.isLocal(storage) && !storage.isStatic())) {
      return storage.isBehindPointer() && !flow.isDummy(storage) ? Answer.MAYBE : answer;
    }
    if (footprints.touches(flow, storage, Footprints.Way.EXITS) && !assumed) {
      return answer;
    }
    Call call = calls.get(calls.size() - 1);
    Storage outer = flow.inCaller(storage, call);
    if (outer == null) {
      // A call shows no storage for a constant, or for a scalar of a procedure with no directive.
      return storage.declared().rank() == 0 && storage.parent() == null && !storage.hasComponents()
          ? Answer.NO
          : Answer.MAYBE;
    }
    Answer above = along(calls.subList(0, calls.size() - 1), call, outer);
    return above == Answer.NO && isMappedInProcedure(step, storage) ? answer : above;
  }

  /** A swap hides a pointer's mapping. It stays present if all that it changes places with are. */
  private boolean isSwappedAmongMapped(Step step, Storage pointer) {
    Seen seen = atSteps.get(new Key(step, pointer));
    if (seen == null || seen.absent || !footprints.pointsTo().isSecondName(pointer)) {
      return false;
    }
    Flow flow = step.position().flow();
    return seen.present
        && footprints
            .pointsTo()
            .names(other -> other.isBehindPointer() && (other.isStatic() || flow.isLocal(other)))
            .aliases(pointer)
            .stream()
            .allMatch(
                other ->
                    !isTouched(other, Footprints.Way.ON_DEVICE, flow)
                        || isTouched(other, Footprints.Way.ENTERS, flow)
                        || isTouched(other, Footprints.Way.IN_REGION, flow));
  }

  /** A pointer with no memory of its own is present in the regions of all that it may point to. */
  private boolean hasMappedTargets(List<Call> calls, Step step, Storage pointer) {
    PointsTo pointsTo = footprints.pointsTo();
    return pointer.declared().has(Attribute.POINTER)
        && pointsTo.isSecondName(pointer)
        && !pointsTo.hasKnownOrigin(pointer)
        && pointsTo.targets(pointer).stream()
            .allMatch(
                target ->
                    Stream.concat(calls.stream(), Stream.of(step))
                        .anyMatch(one -> isInRegionOf(target, one)));
  }

  private static boolean isInRegionOf(Storage storage, Step step) {
    return step.position().flow().steps().stream()
            .takeWhile(earlier -> earlier != step)
            .mapToInt(
                earlier ->
                    earlier instanceof Event event
                            && event.storage == storage
                            && event.has(Op.Option.STRUCTURED)
                            && event.timing.isUnconditional()
                        ? event.action == Action.MAP ? 1 : event.action == Action.UNMAP ? -1 : 0
                        : 0)
            .sum()
        > 0;
  }

  /** Whether a procedure does that to its own local, or any to static storage. */
  private boolean isTouched(Storage storage, Footprints.Way way, Flow owner) {
    return (storage.isStatic() ? roots : List.of(owner))
        .stream().anyMatch(flow -> footprints.touches(flow, storage, way));
  }

  /** Whether its own procedure may have mapped it by then, whatever the callers do. */
  private boolean isMappedInProcedure(Step step, Storage storage) {
    Seen seen = atSteps.get(new Key(step, storage));
    return seen != null && (seen.mapped != null || seen.lost);
  }

  private static Answer answer(Seen seen, Seen above) {
    if (seen.present) {
      // A caller that does not know the state may have skipped this procedure.
      return seen.absent || seen.unknown || above.unknown ? Answer.MAYBE : Answer.YES;
    }
    return seen.unknown && (seen.lost || above.lost || above.mapped != null)
        ? Answer.MAYBE
        : Answer.NO;
  }

  /** A summary serves all callers, so what mapped the storage before its start is noted at them. */
  private Seen atCallers(Flow flow, Storage storage) {
    Seen all = new Seen();
    Seen known = atCallers.putIfAbsent(new Key(flow, storage), all);
    if (known != null || (flow.isLocal(storage) && !storage.isStatic())) {
      return known != null ? known : all;
    }
    all.lost = flow.callers().isEmpty() && mayBeMappedFromOutside(flow, storage);
    for (Call call : flow.callers()) {
      Storage outer = flow.inCaller(storage, call);
      Seen there = outer == null ? null : atSteps.get(new Key(call, outer));
      if (there != null) {
        add(there, all);
      }
      if (outer != null && (there == null || there.mapped == null)) {
        add(atCallers(call.position().flow(), outer), all);
      }
    }
    return all;
  }

  private static void add(Seen one, Seen all) {
    all.unknown |= one.unknown;
    all.lost |= one.lost;
    all.mapped = all.mapped != null ? all.mapped : one.mapped;
  }

  /**
   * Callers that are out of sight are taken to map nothing, unless the procedure counts on them for
   * some data. In a whole program, one that nothing calls may have lost its callers to a namesake.
   */
  private boolean mayBeMappedFromOutside(Flow root, Storage storage) {
    return root.steps().stream()
            .anyMatch(
                step ->
                    step instanceof Event event
                        && !root.isLocal(event.storage)
                        && (event.action == Action.REQUIRE || event.has(Op.Option.PRESENT)))
        || storage.isBehindPointer()
        || (!root.head.isProgram() && program.build().project().isApplication())
        || (root.isOuter(storage)
            && roots.stream()
                .anyMatch(
                    other ->
                        other != root
                            && footprints.touches(other, storage, Footprints.Way.ENTERS)));
  }
}
