package dev.acclint.analyzer.loops;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whether two references can touch one element in different iterations of a loop. */
public sealed interface Dependence {
  record Independent() implements Dependence {}

  record Unknown() implements Dependence {}

  /**
   * The second reference, at an index that is larger by {@code distance}, touches what the first
   * does.
   */
  record Dependent(long distance) implements Dependence {}

  /** A loop whose index may stand in the subscripts. With no trip count it is taken to be long. */
  record Index(String name, long step, OptionalLong trips) {
    private boolean spans(long difference) {
      return difference % step == 0 && Math.abs(difference / step) < trips.orElse(Long.MAX_VALUE);
    }
  }

  /**
   * Tests two lists of subscripts. Terms that are no index have the same value in both.
   *
   * @param inner the loops inside {@code loop} whose indices the subscripts use
   */
  static Dependence test(List<Affine> first, List<Affine> second, Index loop, List<Index> inner) {
    Map<String, Index> indices =
        Stream.concat(inner.stream(), Stream.of(loop))
            .collect(Collectors.toMap(Index::name, index -> index, (a, b) -> b));
    Map<String, Long> differences = new HashMap<>();
    boolean solved = true;
    for (int d = 0; d < first.size(); d++) {
      Affine a = first.get(d);
      Affine b = second.get(d);
      Affine gap = a.minus(b);
      List<String> used =
          indices.keySet().stream()
              .filter(name -> a.factor(name) != 0 || b.factor(name) != 0)
              .toList();
      long divisor =
          used.stream()
              .flatMap(name -> Stream.of(a.factor(name), b.factor(name)))
              .map(BigInteger::valueOf)
              .reduce(BigInteger.ZERO, BigInteger::gcd)
              .longValue();
      if (indices.keySet().containsAll(gap.terms().keySet())
          && (divisor == 0 ? gap.constant() != 0 : gap.constant() % divisor != 0)) {
        return new Independent();
      }
      if (gap.isConstant() && used.size() == 1) {
        long difference = gap.constant() / a.factor(used.get(0));
        Long earlier = differences.put(used.get(0), difference);
        if ((earlier != null && earlier != difference)
            || !requireNonNull(indices.get(used.get(0))).spans(difference)) {
          return new Independent();
        }
      } else {
        solved &= gap.isConstant() && used.isEmpty();
      }
    }
    long distance = differences.getOrDefault(loop.name(), loop.step());
    if (distance == 0
        || !loop.spans(distance)
        || inner.stream().anyMatch(index -> !index.spans(0))) {
      return new Independent();
    }
    return solved ? new Dependent(distance) : new Unknown();
  }
}
