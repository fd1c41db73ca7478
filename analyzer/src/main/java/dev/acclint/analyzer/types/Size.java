package dev.acclint.analyzer.types;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/**
 * How many bytes something takes. Sums and products stop at the largest {@code long} and never
 * wrap.
 */
public sealed interface Size {
  static Size zero() {
    return new Fixed(0);
  }

  static Size unknown() {
    return new Unknown();
  }

  record Fixed(long bytes) implements Size {}

  record Unknown() implements Size {}

  /**
   * A size that depends on variables.
   *
   * @param formula the bytes, in the source's terms
   * @param inputs the spellings of the variables
   * @param bytesAt the bytes when each of them has the given value; -1 if that cannot be worked out
   */
  record RunTime(String formula, List<String> inputs, LongUnaryOperator bytesAt) implements Size {
    private static final long LARGEST_EXTENT = 1L << 40;

    /**
     * The smallest common value of the inputs at which the bytes fail a test that larger sizes fail
     * too.
     */
    public OptionalLong smallestFailing(LongPredicate fails) {
      LongPredicate failsAt =
          extent -> bytesAt.applyAsLong(extent) >= 0 && fails.test(bytesAt.applyAsLong(extent));
      long high = 1;
      while (high <= LARGEST_EXTENT && !failsAt.test(high)) {
        high *= 2;
      }
      return high > LARGEST_EXTENT
          ? OptionalLong.empty()
          : OptionalLong.of(firstTrue(high / 2, high, failsAt));
    }

    /** `n = 500`, or `n = m = 20`. */
    public String inputsAt(long extent) {
      return String.join(" = ", inputs) + " = " + extent;
    }
  }

  default OptionalLong fixedBytes() {
    return this instanceof Fixed fixed ? OptionalLong.of(fixed.bytes()) : OptionalLong.empty();
  }

  /** The sum of the parts that are known. */
  default Size plus(Size other) {
    if (this instanceof Unknown || equals(zero())) {
      return other instanceof Unknown ? this : other;
    }
    if (other instanceof Unknown || other.equals(zero())) {
      return this;
    }
    if (this instanceof Fixed a && other instanceof Fixed b) {
      return new Fixed(add(a.bytes(), b.bytes()));
    }
    RunTime a = asFormula();
    RunTime b = other.asFormula();
    return new RunTime(
        a.formula() + " + " + b.formula(),
        Stream.concat(a.inputs().stream(), b.inputs().stream()).distinct().toList(),
        extent ->
            add(
                Math.max(0, a.bytesAt().applyAsLong(extent)),
                Math.max(0, b.bytesAt().applyAsLong(extent))));
  }

  private RunTime asFormula() {
    long bytes = fixedBytes().orElse(0);
    return this instanceof RunTime formula
        ? formula
        : new RunTime(Long.toString(bytes), List.of(), extent -> bytes);
  }

  static long add(long a, long b) {
    return a + b < 0 ? Long.MAX_VALUE : a + b;
  }

  static long multiply(long a, long b) {
    return Math.multiplyHigh(a, b) != 0 || a * b < 0 ? Long.MAX_VALUE : a * b;
  }

  /**
   * Bisects for the first value above {@code low}, and at most {@code high}, at which the test
   * holds.
   */
  static long firstTrue(long low, long high, LongPredicate test) {
    long passes = low;
    long fails = high;
    while (fails - passes > 1) {
      long middle = passes + (fails - passes) / 2;
      if (test.test(middle)) {
        fails = middle;
      } else {
        passes = middle;
      }
    }
    return fails;
  }
}
