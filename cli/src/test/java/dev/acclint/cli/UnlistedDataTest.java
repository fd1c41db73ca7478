package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The fix of `missing-data-clause`. In these programs `|` ends a line, and what stands between two
 * `@` is what the fix adds.
 */
class UnlistedDataTest {
  private static final String HEAD =
      "subroutine f(a, b, v, n, m, s)|integer n, m, i, j|real a(n), b(n), v(n, m), w(n), s, t|";
  private static final String LOOP = "!$acc parallel loop default(none) firstprivate(n, m)";
  private static final String TARGET = "!$omp target teams distribute parallel do";

  @TempDir Path folder;

  private Path write(String program) throws Exception {
    return Run.write(folder, "a.F90", program.replaceAll("@[^@]*@", "").replace('|', '\n'));
  }

  private void assertMended(String body) throws Exception {
    String program = HEAD + body + "|end|";
    Path file = write(program);
    Run run = Run.in(folder, "check", "--fix", "--unsafe-fixes");
    assertEquals(program.replace("@", "").replace('|', '\n'), Files.readString(file), run.err());
    assertFalse(run.out().contains("missing-data-clause"), run.out());
    Program.succeed(
        folder, "gfortran", "-fopenacc", "-fopenmp", "-foffload=disable", "-c", "a.F90");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "copyin(b) copyout(a); do i = 1, n|a(i) = b(i)|end do",
        "copyout(a); do i = n, 1, -1|a(i) = 1|end do",
        "copyout(a); do i = 1, n|a(i) = 1|a(i) = 2*a(i)|end do",
        "copyin(b) copyout(a); do i = 1, n|if (b(i) > 0) then|a(i) = 1|else|a(i) = 2|end if|end do",
        "copyout(v); do i = 1, n|v(i, 1) = 0|do j = 2, m|v(i, j) = v(i, j - 1) + 1|end do|end do",
        "copy(a); do i = 1, n|a(i) = a(i) + 1|end do",
        "copy(a); do i = 2, n|a(i) = 0|end do",
        "copy(a); do i = 1, n, 2|a(i) = 0|end do",
        "copy(a); do i = 1, m|a(i) = 0|end do",
        "copy(a); do i = 1, n|if (m > 0) a(i) = 0|end do",
        "copy(a) copyin(b); do i = 1, n|if (b(i) > 0) a(i) = 0|end do",
        "copy(a); do i = 1, n|do j = 1, m|a(i) = j|end do|end do",
        "copy(v); do i = 1, n|do j = 1, i|v(i, j) = 0|end do|end do",
        "copy(a) copyin(b); do i = 1, n|if (b(i) > 0) cycle|a(i) = 0|end do",
        "copyout(a) create(w); do i = 1, n|w(i) = i|a(i) = w(i)**2|end do",
        "copyout(w); do i = 1, n|w(i) = i|end do|a = w",
        "copy(a); do i = 1, n|a(i) = 0|end do|#ifdef EDGE|a(1) = 0|#endif"
      })
  void anArrayGoesTheWaysThatItsValuesDo(String clauses, String code) throws Exception {
    assertMended(LOOP + "@ " + clauses + "@|" + code);
  }

  @Test
  void whatTheNextTurnReadsComesBack() throws Exception {
    String loop = "do i = 1, n|w(i) = w(i) + 1|a(i) = w(i)|end do";
    assertMended("w = 0|" + LOOP + "@ copyin(w) copyout(a)@|" + loop);
    assertMended("w = 0|do j = 1, m|" + LOOP + "@ copy(w) copyout(a)@|" + loop + "|end do");
  }

  @Test
  void anotherBuildSetsOnlyWhatItNamesInTheRegion() throws Exception {
    assertMended(
        LOOP
            + "@ copy(a) copyin(b) firstprivate(s)@|do i = 1, n|a(i) = s*b(i)|#ifdef EDGE|a(i) ="
            + " 0|#endif|end do|#ifdef EDGE|print *, s, b|#endif");
  }

  @Test
  void aLocalIsLiveForWhateverCanReadIt() throws Exception {
    String region = LOOP + "@ copyout(u)@|do i = 1, 9|u(i) = i|end do|";
    assertMended("real u(9)|namelist /g/ u|" + region + "write (*, nml=g)");
    assertMended("real u(9)|" + region + "call g|contains|subroutine g|print *, u|end subroutine");
    assertMended("real u(9), x(9)|equivalence (u, x)|" + region + "print *, x");
  }

  @Test
  void pointersThatMayMeetGoBothWays() throws Exception {
    assertMended(
        "real, target :: u(9)|real, pointer :: p(:)|u = 1|p => u|"
            + LOOP
            + "@ copy(p, u)@|do i = 1, 9|u(i) = p(i)|end do|a = u");
  }

  @Test
  void aCalleeDecidesTheDirection() throws Exception {
    assertMended(
        LOOP
            + "@ copy(a) copyin(b)@|do i = 1, n|call g(a(i), b(i))|end do|"
            + "contains|subroutine g(x, y)|!$acc routine seq|x = y|end subroutine");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "!$acc parallel loop default(none) copy(a)@ private(t) firstprivate(n, s)@|"
            + "do i = 1, n|t = s*a(i)|a(i) = t*t|end do",
        "!$acc kernels default(none)@ copy(a) copyin(s)@|a = s*a|!$acc end kernels",
        "!$acc serial default(none)@ copyin(a) copyout(s)@|s = a(1)|!$acc end serial",
        "!$acc parallel default(none) copy(v)@ firstprivate(m, n)@|!$acc loop gang|do j = 1, m|"
            + "!$acc loop vector@ private(t)@|do i = 1, n|t = v(i, j)|v(i, j) = t*t|end do|end do|"
            + "!$acc end parallel",
        "t = 0|"
            + LOOP
            + " copyout(a)@ copyin(t)@|do i = 1, n|!$acc atomic capture|t = t + 1|a(i) = t|!$acc"
            + " end atomic|end do",
        "real u(2)|" + LOOP + " copy(a)@ private(u)@|do i = 1, n|u = a(i)|a(i) = sum(u)|end do"
      })
  void scalarsAndScratchGetTheirOwnClauses(String body) throws Exception {
    assertMended(body);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        TARGET
            + " defaultmap(none)@ map(tofrom: v) map(to: b) map(from: a) firstprivate(n)@|"
            + "do i = 1, n|a(i) = b(i)|v(i, 1) = 0|end do",
        TARGET
            + " defaultmap(none: aggregate)@ map(from: a) map(alloc: w)@|do i = 1, n|w(i) = i|a(i)"
            + " = w(i)|end do",
        TARGET
            + " default(none) map(a)@ private(t) shared(n, a)@|do i = 1, n|t = a(i)|a(i) = t*t|end"
            + " do"
      })
  void openMpGetsItsMapTypes(String body) throws Exception {
    assertMended(body);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "real x(*); x(i) = 0; with its bounds",
        "type g|real, allocatable :: u(:)|end type|type(g) x; x%u(i) = 0; with the components",
        "real x; x = x + i; `private` or `reduction`"
      })
  void whatNoNameAloneCanMapIsLeftToTheAuthor(String declaration, String statement, String help)
      throws Exception {
    write(
        "subroutine f(x, n, m)|"
            + declaration
            + "|"
            + LOOP
            + "|do i = 1, n|"
            + statement
            + "|end do|end|");
    JsonObject finding = Run.findings(folder, "--select", "missing-data-clause").get(0);
    assertFalse(finding.has("fix"), finding.toString());
    assertTrue(finding.get("help").getAsString().contains(help), finding.toString());
  }
}
