package dev.acclint.analyzer.data;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.effects.BranchArm;
import dev.acclint.analyzer.effects.Call;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Footprints;
import dev.acclint.analyzer.effects.Step;
import dev.acclint.analyzer.effects.Trait;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Spot;
import dev.acclint.analyzer.memory.Declaration;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.values.Formula;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns faults into hazards, so that one mistake gives one. */
final class HazardBuilder {
  private record Mistake(Hazard.Kind kind, Object subject, @Nullable Object place) {}

  private record Candidate(
      Triage.Verdict verdict,
      Hazard.Kind kind,
      Flow start,
      Storage storage,
      NewerValues newer,
      int cost) {}

  private final List<Candidate> candidates = new ArrayList<>();
  private final Map<BranchArm, Hazard> unported = new LinkedHashMap<>();

  private final Footprints footprints;

  HazardBuilder(Footprints footprints) {
    this.footprints = footprints;
  }

  void add(Triage.Verdict verdict, Flow start, Storage storage, NewerValues newer) {
    FaultyUse fault = verdict.fault();
    BranchArm option = verdict.option();
    if (option != null) {
      Hazard one = unported.get(option);
      if (one == null || !one.names().contains(storage.name())) {
        one =
            one != null
                ? one
                : hazardOf(verdict, Hazard.Kind.UNPORTED_OPTION, start, storage)
                    .at(option.site.location(), option.flow);
        unported.merge(option, one.naming(List.of(storage.name())), Hazard::joinedBy);
      }
      return;
    }
    boolean remapped =
        fault.kind() == Hazard.Kind.OVERWRITTEN
            && requireNonNull(fault.fact().transfer()).event().action == Action.MAP
            && !requireNonNull(fault.fact().transfer()).event().has(Op.Option.ALWAYS);
    candidates.add(
        new Candidate(
            verdict,
            remapped ? Hazard.Kind.DISCARDED : fault.kind(),
            start,
            storage,
            newer,
            fault.condition().cost() + (start.head.isProgram() ? 0 : 100)));
  }

  /** One missing repair is one hazard, however many uses follow and however many causes precede. */
  List<Hazard> build(LoopPorts ports) {
    candidates.sort(
        Comparator.comparing((Candidate one) -> requireNonNull(one.verdict().certainty()))
            .thenComparingInt(Candidate::cost));
    Set<Mistake> told = new HashSet<>();
    Map<Mistake, Hazard> byStatement = new LinkedHashMap<>();
    for (Candidate candidate : candidates) {
      FaultyUse fault = candidate.verdict().fault();
      Hazard.Kind kind =
          candidate.kind() == Hazard.Kind.UNDEFINED
              ? Hazard.Kind.STALE_ON_DEVICE
              : candidate.kind();
      // One wait serves all the variables of the work.
      Object subject = kind == Hazard.Kind.PENDING ? "" : candidate.storage();
      CallPath cause =
          kind == Hazard.Kind.OVERWRITTEN ? fault.fact().transfer() : fault.fact().cause();
      Spot origin = cause == null ? null : cause.last().site();
      boolean hasNewCause =
          told.add(
              new Mistake(
                  kind,
                  subject,
                  origin == null
                      ? null
                      : kind == Hazard.Kind.PENDING
                          ? lineOf(origin.location())
                          : origin.statementLocation()));
      if (told.add(new Mistake(kind, subject, lineOf(fault.use().last().site().location())))
          && hasNewCause) {
        Hazard hazard =
            hazardOf(candidate.verdict(), candidate.kind(), candidate.start(), candidate.storage());
        byStatement.merge(
            new Mistake(hazard.kind(), hazard.certainty(), repairPlace(fault, hazard)),
            kind == Hazard.Kind.STALE_ON_HOST || kind == Hazard.Kind.STALE_ON_DEVICE
                ? hazard.with(
                    candidate.newer().of(fault, candidate.start(), candidate.storage(), footprints),
                    ports.ending(fault, hazard.certainty() == Hazard.Certainty.DOUBTFUL))
                : hazard,
            HazardBuilder::joined);
      }
    }
    return Stream.concat(byStatement.values().stream(), unported.values().stream()).toList();
  }

  /** Equal for faults that one directive would repair. */
  private static Object repairPlace(FaultyUse fault, Hazard hazard) {
    Step.Position at = fault.use().step().position();
    return switch (hazard.kind()) {
      case FREED_WHILE_MAPPED, LEFT_AFTER_FAILURE -> hazard.home();
      case LEFT_ON_DEVICE -> hazard.wayOut();
      case STALE_ON_HOST, STALE_ON_DEVICE, UNDEFINED, DISCARDED ->
          fault.use().inner() == null ? List.of(at.flow(), at.block()) : lineOf(hazard.location());
      default -> lineOf(hazard.location());
    };
  }

  private static Location lineOf(Location location) {
    return Location.onLine(location.file(), location.line(), 1, 0);
  }

  private static Hazard joined(Hazard one, Hazard other) {
    return one.location().compareTo(other.location()) <= 0
        ? one.joinedBy(other)
        : other.joinedBy(one);
  }

  private static Hazard hazardOf(
      Triage.Verdict verdict, Hazard.Kind kind, Flow start, Storage storage) {
    FaultyUse fault = verdict.fault();
    Fact fact = fault.fact();
    CallPath use = fault.use();
    CallPath cause =
        fact.cause() != null
            ? fact.cause()
            : kind == Hazard.Kind.LEFT_ON_DEVICE ? null : fact.mapped();
    Step at =
        switch (kind) {
          case ABSENT, COMPONENT_MISSING, PARENT_MISSING -> whereNamed(use, storage);
          case FREED_WHILE_MAPPED -> use.last();
          case LEFT_AFTER_FAILURE -> requireNonNull(cause).step();
          case ADDRESS_OVERWRITTEN -> requireNonNull(cause).last();
          case OVERWRITTEN -> requireNonNull(fact.transfer()).last();
          default -> use.step();
        };
    List<Formula> queues = fact.state().queues();
    String queue =
        fact.issue().isMessage()
            ? Hazard.MESSAGE
            : queues.isEmpty() || !queues.get(0).isNumber()
                ? "?"
                : queues.get(0).number() < 0 ? "" : Long.toString(queues.get(0).number());
    String name =
        at instanceof Event event
                && kind != Hazard.Kind.ADDRESS_OVERWRITTEN
                && !event.storage.hasComponents()
            ? event.storage.toString()
            : nameAt(fault, storage);
    return new Hazard(
        kind,
        requireNonNull(verdict.certainty()),
        verdict.reason(),
        List.of(name),
        at.site().location(),
        Map.of(),
        chain(use),
        Optional.ofNullable(cause).map(HazardBuilder::chain),
        Optional.ofNullable(fact.transfer()).map(HazardBuilder::chain),
        queue,
        storage.root().declared().location(),
        wayOut(fault, start),
        storage.root().declared().is(Declaration.Mark.OF_MODULE),
        at.position().flow(),
        Stream.of(use, cause, fact.transfer())
            .filter(Objects::nonNull)
            .flatMap(trace -> trace.steps().stream())
            .map(step -> step.position().flow().head.file())
            .distinct()
            .toList(),
        Background.of(fault),
        List.of(),
        List.of());
  }

  /** The branch with the `return` that the path takes, or else the procedure's last line. */
  private static Location wayOut(FaultyUse fault, Flow start) {
    return fault.condition().literals().stream()
        .filter(PathCondition.Literal::skips)
        .map(PathCondition.Literal::origin)
        .filter(arm -> arm != null && arm.returns() && arm.flow == start)
        .map(arm -> arm.site.location())
        .filter(place -> place.line() > fault.use().step().site().location().line())
        .max(Comparator.naturalOrder())
        .orElseGet(
            () -> Location.onLine(start.head.location().file(), start.head.lastLine(), 1, 0));
  }

  /** Its name in the procedure that holds both the cause and the use. */
  private static String nameAt(FaultyUse fault, Storage storage) {
    Storage named = storage;
    List<Step> context = fault.context() == null ? List.of() : fault.context().steps();
    for (int i = 0; i < context.size(); i++) {
      Flow callee =
          (i + 1 < context.size() ? context.get(i + 1) : fault.use().step()).position().flow();
      for (Call.Actual actual : ((Call) context.get(i)).actuals) {
        Storage inner = callee.inCallee(named, actual);
        if (inner != null) {
          named = inner;
          break;
        }
      }
    }
    return named.toString();
  }

  /** The first step that names the storage; the calls above it only lead there. */
  private static Step whereNamed(CallPath use, Storage storage) {
    return use.steps().stream()
        .filter(
            step ->
                !storage.isStatic()
                    || !(step instanceof Call call)
                    || call.actuals.stream().anyMatch(actual -> actual.storage().holds(storage)))
        .findFirst()
        .orElseThrow();
  }

  private static Hazard.Chain chain(CallPath trace) {
    List<Hazard.Link> calls = new ArrayList<>();
    for (CallPath at = trace; at.inner() != null; at = at.inner()) {
      calls.add(
          new Hazard.Link(
              at.step().site().location(),
              at.step().position().flow().head.name(),
              at.inner().step().position().flow().head.name()));
    }
    Event event = trace.event();
    return new Hazard.Chain(
        calls,
        event.site().location(),
        event.action,
        event.timing.queue() != null && !event.is(Trait.MESSAGE),
        event.storage.toString(),
        event.position().flow().regionOf(event).map(Spot::location));
  }
}
