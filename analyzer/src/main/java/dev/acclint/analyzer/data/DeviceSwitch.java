package dev.acclint.analyzer.data;

import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.calls.CallSite;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.flow.Guards;
import dev.acclint.analyzer.model.AccDirective;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.PerNode;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Regex;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Folder;
import dev.acclint.analyzer.types.Reference;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The conditions by which a procedure chooses between the host and the device. */
public final class DeviceSwitch {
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

  private static final PerScope<Procedure, Boolean> KEPT_ON_HOST =
      new PerScope<>(DeviceSwitch::isOffInAllCalls);

  private DeviceSwitch() {}

  /** Whether it has callers, and each of them switches the device off or never gets to the call. */
  public static boolean isKeptOnHost(Procedure procedure) {
    return KEPT_ON_HOST.of(procedure);
  }

  private static boolean isOffInAllCalls(Procedure procedure) {
    List<CallSite> calls = CallGraph.callersOf(procedure);
    List<Variable> switches =
        FLAGS.of(procedure).isEmpty()
            ? List.of()
            : procedure.dummies().stream()
                .filter(dummy -> isSwitchName(dummy.name()) && dummy.type().is(Type.Family.LOGICAL))
                .toList();
    return !calls.isEmpty()
        && calls.stream()
            .allMatch(
                call ->
                    Guards.isDead(call.node())
                        || Guards.followsAbort(call.node())
                        || (switches.size() == 1
                            && call.target().isPresent()
                            && call.actualFor(procedure, switches.get(0))
                                .map(actual -> isFalseAt(actual, call.node()))
                                .orElse(true)));
  }

  /** A constant, or a variable whose last write is a constant that always comes before. */
  private static boolean isFalseAt(Expr flag, Node at) {
    Optional<Variable> variable =
        Reference.of(flag, at.scope()).filter(Reference::isWholeVariable).map(Reference::root);
    Expr value =
        variable.stream()
            .flatMap(
                root ->
                    Accesses.naming(at.procedure(), root).stream()
                        .filter(
                            node ->
                                node.index() < at.index()
                                    && Accesses.shallow(node).stream()
                                        .anyMatch(
                                            access -> access.root() == root && access.mayWrite())))
            .reduce((earlier, later) -> later)
            .filter(last -> last.parent().orElseThrow().contains(at))
            .map(last -> last.syntax() instanceof Exec.Assignment set ? set.value() : flag)
            .orElse(flag);
    return Folder.constants().fold(value, at.scope()).equals(new Value.Bool(false));
  }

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
