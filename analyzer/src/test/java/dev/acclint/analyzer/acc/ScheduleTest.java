package dev.acclint.analyzer.acc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.acclint.analyzer.Sources;
import dev.acclint.analyzer.model.Procedure;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          parallel loop             | loop        | gang, vector
          parallel loop             | loop seq    | gang vector, seq
          parallel loop gang vector | loop        | gang vector, seq
          parallel loop worker      | loop        | worker, vector
          serial loop               | loop vector | seq, seq
          """)
  void givesEachLoopItsLevels(String outer, String inner, String expected) {
    Procedure procedure =
        Sources.procedure(
            "subroutine s\n!$acc "
                + outer
                + "\ndo i = 1, 9\n!$acc "
                + inner
                + "\ndo j = 1, 9\nend do\nend do\nend");
    assertEquals(
        expected,
        procedure.body().loops().stream()
            .map(loop -> Schedule.of(loop).text())
            .collect(Collectors.joining(", ")));
  }
}
