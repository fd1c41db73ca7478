package dev.acclint.analyzer.data;

import dev.acclint.analyzer.flow.ControlFlow;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The events of a procedure, point by point, on the data that has to do with the device. */
final class Timeline {
  /** An event with the place of its subject, if it has one. */
  record Step(Event event, Tracked.@Nullable Slot slot) {}

  final ControlFlow graph;
  final List<ControlFlow.Point> points;
  final Tracked tracked;
  private final List<List<Step>> byPoint;

  /** The waits, and the calls that may do anything. */
  private final List<Event> barriers = new ArrayList<>();

  Timeline(Procedure procedure) {
    graph = ControlFlow.of(procedure);
    points = graph.hostPoints();
    tracked = new Tracked(procedure);
    byPoint = new ArrayList<>(Collections.nCopies(graph.size(), List.of()));
    List<Optional<List<Event>>> involvingDevice = new ArrayList<>(points.size());
    for (ControlFlow.Point point : points) {
      Optional<List<Event>> events = Events.involvingDevice(point, Events.CALL_DEPTH);
      events.ifPresent(this::track);
      involvingDevice.add(events);
    }
    Predicate<Variable> wanted = tracked::has;
    for (int i = 0; i < points.size() && !isEmpty(); i++) {
      ControlFlow.Point point = points.get(i);
      List<Event> events =
          involvingDevice.get(i).orElseGet(() -> Events.onHost(point.node(), wanted));
      if (!events.isEmpty()) {
        byPoint.set(point.number(), steps(events));
      }
    }
  }

  boolean isEmpty() {
    return tracked.slots().isEmpty();
  }

  List<Step> at(ControlFlow.Point point) {
    return byPoint.get(point.number());
  }

  List<Event> barriersBetween(Node first, Node last) {
    return barriers.stream()
        .filter(
            event -> event.node().index() > first.index() && event.node().index() < last.index())
        .toList();
  }

  /** In the order of the points. */
  List<Step> matching(Predicate<Step> test) {
    List<Step> found = new ArrayList<>();
    for (ControlFlow.Point point : points) {
      for (Step step : at(point)) {
        if (test.test(step)) {
          found.add(step);
        }
      }
    }
    return found;
  }

  private void track(List<Event> events) {
    for (Event event : events) {
      if (event.subject().isPresent() && event.kind().involvesDevice()) {
        tracked.slot(event.about().datum().root(), event.about().root());
      }
    }
  }

  private List<Step> steps(List<Event> events) {
    List<Step> steps = new ArrayList<>(events.size());
    for (Event event : events) {
      if (event.subject().isEmpty()) {
        steps.add(new Step(event, null));
        barriers.add(event);
      } else if (tracked.has(event.about().root())) {
        steps.add(new Step(event, tracked.slot(event.about().datum(), event.about().root())));
      }
    }
    return steps;
  }
}
