package dev.acclint.rules.port;

import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.platform.Library;
import dev.acclint.analyzer.platform.Routine;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.types.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Which memory each name may stand for, anywhere in the program: through arguments and pointers.
 * Memory goes by the key of the variable that declares or allocates it.
 */
final class Origins {
  private final CallTree calls;
  private final Map<String, Variable> variables = new HashMap<>();
  private final Map<String, Set<String>> sources = new HashMap<>();
  private final Map<String, Set<String>> closures = new HashMap<>();
  private final Set<String> strided = new HashSet<>();
  private final Map<String, String> escapes = new LinkedHashMap<>();
  private final Set<String> mixedBlocks = new HashSet<>();

  Origins(CallTree calls) {
    this.calls = calls;
    for (Procedure procedure : calls.procedures()) {
      procedure.variables().stream()
          .filter(variable -> variable.commonBlock().isPresent())
          .forEach(this::note);
      procedure.body().nodes().forEach(this::read);
    }
    for (Variable variable : variables.values()) {
      if (variable.has(Attribute.ALIASED) || mixedBlocks.contains(variable.home())) {
        escapes.put(variable.key(), "other variables share its memory");
      } else if (variable.has(Attribute.VOLATILE)) {
        escapes.put(variable.key(), "it can change at any time");
      }
    }
  }

  private void read(Node node) {
    List<Term> pointedTo = new ArrayList<>(0);
    for (Op op : calls.operationsAt(node)) {
      if (op instanceof Op.Point point && point.target() != null) {
        pointedTo.add(point.target());
        point(note(point.pointer()), point.target());
      } else if (op instanceof Op.Call call) {
        pass(call, node);
      } else if (op instanceof Op.Assign assign
          && assign.target().type().is(Type.Family.DERIVED)
          && !(assign.value() instanceof Place)) {
        Use.of(assign.value()).stream()
            .filter(
                use ->
                    use.place().root().has(Attribute.TARGET)
                        || use.place().last().variable().has(Attribute.POINTER))
            .forEach(use -> escape(use.place(), "a structure may point to it"));
      }
    }
    for (Use use : Lowered.usesAt(node)) {
      note(use.place());
      if (use.mode() == Use.Mode.UNKNOWN
          && use.call() == null
          && !pointedTo.contains(use.place())) {
        escape(use.place(), "its address is taken, or a statement that names it is not understood");
      }
    }
  }

  private void point(String pointer, Term target) {
    if (target instanceof Place place) {
      link(pointer, note(place));
      if (Datum.hasGaps(place)) {
        strided.add(pointer);
        escape(place, "a pointer takes a section of it that may have gaps");
      }
    } else if (target instanceof Term.Result result) {
      List<Procedure> functions = calls.targets(result.call());
      functions.forEach(body -> body.result().ifPresent(value -> link(pointer, note(value))));
      if (functions.isEmpty()) {
        Use.of(result.call()).forEach(use -> escape(use.place(), "unseen code may point to it"));
      }
    }
  }

  private void pass(Op.Call call, Node node) {
    for (int i = 0; i < call.arguments().size(); i++) {
      if (!(call.arguments().get(i) instanceof Place actual)) {
        continue;
      }
      if (calls.targets(call).isEmpty() && keepsAddresses(call, node)) {
        escape(actual, "`" + call.callee().name() + "` keeps its address");
      }
      for (Procedure callee : calls.targets(call)) {
        Variable dummy = callee.dummyAt(i);
        if (dummy == null || !isByAddress(dummy)) {
          if (dummy != null && dummy.has(Attribute.TARGET)) {
            escape(actual, "`" + callee.name() + "` may keep its address");
          }
          continue;
        }
        link(note(dummy), note(actual));
        if (dummy.has(Attribute.POINTER) && actual.last().variable().has(Attribute.POINTER)) {
          link(note(actual), dummy.key());
        }
        if (Datum.hasGaps(actual)) {
          strided.add(dummy.key());
        }
      }
    }
  }

  /** A request of MPI and a plan of FFTW use their arrays after the call. */
  private static boolean keepsAddresses(Op.Call call, Node node) {
    String name = call.callee().name();
    Routine routine = Library.STANDARD.routine(name, call.arguments().size(), node.scope());
    return name.equals("move_alloc")
        || name.contains("_plan")
        || (routine != null
            && routine.dummies().stream()
                .flatMap(dummy -> dummy.effects().stream())
                .anyMatch(
                    one -> one.role() == Routine.Role.KEPT || one.role() == Routine.Role.REQUEST));
  }

  /** Whether what the callee does to the dummy is followed under the dummy's name. */
  static boolean isByAddress(Variable dummy) {
    return !dummy.has(Attribute.VALUE) && (Datum.isAggregate(dummy) || dummy.isDynamic());
  }

  private void escape(Place place, String why) {
    escapes.putIfAbsent(note(place), why);
    Datum.blocksIn(place.last().variable()).forEach(block -> escapes.putIfAbsent(note(block), why));
  }

  private void link(String name, String source) {
    sources.computeIfAbsent(name, key -> new LinkedHashSet<>()).add(source);
  }

  private String note(Place place) {
    place.parts().forEach(part -> note(part.variable()));
    return Datum.holding(place).key();
  }

  private String note(Variable variable) {
    String key = variable.key();
    Variable other = variables.putIfAbsent(key, variable);
    if (variable.commonBlock().isPresent()
        && (variable.has(Attribute.ALIASED)
            || (other != null && !Shapes.areDeclaredAlike(variable, other)))) {
      mixedBlocks.add(variable.home());
    }
    return key;
  }

  Collection<Variable> variables() {
    return variables.values();
  }

  Optional<Variable> variable(String key) {
    return Optional.ofNullable(variables.get(key));
  }

  /** Whether the name may stand for memory that others declare. */
  boolean isAlias(String key) {
    return variable(key).filter(one -> one.isDummy() || one.has(Attribute.POINTER)).isPresent();
  }

  /** Its own key, and those of all that it may stand for. */
  Set<String> of(Datum datum) {
    return of(datum.key());
  }

  Set<String> of(Place place) {
    return of(Datum.holding(place));
  }

  Set<String> of(String key) {
    Set<String> known = closures.get(key);
    if (known == null) {
      known = new LinkedHashSet<>(List.of(key));
      Deque<String> pending = new ArrayDeque<>(known);
      while (!pending.isEmpty()) {
        sources.getOrDefault(pending.pop(), Set.of()).stream()
            .filter(known::add)
            .forEach(pending::push);
      }
      closures.put(key, known);
    }
    return known;
  }

  boolean mayBe(Datum datum, Set<String> keys) {
    Set<String> own = of(datum);
    return own.size() < keys.size()
        ? !Collections.disjoint(keys, own)
        : !Collections.disjoint(own, keys);
  }

  /** Whether it may be a section with gaps, which no clause can take. */
  boolean mayHaveGaps(Datum datum) {
    Variable variable = datum.variable();
    return (variable.isAssumedShape() || variable.has(Attribute.POINTER))
        && !variable.has(Attribute.CONTIGUOUS)
        && mayBe(datum, strided);
  }

  /** The memory that is also used in ways that cannot be followed, with the reason. */
  Map<String, String> escaped() {
    Map<String, String> all = new HashMap<>();
    escapes.forEach((key, why) -> of(key).forEach(origin -> all.putIfAbsent(origin, why)));
    return all;
  }
}
