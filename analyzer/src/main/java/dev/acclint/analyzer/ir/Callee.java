package dev.acclint.analyzer.ir;

import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.model.DerivedType;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Symbol;
import dev.acclint.analyzer.syntax.Attribute;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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
      implements Callee {
    /** Its own bodies, and those that any of these types put in their place. */
    public List<Procedure> overriding(List<DerivedType> types) {
      Set<Procedure> all = new LinkedHashSet<>(bodies);
      for (DerivedType extension : types) {
        if (extension.lineage().stream().anyMatch(base -> base.name().equals(type.name()))) {
          extension.bindings(name).stream()
              .filter(binding -> !binding.attributes().contains(Attribute.DEFERRED))
              .flatMap(
                  binding ->
                      new Symbol.Specific(binding.procedure(), binding.scope())
                          .procedure().stream())
              .forEach(overrider -> all.addAll(CallGraph.definitionsOf(overrider)));
        }
      }
      return List.copyOf(all);
    }
  }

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
