package dev.acclint.analyzer.types;

import dev.acclint.analyzer.model.DerivedType;
import dev.acclint.analyzer.source.Text;
import java.util.Optional;

/**
 * A resolved type.
 *
 * @param kind the kind of an intrinsic type, which is its size in bytes (of one part, if complex);
 *     0 if unknown
 */
public record Type(Family family, int kind, Optional<DerivedType> definition, boolean polymorphic) {
  public static final Type UNKNOWN = of(Family.UNKNOWN, 0);

  /** The sorts of type. */
  public enum Family {
    INTEGER,
    REAL,
    COMPLEX,
    LOGICAL,
    CHARACTER,
    DERIVED,
    UNKNOWN
  }

  public static Type of(Family family, int kind) {
    return new Type(family, kind, Optional.empty(), false);
  }

  public boolean is(Family other) {
    return family == other;
  }

  /** Whether OpenACC calls a variable of this type, if it is no array, a scalar. */
  public boolean isNumericOrLogical() {
    return family != Family.CHARACTER && family != Family.DERIVED && family != Family.UNKNOWN;
  }

  /** False only if a dummy of this type certainly cannot take an argument of the other. */
  public boolean mayAccept(Type actual) {
    if (is(Family.UNKNOWN) || actual.is(Family.UNKNOWN)) {
      return true;
    }
    if (family != actual.family) {
      return false;
    }
    if (definition.isEmpty() || actual.definition.isEmpty()) {
      return kind == 0 || actual.kind == 0 || kind == actual.kind;
    }
    String wanted = definition.get().name();
    return actual.definition.get().name().equals(wanted)
        || (polymorphic
            && actual.definition.get().lineage().stream()
                .anyMatch(type -> type.name().equals(wanted)));
  }

  public String text() {
    if (family == Family.DERIVED) {
      return "type(" + definition.map(DerivedType::name).orElse("?") + ")";
    }
    return Text.lower(family.name())
        + (kind == 0 || family == Family.CHARACTER ? "" : "(" + kind + ")");
  }
}
