package dev.acclint.analyzer.types;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The result of folding an expression. */
public sealed interface Value {
  record Int(long value) implements Value {}

  record Real(double value) implements Value {}

  record Bool(boolean value) implements Value {}

  record Str(String value) implements Value {}

  record Array(List<Value> items) implements Value {}

  /** No constant. */
  enum Open implements Value {
    /** Certainly depends on a variable. */
    RUN_TIME,
    /** May be a constant that cannot be seen or folded. */
    UNKNOWN
  }

  default OptionalLong asLong() {
    return this instanceof Int number ? OptionalLong.of(number.value()) : OptionalLong.empty();
  }

  /** What an operation on these gives if one is no constant; one run-time operand settles it. */
  static Optional<Value> open(List<Value> operands) {
    return operands.contains(Open.RUN_TIME)
        ? Optional.of(Open.RUN_TIME)
        : operands.contains(Open.UNKNOWN) ? Optional.of(Open.UNKNOWN) : Optional.empty();
  }
}
