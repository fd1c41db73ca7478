package dev.acclint.analyzer.syntax;

import org.jspecify.annotations.Nullable;

/**
 * A type as it is written.
 *
 * @param name the derived type or the macro; else empty
 */
public record TypeSpec(Base base, @Nullable Expr kind, @Nullable Expr length, String name) {
  /** The family of a type. */
  public enum Base {
    INTEGER,
    REAL,
    DOUBLE_PRECISION,
    COMPLEX,
    DOUBLE_COMPLEX,
    LOGICAL,
    CHARACTER,
    TYPE,
    CLASS,
    /** `type(*)`, `class(*)`, or a macro that only the build defines. */
    UNKNOWN
  }

  public boolean isMacro() {
    return base == Base.UNKNOWN && !name.isEmpty();
  }

  public static TypeSpec of(Base base) {
    return new TypeSpec(base, null, null, "");
  }
}
