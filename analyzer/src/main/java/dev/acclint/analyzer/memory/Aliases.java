package dev.acclint.analyzer.memory;

import dev.acclint.analyzer.model.HostAssociation;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.syntax.Attribute;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which variables may share memory at one place. Two pointers that are swapped in a loop may each
 * point to both targets, and are still no pair.
 *
 * @param pairs each has a pointer or a dummy, and another pointer or a target
 * @param wild those that may share memory with anything
 * @param regained after code that is not seen, the exposed pointers that have been set since; null
 *     if no such code has run
 */
record Aliases(Set<Set<Storage>> pairs, Set<Storage> wild, @Nullable Set<Storage> regained) {
  static final Aliases AT_START = new Aliases(Set.of(), Set.of(), null);
  static final Aliases UNKNOWN = new Aliases(Set.of(), Set.of(), Set.of());

  int size() {
    return pairs.size() + wild.size() + (regained == null ? 0 : regained.size());
  }

  boolean mayMeet(Storage one, Storage other) {
    return one == other || isWild(one) || isWild(other) || pairs.contains(Set.of(one, other));
  }

  /** After `pointer => target`; the target is null if it is not followed. */
  Aliases pointing(Storage pointer, @Nullable Storage target) {
    if (pointer == target) {
      return this;
    }
    Aliases apart = without(pointer);
    if (target == null || isWild(target)) {
      return new Aliases(apart.pairs, union(apart.wild, Set.of(pointer)), apart.regained);
    }
    Set<Set<Storage>> all = new HashSet<>(apart.pairs);
    all.add(Set.of(pointer, target));
    apart.partnersOf(target).forEach(other -> all.add(Set.of(pointer, other)));
    return new Aliases(all, apart.wild, apart.regained);
  }

  /** After the pointer has got new memory, or none. */
  Aliases without(Storage pointer) {
    Set<Set<Storage>> others = new HashSet<>(pairs);
    others.removeIf(pair -> pair.contains(pointer));
    Set<Storage> stillWild = new HashSet<>(wild);
    stillWild.remove(pointer);
    return new Aliases(
        others,
        stillWild,
        regained != null && isExposed(pointer) ? union(regained, Set.of(pointer)) : regained);
  }

  /** After code that is not seen, and that gets these arguments. */
  Aliases lost(List<Storage> arguments) {
    Aliases moved = moved(name -> isExposed(name) || arguments.contains(name));
    return new Aliases(moved.pairs, moved.wild, Set.of());
  }

  /** After `move_alloc` on some variables, which takes the pointers to them along. */
  Aliases moved(Predicate<Storage> reached) {
    Set<Storage> more = new HashSet<>(wild);
    pairs.stream()
        .flatMap(Set::stream)
        .distinct()
        .filter(name -> name.variable().has(Attribute.ALLOCATABLE) || name.hasComponents())
        .filter(reached)
        .flatMap(this::partnersOf)
        .filter(Storage::isBehindPointer)
        .forEach(more::add);
    return new Aliases(pairs, more, regained);
  }

  /** Itself, if the other adds nothing. */
  Aliases or(Aliases other) {
    if (equals(other)) {
      return this;
    }
    Set<Storage> common = regained == null ? other.regained : regained;
    if (regained != null && other.regained != null) {
      common = regained.stream().filter(other.regained::contains).collect(Collectors.toSet());
    }
    Aliases both = new Aliases(union(pairs, other.pairs), union(wild, other.wild), common);
    return both.equals(this) ? this : both;
  }

  private boolean isWild(Storage name) {
    return wild.contains(name)
        || (regained != null
            && name.isBehindPointer()
            && isExposed(name)
            && !regained.contains(name));
  }

  private Stream<Storage> partnersOf(Storage name) {
    return pairs.stream()
        .filter(pair -> pair.contains(name))
        .flatMap(Set::stream)
        .filter(other -> other != name);
  }

  /** Whether a call can reach it with no argument. */
  private static boolean isExposed(Storage name) {
    return name.isStatic()
        || (name.variable().scope() instanceof Procedure host
            && HostAssociation.isShared(host, name.variable()));
  }

  private static <T> Set<T> union(Set<T> some, Set<T> others) {
    Set<T> all = new HashSet<>(some);
    all.addAll(others);
    return all;
  }
}
