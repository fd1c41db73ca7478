package dev.acclint.rules.port;

import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.model.DerivedType;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.types.Ranks;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Data as a clause names it: a variable or a component, without its own subscripts. */
record Datum(List<Place.Part> parts) {
  private static final int MAX_NESTING = 6;

  static Datum of(Variable variable) {
    return new Datum(List.of(new Place.Part(variable, List.of())));
  }

  /** The block of memory that holds the place: its last allocatable or pointer, or its variable. */
  static Datum holding(Place place) {
    return new Datum(place.parts()).block();
  }

  /** The least around the place that has no gaps: its first array in that block, or its leaf. */
  static Datum around(List<Place.Part> parts) {
    int last = new Datum(parts).block().parts.size() - 1;
    while (last < parts.size() - 1 && Ranks.of(parts.get(last).variable()) == 0) {
      last++;
    }
    return new Datum(parts).upTo(last);
  }

  Datum block() {
    int last = parts.size() - 1;
    while (last > 0 && !parts.get(last).variable().isDynamic()) {
      last--;
    }
    return upTo(last);
  }

  private Datum upTo(int last) {
    List<Place.Part> kept = new ArrayList<>(parts.subList(0, last));
    kept.add(new Place.Part(parts.get(last).variable(), List.of()));
    return new Datum(List.copyOf(kept));
  }

  /** The blocks on the way to it, outermost first. */
  List<Datum> parents() {
    List<Datum> parents = new ArrayList<>();
    for (int i = 0; i < parts.size() - 1; i++) {
      if (i == 0 || parts.get(i).variable().isDynamic()) {
        parents.add(upTo(i));
      }
    }
    return parents;
  }

  Variable root() {
    return parts.get(0).variable();
  }

  Variable variable() {
    return parts.get(parts.size() - 1).variable();
  }

  /** That of its block. The like components of all objects of a type have one key. */
  String key() {
    return parts.size() == 1 ? root().key() : block().variable().key();
  }

  /** Whether a kernel takes it by address, and not as a value of its own. */
  boolean isAggregate() {
    return isAggregate(variable());
  }

  static boolean isAggregate(Variable variable) {
    return Ranks.of(variable) != 0 || Types.of(variable).is(Type.Family.DERIVED);
  }

  /** Whether a copy of its bytes is all of it. */
  boolean isFlat() {
    Type type = Types.of(variable());
    return type.isNumericOrLogical()
        || (!type.polymorphic()
            && type.definition().filter(DerivedType::isFullyKnown).isPresent()
            && blocksIn(variable()).isEmpty());
  }

  /** The allocatable and pointer components in a variable, however deep. */
  static Set<Variable> blocksIn(Variable variable) {
    Set<Variable> found = new LinkedHashSet<>();
    collect(variable, new HashSet<>(), found);
    return found;
  }

  private static void collect(Variable variable, Set<Variable> seen, Set<Variable> found) {
    for (Variable component : componentsOf(variable)) {
      if (seen.add(component)) {
        if (component.isDynamic()) {
          found.add(component);
        }
        collect(component, seen, found);
      }
    }
  }

  private static List<Variable> componentsOf(Variable variable) {
    return Types.of(variable).definition().stream()
        .flatMap(type -> type.lineage().stream())
        .flatMap(type -> type.components().stream())
        .distinct()
        .toList();
  }

  /** Itself, and the blocks that can be named from it without a subscript. */
  List<Datum> withComponents() {
    List<Datum> all = new ArrayList<>(List.of(this));
    if (Ranks.of(variable()) == 0 && parts.size() < MAX_NESTING) {
      for (Variable component : componentsOf(variable())) {
        List<Place.Part> longer = new ArrayList<>(parts);
        longer.add(new Place.Part(component, List.of()));
        new Datum(longer)
            .withComponents().stream()
                .filter(inner -> inner.variable().isDynamic())
                .forEach(all::add);
      }
    }
    return all;
  }

  /** Those that pick its parents, as in `grid(k)%u`. */
  List<Term> subscripts() {
    return parts.stream().flatMap(part -> part.subscripts().stream()).toList();
  }

  /** Whether a clause in this scope can name it, with its size. */
  boolean isNameableIn(Scope scope) {
    return isVisible(root(), scope)
        && !root().isAssumedSize()
        && Ranks.of(root()) >= 0
        && parts.subList(0, parts.size() - 1).stream()
            .allMatch(part -> part.subscripts().size() == Ranks.of(part.variable()))
        && subscripts().stream()
            .allMatch(
                subscript ->
                    subscript.asLong().isPresent()
                        || (subscript instanceof Place index
                            && index.isScalar()
                            && isVisible(index.root(), scope)));
  }

  static boolean isVisible(Variable variable, Scope scope) {
    return scope.lookup(variable.name()) instanceof Variable seen
        ? seen.key().equals(variable.key())
        : variable.isImplicit() && scope.isIn(variable.scope());
  }

  /** For one that {@link #isNameableIn} some scope. */
  String text() {
    return parts.stream().map(Datum::text).collect(Collectors.joining("%"));
  }

  String asSection() {
    return text() + "(" + String.join(",", Collections.nCopies(Ranks.of(variable()), ":")) + ")";
  }

  private static String text(Place.Part part) {
    return part.variable().name()
        + (part.subscripts().isEmpty()
            ? ""
            : part.subscripts().stream()
                .map(
                    one ->
                        one instanceof Place index
                            ? index.name()
                            : Long.toString(one.asLong().orElse(0)))
                .collect(Collectors.joining(",", "(", ")")));
  }

  /** Whether other elements may lie between those of a section. */
  static boolean hasGaps(Place place) {
    if (place.rank() == 0) {
      return false;
    }
    boolean whole = true;
    for (Term subscript : place.last().subscripts()) {
      if (subscript.rank() != 0
          && !(whole
              && subscript instanceof Term.Range range
              && (range.step() == null || range.step().asLong().orElse(0) == 1))) {
        return true;
      }
      whole &= subscript.equals(Term.Range.WHOLE);
    }
    return !place.complete() || !new Datum(place.parts()).parentsAreSingle();
  }

  private boolean parentsAreSingle() {
    return parts.subList(0, parts.size() - 1).stream()
        .allMatch(
            part ->
                part.subscripts().size() == Ranks.of(part.variable())
                    && part.subscripts().stream().allMatch(one -> one.rank() == 0));
  }
}
