package dev.acclint.analyzer.flow;

import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.types.Reference;
import dev.acclint.analyzer.types.Sizes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A piece of storage: a variable or one of its components, with associate names seen through.
 * Elements are not told apart.
 */
public record Datum(String rootId, List<String> components) {
  public static Datum of(Variable variable) {
    return of(Sizes.whole(variable));
  }

  public static Datum of(Reference reference) {
    if (reference.parts().size() == 1
        && reference.complete()
        && reference.root().selector().isEmpty()) {
      return new Datum(reference.root().id(), List.of());
    }
    List<String> path = reference.syntax().path();
    Datum base =
        aliased(reference.root())
            .map(Datum::of)
            .orElseGet(() -> new Datum(reference.root().id(), List.of()));
    return base.with(path.subList(1, path.size()));
  }

  /** The declared variable that a reference is part of. */
  public static Variable rootOf(Reference reference) {
    return aliased(reference.root()).map(Datum::rootOf).orElse(reference.root());
  }

  public Datum with(List<String> more) {
    return more.isEmpty()
        ? this
        : new Datum(rootId, Stream.concat(components.stream(), more.stream()).toList());
  }

  public Datum root() {
    return new Datum(rootId, List.of());
  }

  /** Whether the other is this or a component of it. */
  public boolean contains(Datum other) {
    return rootId.hashCode() == other.rootId.hashCode()
        && rootId.equals(other.rootId)
        && components.size() <= other.components.size()
        && components.equals(other.components.subList(0, components.size()));
  }

  public boolean overlaps(Datum other) {
    return contains(other) || other.contains(this);
  }

  private static Optional<Reference> aliased(Variable variable) {
    return variable
        .selector()
        .flatMap(selector -> Reference.of(selector, variable.scope().enclosing().orElseThrow()));
  }
}
