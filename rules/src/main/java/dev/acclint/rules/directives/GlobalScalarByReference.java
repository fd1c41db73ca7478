package dev.acclint.rules.directives;

import dev.acclint.analyzer.acc.DeviceCode;
import dev.acclint.analyzer.acc.Schedule;
import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.calls.CallSite;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.types.Reference;
import dev.acclint.rules.Check;
import dev.acclint.rules.Rule;
import java.util.List;

/** A global scalar that a parallel loop passes to a dummy which may change it. */
public final class GlobalScalarByReference implements Rule {
  @Override
  public String name() {
    return "global-scalar-by-reference";
  }

  @Override
  public void checkProcedure(Procedure procedure, Check check) {
    for (Node node : DeviceCode.compiledNodes(procedure)) {
      for (CallSite site :
          Schedule.levelsAround(node).isEmpty() ? List.<CallSite>of() : CallGraph.at(node)) {
        site.bestKnown()
            .ifPresent(
                callee ->
                    callee.dummies().stream()
                        .filter(
                            dummy -> !dummy.has(Attribute.VALUE) && !dummy.has(Attribute.INTENT_IN))
                        .forEach(
                            dummy ->
                                site.actualFor(callee, dummy)
                                    .flatMap(actual -> Reference.of(actual, node.scope()))
                                    .filter(
                                        actual ->
                                            actual.isWholeVariable()
                                                && actual.root().isGlobal()
                                                && !actual.root().isConstant()
                                                && actual.rank() == 0
                                                && actual.type().isNumericOrLogical())
                                    .filter(
                                        actual ->
                                            Sharing.of(Datum.of(actual), actual.root(), node).kind()
                                                != Sharing.Kind.PRIVATE)
                                    .ifPresent(
                                        actual ->
                                            check.report(
                                                Finding.note(
                                                        node.locate(actual.syntax()),
                                                        "the global scalar `"
                                                            + actual.root().name()
                                                            + "` is passed by reference to `"
                                                            + site.name()
                                                            + "`, which may change it")
                                                    .related(
                                                        dummy.location(),
                                                        "the dummy has neither `value` nor"
                                                            + " `intent(in)`")
                                                    .onDevice(node)
                                                    .expect("the compiler may keep the loop serial")
                                                    .help(
                                                        "give the dummy `value` or"
                                                            + " `intent(in)`")))));
      }
    }
  }
}
