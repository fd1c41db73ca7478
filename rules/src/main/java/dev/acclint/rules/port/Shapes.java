package dev.acclint.rules.port;

import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.types.Folder;
import dev.acclint.analyzer.types.Intrinsics;
import dev.acclint.analyzer.types.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Proves that an assignment to a whole allocatable array leaves it where it is. */
final class Shapes {
  private final CallTree calls;
  private final Origins origins;

  /** By key: a word for the bounds of each `allocate`, which is equal for equal bounds. */
  private final Map<String, Set<String>> allocated = new HashMap<>();

  /** By key: the blocks that allocate or free it. Arrays with the same ones exist together. */
  private final Map<String, Set<Node>> blocks = new HashMap<>();

  Shapes(CallTree calls, Origins origins) {
    this.calls = calls;
    this.origins = origins;
    for (Procedure procedure : calls.procedures()) {
      for (Node node : procedure.body().nodes()) {
        for (Op op : calls.operationsAt(node)) {
          if (op instanceof Op.Allocate allocate) {
            String word = wordFor(allocate.place(), node);
            for (String key : origins.of(allocate.place())) {
              allocated.computeIfAbsent(key, k -> new HashSet<>()).add(word);
              blocks.computeIfAbsent(key, k -> new HashSet<>()).add(blockOf(node));
            }
          } else if (op instanceof Op.Deallocate free) {
            for (String key : origins.of(free.place())) {
              blocks.computeIfAbsent(key, k -> new HashSet<>()).add(blockOf(node));
            }
          }
        }
      }
    }
  }

  /** A test of `allocated` only spares the statement where it has nothing to do. */
  private static Node blockOf(Node statement) {
    Node block = statement.parent().orElseThrow();
    if (block instanceof Node.Branch) {
      Node choice = block.parent().orElseThrow();
      List<Use> tested =
          Stream.of(choice, block).flatMap(node -> Lowered.usesAt(node).stream()).toList();
      if (!tested.isEmpty() && tested.stream().allMatch(use -> use.mode() == Use.Mode.INQUIRE)) {
        return blockOf(choice);
      }
    }
    return block;
  }

  /** Bounds are equal if they are spelt alike, and nothing has set their variables in between. */
  private String wordFor(Place place, Node node) {
    List<Term> bounds = place.last().subscripts();
    return bounds.isEmpty()
        ? place.anchor() + node.procedure().id()
        : bounds.stream().map(bound -> wordFor(bound, node)).toList().toString();
  }

  private String wordFor(Term term, Node node) {
    if (term.asLong().isPresent()) {
      return Long.toString(term.asLong().getAsLong());
    }
    List<String> operands = term.operands().stream().map(one -> wordFor(one, node)).toList();
    if (term instanceof Place place) {
      long settings =
          node.procedure().body().nodes().subList(0, node.index()).stream()
              .filter(earlier -> maySet(earlier, place.root()))
              .count();
      return node.procedure().id() + place.name() + operands + settings;
    }
    if (term instanceof Term.Range range) {
      return (range.low() == null ? "1" : wordFor(range.low(), node))
          + ":"
          + (range.high() == null ? "" : wordFor(range.high(), node));
    }
    return term instanceof Term.Operation operation
        ? operation.name() + operands
        : term instanceof Term.Conversion ? operands.toString() : node.location().toString();
  }

  private boolean maySet(Node node, Variable variable) {
    return (!variable.isLocal() && !variable.isDummy() && !calls.calleesAt(node).isEmpty())
        || Lowered.usesAt(node).stream()
            .anyMatch(use -> use.place().root() == variable && use.mode().mayWrite());
  }

  boolean mayReallocate(Op.Assign assign) {
    Place target = assign.target();
    if (!target.last().variable().has(Attribute.ALLOCATABLE)
        || !target.last().subscripts().isEmpty()
        || assign.mask() != null) {
      return false;
    }
    return target.rank() == 0
        || (assign.value().rank() != 0 && !hasShapeOf(assign.value(), target));
  }

  private boolean hasShapeOf(Term value, Place target) {
    if (value instanceof Place array) {
      return array.rank() > 0
          && array.last().subscripts().stream().allMatch(Term.Range.WHOLE::equals)
          && (Place.areAlike(array, target) || areAllocatedAlike(array, target));
    }
    return isElemental(value)
        && value.operands().stream().anyMatch(operand -> hasShapeOf(operand, target));
  }

  static boolean isElemental(Term term) {
    return term instanceof Term.Conversion
        || (term instanceof Term.Operation operation
            && (!Character.isLetter(operation.name().charAt(0))
                || Intrinsics.isElemental(operation.name())));
  }

  private boolean areAllocatedAlike(Place one, Place other) {
    Set<String> words = new HashSet<>();
    Set<Set<Node>> lives = new HashSet<>();
    for (Place array : List.of(one, other)) {
      if (!array.last().variable().has(Attribute.ALLOCATABLE)) {
        return false;
      }
      for (String key : origins.of(array)) {
        if (origins.variable(key).filter(Variable::isDummy).isEmpty()) {
          words.addAll(allocated.getOrDefault(key, Set.of(key)));
          lives.add(blocks.getOrDefault(key, Set.of()));
        }
      }
    }
    return words.size() == 1 && lives.size() == 1;
  }

  /** For two names of one position in a common block. */
  static boolean areDeclaredAlike(Variable one, Variable other) {
    return one == other
        || (Types.of(one).text().equals(Types.of(other).text())
            && boundsOf(one).equals(boundsOf(other)));
  }

  private static List<Object> boundsOf(Variable array) {
    List<Object> bounds = new ArrayList<>();
    for (int d = 0; d < array.shape().size(); d++) {
      bounds.add(Folder.constants().lowerBound(array, d));
      bounds.add(Folder.constants().upperBound(array, d));
    }
    return bounds;
  }
}
