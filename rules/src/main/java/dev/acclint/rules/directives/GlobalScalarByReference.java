package dev.acclint.rules.directives;

import dev.acclint.analyzer.acc.DeviceCode;
import dev.acclint.analyzer.acc.Schedule;
import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.calls.CallSite;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.types.Reference;
import dev.acclint.rules.Check;
import dev.acclint.rules.Rule;

/** A global scalar that a parallel loop passes to a dummy which may change it. */
public final class GlobalScalarByReference implements Rule {
  @Override
  public String name() {
    return "global-scalar-by-reference";
  }

  @Override
  public void checkProcedure(Procedure procedure, Check check) {
    for (CallSite site : DeviceCode.compiledCalls(procedure)) {
      Procedure callee = site.bestKnown().orElse(null);
      if (callee == null || Schedule.levelsAround(site.node()).isEmpty()) {
        continue;
      }
      for (Variable dummy : callee.dummies()) {
        site.actualFor(callee, dummy)
            .filter(actual -> !dummy.has(Attribute.VALUE) && !dummy.has(Attribute.INTENT_IN))
            .flatMap(actual -> Reference.of(actual, site.scope()))
            .filter(actual -> isGlobalScalar(actual, site.node()))
            .ifPresent(actual -> check.report(finding(site, actual, dummy)));
      }
    }
  }

  private static boolean isGlobalScalar(Reference actual, Node call) {
    return actual.isWholeVariable()
        && actual.root().isGlobal()
        && !actual.root().isConstant()
        && actual.rank() == 0
        && actual.type().isNumericOrLogical()
        && Sharing.of(Datum.of(actual), actual.root(), call).kind() != Sharing.Kind.PRIVATE;
  }

  private static Finding.Builder finding(CallSite site, Reference actual, Variable dummy) {
    return Finding.note(
            site.node().locate(actual.syntax()),
            "the global scalar `"
                + actual.root().name()
                + "` is passed by reference to `"
                + site.name()
                + "`, which may change it")
        .related(dummy.location(), "the dummy has neither `value` nor `intent(in)`")
        .onDevice(site.node())
        .expect("the compiler may keep the loop serial")
        .help("give the dummy `value` or `intent(in)`");
  }
}
