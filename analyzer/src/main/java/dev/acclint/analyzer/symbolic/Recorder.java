package dev.acclint.analyzer.symbolic;

import dev.acclint.analyzer.ir.Anchor;
import dev.acclint.analyzer.ir.Code;
import dev.acclint.analyzer.ir.Copy;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Site;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Declarations;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.memory.ModRef;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.memory.Storages;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.values.Algebra;
import dev.acclint.analyzer.values.Formula;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What a walk has met so far, and where it is. */
final class Recorder {
  final Procedure procedure;
  final Code code;
  final List<Frame> frames = new ArrayList<>();
  final List<Cell> scalars = new ArrayList<>();
  final ModRef modRef = new ModRef();
  final Storages storages = new Storages();
  final Bounds bounds = new Bounds(this);
  Frame frame;
  State state = new State(Guard.ALWAYS);

  /** How many more operations of callees are followed for the current region. */
  int budget;

  /** Whether each loop is walked as if it ran on the device. */
  boolean plans;

  /** Whether a branch of the procedure that no run takes counts as one that some may. */
  boolean takesDeadCode;

  private final List<Access> accesses = new ArrayList<>();
  private final Map<Storage, List<Access>> byRoot = new HashMap<>();
  private final Map<Storage, Cell> cells = new HashMap<>();
  private final Map<Integer, List<Formula>> assignedBounds = new HashMap<>();

  Recorder(Procedure procedure) {
    this.procedure = procedure;
    this.code = Lowering.of(procedure);
    this.frame =
        new Frame(
            0, null, procedure, new Site(procedure.head(), 0, -1, -1), false, Guard.ALWAYS, 0);
    frame.onDevice = Declarations.isDeviceRoutine(procedure);
    frames.add(frame);
  }

  Trace finish() {
    Trace trace =
        new Trace(frames, accesses, bounds.limits(), byRoot, bounds.ofCopies, assignedBounds);
    frames.forEach(one -> one.trace = trace);
    return trace;
  }

  Frame open(Procedure owner, Site site, boolean isLoop) {
    frame = new Frame(frames.size(), frame, owner, site, isLoop, state.guard, accesses.size());
    frames.add(frame);
    return frame;
  }

  void close() {
    frame.end = accesses.size();
    Frame outer = Objects.requireNonNull(frame.outer());
    outer.callsUnseen |= frame.callsUnseen;
    outer.hindrance = outer.hindrance != null ? outer.hindrance : frame.hindrance;
    frame = outer;
  }

  Cell cell(Storage storage) {
    return cells.computeIfAbsent(storage, Cell::new);
  }

  /** Past the depth that is followed, a component counts as its parent. */
  static Storage component(Storage whole, Variable component) {
    return Objects.requireNonNullElse(whole.component(component), whole);
  }

  void set(State where, Storage storage, Formula value) {
    Cell scalar = cell(storage);
    if (scalar.slot < 0) {
      scalar.slot = scalars.size();
      scalars.add(scalar);
    }
    where.set(scalar, value);
  }

  /** What the elements hold now. */
  Formula load(Storage storage, List<Formula> subscripts) {
    if (storage.isScalar()) {
      return state.get(cell(storage));
    }
    long version = 0;
    long open = 0;
    long content = 0;
    for (Storage part = storage; part != null; part = part.parent()) {
      Cell cell = cell(part);
      version += cell.version;
      open |= cell.open;
      content |= cell.content;
    }
    for (Storage part : storage.components()) {
      open |= cell(part).open;
      content |= cell(part).content;
    }
    // A section with one fixed end counts as fixed where conflicts are sought, and must not in a
    // proof.
    for (Formula subscript : plans ? subscripts : List.<Formula>of()) {
      open |= loopsOfEnds(subscript);
    }
    Formula value = Formula.variable("", version, storage, subscripts);
    return value.varying(value.variation().and(content, open | content));
  }

  void store(Storage storage, List<Formula> subscripts, Formula value) {
    if (storage.isScalar()) {
      set(state, storage, value);
      return;
    }
    Cell cell = cell(storage);
    cell.version++;
    cell.content |= value.variation().varies() | state.guard.influence.variation().varies();
    subscripts.forEach(subscript -> cell.content |= subscript.variation().varies());
  }

  /** A value that may be another each time. */
  Formula unknown(String name, List<Formula> sources) {
    Formula value = Algebra.opaque(name, sources);
    return value.varying(value.variation().and(0, frame.bit() * 2 - 2));
  }

  Access add(
      Use.Mode mode,
      Storage cell,
      List<Formula> subscripts,
      Formula value,
      String operator,
      boolean atomic,
      Access.Origin origin) {
    Access access =
        new Access(
            accesses.size(),
            mode,
            cell,
            subscripts,
            value,
            operator,
            state.guard,
            frame,
            sharing(cell),
            atomic,
            origin);
    accesses.add(access);
    byRoot.computeIfAbsent(cell.root(), root -> new ArrayList<>()).add(access);
    return access;
  }

  /** Those of the array of the last access. */
  void noteBounds(List<Formula> spans) {
    assignedBounds.put(accesses.size() - 1, spans);
  }

  private Sharing sharing(Storage cell) {
    if (!frame.onDevice) {
      return Sharing.SHARED;
    }
    Storage root = cell.root();
    Frame around = frame;
    while (true) {
      Sharing named = around.sharing.isEmpty() ? null : around.sharing.get(root);
      if (named != null && (named.named() == null || names(named.named(), cell))) {
        return named;
      }
      if (around == cell(root).home) {
        return Sharing.implicit(Copy.Kind.PRIVATE, around);
      }
      Frame outer = around.outer();
      if (around.isKernel() || outer == null) {
        return byDefault(cell, around);
      }
      around = outer;
    }
  }

  private static boolean names(Place listed, Storage cell) {
    boolean found = listed.parts().size() == 1 || cell.parent() == null;
    for (Storage part = cell; part != null && !found; part = part.parent()) {
      found = part.variable() == listed.last().variable();
    }
    return found;
  }

  private Sharing byDefault(Storage cell, Frame outermost) {
    Variable root = cell.root().variable();
    if (!outermost.isKernel()) {
      return procedure.owns(root) && (root.isLocal() || root.has(Attribute.VALUE))
          ? Sharing.implicit(Copy.Kind.FIRSTPRIVATE, outermost)
          : Sharing.SHARED;
    }
    return outermost.implicit.getOrDefault(cell, Sharing.SHARED);
  }

  void hinder(Procedure owner, Anchor anchor, String what) {
    if (plans && frame.hindrance == null) {
      frame.hindrance = new Frame.Hindrance(Lowering.of(owner).site(anchor), what);
    }
  }

  private static long loopsOfEnds(Formula value) {
    long loops = value.variation().mayDiffer();
    for (Formula operand :
        value.kind() == Formula.Kind.SPAN || value.kind() == Formula.Kind.SUM
            ? value.operands()
            : List.<Formula>of()) {
      loops |= loopsOfEnds(operand);
    }
    return loops;
  }
}
