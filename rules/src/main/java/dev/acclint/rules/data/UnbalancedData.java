package dev.acclint.rules.data;

import dev.acclint.analyzer.data.DataFlow;
import dev.acclint.analyzer.data.Event;
import dev.acclint.analyzer.data.Events;
import dev.acclint.analyzer.data.Hazard;
import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.flow.ControlFlow;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.rules.Check;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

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
    Events events = Events.of(procedure);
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
                              && wayOut(event, events).isPresent()
                              && reported.add(event.about().datum()))
                  .toList();
      if (!left.isEmpty()) {
        Event first = left.get(0);
        check.report(
            tell(
                    Finding.warning(
                        first.origin(),
                        Amounts.names(left.stream().map(event -> event.about().name()).toList())
                            + " can stay on the device after `"
                            + procedure.name()
                            + "` returns"),
                    first,
                    "a local is mapped here")
                .step(
                    wayOut(first, events).orElseThrow(),
                    "the procedure ends here, with no `exit data`")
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
        && subject.datum().components().isEmpty()
        && procedure.statements().stream().noneMatch(statement -> movesAway(statement, root));
  }

  private static boolean movesAway(Statement statement, Variable variable) {
    return Text.indexOf(statement.text(), "move_alloc", 0) >= 0
        && Text.indexOf(statement.text(), variable.name(), 0) >= 0;
  }

  /**
   * A choice that releases it in some branch counts as releasing it, since its condition may be the
   * mapping's.
   */
  private static Optional<Location> wayOut(Event mapping, Events events) {
    Procedure procedure = mapping.node().procedure();
    Predicate<Node> releases =
        node ->
            !(node instanceof Region)
                && events.at(ControlFlow.Point.start(node)).stream()
                    .anyMatch(
                        event ->
                            event
                                    .subject()
                                    .filter(s -> s.datum().overlaps(mapping.about().datum()))
                                    .isPresent()
                                && (event.kind() == Event.Kind.FORGET
                                    || (event.isOwn()
                                        && (event.kind() == Event.Kind.DELETE
                                            || event.kind() == Event.Kind.COPY_OUT))
                                    || (!event.isOwn() && event.kind() == Event.Kind.DELETE)));
    ControlFlow graph = ControlFlow.of(procedure);
    Set<ControlFlow.Point> reached =
        graph.reachable(
            ControlFlow.Point.start(mapping.node()),
            point ->
                point.atEnd()
                    || (point.node() instanceof Node.Choice
                        ? point.node().subtree().stream().noneMatch(releases)
                        : !releases.test(point.node())));
    return !reached.contains(graph.exit())
        ? Optional.empty()
        : Optional.of(
            reached.stream()
                .map(ControlFlow.Point::node)
                .filter(node -> node.syntax() instanceof Exec.Return)
                .findFirst()
                .map(Node::location)
                .orElse(procedure.body().root().lastStatement().location()));
  }
}
