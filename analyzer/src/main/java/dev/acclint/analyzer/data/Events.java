package dev.acclint.analyzer.data;

import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.flow.ControlFlow;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.syntax.Exec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The events of each point of a procedure's host code. */
public final class Events {
  static final int CALL_DEPTH = 2;

  private Events() {}

  /** The events of a directive outside device code, wherever control comes from. */
  public static List<Event> ofDirective(Node node) {
    return node instanceof Loop || node.computeRegion().isPresent() || node.ownDirective().isEmpty()
        ? List.of()
        : DirectiveEvents.atStart(node);
  }

  /** The events at the start of a node that are about a variable or its components. */
  public static List<Event> about(Variable variable, Node node) {
    List<Event> events =
        node.computeRegion().isPresent()
            ? List.of()
            : at(ControlFlow.Point.start(node), CALL_DEPTH, root -> root == variable);
    return events.stream()
        .filter(event -> event.subject().isPresent() && event.about().root() == variable)
        .toList();
  }

  /** What a plain statement does to variables that are not wanted is left out. */
  static List<Event> at(ControlFlow.Point point, int depth, Predicate<Variable> wanted) {
    return involvingDevice(point, depth).orElseGet(() -> onHost(point.node(), wanted));
  }

  /** The events of a directive, or of a call that can reach one; empty for a plain statement. */
  static Optional<List<Event>> involvingDevice(ControlFlow.Point point, int depth) {
    Node node = point.node();
    if (point.atEnd()) {
      return Optional.of(node instanceof Region region ? DirectiveEvents.atEnd(region) : List.of());
    }
    if (node instanceof Region || node instanceof Node.Standalone) {
      boolean mayBeOnHost =
          DeviceSwitch.at(node) == DeviceSwitch.Side.OFF
              || DeviceSwitch.mayRunOnHost(node.ownDirective().orElseThrow(), node.procedure());
      return Optional.of(
          mayBeOnHost ? blurred(DirectiveEvents.atStart(node)) : DirectiveEvents.atStart(node));
    }
    Optional<List<Event>> events = LibraryEvents.openAcc(node);
    return (events.isPresent() ? events : CallEvents.at(node, depth))
        .map(found -> unlessSwitched(node, found));
  }

  static List<Event> onHost(Node node, Predicate<Variable> wanted) {
    List<Event> events = new ArrayList<>(0);
    // A compiler may be told to run `do concurrent` on the device.
    boolean mayTouchDevice = node.isIn(DirectiveKind.HOST_DATA) || node.isInConcurrentLoop();
    for (Access access : mayTouchDevice ? Accesses.shallow(node) : Accesses.oneCallDeep(node)) {
      Event.Kind kind =
          !wanted.test(access.root()) || (node instanceof Loop && access.writes())
              ? null
              : mayTouchDevice ? Event.Kind.BLUR : kind(access);
      if (kind != null) {
        events.add(
            new Event(
                kind,
                Optional.of(Event.Subject.of(access)),
                "",
                node,
                access.innermost().location(),
                access.certain(),
                ""));
      }
    }
    return unlessSwitched(node, events);
  }

  private static Event.@Nullable Kind kind(Access access) {
    return switch (access.mode()) {
      case READ -> LibraryEvents.goesToUnseenCode(access) ? Event.Kind.BLUR : Event.Kind.HOST_READ;
      case WRITE -> Event.Kind.HOST_WRITE;
      case UNKNOWN ->
          CallGraph.subroutineAt(access.node())
              .map(call -> LibraryEvents.handedTo(call, access))
              .orElse(Event.Kind.BLUR);
      case INQUIRE ->
          access.node().syntax() instanceof Exec.Allocation allocation
                  && allocation.keyword().equals("deallocate")
              ? Event.Kind.DEALLOCATE
              : null;
    };
  }

  /** Host code on either side of a switch proves nothing about a run on the device. */
  private static List<Event> unlessSwitched(Node node, List<Event> events) {
    return events.isEmpty() || DeviceSwitch.at(node) == DeviceSwitch.Side.UNSWITCHED
        ? events
        : blurred(events);
  }

  private static List<Event> blurred(List<Event> events) {
    List<Event> changed = new ArrayList<>(events);
    changed.replaceAll(
        event ->
            switch (event.kind()) {
              case HOST_READ, HOST_WRITE, DEVICE_READ, DEVICE_WRITE, REQUIRE -> event.blurred();
              default -> event;
            });
    return changed;
  }
}
