package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What `plan --write` makes of random nests and programs has no race and no stale copy. */
class RandomPortsTest {
  private static final int CASES = Integer.getInteger("acclint.ports", 25);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"openacc", "openmp"})
  void aPortedNestHasNoRace(String dialect) {
    int ported = portAll(dialect, RandomNest::next, this::simulate);
    assertTrue(ported > CASES / 4, ported + " are ported");
  }

  @ParameterizedTest
  @ValueSource(strings = {"openacc", "openmp"})
  void aPortedProgramPrintsTheSame(String dialect) {
    int ported = portAll(dialect, programs(dialect), text -> {});
    assertTrue(ported > CASES / 2, ported + " are ported");
  }

  @ParameterizedTest
  @ValueSource(strings = {"openacc", "openmp"})
  void aPortInStepsPrintsTheSame(String dialect) {
    PortJudge judge = new PortJudge(folder, dialect);
    Function<Random, String> halfPorted =
        random -> {
          String text = judge.halfPorted(valid(random, programs(dialect)), random);
          assertTrue(PortJudge.isValid(text), text);
          return text;
        };
    int ported = portAll(dialect, halfPorted, text -> {});
    assertTrue(ported > CASES / 3, ported + " are ported");
  }

  private static Function<Random, String> programs(String dialect) {
    return random -> RandomCpuProgram.next(random, dialect.equals("openmp"));
  }

  private static String valid(Random random, Function<Random, String> generator) {
    return Stream.generate(() -> generator.apply(random))
        .filter(PortJudge::isValid)
        .findFirst()
        .orElseThrow();
  }

  /** Returns how many have got a kernel. A failure prints its program, reduced. */
  private int portAll(
      String dialect, Function<Random, String> generator, Consumer<String> further) {
    Random random = new Random(Long.getLong("seed", 1) * 31 + dialect.hashCode());
    PortJudge judge = new PortJudge(folder, dialect);
    int ported = 0;
    for (int n = 0; n < CASES; n++) {
      String source = valid(random, generator);
      PortJudge.Verdict verdict = judge.judge(source);
      assertTrue(verdict.fault().isEmpty(), () -> judge.reduced(source).toString());
      if (verdict.ported()) {
        ported++;
        further.accept(verdict.written());
      }
    }
    System.out.println(ported + " of " + CASES + " are ported to " + dialect);
    return ported;
  }

  /** On inputs of its own choice, which the program's may never be. */
  private void simulate(String written) {
    for (JsonElement region :
        Run.in(folder, "simulate", "--output-format", "json").json().getAsJsonArray("regions")) {
      assertEquals(List.of(), region.getAsJsonObject().getAsJsonArray("faults").asList(), written);
    }
  }
}
