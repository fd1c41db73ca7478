package dev.acclint.analyzer.syntax;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A statement that begins a program unit, an interface block or a type, or divides one. */
public sealed interface Header extends Stmt {
  record Program(String name) implements Header {}

  record Module(String name) implements Header {}

  record Submodule(String ancestor, @Nullable String parent, String name) implements Header {}

  record BlockData() implements Header {}

  /** A subroutine or function. An alternate return is the dummy `*`. */
  record Procedure(
      boolean function,
      Expr.Name name,
      List<String> dummies,
      Set<Attribute> prefixes,
      @Nullable TypeSpec type,
      String result)
      implements Header {}

  /** Lists the specifics of a generic, or begins the body of a separate module procedure. */
  record ModuleProcedure(List<String> names) implements Header {}

  record Entry(String name, List<String> dummies) implements Header {}

  record Contains() implements Header {}

  record Interface(@Nullable String generic) implements Header {}

  record TypeDefinition(Expr.Name name, @Nullable String parent, Set<Attribute> attributes)
      implements Header {}
}
