package dev.acclint.analyzer.data;

import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.calls.CallSite;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.loops.ParallelLoop;
import dev.acclint.analyzer.model.AccDirective;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Memo;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.Clause;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Folder;
import dev.acclint.analyzer.types.Ranks;
import dev.acclint.analyzer.types.Reference;
import dev.acclint.analyzer.types.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/* * The events of a directive, and of the compute region that it begins. An `if` clause is taken as
 * true unless it is known to be false.
 */
final class DirectiveEvents {
  private record Known(Memo<Node, List<Event>> byNode) {}

  private final Node node;
  private final AccDirective directive;
  private final String queue;
  private final List<Event> events = new ArrayList<>();

  private DirectiveEvents(Node node, AccDirective directive) {
    this.node = node;
    this.directive = directive;
    this.queue =
        directive
            .clause(ClauseKind.ASYNC)
            .map(
                async ->
                    async.argument().map(value -> queue(value, node.scope())).orElse("default"))
            .orElse("");
  }

  static String queue(Expr value, Scope scope) {
    OptionalLong number = Folder.integer(value, scope);
    return number.isPresent()
        ? Long.toString(number.getAsLong())
        : value.isName("acc_async_sync")
            ? ""
            : value.isName("acc_async_noval") ? "default" : value.text();
  }

  /** A compute region is one step, so all its events stand at its start. */
  static List<Event> atStart(Node node, AccDirective directive) {
    return node.procedure()
        .analysis(Known.class, () -> new Known(new Memo<>()))
        .byNode()
        .get(
            node,
            key -> {
              DirectiveEvents collector = new DirectiveEvents(node, directive);
              collector.start();
              return List.copyOf(collector.result());
            });
  }

  static List<Event> atEnd(Region region) {
    DirectiveEvents collector = new DirectiveEvents(region, region.directive());
    if (region.kind() == DirectiveKind.DATA) {
      collector.release(region.lastStatement().location());
    }
    return collector.result();
  }

  private List<Event> result() {
    if (directive.clauses(ClauseKind.IF).stream()
        .noneMatch(clause -> isNeverTrue(clause.arguments().get(0)))) {
      return events;
    }
    return events.stream()
        .filter(event -> event.subject().isPresent() && directive.kind().isCompute())
        .map(
            event ->
                new Event(Event.Kind.BLUR, event.subject(), "", node, event.origin(), true, ""))
        .toList();
  }

  /** A constant, or a variable of the procedure that keeps the value of its declaration. */
  private boolean isNeverTrue(Expr condition) {
    Expr value =
        Reference.of(condition, node.scope())
            .map(Reference::root)
            .filter(flag -> node.procedure().owns(flag) && flag.initializer().isPresent())
            .filter(
                flag ->
                    Accesses.within(node.procedure().body().root()).stream()
                        .noneMatch(access -> access.mayWrite() && access.root().equals(flag)))
            .flatMap(Variable::initializer)
            .orElse(condition);
    return Folder.constants().fold(value, node.scope()).equals(new Value.Bool(false));
  }

  private void start() {
    if (directive.kind() == DirectiveKind.WAIT) {
      waitFor(directive.syntax().arguments());
    }
    directive.clauses(ClauseKind.WAIT).forEach(clause -> waitFor(clause.arguments()));
    // A test of presence, or `if_present`, makes a directive safe whatever is mapped.
    boolean optional =
        directive.has(ClauseKind.IF_PRESENT)
            || directive.clauses(ClauseKind.IF).stream()
                .anyMatch(clause -> clause.arguments().get(0).mentions("acc_is_present"));
    for (Sharing.Listed item : Sharing.listedOn(node)) {
      item.reference()
          .map(Event.Subject::of)
          .ifPresent(
              subject ->
                  kinds(item.clause(), optional)
                      .forEach(kind -> add(kind, subject, item.location(), "")));
    }
    if (directive.kind().isCompute()) {
      compute();
    }
  }

  private List<Event.Kind> kinds(Clause clause, boolean optional) {
    boolean always =
        clause.modifiers().stream()
            .anyMatch(
                modifier ->
                    modifier.startsWith("always")
                        || modifier.equals("zero")
                        || modifier.equals("capture"));
    List<Event.Kind> kinds =
        switch (clause.kind()) {
          case COPY, COPYIN -> List.of(Event.Kind.COPY_IN);
          case COPYOUT ->
              List.of(
                  directive.kind() == DirectiveKind.EXIT_DATA
                      ? Event.Kind.COPY_OUT
                      : Event.Kind.CREATE);
          case CREATE -> List.of(Event.Kind.CREATE);
          case DELETE -> List.of(Event.Kind.DELETE);
          case PRESENT -> List.of(Event.Kind.REQUIRE);
          case HOST, SELF ->
              directive.kind() == DirectiveKind.UPDATE
                  ? List.of(Event.Kind.REQUIRE, Event.Kind.UPDATE_HOST)
                  : List.of();
          case DEVICE -> List.of(Event.Kind.REQUIRE, Event.Kind.UPDATE_DEVICE);
          case USE_DEVICE ->
              List.of(
                  Event.Kind.REQUIRE,
                  passesToPlainRoutine() && !waitsInside()
                      ? Event.Kind.PASS_DEVICE_ADDRESS
                      : Event.Kind.BLUR);
          case DEVICEPTR, NO_CREATE, ATTACH, DETACH -> List.of(Event.Kind.FORGET);
          default -> List.of();
        };
    return Stream.concat(
            kinds.stream().filter(kind -> !optional || kind != Event.Kind.REQUIRE),
            directive.has(ClauseKind.FINALIZE)
                ? Stream.of(Event.Kind.FORGET)
                : always ? Stream.of(Event.Kind.BLUR) : Stream.empty())
        .toList();
  }

  /** Taking an address needs no wait; one before the call is enough. */
  private boolean waitsInside() {
    return node.subtree(Node.Standalone.class).stream()
        .anyMatch(inner -> inner.directive().kind() == DirectiveKind.WAIT);
  }

  /** GPU libraries and kernel launches run on a stream that may be the queue's own. */
  private boolean passesToPlainRoutine() {
    List<CallSite> calls = CallGraph.within(node);
    return !calls.isEmpty()
        && calls.stream()
            .allMatch(
                site ->
                    site.name().startsWith("mpi_")
                        || site.bestKnown()
                            .filter(
                                callee ->
                                    !callee.has(Attribute.BIND)
                                        && !site.isLaunch()
                                        && (callee.isInterface()
                                            || (callee.hasDirectives()
                                                && callee.directives().stream()
                                                    .noneMatch(
                                                        d ->
                                                            d.has(ClauseKind.ASYNC)
                                                                || d.kind()
                                                                    == DirectiveKind.WAIT))))
                            .isPresent());
  }

  private void compute() {
    Map<Datum, List<Access>> uses = new LinkedHashMap<>();
    for (Access access : Accesses.within(node)) {
      if (access.mode() != Access.Mode.INQUIRE && !access.root().isOnDevice() && !isBound(access)) {
        uses.computeIfAbsent(access.datum(), key -> new ArrayList<>()).add(access);
      }
    }
    boolean assumesPresent =
        Stream.concat(Stream.of((Region) node), node.ancestors(Region.class).stream())
            .anyMatch(region -> region.directive().syntax().hasDefault("present"));
    List<Event.Subject> implicit = new ArrayList<>();
    uses.forEach(
        (datum, accesses) -> {
          Access first = accesses.get(0);
          Sharing outer = Sharing.of(datum, first.root(), node);
          boolean reduced =
              accesses.stream()
                  .map(Sharing::of)
                  .anyMatch(
                      s ->
                          s.kind() == Sharing.Kind.REDUCTION
                              && s.owner()
                                  .filter(
                                      owner ->
                                          owner.statement() == node.statement()
                                              || (owner instanceof Loop loop
                                                  && loop.directive()
                                                      .filter(d -> d.kind().isCombined())
                                                      .isPresent()))
                                  .isPresent());
          List<Access> shared =
              accesses.stream()
                  .filter(access -> reduced || Sharing.of(access).kind() == Sharing.Kind.SHARED)
                  .toList();
          if (shared.isEmpty()
              || (shared.get(0).node() instanceof Loop && shared.get(0).writes())) {
            return;
          }
          Event.Subject subject = Event.Subject.of(first);
          boolean scalar = Ranks.of(first.reference().last().variable()) == 0;
          if (outer.named().isEmpty() || outer.kind() == Sharing.Kind.REDUCTION) {
            boolean required =
                (assumesPresent
                        && !(scalar
                            && datum.components().isEmpty()
                            && first.reference().type().isNumericOrLogical()))
                    || !first.isNamed();
            add(
                required ? Event.Kind.REQUIRE : Event.Kind.COPY_IN,
                subject,
                first.location(),
                "implicit");
            if (!required) {
              implicit.add(subject);
            }
          }
          access(subject, shared);
        });
    release(node.location());
    implicit.forEach(subject -> add(Event.Kind.COPY_OUT, subject, node.location(), "implicit"));
  }

  /**
   * A read counts if it can see an earlier value: not one of elements that the region fills itself.
   */
  private void access(Event.Subject subject, List<Access> accesses) {
    Access first = accesses.get(0);
    List<Access> writes = accesses.stream().filter(Access::writes).toList();
    if (first.reads()
        && !first.isAtomic()
        && (writes.isEmpty() || subscripts(writes.get(0)).equals(subscripts(first)))) {
      boolean always =
          first.certain()
              && first.node().ancestors(Node.Branch.class).stream().noneMatch(node::contains)
              && first.node().expressions().stream().noneMatch(e -> e.mentions("merge"));
      events.add(
          new Event(
              Event.Kind.DEVICE_READ,
              Optional.of(subject),
              queue,
              node,
              first.location(),
              always,
              subscripts(first)));
    }
    writes.stream()
        .findFirst()
        .ifPresent(
            write ->
                add(
                    Event.Kind.DEVICE_WRITE,
                    subject,
                    write.location(),
                    write.isAtomic() ? "atomic" : subscripts(write)));
    if (accesses.stream().anyMatch(access -> access.mode() == Access.Mode.UNKNOWN)) {
      add(Event.Kind.BLUR, subject, first.location(), "");
    }
  }

  /** A compiler may work out the bounds of loops and sections on the host. */
  private static boolean isBound(Access access) {
    return access.reads()
        && (access.node() instanceof Loop
            || access.node().expressions().stream()
                .anyMatch(
                    e ->
                        e.anyMatch(
                            part ->
                                part instanceof Expr.Range range
                                    && range.anyMatch(access.reference().syntax()::equals))));
  }

  /** A name that is no loop index here picks one plane, unlike the same name as an index. */
  private static String subscripts(Access access) {
    List<String> indices =
        access.node().ancestors(Loop.class).stream()
            .flatMap(loop -> loop.head().controls().stream())
            .map(control -> control.variable().name())
            .toList();
    return ParallelLoop.subscripts(access).stream()
        .map(
            subscript ->
                subscript instanceof Expr.Name name && !indices.contains(name.name())
                    ? "=" + name.name()
                    : subscript.text())
        .collect(Collectors.joining(","));
  }

  private void release(Location end) {
    for (Sharing.Listed item : Sharing.listedOn(node)) {
      ClauseKind clause = item.clause().kind();
      if (List.of(ClauseKind.COPY, ClauseKind.COPYOUT, ClauseKind.COPYIN, ClauseKind.CREATE)
          .contains(clause)) {
        item.reference()
            .ifPresent(
                reference ->
                    add(
                        clause == ClauseKind.COPY || clause == ClauseKind.COPYOUT
                            ? Event.Kind.COPY_OUT
                            : Event.Kind.DELETE,
                        Event.Subject.of(reference),
                        end,
                        ""));
        item.reference()
            .filter(
                reference ->
                    !item.clause().modifiers().isEmpty()
                        && !item.clause().modifiers().contains("readonly"))
            .ifPresent(reference -> add(Event.Kind.BLUR, Event.Subject.of(reference), end, ""));
      }
    }
  }

  private void waitFor(List<Expr> queues) {
    List<String> names =
        queues.stream()
            .filter(value -> !(value instanceof Expr.Keyword))
            .map(value -> queue(value, node.scope()))
            .toList();
    (names.isEmpty() ? List.of(Event.ALL_QUEUES) : names)
        .forEach(
            name ->
                events.add(
                    new Event(
                        Event.Kind.WAIT,
                        Optional.empty(),
                        name,
                        node,
                        node.location(),
                        true,
                        queue)));
  }

  private void add(Event.Kind kind, Event.Subject subject, Location origin, String detail) {
    events.add(new Event(kind, Optional.of(subject), queue, node, origin, true, detail));
  }
}
