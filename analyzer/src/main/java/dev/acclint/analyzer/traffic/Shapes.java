package dev.acclint.analyzer.traffic;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.effects.Call;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Footprints;
import dev.acclint.analyzer.effects.Program;
import dev.acclint.analyzer.effects.Step;
import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.lower.Declarations;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.model.Lazy;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.traffic.Extents.Span;
import dev.acclint.analyzer.types.Intrinsics;
import dev.acclint.analyzer.types.Ranks;
import dev.acclint.analyzer.values.Formula;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The bounds of a whole array: those of its declaration, or those on which its actual arguments,
 * its allocations and its targets all agree.
 */
final class Shapes {
  private final Bodies bodies;
  private final Extents extents;
  private final Lazy<Map<String, Set<Flow>>> shapers;
  private final Map<Extents.Key, Optional<List<Span>>> known = new HashMap<>();

  Shapes(Program program, Bodies bodies, Extents extents) {
    this.bodies = bodies;
    this.extents = extents;
    this.shapers = new Lazy<>(() -> shapers(program));
  }

  Optional<List<Span>> of(Place array, Visit visit) {
    Variable variable = array.last().variable();
    Visit owner = visit.ownerOf(variable);
    Extents.Key key = Extents.Key.of(variable, owner);
    // Bounds that depend on themselves are not known.
    Optional<List<Span>> spans = known.putIfAbsent(key, Optional.empty());
    if (spans == null) {
      spans =
          (variable.isDynamic() ? new Sources().of(variable, owner) : declared(variable, owner))
              .filter(found -> found.size() == Ranks.of(variable));
      known.put(key, spans);
    }
    return spans;
  }

  /** The lower bound of an array that is neither allocatable nor a pointer. */
  Formula declaredStart(Place array, int dimension, Visit visit) {
    List<Term.Range> bounds =
        Declarations.bounds(array.last().variable(), visit.flow().procedure());
    Term low = dimension < bounds.size() ? bounds.get(dimension).low() : null;
    return low == null ? Formula.ONE : extents.value(low, visit);
  }

  private Optional<List<Span>> declared(Variable array, Visit visit) {
    List<Term.Range> bounds = Declarations.bounds(array, visit.flow().procedure());
    if (bounds.stream().allMatch(range -> range.high() != null)) {
      return Optional.of(spans(List.copyOf(bounds), visit));
    }
    if (!array.isAssumedShape() || !visit.flow().procedure().owns(array)) {
      return Optional.empty();
    }
    Set<List<Formula>> given = new HashSet<>();
    for (Visit called : visit.called()) {
      Term actual = bodies.actual(called, array);
      if (actual != null) {
        given.add(
            actual instanceof Place place
                ? extents.counts(place, requireNonNull(called.caller()))
                : List.of());
      }
    }
    return only(given)
        .filter(counts -> counts.size() == bounds.size())
        .map(
            counts ->
                IntStream.range(0, counts.size())
                    .mapToObj(
                        d ->
                            Span.from(
                                extents.value(requireNonNull(bounds.get(d).low()), visit),
                                counts.get(d)))
                    .toList());
  }

  /** None if one has no upper bound. */
  private List<Span> spans(List<Term> bounds, Visit visit) {
    List<Span> spans = new ArrayList<>();
    for (Term bound : bounds) {
      Term low = bound instanceof Term.Range range ? range.low() : null;
      Term high = bound instanceof Term.Range range ? range.high() : bound;
      if (high == null || high.rank() > 0) {
        return List.of();
      }
      spans.add(
          new Span(
              low == null ? Formula.ONE : extents.value(low, visit), extents.value(high, visit)));
    }
    return spans;
  }

  private static <T> Optional<T> only(Set<T> all) {
    return all.size() == 1 ? all.stream().findFirst() : Optional.empty();
  }

  /** For each allocatable and pointer, the procedures that may give it memory. */
  private static Map<String, Set<Flow>> shapers(Program program) {
    Map<String, Set<Flow>> all = new HashMap<>();
    for (Flow flow : program.flows()) {
      Consumer<Storage> note =
          storage -> {
            if (storage.isDynamic() && !flow.variant) {
              all.computeIfAbsent(storage.declared().key, key -> new LinkedHashSet<>()).add(flow);
            }
          };
      for (Step step : flow.steps()) {
        if (step instanceof Event event && Footprints.is(event, Footprints.Way.ALLOCATES)) {
          note.accept(event.storage);
        } else if (step instanceof Call call) {
          call.actuals.stream()
              .filter(actual -> call.targets().stream().anyMatch(to -> mayShape(to, actual)))
              .forEach(actual -> note.accept(actual.storage()));
        }
      }
    }
    return all;
  }

  private static boolean mayShape(Flow callee, Call.Actual actual) {
    Storage dummy = callee.inCallee(actual.storage(), actual);
    return dummy != null && dummy.isDynamic();
  }

  /** Gathers the shapes that can come to one allocatable or pointer. An unknown one is empty. */
  private final class Sources {
    private final Set<List<Span>> found = new HashSet<>();
    private final Set<List<Object>> seen = new HashSet<>();

    Optional<List<Span>> of(Variable array, Visit visit) {
      add(array, visit);
      return only(found);
    }

    private void add(Variable array, Visit from) {
      Visit visit = from.ownerOf(array);
      boolean own = visit.flow().procedure().owns(array) && array.holder().isEmpty();
      if (!seen.add(Arrays.asList(array.key(), own ? visit.call() : null)) || found.size() > 1) {
        return;
      }
      if (own) {
        scan(array, visit);
      }
      for (Flow flow : shapers.get().getOrDefault(array.key(), Set.of())) {
        if (!own || flow != visit.flow()) {
          scan(array, Visit.of(flow));
        }
      }
      if (own && array.isDummy() && !array.has(Attribute.INTENT_OUT)) {
        if (visit.called().isEmpty()) {
          found.add(List.of());
        }
        for (Visit called : visit.called()) {
          takes(bodies.actual(called, array), requireNonNull(called.caller()));
        }
      }
    }

    private void scan(Variable array, Visit visit) {
      for (Block block : bodies.of(visit.flow()).blocks()) {
        for (Op op : block.ops()) {
          if (op instanceof Op.Allocate allocate && names(allocate.place(), array)) {
            // With a source, the assignment that follows tells.
            if (!allocate.place().last().subscripts().isEmpty()) {
              found.add(spans(allocate.place().last().subscripts(), visit));
            }
          } else if (op instanceof Op.Point point && names(point.pointer(), array)) {
            if (point.pointer().last().subscripts().isEmpty()) {
              takes(point.target(), visit);
            } else {
              found.add(spans(point.pointer().last().subscripts(), visit));
            }
          } else if (op instanceof Op.Assign assign && names(assign.target(), array)) {
            if (array.has(Attribute.ALLOCATABLE) && assign.target().last().subscripts().isEmpty()) {
              assigned(assign.value(), visit);
            }
          } else if (op instanceof Op.Call call) {
            handedOn(array, call, visit);
          }
        }
      }
    }

    /** An assignment allocates again if the shapes differ. */
    private void assigned(Term value, Visit visit) {
      boolean elemental =
          value instanceof Term.Conversion
              || (value instanceof Term.Operation operation
                  && (!Character.isLetter(operation.name().charAt(0))
                      || Intrinsics.isElemental(operation.name())));
      if (elemental) {
        value.operands().forEach(operand -> assigned(operand, visit));
      } else if (value.rank() != 0) {
        takes(value, visit);
      }
    }

    private void handedOn(Variable array, Op.Call call, Visit visit) {
      for (int i = 0; i < call.arguments().size(); i++) {
        if (!(call.arguments().get(i) instanceof Place actual && names(actual, array))) {
          continue;
        }
        Variable dummy = call.dummy(i);
        if (List.of("move_alloc", "c_f_pointer").contains(call.callee().name())) {
          found.add(List.of());
        } else if (dummy != null && dummy.isDynamic() && !dummy.has(Attribute.INTENT_IN)) {
          List<Visit> callees =
              visit.flow().calls().stream()
                  .filter(step -> bodies.opOf(step) == call)
                  .flatMap(step -> step.targets().stream().map(to -> visit.into(step, to)))
                  .toList();
          for (Visit callee : callees) {
            Variable own = callee.flow().procedure().dummyAt(i);
            if (own != null) {
              add(own, callee);
            }
          }
          if (callees.isEmpty()) {
            found.add(List.of());
          }
        }
      }
    }

    private void takes(@Nullable Term source, Visit visit) {
      if (!(source instanceof Place place && place.complete())) {
        if (source != null) {
          found.add(List.of());
        }
      } else if (!place.last().subscripts().isEmpty()
          || Ranks.of(place.last().variable()) != place.rank()) {
        found.add(
            extents.counts(place, visit).stream().map(all -> Span.from(Formula.ONE, all)).toList());
      } else if (place.last().variable().isDynamic()) {
        add(place.last().variable(), visit);
      } else {
        found.add(Shapes.this.of(place, visit).orElse(List.of()));
      }
    }

    private boolean names(Place place, Variable array) {
      return place.last().variable().key().equals(array.key());
    }
  }
}
