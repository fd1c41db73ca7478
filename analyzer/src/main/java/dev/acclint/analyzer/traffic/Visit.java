package dev.acclint.analyzer.traffic;

import dev.acclint.analyzer.effects.Call;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.memory.Declaration;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.values.Formula;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A procedure, as one chain of calls comes to it.
 *
 * @param call null if any of its callers may be meant
 */
record Visit(Flow flow, @Nullable Call call, @Nullable Visit caller) {
  static Visit of(Flow flow) {
    return new Visit(flow, null, null);
  }

  Visit into(Call step, Flow target) {
    return new Visit(target, step, this);
  }

  /** Itself if its caller is known; else one for each call of it. */
  List<Visit> called() {
    return call != null
        ? List.of(this)
        : flow.callers().stream().map(step -> of(step.position().flow()).into(step, flow)).toList();
  }

  /** The outermost first. */
  List<Call> calls() {
    List<Call> calls = caller == null ? new ArrayList<>() : caller.calls();
    if (call != null) {
      calls.add(call);
    }
    return calls;
  }

  boolean passes(Flow other) {
    return flow == other || (caller != null && caller.passes(other));
  }

  /** The storage behind a dummy, as far out as the chain goes. */
  Storage behind(Storage storage) {
    Storage outer = call == null ? null : flow.inCaller(storage, call);
    return outer == null || caller == null ? storage : caller.behind(outer);
  }

  /** The visit of the procedure that declares it; the outermost if there is none. */
  Visit ownerOf(Variable variable) {
    return caller == null || Declaration.of(variable).owner.equals(flow.head.id())
        ? this
        : caller.ownerOf(variable);
  }

  /** In the terms of the outermost procedure. */
  Formula translate(Formula formula) {
    return call == null || caller == null || formula.isNumber()
        ? formula
        : caller.translate(call.translate(formula, flow));
  }
}
