package dev.acclint.analyzer.data;

import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.calls.CallSite;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.model.AccDirective;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.PerNode;
import dev.acclint.analyzer.model.Procedure;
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
import dev.acclint.analyzer.types.Reference;
import dev.acclint.analyzer.types.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The events of a directive, and of the compute region that it begins. An `if` clause is taken as
 * true unless it is known to be false.
 */
final class DirectiveEvents {
  private static final PerNode<Node, List<Event>> AT_START =
      new PerNode<>(node -> new DirectiveEvents(node).start());

  private final Node node;
  private final AccDirective directive;
  private final String queue;
  private final List<Event> events = new ArrayList<>();

  private DirectiveEvents(Node node) {
    this.node = node;
    this.directive = node.ownDirective().orElseThrow();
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
  static List<Event> atStart(Node node) {
    return AT_START.of(node);
  }

  static List<Event> atEnd(Region region) {
    if (region.kind() != DirectiveKind.DATA) {
      return List.of();
    }
    DirectiveEvents collector = new DirectiveEvents(region);
    collector.release(region.lastStatement().location());
    return collector.result();
  }

  private List<Event> result() {
    if (condition().filter(this::isNeverTrue).isEmpty()) {
      return events;
    }
    return events.stream()
        .filter(event -> event.subject().isPresent() && directive.kind().isCompute())
        .map(Event::blurred)
        .toList();
  }

  private Optional<Expr> condition() {
    return directive.clause(ClauseKind.IF).flatMap(Clause::argument);
  }

  /** A constant, or a variable of the procedure that keeps the value of its declaration. */
  private boolean isNeverTrue(Expr condition) {
    Expr value =
        Reference.of(condition, node.scope())
            .map(Reference::root)
            .filter(
                flag ->
                    node.procedure().owns(flag)
                        && flag.initializer().isPresent()
                        && !Accesses.mayChange(node.procedure(), flag))
            .flatMap(Variable::initializer)
            .orElse(condition);
    return Folder.constants().fold(value, node.scope()).equals(new Value.Bool(false));
  }

  private List<Event> start() {
    if (directive.kind() == DirectiveKind.WAIT) {
      waitFor(directive.syntax().arguments());
    }
    directive.clauses(ClauseKind.WAIT).forEach(clause -> waitFor(clause.arguments()));
    // A test of presence, or `if_present`, makes a directive safe whatever is mapped.
    boolean optional =
        directive.has(ClauseKind.IF_PRESENT)
            || condition().filter(test -> test.mentions("acc_is_present")).isPresent();
    for (Sharing.Listed item : Sharing.listedOn(node)) {
      List<Event.Kind> kinds = kinds(item.clause());
      for (Event.Kind kind : kinds) {
        if (!optional || kind != Event.Kind.REQUIRE) {
          add(kind, item, item.location());
        }
      }
      if (directive.has(ClauseKind.FINALIZE)) {
        add(Event.Kind.FORGET, item, item.location());
      } else if (setsValuesAnyway(item.clause())) {
        add(Event.Kind.BLUR, item, item.location());
      }
    }
    if (node instanceof Region region && region.kind().isCompute()) {
      RegionEvents inside = new RegionEvents(region, queue);
      events.addAll(inside.events());
      release(node.location());
      events.addAll(inside.implicitReleases());
    }
    return result();
  }

  private static boolean setsValuesAnyway(Clause clause) {
    return clause.kind().mapsData()
        && !clause.modifiers().isEmpty()
        && !clause.modifiers().equals(List.of("readonly"));
  }

  private List<Event.Kind> kinds(Clause clause) {
    return switch (clause.kind()) {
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
                        || (!site.isLaunch()
                            && site.bestKnown().filter(DirectiveEvents::usesNoQueue).isPresent()));
  }

  private static boolean usesNoQueue(Procedure callee) {
    return !callee.has(Attribute.BIND)
        && (callee.isInterface()
            || (callee.hasDirectives()
                && callee.directives().stream()
                    .noneMatch(d -> d.has(ClauseKind.ASYNC) || d.kind() == DirectiveKind.WAIT)));
  }

  private void release(Location end) {
    for (Sharing.Listed item : Sharing.listedOn(node)) {
      ClauseKind clause = item.clause().kind();
      boolean copiesOut = clause == ClauseKind.COPY || clause == ClauseKind.COPYOUT;
      if (copiesOut || clause == ClauseKind.COPYIN || clause == ClauseKind.CREATE) {
        add(copiesOut ? Event.Kind.COPY_OUT : Event.Kind.DELETE, item, end);
        if (setsValuesAnyway(item.clause())) {
          add(Event.Kind.BLUR, item, end);
        }
      }
    }
  }

  private void waitFor(List<Expr> queues) {
    List<String> names =
        queues.stream()
            .filter(value -> !(value instanceof Expr.Keyword))
            .map(value -> queue(value, node.scope()))
            .toList();
    for (String name : names.isEmpty() ? List.of(Event.ALL_QUEUES) : names) {
      events.add(
          new Event(Event.Kind.WAIT, Optional.empty(), name, node, node.location(), true, queue));
    }
  }

  private void add(Event.Kind kind, Sharing.Listed item, Location origin) {
    if (item.reference().isPresent()) {
      events.add(
          new Event(
              kind,
              Optional.of(Event.Subject.of(item.reference().get(), true)),
              queue,
              node,
              origin,
              true,
              ""));
    }
  }
}
