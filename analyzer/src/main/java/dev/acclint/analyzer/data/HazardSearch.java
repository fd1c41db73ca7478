package dev.acclint.analyzer.data;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.flow.Guards;
import dev.acclint.analyzer.model.Lazy;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Reference;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tests each event of a procedure against the state in which it happens. */
final class HazardSearch {
  private record Topic(Class<?> kind, Object subject) {}

  private final Timeline timeline;

  /** Data that a pointer of this procedure may stand for, so that events on it can go unseen. */
  private final Lazy<Set<Datum>> aliased;

  private final Map<Topic, Hazard> hazards = new LinkedHashMap<>();

  HazardSearch(Procedure procedure, Timeline timeline) {
    this.timeline = timeline;
    this.aliased = new Lazy<>(() -> aliasedIn(procedure));
  }

  private static Set<Datum> aliasedIn(Procedure procedure) {
    Set<Datum> roots = new HashSet<>();
    for (Node node : procedure.body().nodes()) {
      if ((node.syntax() instanceof Exec.Assignment assignment && assignment.pointer())
          || node.mentions("c_loc")) {
        Accesses.shallow(node).stream()
            .filter(access -> !access.reads())
            .forEach(access -> roots.add(access.datum().root()));
      }
    }
    return roots;
  }

  List<Hazard> found() {
    return List.copyOf(hazards.values());
  }

  void check(Event event, Tracked.Slot slot, DataState state) {

    Copies copies = state.of(slot);
    switch (event.kind()) {
      case REQUIRE -> checkPresence(event, copies);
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
      case UPDATE_HOST, UPDATE_DEVICE -> checkUpdateOfParent(event, slot, state);
      default -> {}
    }
    if (slot.wholes.size() == 1 && (event.isImplicit() || event.kind().isDeviceAccess())) {
      checkDeepCopy(event, slot, state);
    }
    for (Event work : event.certain() ? copies.pending() : List.<Event>of()) {
      if (work.certain() && conflicts(work, event, copies) && !isWaitedForAlike(work, event)) {
        addStory(work, new Hazard.Unfinished(work, event));
        break;
      }
    }
  }

  void checkExit(DataState state) {
    for (Timeline.Step step : timeline.matching(step -> step.event().kind() == Event.Kind.CREATE)) {
      Event mapping = step.event();
      Copies copies = state.of(requireNonNull(step.slot()));
      if (mapping.about().root().isGlobal() && mapping.isOwn() && copies.mappings() > 0) {
        copies
            .deviceStale()
            .filter(
                write ->
                    write.kind() == Event.Kind.HOST_WRITE
                        && write.node().index() > mapping.node().index())
            .ifPresent(write -> add(new Hazard.LeftBehind(mapping, write)));
      }
    }
  }

  private void checkPresence(Event event, Copies copies) {
    if (copies.presence() == Copies.Presence.ABSENT
        && event.certain()
        && event.about().datum().isRoot()) {
      add(new Hazard.Absent(event, Optional.empty()));
    }
    if (copies.below() == Copies.Presence.ABSENT && event.about().isSection()) {
      copies
          .mapping()
          .filter(
              mapping ->
                  !(mapping.about().written().isWholeVariable()
                      && event.about().written().isWholeVariable()))
          .filter(
              mapping ->
                  mapping.about().bytes().orElse(Long.MAX_VALUE) < event.about().bytes().orElse(0))
          .ifPresent(mapping -> add(new Hazard.Absent(event, Optional.of(mapping))));
    }
  }

  private void checkUpdateOfParent(Event update, Tracked.Slot slot, DataState state) {
    if (!slot.parts.isEmpty() && update.isOwn()) {
      slot.parts.stream()
          .filter(part -> part.wholes.get(0) == slot)
          .flatMap(part -> state.of(part).mapping().stream())
          .filter(mapping -> isDynamic(mapping.about()))
          .min(Comparator.comparing(Event::origin))
          .ifPresent(mapping -> add(new Hazard.AddressOverwritten(mapping, update)));
    }
  }

  private void checkDeepCopy(Event event, Tracked.Slot slot, DataState state) {
    Event.Subject part = event.about();
    Copies parent = state.of(slot.root);
    if (parent.below() != Copies.Presence.ABSENT
        || event.kind() == Event.Kind.COPY_OUT
        || !event.isOwn()
        || !isDynamic(part)) {
      return;
    }
    Copies copies = state.of(slot);
    if (parent.presence() == Copies.Presence.ABSENT) {
      copies
          .mapping()
          .filter(mapping -> !mapping.isImplicit())
          .ifPresent(mapping -> add(new Hazard.HalfMapped(mapping, event, true)));
    } else if (copies.mappings() == 0
        && copies.below() != Copies.Presence.PRESENT
        && part.root().isLocal()
        && isAllocatable(part)
        && (copies.presence() == Copies.Presence.ABSENT || isNeverMapped(part.datum()))) {
      parent.mapping().ifPresent(mapping -> add(new Hazard.HalfMapped(mapping, event, false)));
    }
  }

  private boolean isNeverMapped(Datum part) {
    return timeline.matching(step -> step.slot() != null && mayMap(step.event(), part)).isEmpty();
  }

  private static boolean mayMap(Event event, Datum part) {
    return event.kind() == Event.Kind.FORGET
        ? event.about().datum().overlaps(part)
        : (event.kind() == Event.Kind.COPY_IN || event.kind() == Event.Kind.CREATE)
            && !event.isImplicit()
            && event.about().datum().equals(part);
  }

  private static boolean conflicts(Event work, Event event, Copies copies) {
    boolean writesDevice =
        work.kind() == Event.Kind.DEVICE_WRITE || work.kind() == Event.Kind.UPDATE_DEVICE;
    return switch (event.kind()) {
      case HOST_READ -> work.kind() == Event.Kind.UPDATE_HOST || work.kind() == Event.Kind.COPY_OUT;
      case DEVICE_READ, UPDATE_HOST, PASS_DEVICE_ADDRESS ->
          writesDevice && isOnOtherQueue(work, event) && hasSameElements(work, event);
      case COPY_OUT -> writesDevice && isOnOtherQueue(work, event) && copies.copiesOut(event);
      case DEVICE_WRITE, UPDATE_DEVICE ->
          work.kind() != Event.Kind.COPY_OUT
              && isOnOtherQueue(work, event)
              && hasSameElements(work, event);
      default -> false;
    };
  }

  private static boolean isOnOtherQueue(Event work, Event event) {
    return !Event.mayBeSameQueue(work.queue(), event.queue())
        && (Text.isDigit(work.queue().charAt(0))
            || work.queue().equals("default")
            || !event.isAsync());
  }

  /** Two queues are often given different parts of one array on purpose. */
  private static boolean hasSameElements(Event work, Event event) {
    if (event.isAsync() && haveOtherBounds(work.about().written(), event.about().written())) {
      return false;
    }
    return !event.isAsync()
        || (work.kind() == event.kind() && work.isAtomic() != event.isAtomic())
        || (work.detail().equals(event.detail()) && !work.isAtomic())
        || (work.kind() != event.kind() && (work.detail().isEmpty() || event.detail().isEmpty()));
  }

  private static boolean haveOtherBounds(Reference one, Reference other) {
    List<Expr> first = one.last().subscripts();
    List<Expr> second = other.last().subscripts();
    return IntStream.range(0, Math.min(first.size(), second.size()))
        .anyMatch(
            d ->
                first.get(d) instanceof Expr.Range a
                    && second.get(d) instanceof Expr.Range b
                    && a.low() != null
                    && b.low() != null
                    && !a.low().text().equals(b.low().text()));
  }

  /**
   * A wait between the two counts if its conditions are among theirs or are the switch for the
   * device, or if it shares one with the later event alone: the others may follow from that.
   */
  private boolean isWaitedForAlike(Event work, Event event) {
    if (!Guards.mayRunTogether(work.node(), event.node())) {
      return true;
    }
    Set<String> ofWork = conditions(work);
    Set<String> ofEvent = conditions(event);
    Predicate<Guards.Fact> expected =
        fact ->
            ofWork.contains(fact.text())
                || ofEvent.contains(fact.text())
                || DeviceSwitch.isSwitch(fact.condition(), work.node().procedure());
    return timeline.barriersBetween(work.node(), event.node()).stream()
        .filter(
            other ->
                other.kind() == Event.Kind.FORGET
                    || Event.mayBeSameQueue(other.queue(), work.queue()))
        .anyMatch(
            wait ->
                Guards.around(wait.node()).stream().allMatch(expected)
                    || (!isInOneBranch(wait.node(), event.node(), work.node())
                        && conditions(wait).stream()
                            .anyMatch(fact -> ofEvent.contains(fact) && !ofWork.contains(fact))));
  }

  private static boolean isInOneBranch(Node wait, Node use, Node work) {
    return use.branches().stream()
        .anyMatch(branch -> branch.contains(wait) && !branch.contains(work));
  }

  private static Set<String> conditions(Event event) {
    return Guards.around(event.node()).stream().map(Guards.Fact::text).collect(Collectors.toSet());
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
      part = part.flatMap(whole -> whole.type().definition()).flatMap(type -> type.component(name));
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
    Object subject =
        hazard instanceof Hazard.Unfinished late ? late.work().node() : hazard.at().about().datum();
    boolean isHidden =
        !(hazard instanceof Hazard.LeftBehind)
            && aliased.get().contains(hazard.at().about().datum().root());
    if (!isHidden
        && !Guards.isDead(hazard.at().node())
        && !Guards.followsAbort(hazard.at().node())) {
      hazards.putIfAbsent(new Topic(hazard.getClass(), subject), hazard);
    }
  }
}
