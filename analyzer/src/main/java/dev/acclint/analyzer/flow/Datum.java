package dev.acclint.analyzer.flow;

import dev.acclint.analyzer.model.PerVariable;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Reference;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A piece of storage: a variable or one of its components, with associate names seen through.
 * Elements are not told apart.
 */
public final class Datum {
  private static final PerVariable<Datum> KNOWN =
      new PerVariable<>(
          variable ->
              aliased(variable)
                  .map(Datum::of)
                  .orElseGet(() -> new Datum(variable.home(), variable.name(), null)));

  /** Where the variable is declared; empty for a component. */
  private final String home;

  private final String name;

  private final @Nullable Datum whole;
  private final int depth;
  private final int hash;

  private Datum(String name, Datum whole) {
    this("", name, whole);
  }

  private Datum(String home, String name, @Nullable Datum whole) {
    this.home = home;
    this.name = name;
    this.whole = whole;
    this.depth = whole == null ? 0 : whole.depth + 1;
    this.hash = 31 * (whole == null ? home.hashCode() : whole.hash) + name.hashCode();
  }

  /** For an associate name, that of its selector. */
  public static Datum of(Variable variable) {
    return KNOWN.of(variable);
  }

  public static Datum of(Reference reference) {
    return selected(reference.syntax(), Datum.of(reference.root()));
  }

  /** The declared variable that a reference is part of. */
  public static Variable rootOf(Reference reference) {
    Variable root = reference.root();
    return root.selector().isEmpty() ? root : aliased(root).map(Datum::rootOf).orElse(root);
  }

  /** What is to this datum as the other is to its root. */
  public Datum withComponentsOf(Datum other) {
    return other.whole == null ? this : new Datum(other.name, withComponentsOf(other.whole));
  }

  public Datum root() {
    return whole == null ? this : whole.root();
  }

  public boolean isRoot() {
    return whole == null;
  }

  /** What it is a component of. */
  public Optional<Datum> whole() {
    return Optional.ofNullable(whole);
  }

  public List<String> components() {
    String[] names = new String[depth];
    for (Datum part = this; part.whole != null; part = part.whole) {
      names[part.depth - 1] = part.name;
    }
    return List.of(names);
  }

  /** Whether the other is this or a component of it. */
  public boolean contains(Datum other) {
    return (other.depth > depth && other.whole != null) ? contains(other.whole) : equals(other);
  }

  public boolean overlaps(Datum other) {
    return depth <= other.depth ? contains(other) : other.contains(this);
  }

  public boolean overlapsAny(List<Datum> others) {
    for (int i = 0; i < others.size(); i++) {
      if (overlaps(others.get(i))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return this == object
        || (object instanceof Datum other
            && hash == other.hash
            && name.equals(other.name)
            && home.equals(other.home)
            && Objects.equals(whole, other.whole));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return whole == null ? name : whole + "%" + name;
  }

  private static Datum selected(Expr.Designator designator, Datum root) {
    if (designator instanceof Expr.Component component) {
      return new Datum(component.name(), selected(component.base(), root));
    }
    return designator instanceof Expr.Apply apply ? selected(apply.base(), root) : root;
  }

  private static Optional<Reference> aliased(Variable variable) {
    return variable
        .selector()
        .flatMap(selector -> Reference.of(selector, variable.scope().enclosing().orElseThrow()));
  }
}
