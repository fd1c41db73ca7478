package dev.acclint.analyzer.symbolic;

import dev.acclint.analyzer.ir.Anchor;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Site;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.memory.ModRef;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.model.HostAssociation;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.types.Ranks;
import dev.acclint.analyzer.values.Algebra;
import dev.acclint.analyzer.values.Formula;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Records what each operation reads and writes, and follows the calls of device code. */
final class Operations {
  /**
   * How many operations of callees are followed for one region. Past that, their interfaces stand
   * in.
   */
  static final int BUDGET = 20_000;

  /** The same for each loop of the host, most of whose large callees could never be ported. */
  static final int PLAN_BUDGET = 4_000;

  private static final int MAX_CALL_DEPTH = 48;

  private final Recorder out;
  private final Activation names;

  Operations(Recorder out, Activation names) {
    this.out = out;
    this.names = names;
  }

  void run(Op op) {
    out.budget -= names.call == null ? 0 : 1;
    if (out.plans && !hindranceOf(op).isEmpty()) {
      out.hinder(names.procedure, op.anchor(), hindranceOf(op));
    }

    if (op instanceof Op.Assign assign) {
      assign(assign);
    } else if (op instanceof Op.Call call) {
      call(call);
    } else if (op instanceof Op.Point point) {
      point(point);
    } else if (op instanceof Op.InputOutput io) {
      io.taken().forEach(names::value);
      io.given().forEach(place -> names.use(Use.Mode.WRITE, place));
    } else if (op instanceof Op.Unreadable unreadable) {
      unreadable.named().forEach(place -> names.use(Use.Mode.UNKNOWN, place));
    } else if (op instanceof Op.Allocate allocate) {
      Bounds.Known known =
          names.allocated(
              allocate.place(), site(allocate.anchor()).location(), Limit.Source.ALLOCATION);
      Storage cell = cellOf(allocate.place());
      names.use(Use.Mode.INQUIRE, Place.of(allocate.place().root(), allocate.anchor()));
      if (known.spans().size() == Ranks.of(cell.variable())) {
        out.bounds.allocate(cell, known);
      } else {
        out.bounds.forget(cell);
      }
    } else if (op instanceof Op.Data data && data.has(Op.Option.STRUCTURED)) {
      section(data);
    }
  }

  /** Empty if a thread of the device can do it. */
  private static String hindranceOf(Op op) {
    if (op instanceof Op.Assign assign
        && assign.value().rank() != 0
        && assign.target().last().subscripts().isEmpty()
        && assign.target().last().variable().has(Attribute.ALLOCATABLE)) {
      return "assigns all of an allocatable, which may allocate it";
    }
    if (op instanceof Op.Assign || op instanceof Op.Mask || op instanceof Op.Call) {
      return "";
    }
    if (op instanceof Op.InputOutput) {
      return "does input or output, or sets a variable whose declaration is not seen";
    }
    if (op instanceof Op.Allocate || op instanceof Op.Deallocate) {
      return "allocates or frees memory";
    }
    if (op instanceof Op.Point || op instanceof Op.Bind) {
      return "assigns a pointer";
    }
    return op instanceof Op.Unreadable
        ? "has a statement that could not be read"
        : "has a directive for the host";
  }

  private Site site(Anchor anchor) {
    return Lowering.of(names.procedure).site(anchor);
  }

  private Storage cellOf(Place place) {
    return names.cellOf(place.path());
  }

  private void section(Op.Data data) {
    Place place = data.place();
    if (data.verb() == Op.Verb.UNMAP) {
      out.bounds.unmap(cellOf(place));
    } else if (data.verb() == Op.Verb.MAP) {
      boolean limits = !place.last().subscripts().isEmpty() && !data.has(Op.Option.PRESENT);
      out.bounds.map(cellOf(place), limits ? Optional.of(spansOf(place)) : Optional.empty());
    }
  }

  private void assign(Op.Assign assign) {
    Guard guard = out.state.guard;
    if (assign.mask() != null) {
      out.state.guard =
          Objects.requireNonNull(
              guard.and(Algebra.opaque("", List.of(names.value(assign.mask())))));
    }
    Place target = assign.target();
    Formula value = names.value(assign.value());
    if (assign.atomic()
        && target.isWholeVariable()
        && !value.isNumber()
        && value.kind() == Formula.Kind.VARIABLE) {
      value = captured(value);
    }
    names.access(Use.Mode.WRITE, target, value, assign.atomic(), null);
    noteBounds(target);
    if (target.last().variable().has(Attribute.ALLOCATABLE)
        && target.last().subscripts().isEmpty()
        && assign.value().rank() != 0
        && !out.frame.onDevice) {
      out.bounds.forget(cellOf(target));
    }
    out.state.guard = guard;
  }

  /** What an atomic captures depends on the iterations before. */
  private Formula captured(Formula value) {
    Formula fresh = out.unknown(String.valueOf(value.storage()), List.of(value));
    return fresh.varying(fresh.variation().and(fresh.variation().mayDiffer(), 0));
  }

  private void point(Op.Point point) {
    Place pointer = point.pointer();
    names.use(Use.Mode.INQUIRE, pointer);
    out.bounds.forget(cellOf(pointer));
    if (!(point.target() instanceof Place target)) {
      return;
    }
    // A view misses a callee that sets the pointer again, so no proof may rest on one.
    if (out.frame.onDevice
        && !out.plans
        && pointer.isWholeVariable()
        && names.procedure.owns(pointer.root())
        && out.state.guard == out.frame.entry) {
      names.use(Use.Mode.INQUIRE, target);
      names.views.put(pointer.root(), names.quietly(out.state, () -> names.locate(target)));
    } else {
      names.views.remove(pointer.root());
      names.use(Use.Mode.UNKNOWN, target);
      names.use(Use.Mode.UNKNOWN, pointer);
    }
  }

  private void call(Op.Call call) {
    Procedure body =
        out.frame.onDevice && out.budget > 0 && out.frame.hindrance == null
            ? ModRef.body(call)
            : null;
    if (body != null && !names.isRunning(body) && depth() < MAX_CALL_DEPTH) {
      follow(call, body);
      return;
    }
    out.frame.callsUnseen = true;
    out.hinder(
        names.procedure,
        call.anchor(),
        "uses `" + call.callee().name() + "`, which is not followed");
    List<Formula> inputs = new ArrayList<>();
    for (int i = 0; i < call.arguments().size(); i++) {
      Term argument = call.arguments().get(i);
      if (argument instanceof Place place) {
        Variable dummy = call.dummy(i);
        // A whole array in device code can be the start of anything, and an element the start of an
        // array.
        Use.Mode mode = call.modeOf(i);
        mode = mode == Use.Mode.WRITE && out.frame.onDevice ? Use.Mode.UNKNOWN : mode;
        inputs.add(names.access(mode, place, out.unknown(place.name(), inputs), false, dummy));
        if (dummy != null && dummy.isDynamic()) {
          out.bounds.forget(cellOf(place));
        }
      } else if (argument != null) {
        inputs.add(names.value(argument));
      }
    }
    names.results.put(call, Algebra.opaque(call.callee().name(), inputs));
    if (!call.function() || call.callee().face() != null) {
      reachOut(call);
    }
  }

  /**
   * A callee may set the module variables that this procedure sets, and a contained one any
   * variable that it names.
   */
  private void reachOut(Op.Call call) {
    for (int i = 0;
        i < out.scalars.size() && (out.plans || !out.frame.onDevice) && !call.function();
        i++) {
      Cell scalar = out.scalars.get(i);
      if (scalar.storage.variable().isGlobal()) {
        out.state.set(scalar, scalar.initial);
      }
    }
    Procedure face = call.callee().face();
    if (face != null && !face.isInterface() && face.enclosing().orElse(null) == names.procedure) {
      for (Variable variable : HostAssociation.reachedFrom(face)) {
        if (!variable.isConstant() && !variable.has(Attribute.INTENT_IN)) {
          boolean counts = out.plans && BorrowedIndices.of(names.procedure).contains(variable);
          names.use(counts ? Use.Mode.COUNT : Use.Mode.UNKNOWN, Place.of(variable, call.anchor()));
        }
      }
    }
  }

  private int depth() {
    int depth = 0;
    for (Frame frame = out.frame; frame != null; frame = frame.outer()) {
      depth++;
    }
    return depth;
  }

  private void follow(Op.Call call, Procedure body) {
    Map<Variable, View> views = new LinkedHashMap<>();
    Map<Variable, Formula> values = new LinkedHashMap<>();
    Set<Variable> absent = new HashSet<>(0);
    for (int i = 0; i < call.arguments().size(); i++) {
      Variable dummy = body.dummyAt(i);
      Term argument = call.arguments().get(i);
      if (dummy == null) {
        continue;
      }
      if (argument == null
          || (argument instanceof Place passed && names.absent.contains(passed.root()))) {
        absent.add(dummy);
      } else if (argument instanceof Place place
          && place.complete()
          && !dummy.has(Attribute.VALUE)) {
        // The code that sets it may be in another configuration of the callee's file.
        boolean setUnseen =
            dummy.has(Attribute.INTENT_OUT)
                && body.hasInOtherBuilds(dummy.name())
                && out.modRef.ofArgument(call, i, place).values().stream()
                    .noneMatch(ModRef.Effect::mayWrite);
        names.use(setUnseen ? Use.Mode.UNKNOWN : Use.Mode.INQUIRE, place);
        views.put(dummy, names.quietly(out.state, () -> names.locate(place)));
      } else {
        values.put(dummy, names.value(argument));
      }
    }
    out.open(body, site(call.anchor()), false).inCallee = true;
    Activation callee =
        new Activation(out, body, names, names.call != null ? names.call : site(call.anchor()));
    callee.views.putAll(views);
    callee.absent.addAll(absent);
    values.forEach((dummy, value) -> out.store(callee.local(dummy), List.of(), value));
    callee.start();
    new Walk(out, callee).run();
    Storage result = body.result().map(callee::cellOf).orElse(null);
    if (result != null) {
      Formula value = out.load(result, List.of());
      names.results.put(
          call, result.isScalar() ? value : Algebra.opaque(body.name(), List.of(value)));
    }
    out.close();
  }

  private void noteBounds(Place target) {
    if (target.parts().size() == 1
        && !target.root().shape().isEmpty()
        && !target.root().isConstant()
        && !out.frame.inCallee) {
      View whole = names.locate(Place.of(target.root(), target.anchor()));
      if (whole.storage().variable() == target.root()) {
        out.noteBounds(whole.subscripts());
      }
    }
  }

  private Bounds.Known spansOf(Place section) {
    List<Formula> spans = names.quietly(out.state, () -> names.locate(section)).subscripts();
    return new Bounds.Known(spans, false, Limit.Source.SECTION, site(section.anchor()).location());
  }
}
