package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanTest {
  private static final String SOURCE =
      """
      module steps
      contains
        subroutine twice(x, y)
          y = 2*x
        end subroutine
        subroutine run(n, a, b, c, k, p, q, s, m, bad)
          real :: a(n), b(n), c(n, n), w(3), v(n), m, kept
          real, pointer :: p(:), q(:)
          integer :: k(n)
          logical :: bad
          do i = 2, n
            %s
          end do
          print *, kept
        end subroutine
      end module
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t = a(i); b(i) = t*t | parallel: !$acc parallel loop private(t)
          s = s + a(i); if (a(i) > m) m = a(i) | parallel: !$acc parallel loop reduction(+:s) reduction(max:m)
          if (a(i) < 0) bad = .true. | parallel: !$acc parallel loop reduction(.or.:bad)
          do j = 1, n; c(i, j) = 0; end do | parallel: !$acc parallel loop collapse(2)
          do j = 1, i; c(i, j) = 0; end do | parallel: !$acc parallel loop
          do j = 2, n; c(i, j) = c(i, j-1); end do | parallel: !$acc parallel loop
          do j = 1, n; v(i) = a(j); c(i, j) = v(i); end do | parallel: !$acc parallel loop
          do j = 1, n; w(j) = a(i); end do; b(i) = w(1) | parallel: !$acc parallel loop private(w)
          do j = 1, i; w(j) = a(i); end do; b(i) = w(i) | parallel: !$acc parallel loop private(w)
          do j = 1, k(i); w(j) = a(i); end do; b(i) = w(1) | unknown: the inner loop that sets `w` must have an iteration
          do j = 1, k(i); t = a(j); end do; b(i) = t | unknown: the inner loop that sets `t` must have an iteration
          do j = 1, n; t = a(j); end do; b(i) = t | unknown: the inner loop that sets `t` must have an iteration
          do j = 1, n; w(j) = a(i); end do; b(i) = w(n) | parallel: !$acc parallel loop private(w)
          w = a(i); b(i) = w(k(i)) | parallel: !$acc parallel loop private(w)
          select case (k(i)); case (1); t = 1; case (2); t = 3; case (3); t = 2; case (4); t = 7; case (5); t = 4; case default; t = 0; end select; b(i) = t | parallel: !$acc parallel loop private(t)
          do j = 1, 3; t = a(j); end do; b(i) = t | parallel: !$acc parallel loop private(t)
          w = a(i); b(i) = sum(w) | parallel: !$acc parallel loop private(w)
          call twice(a(i), b(i)) | parallel: !$acc parallel loop; and `!$acc routine seq` in `twice`
          a(i) = a(i-1) | sequential: iterations i = 2 and 3 touch the same element: one writes `a(i)`, and the other reads `a(i-1)`
          s = s + a(i); b(i) = s | sequential: iterations i = 2 and 3 touch the same variable: one writes `s`, and the other reads `s`
          if (a(i) > 0) exit | sequential: a jump can end it before its last iteration
          b(k(i)) = a(i) | unknown: `b(k(i))` must be another element in each iteration
          s = a(i); b(i) = s | unknown: the last value of `s` may be used after it
          kept = a(i); b(i) = kept | unknown: the last value of `kept` may be used after it
          if (a(i) > 0) t = a(i); b(i) = t | unknown: `t` may be read before an iteration sets it
          w(1) = a(i); b(i) = w(k(i)) | unknown: `w(1)` may be read before an iteration sets it
          b(i - count(a(1:i) > 0)) = a(i) | unknown: `b(i-count(a(1:i)>0))` must be another element in each iteration
          k(1) = k(1) + a(i) | sequential: iterations i = 2 and 3 touch the same element: one writes `k(1)`, and the other reads `k(1)`
          n2 = n2 + a(i) | sequential: iterations i = 2 and 3 touch the same variable: one writes `n2`, and the other reads `n2`
          p(i) = q(i) | unknown: `p` and `q` may be the same memory
          call elsewhere(b(i)) | unknown: it uses `elsewhere`, which is not followed
          if (a(i) < 0) stop | unknown: it can stop the program
          """)
  void aLoopGetsItsVerdict(String body, String verdict) throws IOException {
    Run.write(folder, "a.f90", SOURCE.formatted(body));
    assertEquals(
        "a.f90:11: " + verdict, Run.in(folder, "plan").out().lines().findFirst().orElseThrow());
  }

  @Test
  void aSumOfAnEarlierTurnIsNoRunningValue() throws IOException {
    Run.write(
        folder,
        "a.f90",
        """
        subroutine solve(r, n, rho)
          real :: r(n)
          do k = 1, 9
            alpha = rho
            rho = 0
            do i = 1, n
              r(i) = r(i) * alpha
              rho = rho + r(i)
            end do
          end do
        end subroutine
        """);
    assertEquals(
        List.of("a.f90:6: parallel: !$acc parallel loop reduction(+:rho)"),
        Run.in(folder, "plan").out().lines().filter(line -> line.startsWith("a.f90:6")).toList());
  }

  @Test
  void theDirectiveIsInTheModelThatIsAskedFor() throws IOException {
    Run.write(folder, "a.f90", SOURCE.formatted("b(i) = a(i)"));
    assertEquals(
        "a.f90:11: parallel: !$omp target teams distribute parallel do\n",
        Run.in(folder, "plan", "--directives", "openmp", "a.f90:12").out());
  }

  @Test
  void aLineOutsideAllLoopsIsRefused() throws IOException {
    Run.write(folder, "a.f90", SOURCE.formatted("b(i) = a(i)"));
    Run run = Run.in(folder, "plan", "a.f90:4");
    assertEquals(2, run.status());
    assertTrue(run.err().contains("a.f90:4: no loop is around this line"), run.err());
  }

  @Test
  void aLoopThatAConstantRulesOutIsJudgedAndLeft() throws IOException {
    Run.write(
        folder,
        "a.f90",
        """
        subroutine s(a)
          logical, parameter :: damped = .false.
          real a(9)
          if (damped) then
            do i = 1, 9
              a(i) = 0
            end do
          end if
        end
        """);
    assertEquals(
        "a.f90:5: parallel: !$acc parallel loop; stays on the host: it never runs in this build\n",
        Run.in(folder, "plan").out());
  }

  @ParameterizedTest
  @CsvSource({"n, n, 1, parallel", "9, n, n, parallel", "9, n, 1, unknown", "9, 2, 1, parallel"})
  void aValueFromBeforeSurvivesAnInnerLoopThatMayNotRun(
      String size, String last, String read, String verdict) throws IOException {
    Run.write(
        folder,
        "a.f90",
        """
        subroutine s(a, n)
          real a(9), w(%s)
          w = 5
          do i = 1, 9
            do k = 1, %s
              w(k) = k * a(i)
            end do
            a(i) = w(%s)
          end do
        end
        """
            .formatted(size, last, read));
    String out = Run.in(folder, "plan").out();
    assertTrue(out.startsWith("a.f90:4: " + verdict), out);
  }

  @Test
  void anImpliedLoopUsesNoLastValueOfItsIndex() throws IOException {
    Run.write(
        folder,
        "a.f90",
        "subroutine s(a)\n"
            + "real a(9)\n"
            + "do i = 1, 9\n"
            + "a(i) = 0\n"
            + "end do\n"
            + "print *, (a(i), i = 1, 3)\n"
            + "end\n");
    assertTrue(Run.in(folder, "plan").out().startsWith("a.f90:3: parallel"));
  }

  @Test
  void aLoopUnderAMacroIsListed() throws IOException {
    Run.write(
        folder,
        "a.F90",
        "subroutine s(a)\nreal a(9)\n#ifdef RARE\ndo i = 1, 9\na(i) = 0\nend do\n#endif\nend\n");
    assertEquals("a.F90:4: parallel: !$acc parallel loop\n", Run.in(folder, "plan").out());
  }
}
