package dev.acclint.analyzer.model;

import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.Header;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A derived type's own components and bindings; those of its parent are found through {@link
 * #parent}.
 */
public final class DerivedType implements Symbol {
  /**
   * A type-bound procedure. `passed` names the dummy that takes the object, if it is not the first.
   */
  public record Binding(
      String procedure, Scope scope, Set<Attribute> attributes, @Nullable String passed) {}

  private static final int MAX_ANCESTORS = 64;

  final Map<String, Variable> components = new LinkedHashMap<>();
  final Map<String, Binding> bindings = new HashMap<>();
  final Map<String, List<String>> generics = new HashMap<>();
  final List<String> finalizers = new ArrayList<>(0);
  private final Header.TypeDefinition header;
  private final Scope scope;

  DerivedType(Header.TypeDefinition header, Scope scope) {
    this.header = header;
    this.scope = scope;
  }

  public String name() {
    return header.name().name();
  }

  public Collection<Variable> components() {
    return components.values();
  }

  public boolean extendsAnother() {
    return header.parent() != null;
  }

  public Optional<DerivedType> parent() {
    return Optional.ofNullable(header.parent()).flatMap(scope::derivedType);
  }

  /** This type, then the types that it extends, as far as they are known. */
  public List<DerivedType> lineage() {
    List<DerivedType> lineage = new ArrayList<>(2);
    for (DerivedType type = this;
        type != null && lineage.size() < MAX_ANCESTORS;
        type = type.parent().orElse(null)) {
      lineage.add(type);
    }
    return lineage;
  }

  public Optional<Variable> component(String name) {
    Variable own = components.get(name);
    return own != null || !extendsAnother()
        ? Optional.ofNullable(own)
        : lineage().stream()
            .flatMap(type -> Stream.ofNullable(type.components.get(name)))
            .findFirst();
  }

  /** Whether no missing parent, include or unreadable statement can hide a component. */
  public boolean isFullyKnown() {
    List<DerivedType> lineage = lineage();
    return !lineage.get(lineage.size() - 1).extendsAnother()
        && lineage.stream()
            .noneMatch(type -> type.scope.incomplete || !type.scope.table().unreadable.isEmpty());
  }

  /**
   * Whether the name is a component, a binding or a parent, here or in text that this configuration
   * skips.
   */
  public boolean mayHave(String name) {
    return component(name).isPresent()
        || !bindings(name).isEmpty()
        || lineage().stream()
            .anyMatch(type -> type.name().equals(name) || type.scope.translation().skipsWord(name));
  }

  /** The bindings that a name can mean: one, or the specifics of a generic. */
  public List<Binding> bindings(String name) {
    List<DerivedType> lineage = lineage();
    List<String> specifics = new ArrayList<>(0);
    for (DerivedType type : lineage) {
      specifics.addAll(type.generics.getOrDefault(name, List.of()));
    }
    List<Binding> found = new ArrayList<>(0);
    for (String specific : specifics.isEmpty() ? List.of(name) : specifics) {
      for (DerivedType type : lineage) {
        Binding nearest = type.bindings.get(specific);
        if (nearest != null) {
          found.add(nearest);
          break;
        }
      }
    }
    return found;
  }

  /** Its own `final` procedures. */
  public List<Procedure> finalizers() {
    return finalizers.stream()
        .flatMap(name -> new Symbol.Specific(name, scope).procedure().stream())
        .toList();
  }

  /** The specific binding by which a name, generic or not, reaches a procedure. */
  public String bindingOf(String name, Procedure reached) {
    return lineage().stream()
        .flatMap(type -> type.generics.getOrDefault(name, List.of()).stream())
        .filter(
            specific ->
                bindings(specific).stream()
                    .anyMatch(binding -> binding.procedure().equals(reached.name())))
        .findFirst()
        .orElse(name);
  }
}
