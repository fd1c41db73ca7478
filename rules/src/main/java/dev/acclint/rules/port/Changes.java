package dev.acclint.rules.port;

import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.memory.ModRef;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What statements change, also through calls: values, and the memory that a name is bound to. */
final class Changes {
  private final CallTree calls;
  private final Origins origins;
  private final Shapes shapes;
  private final ModRef arguments = new ModRef();

  /** By key: the statements that allocate, free or point it. */
  private final Map<String, Set<Node>> binders = new HashMap<>();

  private final Map<String, Set<Procedure>> setters = new HashMap<>();
  private final Map<String, Set<Procedure>> leadingToBinder = new HashMap<>();
  private final Map<String, Set<Procedure>> leadingToSetter = new HashMap<>();
  private final Map<List<Object>, Set<String>> arrays = new HashMap<>();
  private final Set<String> boundUnseen = new HashSet<>();
  private final Set<String> pointed = new HashSet<>();

  Changes(CallTree calls, Origins origins) {
    this.calls = calls;
    this.origins = origins;
    this.shapes = new Shapes(calls, origins);
    for (Procedure procedure : calls.procedures()) {
      procedure.body().nodes().forEach(this::read);
      for (Variable variable : procedure.variables()) {
        if (variable.isDummy()
            ? variable.has(Attribute.INTENT_OUT)
            : variable.isLocal() && !procedure.isProgram()) {
          freeOnTheWay(variable, procedure.body().root());
        }
      }
    }
  }

  private void read(Node node) {
    boolean allocates = calls.operationsAt(node).stream().anyMatch(Op.Allocate.class::isInstance);
    for (Op op : calls.operationsAt(node)) {
      if (op instanceof Op.Point point) {
        Set<String> names = namesOf(point.pointer());
        bind(names, node);
        pointed.addAll(point.target() == null ? Set.of() : names);
      } else if (op instanceof Op.Allocate allocate) {
        bind(namesOf(allocate.place()), node);
      } else if (op instanceof Op.Deallocate free) {
        bind(origins.of(free.place()), node);
        freeBlocksIn(free.place().last().variable(), node);
      } else if (op instanceof Op.Assign assign && !allocates) {
        freeBlocksIn(assign.target().last().variable(), node);
        if (shapes.mayReallocate(assign)) {
          bindUnseen(origins.of(assign.target()), node);
        }
      }
    }
    for (Use use : Lowered.usesAt(node)) {
      Variable root = use.place().root();
      if (use.mode().mayWrite() && use.place().isScalar() && !node.procedure().owns(root)) {
        setters.computeIfAbsent(root.key(), key -> new HashSet<>()).add(node.procedure());
      }
    }
  }

  /** Binding a dummy binds its actual argument. */
  private Set<String> namesOf(Place place) {
    Datum datum = Datum.holding(place);
    return datum.variable().isDummy() ? origins.of(datum) : Set.of(datum.key());
  }

  private void freeOnTheWay(Variable variable, Node root) {
    if (variable.has(Attribute.ALLOCATABLE)) {
      Set<String> keys = origins.of(variable.key());
      boundUnseen.addAll(keys);
      bind(variable.isDummy() ? keys : Set.of(), root);
    }
    for (Variable block : Datum.blocksIn(variable)) {
      if (block.has(Attribute.ALLOCATABLE)) {
        boundUnseen.add(block.key());
        bind(variable.isDummy() ? Set.of(block.key()) : Set.of(), root);
      }
    }
  }

  private void freeBlocksIn(Variable variable, Node node) {
    Datum.blocksIn(variable).forEach(block -> bindUnseen(Set.of(block.key()), node));
  }

  private void bindUnseen(Set<String> keys, Node node) {
    boundUnseen.addAll(keys);
    bind(keys, node);
  }

  private void bind(Set<String> keys, Node node) {
    keys.forEach(key -> binders.computeIfAbsent(key, k -> new LinkedHashSet<>()).add(node));
  }

  Shapes shapes() {
    return shapes;
  }

  /** Whether the language may allocate or free it without a statement that says so. */
  boolean isBoundUnseen(String key) {
    return boundUnseen.contains(key);
  }

  boolean isAllocated(String key) {
    return bindersOf(key).stream()
        .flatMap(node -> calls.operationsAt(node).stream())
        .anyMatch(
            op -> op instanceof Op.Allocate allocate && origins.of(allocate.place()).contains(key));
  }

  boolean isEverPointed(String key) {
    return pointed.contains(key);
  }

  Set<Node> bindersOf(String key) {
    return binders.getOrDefault(key, Set.of());
  }

  boolean writes(Use use) {
    Op.Call call = use.call();
    if (call == null || !use.mode().mayWrite()) {
      return use.mode().mayWrite();
    }
    return calls.targets(call).size() > 1
        || arguments.ofArgument(call, use.position(), use.place()).values().stream()
            .anyMatch(ModRef.Effect::mayWrite);
  }

  /** The memory that a procedure's own statements may set, or else that they only read. */
  Set<String> arraysOf(Procedure procedure, boolean set) {
    return arrays.computeIfAbsent(
        List.of(procedure, set),
        key ->
            Lowered.usesIn(procedure.body().root()).stream()
                .filter(use -> !use.place().isScalar() && writes(use) == set)
                .map(use -> Datum.holding(use.place()).key())
                .distinct()
                .flatMap(name -> origins.of(name).stream())
                .collect(Collectors.toSet()));
  }

  /** Whether the name means the same memory all through the node. */
  boolean keeps(Node node, Datum datum) {
    return datum.parts().stream()
            .map(Place.Part::variable)
            .noneMatch(part -> part.isDynamic() && binds(node, part.key()))
        && keepsValues(node, datum.subscripts());
  }

  /** Whether it allocates, frees or points a component. A copy from the device would undo that. */
  boolean bindsBlocksIn(Node node, Variable structure) {
    return Datum.blocksIn(structure).stream().anyMatch(block -> binds(node, block.key()));
  }

  private boolean binds(Node node, String key) {
    Set<Node> own = bindersOf(key);
    return own.stream().anyMatch(node::contains)
        || calls.calls(
            node,
            leadingToBinder.computeIfAbsent(
                key, k -> calls.leadingTo(own.stream().map(Node::procedure).toList())));
  }

  /** False also for terms that use anything but plain scalars. */
  boolean keepsValues(Node node, List<Term> terms) {
    return terms.stream().allMatch(term -> keepsValue(node, term));
  }

  private boolean keepsValue(Node node, Term term) {
    if (term instanceof Place place) {
      return place.isScalar() && !place.root().has(Attribute.TARGET) && !sets(node, place.root());
    }
    return !(term instanceof Term.Result || term instanceof Term.Unknown)
        && keepsValues(node, term.operands());
  }

  boolean sets(Node node, Variable scalar) {
    String key = scalar.key();
    return Lowered.usesIn(node).stream()
            .anyMatch(use -> use.place().root() == scalar && writes(use))
        || calls.calls(
            node,
            leadingToSetter.computeIfAbsent(
                key, k -> calls.leadingTo(setters.getOrDefault(k, Set.of()))));
  }
}
