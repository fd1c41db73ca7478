package dev.acclint.analyzer.types;

import dev.acclint.analyzer.model.DerivedType;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A designator that names data: a variable, then any components, each with its subscripts. */
public record Reference(Expr.Designator syntax, Scope scope, List<Part> parts, boolean complete) {
  /** One name of the designator. Without subscripts it means the whole of that part. */
  public record Part(Variable variable, List<Expr> subscripts) {
    /** The rank that this part has in the designator; -1 if unknown. */
    public int rank(Scope scope) {
      if (subscripts.isEmpty()) {
        return Ranks.of(variable);
      }
      int rank = 0;
      for (Expr subscript : subscripts) {
        rank += subscript instanceof Expr.Range || Ranks.of(subscript, scope) > 0 ? 1 : 0;
      }
      return rank;
    }
  }

  /**
   * Empty for a function reference and for an unknown name. Incomplete if a component is unknown.
   */
  public static Optional<Reference> of(Expr expr, Scope scope) {
    if (expr instanceof Expr.Name name) {
      return scope
          .variable(name.name())
          .map(
              variable -> new Reference(name, scope, List.of(new Part(variable, List.of())), true));
    }
    if (expr instanceof Expr.Apply apply) {
      return of(apply.base(), scope).flatMap(base -> base.subscripted(apply));
    }
    return expr instanceof Expr.Component component
        ? of(component.base(), scope).flatMap(base -> base.selected(component))
        : Optional.empty();
  }

  public Variable root() {
    return parts.get(0).variable();
  }

  public Part last() {
    return parts.get(parts.size() - 1);
  }

  /** Whether it is a bare name. */
  public boolean isWholeVariable() {
    return syntax instanceof Expr.Name;
  }

  public Type type() {
    return complete ? Types.of(last().variable()) : Type.UNKNOWN;
  }

  /** The rank; -1 if unknown. */
  public int rank() {
    int rank = complete ? 0 : -1;
    for (Part part : parts) {
      int own = part.rank(scope);
      if (own > 0) {
        return own;
      }
      rank = Math.min(rank, own);
    }
    return rank;
  }

  private Optional<Reference> subscripted(Expr.Apply apply) {
    Part last = last();
    boolean substring =
        apply.arguments().size() == 1 && apply.arguments().get(0) instanceof Expr.Range;
    if (!complete || !last.subscripts().isEmpty() || Ranks.of(last.variable()) == 0) {
      // Parentheses behind a scalar are a substring, or else the name is a function's.
      return !complete || substring
          ? Optional.of(new Reference(apply, scope, parts, complete))
          : Optional.empty();
    }
    List<Part> changed = new ArrayList<>(parts);
    changed.set(parts.size() - 1, new Part(last.variable(), apply.arguments()));
    return Optional.of(new Reference(apply, scope, changed, true));
  }

  private Optional<Reference> selected(Expr.Component component) {
    Optional<DerivedType> type = type().definition();
    Optional<Variable> field = type.flatMap(t -> t.component(component.name()));
    if (field.isEmpty()) {
      boolean binding = type.filter(t -> !t.bindings(component.name()).isEmpty()).isPresent();
      return binding
          ? Optional.empty()
          : Optional.of(new Reference(component, scope, parts, false));
    }
    List<Part> longer = new ArrayList<>(parts);
    longer.add(new Part(field.get(), List.of()));
    return Optional.of(new Reference(component, scope, longer, true));
  }
}
