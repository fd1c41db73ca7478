package dev.acclint.analyzer.data;

import dev.acclint.analyzer.calls.CallSite;
import dev.acclint.analyzer.flow.Guards;
import dev.acclint.analyzer.model.AccDirective;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.PerNode;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Regex;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.Expr;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The conditions by which a procedure chooses between the host and the device. */
final class DeviceSwitch {
  private static final Regex NAME = new Regex("(^|_|^l[a-z]?)(acc|gpu|device|accel|openacc)(_|$)");

  /** What the conditions around a place say. */
  enum Side {
    UNSWITCHED,
    ON,
    OFF
  }

  /** The conditions in the `if` clauses of its regions. */
  private static final PerScope<Procedure, Set<String>> FLAGS =
      new PerScope<>(DeviceSwitch::findFlags);

  private static final PerNode<Node.Branch, Side> INSIDE =
      new PerNode<>(branch -> side(Guards.inside(branch), branch.procedure()));

  private DeviceSwitch() {}

  static Side at(Node node) {
    return node instanceof Node.Branch
        ? side(Guards.around(node), node.procedure())
        : node.branch().map(INSIDE::of).orElse(Side.UNSWITCHED);
  }

  /** Whether a condition tells if the device is in use. */
  static boolean isSwitch(Expr condition, Procedure procedure) {
    Set<String> flags = FLAGS.of(procedure);
    return condition.anyMatch(
            part ->
                part instanceof Expr.Name name
                    ? isSwitchName(name.name())
                    : part instanceof Expr.Component component && isSwitchName(component.name()))
        || (!flags.isEmpty() && flags.contains(condition.text()));
  }

  /** Whether a compute construct has a condition of its own that may send it to the host. */
  static boolean mayRunOnHost(AccDirective directive, Procedure procedure) {
    return directive.kind().isCompute()
        && (directive.has(ClauseKind.SELF)
            || (directive.has(ClauseKind.IF) && FLAGS.of(procedure).size() > 1));
  }

  /** Whether the `if` clauses of a callee hold when those of its caller do. */
  static boolean isOnIn(Procedure callee, CallSite site) {
    Set<String> flags = FLAGS.of(callee);
    if (flags.size() != 1) {
      return flags.isEmpty();
    }
    String flag = flags.iterator().next();
    Set<String> ofCaller = FLAGS.of(site.caller());
    if (ofCaller.contains(flag) && callee.variable(flag).filter(Variable::isGlobal).isPresent()) {
      return true;
    }
    return site.target().orElseThrow().actuals().entrySet().stream()
        .filter(passed -> passed.getKey().equals(flag) || isSwitchName(passed.getKey()))
        .map(passed -> passed.getValue().text())
        .anyMatch(value -> value.equals(".true.") || ofCaller.contains(value));
  }

  private static boolean isSwitchName(String name) {
    return (name.contains("acc") || name.contains("gpu") || name.contains("device"))
        && NAME.matcher(name).find();
  }

  private static Side side(List<Guards.Fact> facts, Procedure procedure) {
    Side side = Side.UNSWITCHED;
    for (Guards.Fact fact : facts) {
      if (side != Side.OFF && isSwitch(fact.condition(), procedure)) {
        side = fact.holds() ? Side.ON : Side.OFF;
      }
    }
    return side;
  }

  private static Set<String> findFlags(Procedure procedure) {
    Set<String> flags = new HashSet<>();
    for (AccDirective directive : procedure.directives()) {
      directive
          .clause(ClauseKind.IF)
          .filter(clause -> directive.kind().opensRegion())
          .map(clause -> Guards.implied(clause.arguments().get(0), procedure, true))
          .orElse(List.of())
          .forEach(
              fact -> {
                if (fact.holds()) {
                  flags.add(fact.condition().text());
                }
              });
    }
    return flags;
  }
}
