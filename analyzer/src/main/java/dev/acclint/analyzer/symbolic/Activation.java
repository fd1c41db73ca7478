package dev.acclint.analyzer.symbolic;

import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Site;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Declarations;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.memory.Storages;
import dev.acclint.analyzer.model.BlockScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.types.Intrinsics;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Value;
import dev.acclint.analyzer.values.Algebra;
import dev.acclint.analyzer.values.Formula;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the names of one call mean, and the values of its terms. */
final class Activation {
  final Procedure procedure;

  /** The call in the traced procedure that leads here; null for that procedure itself. */
  final @Nullable Site call;

  final Map<Variable, View> views = new HashMap<>();
  final Set<Variable> absent = new HashSet<>(0);
  final IdentityHashMap<Op.Call, Formula> results = new IdentityHashMap<>(2);
  private final Recorder out;
  private final Frame frame;
  private final @Nullable Activation caller;
  private final Map<Variable, Storage> locals = new HashMap<>();
  private final Map<Variable, List<Term.Range>> declared = new HashMap<>();
  private final Map<Storage, Bounds.Known> fixedBounds = new HashMap<>();
  private final Map<Variable, Bounds.Known> dummyBounds = new HashMap<>();
  private State atEntry;
  private boolean silent;
  private final List<Variable> impliedIndices = new ArrayList<>(0);

  Activation(Recorder out, Procedure procedure, @Nullable Activation caller, @Nullable Site call) {
    this.out = out;
    this.procedure = procedure;
    this.caller = caller;
    this.call = call;
    this.frame = out.frame;
    this.atEntry = out.state.under(out.state.guard);
  }

  /** Declared bounds have the values of this moment. */
  void start() {
    atEntry = out.state.under(out.state.guard);
  }

  boolean isRunning(Procedure other) {
    return procedure == other || (caller != null && caller.isRunning(other));
  }

  /** The call that has the variable, which for a contained procedure may be its host's. */
  private Activation ownerOf(Variable variable) {
    return caller == null || procedure.owns(variable) ? this : caller.ownerOf(variable);
  }

  Storage cellOf(Variable variable) {
    Activation owner = ownerOf(variable);
    View view = owner.views.get(variable);
    if (view != null) {
      return view.storage();
    }
    Storage cell =
        owner.caller == null || variable.isStatic() || variable.isGlobal()
            ? out.storages.of(variable)
            : owner.local(variable);
    if (variable.scope() instanceof BlockScope && !variable.isStatic()) {
      Frame home = out.frame;
      while (home != owner.frame && home.outer() != null && !home.declares(variable)) {
        home = Objects.requireNonNull(home.outer());
      }
      out.cell(cell).home = home.onDevice ? home : null;
    }
    return cell;
  }

  Storage local(Variable variable) {
    Storage cell = locals.computeIfAbsent(variable, key -> Storages.ofOneCall(variable));
    out.cell(cell).home = out.cell(cell).home == null ? frame : out.cell(cell).home;
    return cell;
  }

  Storage cellOf(List<Variable> path) {
    Storage cell = cellOf(path.get(0));
    for (int i = 1; i < path.size(); i++) {
      cell = Recorder.component(cell, path.get(i));
    }
    return cell;
  }

  View locate(Place place) {
    return locate(place, new ArrayList<>(0));
  }

  /** {@code own} gets the subscripts of the place's first part. */
  private View locate(Place place, List<Formula> own) {
    View bound = ownerOf(place.root()).views.get(place.root());
    Storage cell = cellOf(place.root());
    Place outermost = call == null ? place : bound == null ? null : bound.outermost();
    if (bound == null && cell.isScalar()) {
      return new View(cell, List.of(), outermost, List.of());
    }
    List<Formula> subscripts = new ArrayList<>();
    List<View.Check> checks = new ArrayList<>(bound == null ? List.of() : bound.checks());
    for (int i = 0; i < place.parts().size(); i++) {
      Place.Part part = place.parts().get(i);
      cell = i == 0 ? cell : Recorder.component(cell, part.variable());
      boolean isView = i == 0 && bound != null;
      Bounds.Known known = bounds(part.variable(), cell, isView ? bound : null, subscripts);
      List<Formula> written = subscripts(part, known);
      if (isView && bound != null) {
        own.addAll(written);
        subscripts.addAll(
            bound.through(
                written.size() == known.spans().size() ? written : List.of(), known.spans()));
        if (!written.isEmpty() && bound.spans().size() != written.size()) {
          checks.clear();
        }
      } else {
        checks.add(new View.Check(cell, subscripts.size(), known));
        subscripts.addAll(written);
      }
    }
    return new View(cell, subscripts, outermost, checks);
  }

  List<Formula> subscripts(Place.Part part, Bounds.Known known) {
    if (part.subscripts().isEmpty()) {
      return known.spans();
    }
    List<Formula> subscripts = new ArrayList<>(part.subscripts().size());
    for (int d = 0; d < part.subscripts().size(); d++) {
      if (part.subscripts().get(d) instanceof Term.Range range) {
        List<Formula> ends =
            d < known.spans().size()
                ? known.spans().get(d).operands()
                : List.of(Formula.ONE, Algebra.opaque("", List.of()));
        Formula low = range.low() == null ? ends.get(0) : value(range.low());
        Formula high = range.high() == null ? ends.get(1) : value(range.high());
        Formula step = range.step() == null ? Formula.ONE : value(range.step());
        subscripts.add(Algebra.span(low, high, step));
      } else {
        subscripts.add(value(part.subscripts().get(d)));
      }
    }
    return subscripts;
  }

  private Bounds.Known bounds(
      Variable array, Storage cell, @Nullable View view, List<Formula> outer) {
    Activation owner = ownerOf(array);
    if (view != null) {
      Bounds.Known known = owner.dummyBounds.get(array);
      if (known == null || array.has(Attribute.POINTER)) {
        known = owner.declaredBounds(array, cell, view, List.of());
        owner.dummyBounds.put(array, known);
      }
      return known;
    }
    if (array.isDynamic()) {
      Bounds.Known known = outer.isEmpty() ? out.bounds.allocated(cell).orElse(null) : null;
      if (known == null && !out.bounds.isAllocatedHere(cell)) {
        known = Allocations.of(array).map(this::allocatedElsewhere).orElse(null);
      }
      return known != null ? known : declaredBounds(array, cell, null, List.copyOf(outer));
    }
    Bounds.Known known = owner.fixedBounds.get(cell);
    if (known == null) {
      known = owner.declaredBounds(array, cell, null, List.of());
      owner.fixedBounds.put(cell, known);
    }
    return known;
  }

  Bounds.Known allocated(Place allocation, Location where, Limit.Source source) {
    List<Formula> spans = new ArrayList<>();
    for (Term bound : allocation.last().subscripts()) {
      spans.add(
          bound instanceof Term.Range range && range.low() != null && range.high() != null
              ? Algebra.span(value(range.low()), value(range.high()), Formula.ONE)
              : Algebra.span(Formula.ONE, value(bound), Formula.ONE));
    }
    return new Bounds.Known(spans, false, source, where);
  }

  private Bounds.Known declaredBounds(
      Variable array, Storage cell, @Nullable View view, List<Formula> outer) {
    List<Term.Range> ranges =
        array.shape().isEmpty()
            ? List.of()
            : declared.computeIfAbsent(array, key -> Declarations.bounds(array, procedure));
    List<Formula> actual = view == null ? List.of() : view.spans();
    return quietly(
        array.scope() instanceof BlockScope ? out.state : atEntry,
        () -> {
          List<Formula> spans = new ArrayList<>();
          boolean open = false;
          for (int d = 0; d < ranges.size(); d++) {
            Term.Range range = ranges.get(d);
            List<Formula> given =
                actual.size() == ranges.size() ? actual.get(d).operands() : List.of();
            Formula low =
                range.low() != null
                    ? value(range.low())
                    : !given.isEmpty() && array.isDummy()
                        ? given.get(0)
                        : view != null && !array.isDummy()
                            ? Formula.ONE
                            : Bounds.unknown("lbound", cell, d, outer);
            Formula extent =
                given.isEmpty()
                    ? Bounds.unknown("size", cell, d, outer)
                    : Algebra.count(given.get(0), given.get(1), given.get(2));
            Formula high =
                range.high() != null
                    ? value(range.high())
                    : Algebra.minus(Algebra.plus(low, extent), Formula.ONE);
            open = array.isDummy() && range.high() != null && range.high().asLong().orElse(2) <= 1;
            spans.add(Algebra.span(low, high, Formula.ONE));
          }
          return new Bounds.Known(
              spans,
              open,
              Limit.Source.DECLARATION,
              ranges.isEmpty() ? procedure.location() : array.location());
        });
  }

  /** Works something out in another state, and records no access. */
  <T> T quietly(State state, Supplier<T> work) {
    State before = out.state;
    boolean wasSilent = silent;
    out.state = state;
    silent = true;
    T result = work.get();
    out.state = before;
    silent = wasSilent;
    return result;
  }

  /** Returns what the place held. A write gets its operator from how its value comes from that. */
  Formula access(
      Use.Mode mode, Place place, Formula stored, boolean atomic, @Nullable Variable dummy) {
    List<Formula> own = new ArrayList<>(0);
    View view = locate(place, own);
    Formula held = out.load(view.storage(), view.subscripts());
    // The value of a scalar is followed as a whole, so its `%re` and `%im` are not.
    boolean followed =
        place.complete() || (place.half() != Place.Half.NONE && !view.storage().isScalar());
    if (!silent && !place.root().isConstant()) {
      Place outermost = view.outermost();
      Use.Mode known = mode != Use.Mode.INQUIRE && !followed ? Use.Mode.UNKNOWN : mode;
      boolean writes = mode == Use.Mode.WRITE;
      String operator =
          writes ? Accumulation.operator(stored, held, out.state.guard, out.frame.entry) : "";
      Site site =
          outermost != null ? out.code.site(outermost.anchor()) : Objects.requireNonNull(call);
      Access.Origin origin = new Access.Origin(site, outermost != null, place, dummy);
      Formula value = writes ? stored : held;
      Access access =
          out.add(known, view.storage(), view.subscripts(), value, operator, atomic, origin);
      if (out.frame.onDevice
          && (access.reads() || access.writes())
          && !view.subscripts().isEmpty()) {
        Bounds.Known ofDummy =
            own.isEmpty() ? null : ownerOf(place.root()).dummyBounds.get(place.root());
        out.bounds.check(access, view, ofDummy, own);
      }
      if (mode != Use.Mode.READ && mode != Use.Mode.INQUIRE) {
        out.store(view.storage(), view.subscripts(), stored);
      }
    }
    return followed ? held : Algebra.opaque("", List.of(held));
  }

  Formula use(Use.Mode mode, Place place) {
    return access(
        mode,
        place,
        mode == Use.Mode.READ ? Formula.ZERO : out.unknown(place.name(), List.of()),
        false,
        null);
  }

  Formula value(Term term) {
    if (term instanceof Place place) {
      // An implied loop reads no value that its index had before.
      return impliedIndices.contains(place.root())
          ? quietly(out.state, () -> use(Use.Mode.READ, place))
          : use(Use.Mode.READ, place);
    }
    if (term instanceof Term.Constant constant) {
      Value value = constant.value();
      if (value instanceof Value.Int number) {
        return Formula.number(number.value());
      }
      if (value instanceof Value.Bool truth) {
        return Formula.number(truth.value() ? 1 : 0);
      }
      String text =
          value instanceof Value.Real real ? Double.toString(real.value()) : value.toString();
      return Algebra.inexact(text, List.of());
    }
    if (term instanceof Term.Result result) {
      return results.getOrDefault(
          result.call(), Algebra.opaque(result.call().callee().name(), List.of()));
    }
    if (term instanceof Term.Operation operation
        && operation.isInquiry()
        && !term.operands().isEmpty()
        && term.operands().get(0) instanceof Place subject) {
      return inquiry(operation, subject);
    }
    if (term instanceof Term.Sequence sequence && sequence.index() != null) {
      return impliedLoop(sequence, sequence.index());
    }
    List<Formula> operands = new ArrayList<>(term.operands().size());
    boolean exact = isExact(term);
    Guard guard = out.state.guard;
    if (term instanceof Term.Operation operation && operation.name().equals("merge")) {
      // People rely on only one of its operands being used.
      out.state.guard = Objects.requireNonNull(guard.and(out.unknown("", List.of())));
    }
    for (Term operand : term.operands()) {
      operands.add(operands.isEmpty() || !takesAbsent(term) ? value(operand) : ifPresent(operand));
      exact &= isExact(operand);
    }
    out.state.guard = guard;
    if (term instanceof Term.Conversion conversion) {
      return conversion.operand().type().family() == term.type().family()
          ? operands.get(0)
          : Algebra.inexact(exact || isExact(term) ? "int" : "real", operands);
    }
    if (term instanceof Term.Unknown unseen
        && Lowering.of(procedure).undeclaredSet().contains(unseen.name().split("%", 2)[0])) {
      return out.unknown(unseen.name(), operands);
    }
    String name =
        term instanceof Term.Operation operation
            ? Accumulation.genericName(operation.name())
            : term instanceof Term.Unknown unknown ? unknown.name() : "";
    return name.isEmpty()
        ? Algebra.opaque("", operands)
        : exact && term instanceof Term.Operation && !operands.isEmpty()
            ? name.equals("int") ? operands.get(0) : Algebra.exact(name, operands)
            : Algebra.inexact(name, operands);
  }

  private static boolean takesAbsent(Term term) {
    return term instanceof Term.Operation operation
        && Character.isLetter(operation.name().charAt(0))
        && !Intrinsics.isElemental(operation.name());
  }

  /**
   * An optional dummy may go to an optional argument of an intrinsic, as to the `mask` of `sum`.
   */
  private Formula ifPresent(Term operand) {
    Guard guard = out.state.guard;
    if (operand instanceof Place place
        && place.isWholeVariable()
        && place.root().has(Attribute.OPTIONAL)) {
      out.state.guard =
          Objects.requireNonNullElse(
              guard.and(Formula.about(Formula.Kind.PRESENT, cellOf(place.root()))), guard);
    }
    Formula value = value(operand);
    out.state.guard = guard;
    return value;
  }

  /** A name from a missing module counts as an integer beside integers. */
  private static boolean isExact(Term term) {
    Type type = term.type();
    return type.is(Type.Family.INTEGER)
        || type.is(Type.Family.LOGICAL)
        || (type.is(Type.Family.UNKNOWN)
            && (term instanceof Term.Unknown || term instanceof Term.Operation));
  }

  private Formula impliedLoop(Term.Sequence sequence, Place index) {
    Storage counter = cellOf(index.root());
    List<Formula> parts = new ArrayList<>();
    sequence.range().operands().forEach(bound -> parts.add(value(bound)));
    access(Use.Mode.COUNT, index, Algebra.opaque(counter.name(), parts), false, null);
    impliedIndices.add(index.root());
    sequence.items().forEach(item -> parts.add(value(item)));
    impliedIndices.remove(index.root());
    return Algebra.opaque("", parts);
  }

  private Formula inquiry(Term.Operation operation, Place subject) {
    String name = operation.name();
    Activation owner = ownerOf(subject.root());
    if (name.equals("present") && owner.caller != null && owner.absent.contains(subject.root())) {
      return Formula.ZERO;
    }
    use(name.endsWith("loc") ? Use.Mode.UNKNOWN : Use.Mode.INQUIRE, subject);
    List<Formula> own = new ArrayList<>();
    View view = quietly(out.state, () -> locate(subject, own));
    if (name.equals("present")
        && (view.storage().parent() != null
            || !view.storage().variable().has(Attribute.OPTIONAL)
            || out.cell(view.storage()).home != null)) {
      return Formula.ONE;
    }
    List<Formula> spans =
        own.isEmpty() || subject.parts().size() > 1
            ? view.spans()
            : own.stream().filter(one -> one.kind() == Formula.Kind.SPAN).toList();
    Formula dimension =
        operation.operands().size() == 2
            ? value(operation.operands().get(1))
            : spans.size() == 1 ? Formula.ONE : Formula.ZERO;
    if (dimension.number() >= 1
        && dimension.number() <= spans.size()
        && dimension.isNumber()
        && operation.rank() <= 0) {
      List<Formula> span = spans.get((int) dimension.number() - 1).operands();
      Formula count = Algebra.count(span.get(0), span.get(1), span.get(2));
      boolean whole = subject.last().subscripts().isEmpty();
      if (name.equals("size") || name.endsWith("bound")) {
        return name.equals("size")
            ? count
            : name.equals("lbound")
                ? whole ? span.get(0) : Formula.ONE
                : whole ? span.get(1) : count;
      }
    }
    return name.equals("present")
        ? Formula.about(Formula.Kind.PRESENT, view.storage())
        : Formula.variable(name + "(#)", dimension.hashCode(), view.storage(), view.subscripts());
  }

  private Bounds.Known allocatedElsewhere(Allocations.Allocation allocation) {
    return quietly(
        new State(Guard.ALWAYS),
        () -> allocated(allocation.place(), allocation.where(), Limit.Source.ALLOCATION_ELSEWHERE));
  }
}
