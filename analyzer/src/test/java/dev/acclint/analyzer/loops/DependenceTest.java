package dev.acclint.analyzer.loops;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DependenceTest {
  /** Every definite answer is compared with all pairs of iterations of a small nest. */
  @Test
  void neverContradictsEnumeration() {
    Random random = new Random(20261225);
    Map<String, Integer> answers = new TreeMap<>();
    for (int round = 0; round < 50_000; round++) {
      Dependence.Index outer = index("i", random);
      Dependence.Index inner = index("j", random);
      List<Affine> first =
          IntStream.range(0, 1 + random.nextInt(2)).mapToObj(d -> subscript(random)).toList();
      List<Affine> second =
          first.stream()
              .map(
                  a ->
                      random.nextInt(4) == 0
                          ? subscript(random)
                          : a.plus(Affine.of(random.nextInt(7) - 3)))
              .toList();
      Set<Long> distances =
          enumerate(first, second, outer, inner, random.nextInt(5) - 2, random.nextInt(5));
      Dependence answer = Dependence.test(first, second, outer, List.of(inner));
      String context = first + " " + second + " " + outer + " " + inner;
      if (answer instanceof Dependence.Dependent proven) {
        assertTrue(distances.contains(proven.distance()), context);
      }
      if (answer instanceof Dependence.Independent) {
        assertEquals(Set.of(), distances, context);
      }
      answers.merge(answer.getClass().getSimpleName(), 1, Integer::sum);
    }
    assertTrue(
        answers.get("Dependent") > 1000 && answers.get("Independent") > 1000, answers.toString());
  }

  private static Dependence.Index index(String name, Random random) {
    return new Dependence.Index(
        name, List.of(1, 1, 2, -1).get(random.nextInt(4)), OptionalLong.of(random.nextInt(6)));
  }

  private static Affine subscript(Random random) {
    return Stream.of("i", "j", "n")
        .map(name -> Affine.term(name).times(random.nextBoolean() ? 0 : random.nextInt(5) - 2))
        .reduce(Affine.of(random.nextInt(5)), Affine::plus);
  }

  private static Set<Long> enumerate(
      List<Affine> first,
      List<Affine> second,
      Dependence.Index outer,
      Dependence.Index inner,
      long start,
      long n) {
    List<long[]> points = new ArrayList<>();
    for (long i = 0; i < outer.trips().getAsLong(); i++) {
      for (long j = 0; j < inner.trips().getAsLong(); j++) {
        points.add(new long[] {start + i * outer.step(), start + j * inner.step()});
      }
    }
    BiFunction<List<Affine>, long[], List<Long>> element =
        (subscripts, p) ->
            subscripts.stream()
                .map(
                    a ->
                        a.constant()
                            + a.factor("i") * p[0]
                            + a.factor("j") * p[1]
                            + a.factor("n") * n)
                .toList();
    Set<Long> distances = new HashSet<>();
    for (long[] p : points) {
      List<Long> written = element.apply(first, p);
      points.stream()
          .filter(q -> q[0] != p[0] && written.equals(element.apply(second, q)))
          .forEach(q -> distances.add(q[0] - p[0]));
    }
    return distances;
  }
}
