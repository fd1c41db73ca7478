package dev.acclint.analyzer.memory;

import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.calls.CallSite;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.model.Linker;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.types.Types;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the callers of a procedure, if it can prove that the project has no others. */
final class Callers {
  private static final PerScope<Procedure, List<Procedure>> ALL = PerScope.lasting(Callers::search);

  private Callers() {}

  /** Empty if it has none, or may also run through a pointer, a binding, an operator or C. */
  static List<Procedure> of(Procedure callee) {
    return ALL.of(callee);
  }

  private static List<Procedure> search(Procedure callee) {
    Linker linker = callee.translation().linker();
    Set<String> names = linker.namesOf(callee);
    if (callee.isProgram()
        || callee.has(Attribute.BIND)
        || callee.ownCodeMentions("entry")
        || names.stream().anyMatch(name -> name.contains("("))
        || isFinalizer(callee)) {
      return List.of();
    }
    boolean escapes =
        names.stream()
            .anyMatch(
                name ->
                    linker
                        .mentioning(name)
                        .flatMap(file -> file.procedures().stream())
                        .filter(user -> !user.isInterface() && user.ownCodeMentions(name))
                        .flatMap(user -> Lowering.of(user).blocks().stream())
                        .flatMap(block -> block.ops().stream())
                        .anyMatch(op -> letsEscape(op, name)));
    return escapes
        ? List.of()
        : CallGraph.callersOf(callee).stream().map(CallSite::caller).distinct().toList();
  }

  private static boolean isFinalizer(Procedure procedure) {
    return procedure.dummies().size() == 1
        && Types.of(procedure.dummies().get(0)).definition().stream()
            .flatMap(type -> type.finalizers().stream())
            .anyMatch(procedure::isSameAs);
  }

  private static boolean letsEscape(Op op, String name) {
    if (op instanceof Op.Call call) {
      return (call.callee().name().equals(name) && Repointing.bodiesOf(call).isEmpty())
          || call.arguments().stream().anyMatch(argument -> holds(argument, name));
    }
    return op instanceof Op.Unreadable
        || (op instanceof Op.Bind bind && bind.target().name().equals(name))
        || (op instanceof Op.Point point && holds(point.target(), name))
        || (op instanceof Op.Assign assign && holds(assign.value(), name));
  }

  private static boolean holds(@Nullable Term term, String name) {
    return term != null
        && ((term instanceof Term.ProcedureName value && value.callee().name().equals(name))
            || (term instanceof Term.Unknown unknown && unknown.name().equals(name))
            || term.operands().stream().anyMatch(operand -> holds(operand, name)));
  }
}
