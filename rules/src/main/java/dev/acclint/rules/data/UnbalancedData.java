package dev.acclint.rules.data;

import dev.acclint.analyzer.data.DataFlow;
import dev.acclint.analyzer.data.Event;
import dev.acclint.analyzer.data.Events;
import dev.acclint.analyzer.data.Hazard;
import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.flow.ControlFlow;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.flow.Guards;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.rules.Check;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A device copy that outlives the host's variable. */
public final class UnbalancedData extends DataRule {
  private static final String LEAK =
      "device memory leaks, and a later variable at that address is taken as present, or"
          + " \"partially present\"";

  @Override
  public String name() {
    return "unbalanced-data";
  }

  @Override
  void follow(Procedure procedure, Check check) {
    Set<Datum> reported = new HashSet<>();
    for (Hazard.FreedWhileMapped freed :
        DataFlow.hazards(procedure, Hazard.FreedWhileMapped.class)) {
      reported.add(freed.at().about().datum());
      Finding.Builder finding =
          Finding.warning(
              freed.at().location(), name(freed.at()) + " is deallocated while it is still mapped");
      check.report(
          tell(tell(finding, freed.mapping(), "mapped here"), freed.at(), "deallocated here")
              .expect(LEAK)
              .help("add `!$acc exit data delete(" + freed.at().about().name() + ")` before it"));
    }
    if (procedure.isProgram() || procedure.directives(DirectiveKind.ENTER_DATA).isEmpty()) {
      return;
    }

    for (Node.Standalone enter : procedure.body().root().subtree(Node.Standalone.class)) {
      List<Event> left =
          (enter.directive().kind() == DirectiveKind.ENTER_DATA
                  ? Events.ofDirective(enter)
                  : List.<Event>of())
              .stream()
                  .filter(
                      event ->
                          event.subject().isPresent()
                              && diesWithTheCall(event.about(), procedure)
                              && wayOut(event).isPresent()
                              && reported.add(event.about().datum()))
                  .toList();
      if (!left.isEmpty()) {
        Event first = left.get(0);
        Node exit = wayOut(first).orElseThrow();
        check.report(
            tell(
                    Finding.of(
                        followsAnError(exit) ? Severity.NOTE : Severity.WARNING,
                        first.origin(),
                        Amounts.names(left.stream().map(event -> event.about().name()).toList())
                            + " can stay on the device after `"
                            + procedure.name()
                            + "` returns"),
                    first,
                    "a local is mapped here")
                .step(
                    exit.lastStatement().location(), "the procedure ends here, with no `exit data`")
                .expect(LEAK)
                .help("add `exit data delete` on each way out, or use a `data` region"));
      }
    }
  }

  private static boolean diesWithTheCall(Event.Subject subject, Procedure procedure) {
    Variable root = subject.root();
    return procedure.owns(root)
        && root.isLocal()
        && !root.isResult()
        && !root.has(Attribute.POINTER)
        && !root.has(Attribute.TARGET)
        && subject.datum().isRoot()
        && Accesses.naming(procedure, root).stream().noneMatch(UnbalancedData::movesAllocation);
  }

  private static boolean movesAllocation(Node node) {
    return node.syntax() instanceof Exec.Call call && call.callee().isName("move_alloc");
  }

  private static boolean releases(Event event) {
    return event.kind() == Event.Kind.FORGET
        || event.kind() == Event.Kind.DELETE
        || (event.kind() == Event.Kind.COPY_OUT && event.isOwn());
  }

  /**
   * A choice that releases it in some branch counts as releasing it, since its condition may be the
   * mapping's.
   */
  private static Optional<Node> wayOut(Event mapping) {
    Procedure procedure = mapping.node().procedure();
    Variable local = mapping.about().root();
    List<Node> releasing =
        Stream.concat(
                procedure.body().root().subtree(Node.Standalone.class).stream(),
                Accesses.candidates(procedure, local).stream())
            .filter(
                node ->
                    !(node instanceof Region)
                        && Events.about(local, node).stream().anyMatch(UnbalancedData::releases))
            .toList();
    ControlFlow graph = ControlFlow.of(procedure);
    Predicate<ControlFlow.Point> staysMapped =
        point ->
            point.atEnd()
                || (point.node() instanceof Node.Choice
                    ? releasing.stream().noneMatch(point.node()::contains)
                    : !releasing.contains(point.node()));
    ControlFlow.Point start = ControlFlow.Point.start(mapping.node());
    Set<ControlFlow.Point> withoutErrors =
        graph.reachable(start, staysMapped.and(point -> !followsAnError(point.node())));
    boolean inNormalRun = withoutErrors.contains(graph.exit());
    Set<ControlFlow.Point> reached =
        inNormalRun ? withoutErrors : graph.reachable(start, staysMapped);
    return reached.stream()
        .map(ControlFlow.Point::node)
        .filter(node -> node.syntax() instanceof Exec.Return && followsAnError(node) != inNormalRun)
        .findFirst()
        .or(
            () ->
                Optional.of(procedure.body().root())
                    .filter(root -> reached.contains(graph.exit())));
  }

  /** A `return` on which the run is about to end, so that a leak hardly matters. */
  private static boolean followsAnError(Node node) {
    return node.syntax() instanceof Exec.Return && Guards.handlesError(node);
  }
}
