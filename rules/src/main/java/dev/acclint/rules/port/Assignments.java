package dev.acclint.rules.port;

import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.types.Ranks;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The assignments outside loops that can run on the device as they stand. */
final class Assignments {
  private Assignments() {}

  /** Empty unless it sets an array element by element, and needs no temporary to do so. */
  static Optional<Op.Assign> of(Node node, Facts facts) {
    List<Op> operations = facts.calls.operationsAt(node);
    if (!(node instanceof Node.Action)
        || !(node.syntax() instanceof Exec.Assignment)
        || operations.size() != 1
        || !(operations.get(0) instanceof Op.Assign assign)
        || assign.mask() != null
        || Ranks.of(assign.target().last().variable()) <= 0
        || !isElemental(assign.target())
        || !isElemental(assign.value())) {
      return Optional.empty();
    }
    Place target = assign.target();
    boolean overlaps =
        target.rank() != 0
            && Use.of(assign.value()).stream()
                .map(Use::place)
                .anyMatch(place -> mayOverlap(target, place) && !isInStep(target, place));
    return overlaps ? Optional.empty() : Optional.of(assign);
  }

  static boolean isElement(Node assignment, Facts facts) {
    return of(assignment, facts).filter(own -> own.target().rank() == 0).isPresent();
  }

  /** As a compiler sees it, which then allocates a temporary. */
  private static boolean mayOverlap(Place target, Place other) {
    return other.path().equals(target.path())
        || (other.rank() != 0 && isAliasable(target) && isAliasable(other));
  }

  /** Whether two sections are the same or apart, as `u(0, :)` and `u(n, :)` are. */
  private static boolean isInStep(Place target, Place other) {
    List<Term> own = target.last().subscripts();
    List<Term> others = other.last().subscripts();
    if (own.isEmpty() || own.size() != others.size() || !target.path().equals(other.path())) {
      return Place.areAlike(target, other);
    }
    return IntStream.range(0, own.size())
        .allMatch(
            d ->
                (own.get(d).rank() == 0 && others.get(d).rank() == 0)
                    || Term.areAlike(List.of(own.get(d)), List.of(others.get(d))));
  }

  private static boolean isAliasable(Place place) {
    return place.path().stream()
        .anyMatch(
            part ->
                part.has(Attribute.POINTER)
                    || part.has(Attribute.TARGET)
                    || part.has(Attribute.ALIASED));
  }

  private static boolean isElemental(Term term) {
    if (term instanceof Place place) {
      return place.operands().stream()
          .allMatch(one -> (one instanceof Term.Range || one.rank() == 0) && isElemental(one));
    }
    return (term instanceof Term.Constant || term instanceof Term.Range || Shapes.isElemental(term))
        && term.operands().stream().allMatch(Assignments::isElemental);
  }
}
