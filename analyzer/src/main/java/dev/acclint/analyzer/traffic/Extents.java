package dev.acclint.analyzer.traffic;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.effects.Call;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Program;
import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.DoLoop;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.platform.Target;
import dev.acclint.analyzer.types.Ranks;
import dev.acclint.analyzer.types.Sizes;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.values.Algebra;
import dev.acclint.analyzer.values.Formula;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The values of bounds, and the sizes of arrays, along a chain of calls. A value is a number only
 * if all that sets it agrees; else it keeps its name.
 */
final class Extents {
  /** The subscripts of one dimension. */
  record Span(Formula low, Formula high) {
    static Span from(Formula low, Formula count) {
      return new Span(low, Algebra.plus(low, Algebra.minus(count, Formula.ONE)));
    }

    Formula count() {
      return Algebra.count(low, high, Formula.ONE);
    }
  }

  /** A variable in one call, or in any. */
  record Key(String variable, List<Call> calls) {
    static Key of(Variable variable, Visit visit) {
      return new Key(variable.key(), variable.isStatic() ? List.of() : visit.calls());
    }
  }

  private final Program program;
  private final Bodies bodies;
  private final Function<Path, Target> targets;
  private final Shapes shapes;
  private final Map<Key, Optional<Formula>> values = new HashMap<>();
  private final Map<Flow, Map<Variable, Optional<Term>>> definitions = new HashMap<>();

  Extents(Program program, Bodies bodies, Function<Path, Target> targets) {
    this.program = program;
    this.bodies = bodies;
    this.targets = targets;
    this.shapes = new Shapes(program, bodies, this);
  }

  Amount bytes(Place place, Visit visit) {
    OptionalLong each = elementBytes(place);
    return elements(place, visit)
        .times(
            each.isPresent()
                ? Amount.of(each.getAsLong())
                : Amount.named("sizeof(" + place.name() + "'s type)"));
  }

  static OptionalLong elementBytes(Place place) {
    return place.complete()
        ? Sizes.elementBytes(Sizes.whole(place.last().variable()))
        : OptionalLong.empty();
  }

  Amount elements(Place place, Visit visit) {
    return counts(place, visit).stream().map(Amount::of).reduce(Amount.ONE, Amount::times);
  }

  Amount iterations(DoLoop loop, Visit visit) {
    return Amount.of(
        count(value(loop.first(), visit), value(loop.last(), visit), value(loop.step(), visit)));
  }

  /** The extent in each dimension that its subscripts leave. */
  List<Formula> counts(Place place, Visit visit) {
    List<Formula> counts = new ArrayList<>();
    for (int part = 0; part < place.parts().size(); part++) {
      List<Term> subscripts = place.parts().get(part).subscripts();
      Place array = whole(place, part);
      for (int d = 0; d < Ranks.of(array.last().variable()); d++) {
        Term subscript = d < subscripts.size() ? subscripts.get(d) : Term.Range.WHOLE;
        if (subscript instanceof Term.Range range) {
          counts.add(count(range, array, d, visit));
        } else if (subscript.rank() > 0) {
          counts.add(
              subscript instanceof Place list && list.rank() == 1
                  ? counts(list, visit).get(0)
                  : inquiry("size", place, counts.size()));
        }
      }
    }
    return counts;
  }

  /** Up to one of its parts, and all elements of that. */
  static Place whole(Place place, int part) {
    List<Place.Part> parts = new ArrayList<>(place.parts().subList(0, part));
    parts.add(new Place.Part(place.parts().get(part).variable(), List.of()));
    return new Place(parts, true, false, null, place.anchor());
  }

  Formula value(Term term, Visit visit) {
    if (term.asLong().isPresent()) {
      return Formula.number(term.asLong().getAsLong());
    }
    if (term instanceof Place place) {
      return valueOf(place, visit);
    }
    if (term instanceof Term.Conversion conversion && isInteger(conversion.operand())) {
      return value(conversion.operand(), visit);
    }
    if (term instanceof Term.Operation operation && !operation.operands().isEmpty()) {
      return operation.isInquiry() ? inquiry(operation, visit) : operation(operation, visit);
    }
    return Algebra.inexact(
        term instanceof Term.Result result
            ? result.call().callee().name() + "(...)"
            : term instanceof Term.Unknown unseen && !unseen.name().isEmpty()
                ? unseen.name()
                : "?");
  }

  private Formula count(Term.Range range, Place array, int dimension, Visit visit) {
    Term low = range.low();
    Term high = range.high();
    Term step = range.step();
    Span all = low == null || high == null ? span(array, dimension, visit) : null;
    return count(
        low == null ? requireNonNull(all).low() : value(low, visit),
        high == null ? requireNonNull(all).high() : value(high, visit),
        step == null ? Formula.ONE : value(step, visit));
  }

  private static Formula count(Formula first, Formula last, Formula step) {
    return step.isNumber() && Math.abs(step.number()) == 1
        ? Algebra.count(first, last, step)
        : bracketed("/", Algebra.plus(Algebra.minus(last, first), step), step);
  }

  private Span span(Place array, int dimension, Visit visit) {
    return shapes
        .of(array, visit)
        .map(spans -> spans.get(dimension))
        .orElseGet(
            () ->
                Span.from(
                    array.last().variable().isDynamic()
                        ? inquiry("lbound", array, dimension)
                        : shapes.declaredStart(array, dimension, visit),
                    inquiry("size", array, dimension)));
  }

  private static Formula inquiry(String name, Place array, int dimension) {
    return Algebra.inexact(
        name + "(" + array.name() + (array.rank() == 1 ? "" : ", " + (dimension + 1)) + ")");
  }

  private Formula inquiry(Term.Operation inquiry, Visit visit) {
    List<Term> operands = inquiry.operands();
    if (!(operands.get(0) instanceof Place array)) {
      return Algebra.inexact(inquiry.name() + "(...)");
    }
    int dimension = operands.size() == 1 ? -1 : (int) operands.get(1).asLong().orElse(0) - 1;
    boolean named = dimension >= 0 && dimension < array.rank();
    if (inquiry.name().equals("size") && (named || operands.size() == 1) && array.rank() > 0) {
      List<Formula> counts = counts(array, visit);
      return named
          ? counts.get(dimension)
          : counts.stream().reduce(Formula.ONE, (a, b) -> Algebra.exact("*", List.of(a, b)));
    }
    if (named
        && array.last().subscripts().isEmpty()
        && Ranks.of(array.last().variable()) == array.rank()
        && List.of("lbound", "ubound").contains(inquiry.name())) {
      Span span = span(array, dimension, visit);
      return inquiry.name().equals("lbound") ? span.low() : span.high();
    }
    return Algebra.inexact(inquiry.name() + "(" + array.name() + ")");
  }

  private Formula operation(Term.Operation operation, Visit visit) {
    if (!operation.operands().stream().allMatch(one -> isInteger(one) && one.rank() == 0)) {
      return Algebra.inexact(
          (Character.isLetter(operation.name().charAt(0)) ? operation.name() : "") + "(...)");
    }
    List<Formula> operands = operation.operands().stream().map(one -> value(one, visit)).toList();
    return List.of("/", "**").contains(operation.name())
        ? bracketed(operation.name(), operands.get(0), operands.get(1))
        : Algebra.exact(operation.name(), operands);
  }

  /** An operation that a product around it must not regroup. */
  private static Formula bracketed(String operator, Formula left, Formula right) {
    Formula value = Algebra.exact(operator, List.of(left, right));
    return !value.is(operator)
        ? value
        : Algebra.inexact("(" + operand(left) + operator + operand(right) + ")");
  }

  private static String operand(Formula formula) {
    return formula.operands().isEmpty() ? formula.text() : "(" + formula.text() + ")";
  }

  private static boolean isInteger(Term term) {
    return term.type().is(Type.Family.INTEGER);
  }

  private Formula valueOf(Place place, Visit visit) {
    String subscripts =
        place.last().subscripts().stream()
            .map(one -> one.rank() == 0 ? value(one, visit).text() : ":")
            .collect(Collectors.joining(","));
    String name = place.name() + (subscripts.isEmpty() ? "" : "(" + subscripts + ")");
    Long assumed = targets.apply(visit.flow().head.file()).assumed().get(name);
    if (assumed != null) {
      return Formula.number(assumed);
    }
    OptionalLong fixed =
        place.complete() && isInteger(place) ? program.valueOf(place) : OptionalLong.empty();
    if (fixed.isPresent()) {
      return Formula.number(fixed.getAsLong());
    }
    return (place.isScalar() && isInteger(place)
            ? defined(place.root(), visit.ownerOf(place.root()))
            : Optional.<Formula>empty())
        .orElse(Algebra.inexact(name));
  }

  /** What the callers give a dummy, or the only assignment of a local. */
  private Optional<Formula> defined(Variable scalar, Visit owner) {
    Key key = Key.of(scalar, owner);
    // One that depends on itself has no value.
    Optional<Formula> known = values.putIfAbsent(key, Optional.empty());
    if (known != null || !owner.flow().procedure().owns(scalar) || scalar.isStatic()) {
      return known != null ? known : Optional.empty();
    }
    Optional<Formula> value =
        scalar.isDummy()
            ? program.isSet(scalar) ? Optional.empty() : passed(scalar, owner)
            : definitions
                .computeIfAbsent(owner.flow(), this::definitionsIn)
                .getOrDefault(scalar, Optional.empty())
                .map(term -> value(term, owner));
    values.put(key, value.filter(formula -> !formula.text().matches(".*(\\?|\\.\\.\\.).*")));
    return requireNonNull(values.get(key));
  }

  private Optional<Formula> passed(Variable dummy, Visit visit) {
    Set<Formula> given = new HashSet<>();
    for (Visit called : visit.called()) {
      Term actual = bodies.actual(called, dummy);
      if (actual != null) {
        given.add(value(actual, requireNonNull(called.caller())));
      }
    }
    return given.size() == 1 ? given.stream().findFirst() : Optional.empty();
  }

  /** Empty for a variable that is set in several places, or in a way that is not known. */
  private Map<Variable, Optional<Term>> definitionsIn(Flow flow) {
    Map<Variable, Optional<Term>> found = new HashMap<>();
    if (flow.procedure().nested().stream().anyMatch(inner -> !inner.isInterface())) {
      return found;
    }
    for (Block block : bodies.of(flow).blocks()) {
      for (Op op : block.ops()) {
        note(Use.of(op), op instanceof Op.Assign assign ? assign.value() : null, found);
      }
      note(Use.of(block.exit()), null, found);
    }
    return found;
  }

  private static void note(
      List<Use> uses, @Nullable Term value, Map<Variable, Optional<Term>> found) {
    for (Use use : uses) {
      if (use.mode().mayWrite()) {
        found.merge(
            use.place().root(),
            Optional.ofNullable(use.mode() == Use.Mode.WRITE ? value : null),
            (first, second) -> Optional.empty());
      }
    }
  }
}
