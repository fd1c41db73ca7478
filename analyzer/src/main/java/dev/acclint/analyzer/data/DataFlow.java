package dev.acclint.analyzer.data;

import dev.acclint.analyzer.acc.Routines;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.flow.ControlFlow;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.flow.Guards;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.StructureFault;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.Directive;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.types.Types;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Follows the copies of all data through a procedure and its callees, from an unknown state at its
 * entry.
 */
public final class DataFlow {
  private static final Set<Event.Kind> HOST_ONLY =
      EnumSet.of(
          Event.Kind.HOST_READ,
          Event.Kind.HOST_WRITE,
          Event.Kind.BLUR,
          Event.Kind.FORGET,
          Event.Kind.DEALLOCATE);

  private record Known(List<Hazard> hazards) {}

  private record Followed(boolean value) {}

  private final Procedure procedure;
  private final Events events;
  private final ControlFlow graph;
  private final List<ControlFlow.Point> order;

  /** Data that a pointer of this procedure may stand for, so that events on it can go unseen. */
  private final Set<String> aliased = new HashSet<>();

  /** Data with any event on the device; the rest needs no following. */
  private final Set<String> onDevice = new HashSet<>();

  private final Map<String, Hazard> hazards = new LinkedHashMap<>();

  private DataFlow(Procedure procedure) {
    this.procedure = procedure;
    this.events = Events.of(procedure);
    this.graph = ControlFlow.of(procedure);
    this.order =
        graph.inSourceOrder().stream()
            .filter(point -> point.node().computeRegion().isEmpty())
            .toList();
    for (Node node : procedure.body().nodes()) {
      if ((node.syntax() instanceof Exec.Assignment assignment && assignment.pointer())
          || (!(node.syntax() instanceof Directive)
              && Text.indexOf(node.statement().text(), "c_loc", 0) >= 0)) {
        Accesses.shallow(node).stream()
            .filter(access -> !access.reads())
            .forEach(access -> aliased.add(access.datum().rootId()));
      }
    }
  }

  public static <T extends Hazard> List<T> hazards(Scope scope, Class<T> kind) {
    if (!(scope instanceof Procedure procedure) || !isFollowed(procedure)) {
      return List.of();
    }
    return procedure
        .analysis(Known.class, () -> new Known(new DataFlow(procedure).run()))
        .hazards()
        .stream()
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }

  /** Host code that was read in full and has directives, or calls procedures that have some. */
  public static boolean isFollowed(Procedure procedure) {
    return procedure.translation().linker().callsToOpenAcc(procedure) <= Events.CALL_DEPTH
        && procedure.analysis(Followed.class, () -> new Followed(canBeFollowed(procedure))).value();
  }

  private static boolean canBeFollowed(Procedure procedure) {
    return !procedure.isInterface()
        && !Routines.isDeclaredInPlace(procedure)
        && procedure.body().malformedAt().isEmpty()
        && procedure.body().faults().stream()
            .allMatch(StructureFault.MismatchedEnd.class::isInstance)
        && procedure.body().root().isReadable()
        && !procedure.mayHideDirectives();
  }

  /** The first pass only learns what comes round each loop. */
  private List<Hazard> run() {
    Map<ControlFlow.Point, DataState> carried = new HashMap<>();
    DataState start = new DataState(procedure);
    order.stream()
        .flatMap(point -> events.at(point).stream())
        .filter(event -> event.subject().isPresent() && !HOST_ONLY.contains(event.kind()))
        .forEach(event -> onDevice.add(event.about().datum().rootId()));
    if (order.stream()
        .anyMatch(
            point -> point.node() instanceof Loop || point.node().syntax() instanceof Exec.GoTo)) {
      pass(start, carried, false);
    }
    pass(start, carried, true);
    return List.copyOf(hazards.values());
  }

  private void pass(DataState start, Map<ControlFlow.Point, DataState> incoming, boolean checks) {
    incoming.put(graph.entry(), start);
    for (ControlFlow.Point point : order) {
      DataState state = incoming.remove(point);
      if (state == null) {
        continue;
      }
      List<Event> own =
          events.at(point).stream()
              .filter(
                  event ->
                      event.subject().isEmpty()
                          || onDevice.contains(event.about().datum().rootId()))
              .toList();
      DataState after = own.isEmpty() ? state : state.copy();
      for (Event event : own) {
        if (checks
            && event.subject().isPresent()
            && !aliased.contains(event.about().datum().rootId())) {
          check(event, after);
        }
        after.apply(event);
      }
      boolean oneStep =
          !point.atEnd() && point.node() instanceof Region region && region.kind().isCompute();
      for (ControlFlow.Point next :
          oneStep ? List.of(ControlFlow.Point.end(point.node())) : graph.successors(point)) {
        incoming.merge(next, after, DataState::join);
      }
      if (checks && point.equals(graph.exit())) {
        checkExit(after);
      }
    }
  }

  private void check(Event event, DataState state) {
    Copies copies = state.of(event.about());
    Datum datum = event.about().datum();
    switch (event.kind()) {
      case REQUIRE -> {
        if (copies.presence() == Copies.Presence.ABSENT
            && event.certain()
            && datum.components().isEmpty()) {
          add(new Hazard.Absent(event, Optional.empty()));
        }
        copies
            .mapping()
            .filter(
                mapping ->
                    copies.below() == Copies.Presence.ABSENT
                        && mapping.about().bytes().orElse(Long.MAX_VALUE)
                            < event.about().bytes().orElse(0))
            .ifPresent(mapping -> add(new Hazard.Absent(event, Optional.of(mapping))));
      }
      case HOST_READ ->
          copies
              .hostStale()
              .filter(write -> event.certain())
              .ifPresent(write -> addStory(write, new Hazard.Stale(write, event)));
      case DEVICE_READ ->
          copies
              .deviceStale()
              .filter(
                  cause ->
                      event.certain() || (cause.kind() == Event.Kind.HOST_WRITE && event.isOwn()))
              .ifPresent(cause -> addStory(cause, new Hazard.Stale(cause, event)));
      case DEALLOCATE ->
          copies
              .mapping()
              .filter(mapping -> event.isOwn() && copies.mappings() > 0)
              .ifPresent(mapping -> add(new Hazard.FreedWhileMapped(mapping, event)));
      case UPDATE_HOST, UPDATE_DEVICE ->
          state
              .partsOf(event.about())
              .flatMap(part -> part.mapping().stream())
              .filter(
                  mapping ->
                      event.isOwn()
                          && isDynamic(mapping.about())
                          && mapping.about().datum().components().size()
                              == datum.components().size() + 1)
              .min(Comparator.comparing(Event::origin))
              .ifPresent(mapping -> add(new Hazard.AddressOverwritten(mapping, event)));
      default -> {}
    }
    if (event.detail().equals("implicit")
        || event.kind() == Event.Kind.DEVICE_READ
        || event.kind() == Event.Kind.DEVICE_WRITE) {
      checkDeepCopy(event, state, copies);
    }
    copies.pending().stream()
        .filter(
            work ->
                event.certain()
                    && work.certain()
                    && conflicts(work, event, copies)
                    && !isWaitedForAlike(work, event))
        .findFirst()
        .ifPresent(work -> addStory(work, new Hazard.Unfinished(work, event)));
  }

  private void checkDeepCopy(Event event, DataState state, Copies copies) {
    Event.Subject part = event.about();
    if (part.datum().components().size() != 1
        || !event.isOwn()
        || !isDynamic(part)
        || event.kind() == Event.Kind.COPY_OUT) {
      return;
    }
    Copies parent = state.of(part.datum().root(), part.root());
    if (parent.presence() == Copies.Presence.ABSENT) {
      copies
          .mapping()
          .filter(mapping -> !mapping.detail().equals("implicit"))
          .ifPresent(mapping -> add(new Hazard.HalfMapped(mapping, event, true)));
    } else if (parent.below() == Copies.Presence.ABSENT
        && copies.mappings() == 0
        && copies.below() != Copies.Presence.PRESENT
        && (copies.presence() == Copies.Presence.ABSENT || isNeverMapped(part))) {
      parent
          .mapping()
          .filter(mapping -> part.root().isLocal() && isAllocatable(part))
          .ifPresent(mapping -> add(new Hazard.HalfMapped(mapping, event, false)));
    }
  }

  private boolean isNeverMapped(Event.Subject part) {
    return order.stream()
        .flatMap(point -> events.at(point).stream())
        .filter(
            event -> event.subject().isPresent() && event.about().datum().overlaps(part.datum()))
        .noneMatch(
            event ->
                event.kind() == Event.Kind.FORGET
                    || (event.about().datum().equals(part.datum())
                        && !event.detail().equals("implicit")
                        && (event.kind() == Event.Kind.COPY_IN
                            || event.kind() == Event.Kind.CREATE)));
  }

  private void checkExit(DataState state) {
    order.stream()
        .flatMap(point -> events.at(point).stream())
        .filter(
            event ->
                event.kind() == Event.Kind.CREATE
                    && event.isOwn()
                    && event.about().root().isGlobal())
        .forEach(
            mapping -> {
              Copies copies = state.of(mapping.about());
              copies
                  .deviceStale()
                  .filter(
                      write ->
                          write.kind() == Event.Kind.HOST_WRITE
                              && copies.mappings() > 0
                              && write.node().index() > mapping.node().index())
                  .ifPresent(write -> add(new Hazard.LeftBehind(mapping, write)));
            });
  }

  private static boolean conflicts(Event work, Event event, Copies copies) {
    boolean writesDevice =
        work.kind() == Event.Kind.DEVICE_WRITE || work.kind() == Event.Kind.UPDATE_DEVICE;
    boolean otherQueue =
        !DataState.mayBeSameQueue(work.queue(), event.queue())
            && (Text.isDigit(work.queue().charAt(0))
                || work.queue().equals("default")
                || !event.isAsync());
    // Two queues are often given different parts of one array on purpose.
    boolean halfAtomic =
        work.kind() == event.kind()
            && work.detail().equals("atomic") != event.detail().equals("atomic");
    boolean sameElements =
        !event.isAsync()
            || halfAtomic
            || (work.detail().equals(event.detail()) && !work.detail().equals("atomic"))
            || (work.kind() != event.kind()
                && (work.detail().isEmpty() || event.detail().isEmpty()));
    return switch (event.kind()) {
      case HOST_READ -> work.kind() == Event.Kind.UPDATE_HOST || work.kind() == Event.Kind.COPY_OUT;
      case DEVICE_READ, UPDATE_HOST, PASS_DEVICE_ADDRESS ->
          writesDevice && otherQueue && sameElements;
      case COPY_OUT -> writesDevice && otherQueue && copies.copiesOut(event);
      case DEVICE_WRITE, UPDATE_DEVICE ->
          otherQueue && sameElements && work.kind() != Event.Kind.COPY_OUT;
      default -> false;
    };
  }

  /**
   * A wait between the two counts if its conditions are among theirs, or are the switch for the
   * device.
   */
  private boolean isWaitedForAlike(Event work, Event event) {
    Set<String> facts =
        Stream.of(work, event)
            .flatMap(one -> Guards.around(one.node()).stream())
            .map(fact -> fact.holds() + fact.condition().text())
            .collect(Collectors.toSet());
    return !Guards.mayRunTogether(work.node(), event.node())
        || order.stream()
            .filter(
                point ->
                    point.node().index() > work.node().index()
                        && point.node().index() < event.node().index())
            .filter(
                point ->
                    events.at(point).stream()
                        .anyMatch(
                            other ->
                                other.subject().isEmpty()
                                    && (other.kind() == Event.Kind.FORGET
                                        || DataState.mayBeSameQueue(other.queue(), work.queue()))))
            .anyMatch(
                point ->
                    Guards.around(point.node()).stream()
                        .allMatch(
                            fact ->
                                events.isSwitch(fact.condition())
                                    || facts.contains(fact.holds() + fact.condition().text())));
  }

  private static boolean isDynamic(Event.Subject subject) {
    return component(subject).filter(Variable::isDynamic).isPresent();
  }

  private static boolean isAllocatable(Event.Subject subject) {
    return component(subject)
        .filter(part -> part.has(Attribute.ALLOCATABLE) && !part.isOnDevice())
        .isPresent();
  }

  private static Optional<Variable> component(Event.Subject subject) {
    Optional<Variable> part = Optional.of(subject.root());
    for (String name : subject.datum().components()) {
      part =
          part.flatMap(whole -> Types.of(whole).definition()).flatMap(type -> type.component(name));
    }
    return part;
  }

  /** A story that plays within one call is that callee's to report. */
  private void addStory(Event first, Hazard hazard) {
    if (first.node() != hazard.at().node() || hazard.at().isOwn()) {
      add(hazard);
    }
  }

  private void add(Hazard hazard) {
    Object topic =
        hazard instanceof Hazard.Unfinished late
            ? late.work().node().index()
            : hazard.at().about().datum();
    hazards.putIfAbsent(hazard.getClass().getSimpleName() + topic, hazard);
  }
}
