package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small programs whose port is held to a run with two memories. */
class JudgedPortTest {
  private static final String SOURCE =
      """
      program main
        integer :: u(6), v(6), i, turn, n
        u = 1
        v = 2
        n = 3
        %s
        v(5) = 7
        do turn = 1, 4
          do i = 1, n
            u(i) = u(i) + v(i + 2)
          end do
          do i = 2, 6
            if (u(i) > 40) exit
          end do
        end do
        print *, u
        %s
        print *, u
      end program
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          !$acc enter data copyin(u, v) | '' | true
          !$acc enter data copyin(v) | !$acc exit data delete(v) | true
          !$acc enter data copyin(u) | !$acc exit data delete(u) | false
          !$acc enter data copyin(u) | !$acc update device(u) | false
          !$acc enter data create(u) | '' | false
          !$acc enter data copyin(v(1:3)) | '' | false
          !$acc data copyin(v) | !$acc end data | true
          !$acc data copyin(u) | !$acc end data | false
          !$acc data create(v) | !$acc end data | false
          """)
  void aMappingServesNewKernelsOnlyIfItCopiesWhatTheyNeed(
      String map, String unmap, boolean ported, @TempDir Path folder) {
    PortJudge.Verdict verdict =
        new PortJudge(folder, "openacc").judge(SOURCE.formatted(map, unmap));
    assertEquals("", verdict.fault(), verdict.written());
    assertEquals(ported, verdict.ported(), verdict.written());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"allocated-by-assignment", "component-pointed-anew", "dummy-of-unset-copy"})
  void aPortPrintsTheSame(String name, @TempDir Path folder) throws IOException {
    String source =
        Files.readString(Run.PROJECT.resolve("cli/src/test/resources/ports/" + name + ".f90"));
    PortJudge.Verdict verdict = new PortJudge(folder, "openacc").judge(source);
    assertEquals("", verdict.fault(), verdict.written());
    assertTrue(verdict.ported(), verdict.written());
  }

  @Test
  void openMpIsWrittenSoThatGfortranCompilesIt(@TempDir Path folder) throws IOException {
    String source =
        Files.readString(
            Run.PROJECT.resolve("cli/src/test/resources/ports/stride-and-structure.f90"));
    PortJudge.Verdict verdict = new PortJudge(folder, "openmp").judge(source);
    assertEquals("", verdict.fault(), verdict.written());
    assertTrue(verdict.written().contains("parallel do collapse(2)\n"), verdict.written());
  }
}
