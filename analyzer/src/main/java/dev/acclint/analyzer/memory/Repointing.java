package dev.acclint.analyzer.memory;

import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.Callee;
import dev.acclint.analyzer.ir.Code;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.platform.Library;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.types.Intrinsics;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Which calls may change what their caller's pointers point to. */
final class Repointing {
  private record Summary(boolean itself, Set<Procedure> callees) {}

  private static final PerScope<Procedure, Summary> SUMMARIES =
      PerScope.lasting(Repointing::summarise);

  private final Set<Procedure> harmless = new HashSet<>();
  private final Set<Procedure> harmful = new HashSet<>();

  /** Whether it does, or what it calls at any depth. */
  boolean mayHappenIn(Procedure procedure) {
    Set<Procedure> seen = new HashSet<>(Set.of(procedure));
    Deque<Procedure> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      Procedure next = pending.pop();
      if (harmful.contains(next) || SUMMARIES.of(next).itself) {
        harmful.add(procedure);
        return true;
      }
      if (!harmless.contains(next)) {
        SUMMARIES.of(next).callees.stream().filter(seen::add).forEach(pending::push);
      }
    }
    harmless.addAll(seen);
    return false;
  }

  /** Empty if they are not seen, or if the call may run others. */
  static List<Procedure> bodiesOf(Op.Call call) {
    return call.callee() instanceof Callee.Named named ? named.bodies() : List.of();
  }

  /** Whether a call with no body is known to run nothing of the program's. */
  static boolean isLibrary(Op.Call call, Procedure caller) {
    String name = call.callee().name();
    Procedure face = call.callee().face();
    return call.callee() instanceof Callee.Named
        && call.arguments().stream().noneMatch(Term.ProcedureName.class::isInstance)
        && (Intrinsics.means(name, caller)
            || (face != null && face.has(Attribute.PURE))
            || Library.STANDARD.routine(name, call.arguments().size(), caller) != null);
  }

  /** The pointers to which a call that is not followed may give other targets. */
  static List<Place> argumentsOf(Op.Call call, Procedure caller) {
    boolean anyInterface = call.callee().face() == null && !isLibrary(call, caller);
    List<Place> pointers = new ArrayList<>(0);
    for (int i = 0; i < call.arguments().size(); i++) {
      if (call.arguments().get(i) instanceof Place actual
          && actual.isWholeVariable()
          && actual.root().has(Attribute.POINTER)
          && (anyInterface
              || call.callee().name().equals("c_f_pointer")
              || Pointers.mayRepoint(call, i, actual))) {
        pointers.add(actual);
      }
    }
    return pointers;
  }

  static boolean movesAllocation(Op.Call call) {
    return call.callee().name().equals("move_alloc");
  }

  private static Summary summarise(Procedure procedure) {
    Code code = Lowering.of(procedure);
    Predicate<Place> isOuter =
        place ->
            place.parts().size() == 1
                && place.root().has(Attribute.POINTER)
                && !(place.root().isLocal() && procedure.owns(place.root()));
    boolean itself = !code.sound();
    Set<Procedure> callees = new HashSet<>();
    for (Block block : code.blocks()) {
      for (Op op : block.ops()) {
        itself |=
            op instanceof Op.Unreadable
                || (op instanceof Op.Point point && isOuter.test(point.pointer()))
                || (op instanceof Op.Allocate allocate && isOuter.test(allocate.place()));
        if (op instanceof Op.Call call) {
          callees.addAll(bodiesOf(call));
          itself |=
              bodiesOf(call).isEmpty()
                  && (!isLibrary(call, procedure)
                      || movesAllocation(call)
                      || argumentsOf(call, procedure).stream().anyMatch(isOuter));
        }
      }
    }
    return new Summary(itself, callees);
  }
}
