package dev.acclint.analyzer.values;

import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.DoLoop;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The subscripts that an access can have: an interval in each dimension. */
public record Box(List<Interval> dimensions) {
  public static final Box WHOLE = new Box(List.of());

  /** An end is null where it is the array's own, or is not known. */
  public record Interval(@Nullable Linear low, @Nullable Linear high) {}

  /** How two boxes of one array lie to each other. */
  public enum Overlap {
    NONE,
    /** Their bounds are in unrelated terms. */
    UNCLEAR,
    LIKELY
  }

  /** With loop indices replaced by the bounds of their loops. */
  public static Box of(Place place, Values values, Block block, int position) {
    List<Interval> dimensions = new ArrayList<>();
    for (Term subscript : place.operands()) {
      Term low = subscript instanceof Term.Range range ? range.low() : subscript;
      Term high = subscript instanceof Term.Range range ? range.high() : subscript;
      dimensions.add(
          new Interval(
              end(low, false, values, block, position), end(high, true, values, block, position)));
    }
    return new Box(dimensions);
  }

  private static @Nullable Linear end(
      @Nullable Term term, boolean upper, Values values, Block block, int position) {
    if (term == null || term.rank() != 0) {
      return null;
    }
    Linear end = Linear.of(values.of(term, block.number(), position));
    for (DoLoop loop = block.loop(); loop != null; loop = loop.outer()) {
      Linear index = Linear.of(values.of(loop.index(), block.number(), position));
      long factor =
          index.terms().size() == 1
              ? end.terms().getOrDefault(index.terms().keySet().iterator().next(), 0L)
              : 0;
      if (factor != 0) {
        boolean last = upper == (factor > 0) == (loop.step().asLong().orElse(1) > 0);
        end =
            end.plus(index, -factor)
                .plus(
                    Linear.of(
                        values.of(last ? loop.last() : loop.first(), block.number(), position)),
                    factor);
      }
    }
    return end.terms().keySet().stream()
            .anyMatch(part -> part.has(inner -> inner.name().equals("element")))
        ? null
        : end;
  }

  public Overlap overlap(Box other) {
    Overlap overlap = Overlap.LIKELY;
    for (int d = 0; dimensions.size() == other.dimensions.size() && d < dimensions.size(); d++) {
      Interval a = dimensions.get(d);
      Interval b = other.dimensions.get(d);
      if (distance(a.low, b.high).orElse(0) > 0 || distance(b.low, a.high).orElse(0) > 0) {
        return Overlap.NONE;
      }
      boolean open = (a.low == null && a.high == null) || (b.low == null && b.high == null);
      if (!open && distance(a.low, b.low).isEmpty() && distance(a.high, b.high).isEmpty()) {
        overlap = Overlap.UNCLEAR;
      }
    }
    return overlap;
  }

  /** Whether it is one element. */
  public boolean isPoint() {
    return !dimensions.isEmpty()
        && dimensions.stream().allMatch(one -> one.low != null && one.low.equals(one.high));
  }

  private static OptionalLong distance(@Nullable Linear from, @Nullable Linear to) {
    return from == null || to == null ? OptionalLong.empty() : from.above(to);
  }
}
