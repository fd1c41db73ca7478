package dev.acclint.analyzer.data;

import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.calls.CallSite;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.flow.ControlFlow;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.flow.Guards;
import dev.acclint.analyzer.model.AccDirective;
import dev.acclint.analyzer.model.Linker;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Memo;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Reference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The events of each point of a procedure. A call stands for a summary of its callee's events. */
public final class Events {
  static final int CALL_DEPTH = 2;

  /** A callee that does more than this is taken as doing anything. */
  private static final int MAX_SUMMARY = 400;

  private static final Pattern DEVICE_SWITCH =
      Pattern.compile("(^|_|^l[a-z]?)(acc|gpu|device|accel|openacc)(_|$)");

  private record Known(Memo<Integer, Events> byDepth) {}

  private final Procedure procedure;
  private final int depth;

  /** The names in the `if` clauses of its directives. */
  private final Set<String> flags = new HashSet<>();

  private final Memo<ControlFlow.Point, List<Event>> byPoint = new Memo<>();
  private final Memo<Boolean, List<Event>> summary = new Memo<>();

  private Events(Procedure procedure, int depth) {
    this.procedure = procedure;
    this.depth = depth;
    procedure.directives().stream()
        .filter(d -> d.kind().opensRegion())
        .flatMap(d -> d.clauses(ClauseKind.IF).stream())
        .flatMap(clause -> Guards.implied(clause.arguments().get(0), procedure, true).stream())
        .filter(Guards.Fact::holds)
        .forEach(fact -> flags.add(fact.condition().text()));
  }

  public static Events of(Procedure procedure) {
    return new Events(procedure, CALL_DEPTH);
  }

  private static Events of(Procedure procedure, int depth) {
    return procedure
        .analysis(Known.class, () -> new Known(new Memo<>()))
        .byDepth()
        .get(depth, key -> new Events(procedure, depth));
  }

  /** The events of a directive outside device code, wherever control comes from. */
  public static List<Event> ofDirective(Node node) {
    return node instanceof Loop || node.computeRegion().isPresent()
        ? List.of()
        : node.ownDirective()
            .map(directive -> DirectiveEvents.atStart(node, directive))
            .orElse(List.of());
  }

  public List<Event> at(ControlFlow.Point point) {
    return byPoint.get(point, this::compute);
  }

  /** Whether a condition tells if the device is in use. */
  boolean isSwitch(Expr condition) {
    return flags.contains(condition.text())
        || condition.anyMatch(
            part ->
                part instanceof Expr.Designator named
                    && named.path().stream().anyMatch(name -> DEVICE_SWITCH.matcher(name).find()));
  }

  private List<Event> compute(ControlFlow.Point point) {
    Node node = point.node();
    if (node.computeRegion().isPresent()) {
      return List.of();
    }
    if (point.atEnd()) {
      return node instanceof Region region ? DirectiveEvents.atEnd(region) : List.of();
    }
    Optional<AccDirective> directive =
        node instanceof Loop ? Optional.empty() : node.ownDirective();
    List<Event> events =
        directive.isPresent() ? DirectiveEvents.atStart(node, directive.get()) : onHost(node);
    // The host's side of a switch, and a region whose own condition may send it there, prove
    // nothing.
    boolean mayBeHostPath =
        !events.isEmpty()
            && (Guards.around(node).stream()
                    .anyMatch(
                        fact ->
                            isSwitch(fact.condition()) && (!fact.holds() || directive.isEmpty()))
                || directive
                    .filter(
                        d ->
                            d.kind().isCompute()
                                && (d.has(ClauseKind.SELF)
                                    || (d.has(ClauseKind.IF) && flags.size() > 1)))
                    .isPresent());
    return mayBeHostPath ? events.stream().map(Events::blurred).toList() : events;
  }

  private List<Event> onHost(Node node) {
    List<Event> events = new ArrayList<>();
    boolean usesDeviceAddresses =
        node.ancestors(Region.class).stream()
            .anyMatch(region -> region.kind() == DirectiveKind.HOST_DATA);
    CallSite call =
        node.syntax() instanceof Exec.Call && !CallGraph.at(node).isEmpty()
            ? CallGraph.at(node).get(CallGraph.at(node).size() - 1)
            : null;
    if (call != null && call.name().startsWith("acc_") && call.definition().isEmpty()) {
      return LibraryEvents.openAcc(call);
    }
    // Polling a queue is a way to wait for it.
    if (Text.indexOf(node.statement().text(), "acc_async_test", 0) >= 0) {
      return List.of(
          new Event(
              Event.Kind.WAIT,
              Optional.empty(),
              Event.ALL_QUEUES,
              node,
              node.location(),
              true,
              ""));
    }
    Linker linker = procedure.translation().linker();
    List<CallSite> accelerated =
        CallGraph.at(node).stream()
            .filter(
                site ->
                    site.definition()
                        .map(callee -> linker.callsToOpenAcc(callee) < Integer.MAX_VALUE)
                        .orElseGet(
                            () ->
                                site.equals(call)
                                    && !site.name().startsWith("mpi_")
                                    && (site.targets().size() != 1
                                        || linker.callLeadsToOpenAcc(site.name()))))
            .toList();
    if (!accelerated.isEmpty()) {
      accelerated.forEach(site -> followed(site, usesDeviceAddresses, events));
      if (node.syntax() instanceof Exec.Assignment assignment) {
        subject(assignment.target(), node)
            .ifPresent(target -> events.add(event(Event.Kind.BLUR, target, node)));
      }
      return events;
    }
    for (Access access :
        usesDeviceAddresses ? Accesses.shallow(node) : Accesses.oneCallDeep(node)) {
      Event.Kind kind =
          usesDeviceAddresses
              ? Event.Kind.BLUR
              : switch (access.mode()) {
                case READ ->
                    LibraryEvents.goesToUnseenCode(access) ? Event.Kind.BLUR : Event.Kind.HOST_READ;
                case WRITE -> Event.Kind.HOST_WRITE;
                case UNKNOWN ->
                    call != null && call.name().startsWith("mpi_")
                        ? LibraryEvents.messagePassing(call, access)
                        : call != null && call.definition().isEmpty()
                            ? Event.Kind.FORGET
                            : Event.Kind.BLUR;
                case INQUIRE ->
                    node.syntax() instanceof Exec.Allocation allocation
                            && allocation.keyword().equals("deallocate")
                        ? Event.Kind.DEALLOCATE
                        : null;
              };
      if (kind != null && !(node instanceof Loop && access.writes())) {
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
    return events;
  }

  private void followed(CallSite site, boolean usesDeviceAddresses, List<Event> events) {
    Node node = site.node();
    Procedure callee =
        site.definition()
            .filter(
                found ->
                    found.translation().linker().callsToOpenAcc(found) < depth
                        && !usesDeviceAddresses
                        && !found.hasTwin()
                        && (found.usesOpenAcc()
                            || !found.translation().linker().hasNamesake(found)))
            .orElse(null);
    Events inner = callee == null ? null : of(callee, depth - 1);
    List<Event> summarised =
        inner == null ? List.of() : inner.summary.get(true, key -> inner.summarise());
    if (callee == null
        || inner == null
        || summarised.size() > MAX_SUMMARY
        || !inner.isSwitchedOnBy(site, this)) {
      events.add(
          new Event(Event.Kind.FORGET, Optional.empty(), "", node, node.location(), true, ""));
      Stream.concat(
              site.arguments().stream(),
              site.callee() instanceof Expr.Component bound
                  ? Stream.of(bound.base())
                  : Stream.empty())
          .flatMap(argument -> subject(argument, node).stream())
          .forEach(subject -> events.add(event(Event.Kind.FORGET, subject, node)));
      return;
    }
    for (Event event : summarised) {
      Optional<Event.Subject> subject =
          event
              .subject()
              .flatMap(
                  own ->
                      !own.root().isDummy() || !callee.owns(own.root())
                          ? Optional.of(own)
                          : site.actualFor(callee, own.root())
                              .flatMap(actual -> subject(actual, node))
                              .map(
                                  actual ->
                                      new Event.Subject(
                                          actual.datum().with(own.datum().components()),
                                          actual.root(),
                                          Stream.concat(
                                                  Stream.of(actual.name()),
                                                  own.datum().components().stream())
                                              .collect(Collectors.joining("%")),
                                          OptionalLong.empty())));
      if (subject.isPresent() || event.subject().isEmpty()) {
        events.add(
            new Event(
                event.kind(),
                subject,
                event.queue(),
                node,
                event.origin(),
                event.certain(),
                event.detail()));
      }
    }
  }

  /** Whether the `if` clauses of this callee hold when those of its caller do. */
  private boolean isSwitchedOnBy(CallSite site, Events caller) {
    return flags.isEmpty()
        || (flags.size() == 1
            && (flags.stream()
                    .allMatch(
                        flag ->
                            caller.flags.contains(flag)
                                && procedure.variable(flag).filter(Variable::isGlobal).isPresent())
                || site.target().orElseThrow().actuals().entrySet().stream()
                    .anyMatch(
                        passed ->
                            isSwitch(new Expr.Name(passed.getKey(), 0))
                                && (passed.getValue().text().equals(".true.")
                                    || caller.flags.contains(passed.getValue().text())))));
  }

  /** The events on what outlives the call, in order. */
  private List<Event> summarise() {
    if (!procedure.body().root().isReadable() || procedure.body().malformedAt().isPresent()) {
      return Collections.nCopies(
          MAX_SUMMARY + 1,
          new Event(
              Event.Kind.FORGET,
              Optional.empty(),
              "",
              procedure.body().root(),
              procedure.location(),
              true,
              ""));
    }
    List<Event> events = new ArrayList<>();
    Map<Datum, Event.Kind> last = new HashMap<>();
    boolean mayHaveReturned = false;
    for (ControlFlow.Point point : ControlFlow.of(procedure).inSourceOrder()) {
      boolean always = !mayHaveReturned && point.node().ancestors(Node.Branch.class).isEmpty();
      mayHaveReturned |=
          point.node().syntax() instanceof Exec.Return
              || point.node().syntax() instanceof Exec.GoTo;
      for (Event event : events.size() > MAX_SUMMARY ? List.<Event>of() : compute(point)) {
        Event.Subject subject = event.subject().orElse(null);
        boolean repeats =
            subject != null
                && last.put(subject.datum(), event.kind()) == event.kind()
                && (event.kind() == Event.Kind.HOST_READ || event.kind() == Event.Kind.BLUR);
        if (!repeats
            && (subject == null
                || !procedure.owns(subject.root())
                || subject.root().isDummy()
                || subject.root().isGlobal())) {
          events.add(
              new Event(
                  event.kind(),
                  event.subject(),
                  event.queue(),
                  event.node(),
                  event.origin(),
                  event.certain() && always,
                  event.detail()));
        }
      }
    }
    return events;
  }

  private static Event blurred(Event event) {
    boolean aboutValues =
        List.of(
                Event.Kind.HOST_READ,
                Event.Kind.HOST_WRITE,
                Event.Kind.DEVICE_READ,
                Event.Kind.DEVICE_WRITE,
                Event.Kind.REQUIRE)
            .contains(event.kind());
    return aboutValues
        ? new Event(Event.Kind.BLUR, event.subject(), "", event.node(), event.origin(), true, "")
        : event;
  }

  static Optional<Event.Subject> subject(Expr expr, Node node) {
    return Reference.of(expr.value(), node.scope())
        .filter(r -> !r.root().isConstant())
        .map(Event.Subject::of);
  }

  private static Event event(Event.Kind kind, Event.Subject subject, Node node) {
    return new Event(kind, Optional.of(subject), "", node, node.location(), true, "");
  }
}
