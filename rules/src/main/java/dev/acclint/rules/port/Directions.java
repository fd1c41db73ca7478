package dev.acclint.rules.port;

import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.loops.Kills;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.HostAssociation;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.symbolic.Access;
import dev.acclint.analyzer.symbolic.Frame;
import dev.acclint.analyzer.symbolic.Trace;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.types.Jump;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Types;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which way a new data region copies each name. It copies whatever may be live. */
final class Directions {
  private final Set<String> uncopied = new HashSet<>();
  private final Set<String> inDoubt = new HashSet<>();

  /** Copies these in from now on. False if the last plan copied them all. */
  boolean doubt(Set<String> names) {
    inDoubt.addAll(names);
    return !Collections.disjoint(uncopied, names);
  }

  void beginPlan() {
    uncopied.clear();
  }

  ClauseKind of(Datum datum, List<Node> span, boolean written) {
    Variable variable = datum.root();
    Node first = span.get(0);
    Procedure procedure = first.procedure();
    if (!isOwn(datum, procedure) || first.loop().isPresent()) {
      return written ? ClauseKind.COPY : ClauseKind.COPYIN;
    }
    List<Node> nodes = procedure.body().nodes();
    boolean usedBefore = isUsed(variable, nodes.subList(0, first.index()));
    boolean out =
        written
            && isUsed(
                variable, nodes.subList(span.get(span.size() - 1).lastIndex() + 1, nodes.size()));
    // Programs rely on the zeros in memory that is static or fresh from the system.
    boolean undefined = !usedBefore && !procedure.isProgram() && !variable.isDynamic();
    boolean in =
        inDoubt.contains(variable.name()) || (!undefined && (out || !isScratch(variable, span)));
    if (!in) {
      uncopied.add(variable.name());
    }
    return in
        ? (out ? ClauseKind.COPY : ClauseKind.COPYIN)
        : out ? ClauseKind.COPYOUT : ClauseKind.CREATE;
  }

  /** Whether each use of it is a statement of this procedure, in the order of the text. */
  private static boolean isOwn(Datum datum, Procedure procedure) {
    Variable variable = datum.root();
    return datum.parts().size() == 1
        && datum.isFlat()
        && !Types.of(variable).is(Type.Family.DERIVED)
        && procedure.keepsToItself(variable)
        && (variable.isLocal() || (procedure.isProgram() && !variable.isInitialized()))
        && !variable.isResult()
        && !variable.has(Attribute.TARGET)
        && !variable.has(Attribute.POINTER)
        && !HostAssociation.isShared(procedure, variable)
        && !procedure.hasInOtherBuilds(variable.name())
        && procedure.body().nodes().stream()
            .flatMap(node -> Jump.at(node, procedure.body()).stream())
            .noneMatch(
                jump ->
                    jump instanceof Jump.ToLabel label
                        && label.target().index() <= jump.from().index());
  }

  private static boolean isUsed(Variable variable, List<Node> nodes) {
    return nodes.stream()
        .flatMap(node -> Lowered.usesAt(node).stream())
        .anyMatch(use -> use.place().root() == variable && use.mode() != Use.Mode.INQUIRE);
  }

  /** Whether each turn of the loop sets every element that it reads, before it does. */
  private static boolean isScratch(Variable variable, List<Node> span) {
    Node loop = span.get(0);
    Trace trace = Trace.forPlan(loop.procedure());
    Frame frame =
        trace.frames().stream()
            .filter(one -> one.isLoop() && !one.isInCallee() && one.site().node() == loop.index())
            .findFirst()
            .orElse(null);
    if (span.size() > 1 || frame == null) {
      return false;
    }
    List<Access> accesses =
        trace.in(frame).stream()
            .filter(access -> access.storage().root().variable() == variable)
            .toList();
    return !accesses.isEmpty()
        && accesses.stream()
            .allMatch(access -> !access.mayRead() || Kills.cover(accesses, access, frame));
  }
}
