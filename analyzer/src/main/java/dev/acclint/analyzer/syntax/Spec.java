package dev.acclint.analyzer.syntax;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A specification statement. */
public sealed interface Spec extends Stmt {
  /** With {@code only}, the renames list everything that is imported. */
  record Use(String module, boolean only, List<Rename> renames) implements Spec {}

  record Rename(String local, String remote) {}

  /** `implicit none` if there are no rules. */
  record Implicit(Map<Character, TypeSpec> rules) implements Spec {}

  /**
   * A type declaration; without a type, a statement such as `dimension`, `optional` or `parameter`.
   */
  record Declaration(@Nullable TypeSpec type, Set<Attribute> attributes, List<Entity> entities)
      implements Spec {}

  /**
   * A `procedure` statement: a pointer, a dummy, an external, a binding, or specifics of a generic.
   */
  record Procedures(
      @Nullable String face,
      Set<Attribute> attributes,
      @Nullable String passed,
      List<Entity> entities)
      implements Spec {}

  record Generic(String name, List<String> specifics) implements Spec {}

  record Enumerators(List<Entity> entities) implements Spec {}

  /** With no names, sets the module's default. */
  record Access(boolean isPublic, List<String> names) implements Spec {}

  record Common(Map<String, List<Entity>> blocks) implements Spec {}

  record Namelist(Map<String, List<String>> groups) implements Spec {}

  /** The variables of each set share their storage. */
  record Equivalence(List<List<Expr.Name>> sets) implements Spec {}

  record Final(List<String> procedures) implements Spec {}

  record SaveAll() implements Spec {}

  /** `import`, `format`, `sequence` or `enum`, which declare nothing that the model keeps. */
  record Inert(String keyword) implements Spec {}
}
