package dev.acclint.analyzer.syntax;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** An attribute of a variable, or a prefix of a procedure. */
public enum Attribute {
  ALLOCATABLE,
  CONTIGUOUS,
  DEFERRED,
  EXTERNAL,
  INTRINSIC,
  NOPASS,
  OPTIONAL,
  PARAMETER,
  POINTER,
  PRIVATE,
  PUBLIC,
  SAVE,
  TARGET,
  VALUE,
  VOLATILE,
  INTENT_IN,
  INTENT_OUT,
  INTENT_INOUT,
  ELEMENTAL,
  PURE,
  RECURSIVE,
  MODULE,
  BIND,
  CONSTANT,
  DEVICE,
  GLOBAL,
  MANAGED,
  SHARED,
  TEXTURE,
  UNIFIED,
  /** Shares its storage with another name, by `equivalence` or a Cray pointer. */
  ALIASED,
  /** Has a value from a `data` statement. */
  INITIALIZED,
  /** A macro that only the build defines, and that may stand for any attribute. */
  UNKNOWN;

  private static final Map<String, Attribute> BY_KEYWORD =
      Arrays.stream(values())
          .collect(Collectors.toMap(a -> a.name().toLowerCase(Locale.ROOT), a -> a));

  /** Empty for a keyword that no analysis cares about. */
  public static Optional<Attribute> of(String keyword) {
    return Optional.ofNullable(BY_KEYWORD.get(keyword.equals("static") ? "save" : keyword));
  }
}
