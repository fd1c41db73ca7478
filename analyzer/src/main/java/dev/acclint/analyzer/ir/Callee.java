package dev.acclint.analyzer.ir;

import dev.acclint.analyzer.model.DerivedType;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a call names. */
public sealed interface Callee {
  String name();

  /** The interface or definition by whose dummies the arguments are ordered. */
  @Nullable Procedure face();

  /** A procedure with its bodies: none for a library's, several for namesakes. */
  record Named(String name, @Nullable Procedure face, List<Procedure> bodies) implements Callee {}

  /** A binding of a polymorphic object, which the extensions of its type may override. */
  record Bound(String name, @Nullable Procedure face, List<Procedure> bodies, DerivedType type)
      implements Callee {}

  /**
   * A dummy procedure or a procedure pointer.
   *
   * @param holder equal for all uses of that dummy, pointer or component
   */
  record Indirect(String name, @Nullable Procedure face, String holder) implements Callee {
    public static String holder(Scope declaring, String name) {
      return declaring.id() + ":" + name;
    }
  }
}
