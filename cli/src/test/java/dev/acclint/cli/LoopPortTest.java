package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The fix of `stale-copy` that ports a host loop. In these programs `|` ends a line, and what
 * stands between two `@` is what the fix adds.
 */
class LoopPortTest {
  private static final String HEAD =
      "program p|integer, parameter :: n = 8|integer i, j, k|"
          + "real a(0:n), b(0:n), c(0:n), u(0:n, 0:n), s, t|a = 1|b = 2|c = 3|u = 4|s = 0|";
  private static final String DATA = "!$acc data copy(a, b, u)|";
  private static final String END = "!$acc end data|print *, a, b, u, s|";
  private static final String SETS_A = "!$acc parallel loop|do i = 0, n|a(i) = a(i) + i|end do|";
  private static final String READS_B = "!$acc parallel loop|do i = 0, n|a(i) = b(i)|end do|";
  private static final String PORT = "@!$acc parallel loop|@";
  private static final String A_TO_B = "do i = 0, n|b(i) = 2*a(i)|end do|";

  @TempDir Path folder;

  private Path write(String name, String program) throws Exception {
    return Run.write(folder, name, program.replaceAll("@[^@]*@", "").replace('|', '\n'));
  }

  private String printed() throws Exception {
    Program.succeed(folder, "gfortran", "-fopenacc", "-fopenmp", "-foffload=disable", "a.F90");
    return Program.succeed(folder, "env", "./a.out");
  }

  private void assertMended(String body) throws Exception {
    String program = HEAD + body + "end|";
    Path file = write("a.F90", program);
    String before = printed();
    Run run = Run.in(folder, "check", "--fix", "--unsafe-fixes");
    assertEquals(program.replace("@", "").replace('|', '\n'), Files.readString(file), run.err());
    assertEquals(List.of(), Run.places(folder));
    assertEquals(before, printed());
  }

  private List<String> helps() {
    return Run.findings(folder, "--select", "stale-copy").stream()
        .map(finding -> finding.get("help").getAsString())
        .toList();
  }

  private void assertLeftOnHost(String program) throws Exception {
    write("a.F90", program);
    List<String> helps = helps();
    assertFalse(helps.isEmpty());
    assertTrue(helps.stream().noneMatch(help -> help.contains("run the loop")), helps.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        SETS_A + PORT + A_TO_B + READS_B,
        SETS_A + PORT + A_TO_B,
        PORT + "do i = 0, n|b(i) = i|end do|" + READS_B,
        SETS_A + "@!$acc parallel loop reduction(+:s)|@do i = 0, n|s = s + a(i)|end do|",
        SETS_A
            + "@!$acc parallel loop collapse(2) private(t)|@do j = 0, n|do i = 0, n|t = a(i)|"
            + "u(i, j) = t*t|end do|end do|",
        SETS_A + "do j = 1, n|" + PORT + "do i = 0, n|u(i, j) = u(i, j - 1) + a(i)|end do|end do|",
        "!$acc parallel loop async(1)|do i = 0, n|a(i) = i|end do|!$acc wait(1)|" + PORT + A_TO_B
      })
  void aParallelLoopGoesToItsData(String steps) throws Exception {
    assertMended(DATA + steps + END);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "!$acc parallel loop async(1)|do i = 0, n|a(i) = i|end do|",
        SETS_A + "!$acc parallel loop async(2)|do i = 0, n|u(i, 1) = b(i)|end do|"
      })
  void aLoopWaitsForTheWorkOnItsData(String work) throws Exception {
    assertMended(DATA + work + "@!$acc parallel loop wait|@" + A_TO_B + "!$acc wait|" + END);
  }

  @Test
  void aLoopBehindAnOpenMpTaskStays() throws Exception {
    assertLeftOnHost(
        HEAD
            + "!$omp target data map(a, b)|!$omp target nowait|a = 5|!$omp end target|"
            + A_TO_B
            + "!$omp taskwait|!$omp end target data|end|");
  }

  @Test
  void theLoopsOfAHaloGoTogether() throws Exception {
    assertMended(
        DATA
            + "do k = 1, 3|!$acc parallel loop collapse(2)|do j = 1, n - 1|do i = 1, n - 1|"
            + "u(i, j) = u(i, j) + u(0, j) + u(i, 0) + u(n, j)|end do|end do|"
            + (PORT + "do j = 1, n - 1|u(0, j) = u(n - 1, j)|end do|")
            + (PORT + "do j = 1, n - 1|u(n, j) = u(1, j)|end do|")
            + (PORT + "do i = 0, n|u(i, 0) = u(i, n - 1)|end do|")
            + "end do|"
            + END);
  }

  @Test
  void openMpGetsItsOwnDirective() throws Exception {
    String loop = "!$omp target teams distribute parallel do";
    assertMended(
        "!$omp target data map(a, b)|"
            + (loop + "|do i = 0, n|a(i) = i|end do|")
            + ("@" + loop + " reduction(max:s)|@do i = 0, n|b(i) = a(i)|s = max(s, a(i))|end do|")
            + "!$omp end target data|print *, b, s|");
  }

  @Test
  void aLoopInAnotherFileIsPortedThere() throws Exception {
    String fill = "subroutine fill(x, n)|real x(0:n)|" + PORT + "do i = 0, n|x(i) = i|end do|end|";
    Path file = write("fill.f90", fill);
    write("a.F90", HEAD + DATA + "call fill(b, n)|" + READS_B + END + "end|");
    assertEquals(
        List.of(
            "run the loop at fill.f90:3 on the device, with `!$acc parallel loop`: it is parallel,"
                + " and its arrays are there"),
        helps());
    assertEquals(0, Run.in(folder, "check", "--fix", "--unsafe-fixes").status());
    assertEquals(fill.replace("@", "").replace('|', '\n'), Files.readString(file));
  }

  @Test
  void aReadInAThirdFileTakesTheOfferBack() throws Exception {
    write("a.F90", HEAD + DATA + SETS_A + A_TO_B + "call show(b)|" + END + "end|");
    write("show.f90", "subroutine show(x)|real x(9)|end|");
    assertTrue(helps().get(0).startsWith("run the loop"));
    write("show.f90", "subroutine show(x)|real x(9)|print *, x|end|");
    assertTrue(helps().get(0).startsWith("add `!$acc update self(a)`"));
  }

  @Test
  void aLoopWhoseResultTheHostReadsGetsUpdates() throws Exception {
    assertMended(
        DATA
            + SETS_A
            + "@!$acc update self(a)|@"
            + A_TO_B
            + "print *, b|@!$acc update device(b)|@"
            + READS_B
            + END);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        SETS_A + "do i = 1, n|b(i) = b(i - 1) + a(i)|end do|",
        SETS_A + "do i = 0, n|c(i) = a(i)|end do|print *, c|",
        SETS_A + "do i = 0, n|b(i) = a(i) + c(i)|end do|",
        SETS_A + "u(1, 1) = 0|do i = 0, n|b(i) = a(i) + u(i, 1)|end do|",
        SETS_A + A_TO_B + "!$acc update device(b)|" + READS_B,
        SETS_A + A_TO_B + "b(1) = 0|" + READS_B,
        SETS_A + A_TO_B + "call unseen(b)|",
        SETS_A + "!$omp parallel do|" + A_TO_B,
        SETS_A
            + "!$omp parallel|!$omp single|k = 1|"
            + A_TO_B
            + "!$omp end single|!$omp end parallel|",
        SETS_A + "do i = 0, n|b(i) = a(i)|#ifdef SUM|b(0) = b(0) + b(i)|#endif|end do|",
        SETS_A + "!$acc data copy(s)|do i = 0, n|s = s + a(i)|end do|print *, s|!$acc end data|",
        SETS_A + "!$acc data copy(c(1:4))|do i = 1, 4|c(i) = a(i)|end do|!$acc end data|"
      })
  void aLoopStaysWhereThePortCouldGoWrong(String steps) throws Exception {
    assertLeftOnHost(HEAD + DATA + steps + END + "end|");
  }

  @Test
  void aCallerOutOfSightMayReadWhatTheLoopSets() throws Exception {
    String head = "subroutine f(a, b, n, s)|real a(0:n), b(0:n)|!$acc data present(a, b)|" + SETS_A;
    assertLeftOnHost(head + A_TO_B + "!$acc end data|end|");
    write("a.F90", head + "do i = 0, n|s = s + a(i)|end do|!$acc end data|end|");
    assertTrue(helps().get(0).contains("`!$acc parallel loop reduction(+:s)`"));
  }
}
