package dev.acclint.analyzer.data;

import dev.acclint.analyzer.acc.Declares;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The data whose copies are followed through one procedure, each with a place in a state. */
final class Tracked {
  /** One datum. */
  static final class Slot {
    final int index;
    final Variable variable;
    final Slot root;

    /** What it is a component of, at any depth. */
    final List<Slot> wholes = new ArrayList<>(0);

    /** Its components, at any depth. */
    final List<Slot> parts = new ArrayList<>(0);

    /** Before any event: absent if it is a plain local, and else unknown. */
    final Copies untouched;

    /** Whether a callee can get at it only as an argument. */
    final boolean outOfReach;

    private Slot(int index, Variable variable, Procedure procedure) {
      this.index = index;
      this.variable = variable;
      this.root = this;
      this.untouched =
          Declares.visibly(variable, procedure)
              ? Copies.fresh(Copies.Presence.PRESENT)
              : isPlainLocal(variable, procedure)
                  ? Copies.fresh(Copies.Presence.ABSENT)
                  : Copies.UNKNOWN;
      this.outOfReach =
          procedure.hides(variable)
              && !variable.has(Attribute.POINTER)
              && !variable.has(Attribute.TARGET);
    }

    private Slot(int index, Slot whole) {
      this.index = index;
      this.variable = whole.variable;
      this.root = whole.root;
      this.untouched = whole.untouched;
      this.outOfReach = whole.outOfReach;
      wholes.add(whole);
      wholes.addAll(whole.wholes);
      wholes.forEach(outer -> outer.parts.add(this));
    }
  }

  private final Procedure procedure;
  private final Map<Datum, Slot> byDatum = new HashMap<>();
  private final List<Slot> slots = new ArrayList<>();

  Tracked(Procedure procedure) {
    this.procedure = procedure;
  }

  List<Slot> slots() {
    return slots;
  }

  boolean has(Variable variable) {
    return byDatum.containsKey(variable.datum());
  }

  /** Adds the datum if it is new. */
  Slot slot(Datum datum, Variable variable) {
    Slot slot = byDatum.get(datum);
    if (slot == null) {
      Slot whole = datum.isRoot() ? null : slot(datum.whole().orElseThrow(), variable);
      slot =
          whole == null
              ? new Slot(slots.size(), variable, procedure)
              : new Slot(slots.size(), whole);
      byDatum.put(datum, slot);
      slots.add(slot);
    }
    return slot;
  }

  private static boolean isPlainLocal(Variable variable, Procedure procedure) {
    return procedure.keepsToItself(variable)
        && (variable.isLocal() || procedure.isProgram())
        // The caller may have a function's result built in place, in an array that is mapped.
        && !(variable.isResult() && !variable.shape().isEmpty())
        && !variable.has(Attribute.POINTER)
        && !variable.isOnDevice()
        && !variable.has(Attribute.ALIASED);
  }
}
