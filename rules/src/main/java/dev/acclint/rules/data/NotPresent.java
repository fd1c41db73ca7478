package dev.acclint.rules.data;

import dev.acclint.analyzer.acc.Declares;
import dev.acclint.analyzer.data.DataFlow;
import dev.acclint.analyzer.data.Event;
import dev.acclint.analyzer.data.Events;
import dev.acclint.analyzer.data.GlobalMappings;
import dev.acclint.analyzer.data.Hazard;
import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.rules.Check;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Data that must be on the device, and that no path has put there. */
public final class NotPresent extends DataRule {
  @Override
  public String name() {
    return "not-present";
  }

  @Override
  void follow(Procedure procedure, Check check) {
    for (Hazard.Absent absent : DataFlow.hazards(procedure, Hazard.Absent.class)) {
      Variable root = absent.at().about().root();
      if (root.isImplicit() && !procedure.codeMentions(root.name())) {
        // A misspelt name, which `unknown-name` reports.
        continue;
      }
      Finding.Builder finding =
          finding(
              !absent.at().isOwn()
                  ? severity(Optional.empty(), absent.at())
                  : mayDifferByBuild(root, absent.at(), procedure)
                      ? Severity.WARNING
                      : Severity.ERROR,
              absent.at(),
              absent.partial().isPresent() ? "only part of it is mapped" : "no path has mapped it");
      absent
          .partial()
          .ifPresent(
              mapping ->
                  finding.related(
                      mapping.origin(),
                      "this maps " + Amounts.exactBytes(mapping.about().bytes().orElse(0))));
      check.report(finding);
    }
    Set<Variable> seen = new HashSet<>();
    for (Node node : procedure.body().withDirectives()) {
      for (Event event :
          node.ownDirective().isPresent() ? Events.ofDirective(node) : List.<Event>of()) {
        if (event.kind() == Event.Kind.REQUIRE
            && event.about().root().isGlobal()
            // What only a callee names is the affair of `missing-declare`.
            && event.about().written().scope().isIn(procedure)
            && event.about().datum().isRoot()
            && seen.add(event.about().root())
            && isNeverMapped(event.about().root(), procedure)) {
          check.report(finding(Severity.WARNING, event, "nothing in the program maps it"));
        }
      }
    }
  }

  /** Other macros may map it, or bring in a namesake that is mapped. */
  private static boolean mayDifferByBuild(Variable local, Event use, Procedure procedure) {
    Translation translation = procedure.translation();
    return procedure.hasInOtherBuilds(local.name())
        || !translation
            .macrosGuarding(use.location())
            .containsAll(translation.macrosGuarding(local.location()));
  }

  private static boolean isNeverMapped(Variable variable, Procedure user) {
    return !Declares.visibly(variable, user)
        && GlobalMappings.isNeverNamed(variable, user, ClauseKind::createsCopy)
        && !Declares.anywhere(variable, user)
        && GlobalMappings.allCallersAreKnown(user, variable);
  }

  private static Finding.Builder finding(Severity severity, Event event, String why) {
    return tell(
            Finding.of(
                severity,
                event.location(),
                name(event) + " must be present on the device, but " + why),
            event,
            "demanded here")
        .related(event.about().root().location(), "declared here")
        .expect(
            "the program stops: \"data in PRESENT clause was not found on device\", or the like")
        .help("map it first, with a `data` region or `enter data`");
  }
}
