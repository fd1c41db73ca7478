package dev.acclint.analyzer.data;

import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.calls.CallSite;
import dev.acclint.analyzer.flow.ControlFlow;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.model.AccDirective;
import dev.acclint.analyzer.model.Linker;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What calls that can reach a directive do. A call stands for a summary of its callee's events. */
final class CallEvents {
  /** A callee that does more than this is taken as doing anything. */
  private static final int MAX_SUMMARY = 400;

  private static final List<PerScope<Procedure, Optional<List<Event>>>> SUMMARIES =
      IntStream.range(0, Events.CALL_DEPTH)
          .mapToObj(depth -> PerScope.lasting((Procedure callee) -> summarise(callee, depth)))
          .toList();

  private static final List<PerScope<Procedure, Boolean>> INVOLVES_DEVICE =
      IntStream.rangeClosed(0, Events.CALL_DEPTH)
          .mapToObj(
              depth -> PerScope.lasting((Procedure procedure) -> searchForDevice(procedure, depth)))
          .toList();

  private CallEvents() {}

  /** Empty if the node makes no such call. */
  static Optional<List<Event>> at(Node node, int depth) {
    List<Event> events = null;
    for (CallSite site : CallGraph.at(node)) {
      if (mayReachDirective(site)) {
        events = events == null ? new ArrayList<>() : events;
        add(site, depth, events);
      }
    }
    if (events != null && node.syntax() instanceof Exec.Assignment assignment) {
      addOn(assignment.target(), Event.Kind.BLUR, node, events);
    }
    return Optional.ofNullable(events);
  }

  /**
   * False only if no event of the procedure is about a device copy. It looks at no plain statement,
   * so it is far cheaper than finding the events.
   */
  static boolean mayInvolveDevice(Procedure procedure, int depth) {
    return INVOLVES_DEVICE.get(depth).of(procedure);
  }

  private static boolean searchForDevice(Procedure procedure, int depth) {
    for (AccDirective directive : procedure.directives()) {
      if (directive.kind() != DirectiveKind.WAIT) {
        return true;
      }
    }
    for (Node node : procedure.body().nodes()) {
      if (node.syntax() instanceof Exec.Call call
          && call.callee().root().name().startsWith("acc_")) {
        return true;
      }
    }
    return follows(procedure, depth, callee -> mayInvolveDevice(callee, depth - 1));
  }

  /** Whether a call is followed into a procedure that passes the test. */
  private static boolean follows(Procedure caller, int depth, Predicate<Procedure> test) {
    Predicate<String> leadsToOpenAcc = caller.translation().linker()::callLeadsToOpenAcc;
    for (Node node : depth == 0 ? List.<Node>of() : caller.body().nodes()) {
      if (CallGraph.mayCall(node, leadsToOpenAcc)) {
        for (CallSite site : CallGraph.at(node)) {
          if (site.definition()
              .filter(callee -> canFollow(site, callee, depth) && test.test(callee))
              .isPresent()) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static boolean mayReachDirective(CallSite site) {
    Linker linker = site.caller().translation().linker();
    Procedure callee = site.definition().orElse(null);
    return callee != null
        ? linker.callsToOpenAcc(callee) < Integer.MAX_VALUE
        : CallGraph.subroutineAt(site.node()).filter(site::equals).isPresent()
            && !site.name().startsWith("mpi_")
            && (site.targets().size() != 1 || linker.callLeadsToOpenAcc(site.name()));
  }

  private static void add(CallSite site, int depth, List<Event> events) {
    Procedure callee =
        site.definition().filter(found -> canFollow(site, found, depth)).orElse(null);
    List<Event> summary = callee == null ? null : SUMMARIES.get(depth - 1).of(callee).orElse(null);
    if (callee == null || summary == null) {
      addUnknown(site, events);
      return;
    }
    Map<Variable, Optional<Event.Subject>> actuals = new HashMap<>();
    Function<Variable, Optional<Event.Subject>> findActual =
        dummy ->
            site.actualFor(callee, dummy)
                .flatMap(actual -> Event.Subject.ofArgument(actual, site.node()));
    for (Event event : summary) {
      Event.Subject own = event.subject().orElse(null);
      if (own == null || !own.root().isDummy() || !callee.owns(own.root())) {
        events.add(event.seenFrom(site.node(), event.subject()));
      } else {
        actuals
            .computeIfAbsent(own.root(), findActual)
            .ifPresent(
                actual ->
                    events.add(
                        event.seenFrom(site.node(), Optional.of(actual.partFor(own.datum())))));
      }
    }
  }

  private static boolean canFollow(CallSite site, Procedure callee, int depth) {
    Linker linker = callee.translation().linker();
    return linker.callsToOpenAcc(callee) < depth
        && !site.node().isIn(DirectiveKind.HOST_DATA)
        && !callee.hasTwin()
        && (!linker.hasNamesake(callee) || callee.usesOpenAcc())
        && DeviceSwitch.isOnIn(callee, site);
  }

  private static void addUnknown(CallSite site, List<Event> events) {
    events.add(Event.plain(Event.Kind.FORGET, Optional.empty(), site.node()));
    site.arguments().forEach(argument -> addOn(argument, Event.Kind.FORGET, site.node(), events));
    if (site.callee() instanceof Expr.Component bound) {
      addOn(bound.base(), Event.Kind.FORGET, site.node(), events);
    }
  }

  private static void addOn(Expr data, Event.Kind kind, Node node, List<Event> events) {
    Optional<Event.Subject> subject = Event.Subject.ofArgument(data, node);
    if (subject.isPresent()) {
      events.add(Event.plain(kind, subject, node));
    }
  }

  /** The events on what outlives the call, in order; empty if they are unknown or too many. */
  private static Optional<List<Event>> summarise(Procedure callee, int depth) {
    if (!callee.body().root().isReadable() || callee.body().malformedAt().isPresent()) {
      return Optional.empty();
    }
    if (depth > 0 && !follows(callee, depth, any -> true)) {
      return SUMMARIES.get(0).of(callee);
    }
    List<Event> events = new ArrayList<>();
    Map<Datum, Event.Kind> last = new HashMap<>();
    Predicate<Variable> outlives = root -> !callee.keepsToItself(root);
    boolean mayHaveReturned = false;
    for (ControlFlow.Point point : ControlFlow.of(callee).hostPoints()) {
      boolean always = !mayHaveReturned && point.node().branch().isEmpty();
      mayHaveReturned |=
          point.node().syntax() instanceof Exec.Return
              || point.node().syntax() instanceof Exec.GoTo;
      for (Event event : Events.at(point, depth, outlives)) {
        if (event.subject().isEmpty()
            || (outlives.test(event.about().root()) && !repeats(event, last))) {
          events.add(always ? event : event.uncertain());
        }
      }
      if (events.size() > MAX_SUMMARY) {
        return Optional.empty();
      }
    }
    return Optional.of(events);
  }

  private static boolean repeats(Event event, Map<Datum, Event.Kind> last) {
    return last.put(event.about().datum(), event.kind()) == event.kind()
        && (event.kind() == Event.Kind.HOST_READ || event.kind() == Event.Kind.BLUR);
  }
}
