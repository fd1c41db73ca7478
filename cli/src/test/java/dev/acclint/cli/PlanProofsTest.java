package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loops whose proof needs more than their own text, each with variants that spoil it. */
class PlanProofsTest {
  private static final String POINTERS =
      """
      module fields
        real, pointer :: u(:) => null(), v(:) => null()
        real, target :: a(9), b(9)
        real, allocatable, target :: c(:), d(:)
        real, pointer :: preset(:) => a
        type box
          real, pointer :: held(:)
        end type
        type(box) :: x
        logical :: flag
      contains
        subroutine init
          allocate(u(9), v(9))
        end subroutine
        subroutine swap(p, q)
          real, pointer :: p(:), q(:), t(:)
          t => p; p => q; q => t
        end subroutine
        subroutine no_swap(p, q)
          real, pointer :: p(:), q(:), t(:)
          t => p; p => q; q => p
        end subroutine
        subroutine turn
          call swap(u, v)
        end subroutine
        recursive subroutine join(n)
          if (n > 0) call join(n - 1)
          if (n == 0) u => v
        end subroutine
        subroutine step
          do i = 2, 9; u(i) = v(i-1); end do ! step
        end subroutine
        subroutine step_on(p, q)
          real, pointer :: p(:)
          real, target :: q(:)
          do i = 2, 9; p(i) = q(i-1); end do ! step_on
        end subroutine
      end module
      program main
        use fields
        real, pointer :: w(:)
        %s
        do n = 1, 5
          do i = 2, 9; u(i) = v(i-1); end do ! main
          do i = 2, 9; u(i) = a(i-1); end do ! target
          %s
        end do
      end program
      """;

  private static final String INDICES =
      """
      program main
        real :: a(9)
        do i = 1, 9; %s; end do ! main
        call show
      contains
        subroutine show
          %s
        end subroutine
      end program
      """;

  private static final String STRIDES =
      """
      subroutine s(r, n, m, k)
        real :: r(n, n), x(99)
        do j = 1, n ! main
          do %s = r(i, j); end do
          do %s; end do
        end do
      end subroutine
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          u => a; v => b | w => u; u => v; v => w | main | parallel
          u => a; v => b | call swap(u, v) | main | parallel
          u => a; v => b | call swap(u, u) | main | parallel
          u => a; v => b | call no_swap(u, v) | main | unknown
          u => a; v => b | w => u; u => v; if (flag) v => w | main | unknown
          u => a; v => b; if (flag) v => a | continue | main | unknown
          u => a; v => a; do k = 1, m; v => b; end do | continue | main | unknown
          u => a(1:9); v => a(:) | continue | main | unknown
          u => a; v => preset | continue | main | unknown
          u => a; x%held => a; v => x%held | continue | main | unknown
          u => b; v => a | continue | target | parallel
          u => b; v => a | call turn | target | unknown
          call init | call turn | target | parallel
          call init | call turn; call cpu_time(t) | main | parallel
          if (flag) call init | call turn | main | parallel
          call init | call elsewhere | main | unknown
          call elsewhere; call init | call turn | main | parallel
          call init | call join(2) | main | unknown
          call init | associate (z => u); call turn; u => z; end associate | main | unknown
          allocate(c(9)); u => c; call move_alloc(c, d); v => d | continue | main | unknown
          call init | w => a; do i = 2, 9; w(i) = u(i-1); end do ! own | own | parallel
          call init | w => a; call no_swap(w, u); do i = 2, 9; w(i) = u(i-1); end do ! own | own | unknown
          call init | call step; call turn | step | parallel
          call init | continue | step | unknown
          call init | call step; v => u; call step; call init | step | unknown
          call init | call step; call elsewhere(step); call init | step | unknown
          call init | call step_on(u, v); call step_on(v, a); call turn | step_on | parallel
          call init | call step_on(u, v); call step_on(v, v) | step_on | unknown
          u => a; v => b | call step_on(u, b); call turn | step_on | unknown
          """)
  void pointersAreApartUnlessSomePathJoinsThem(
      String before, String inTurn, String loop, String verdict) throws IOException {
    assertEquals(verdict, verdictOf(POINTERS.formatted(before, inTurn), loop));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a(i) = 0 | do i = 1, 9; print *, a(i); end do | parallel
          a(i) = 0 | print *, i; do i = 1, 9; print *, a(i); end do | unknown
          a(i) = 0 | do i = i, 9; print *, a(i); end do | unknown
          a(i) = 0 | real :: w(i); do i = 1, 9; print *, size(w); end do | unknown
          call show | a(i) = 0 | unknown
          a(i) = j; do j = 1, 2; end do; call show | do j = 1, 2; end do | unknown
          """)
  void aContainedProcedureMayBorrowAnIndex(String body, String contained, String verdict)
      throws IOException {
    assertEquals(verdict, verdictOf(INDICES.formatted(body, contained), "main"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          i = 2, m; x(2*i-k-1) | i = 2, m-1; r(i, j) = x(2*i-k-1) + x(2*i-k+1) | true
          i = 2, m; x(2*i-k-1) | i = 2, m-1; r(i, j) = x(2*i-k) | false
          i = 2, m; x(2*i-k-1) | i = 2, m; r(i, j) = x(2*i-k+1) | false
          i = 2, m; x(2*i) | i = 4, m; r(i, j) = x(i) | false
          i = 1, m, 2; x(i) | i = 3, m, 4; r(i, j) = x(i) | true
          i = 1, m, 2; x(i) | i = 2, m, 2; r(i, j) = x(i) | false
          i = 1, m, 2; x(i) | i = m, 1, -2; r(i, j) = x(i) | false
          i = m, 1, -2; x(i) | i = 1, m, 2; r(i, j) = x(i) | false
          i = 1, 9; x(3*i) | i = 1, 9; r(i, j) = sum(x(3:27:6)) | true
          i = 1, 9; x(3*i) | i = 1, 9; r(i, j) = sum(x(3:27:2)) | false
          """)
  void scratchSpaceMayHaveGapsThatAreNeverRead(String write, String read, boolean parallel)
      throws IOException {
    assertEquals(parallel, verdictOf(STRIDES.formatted(write, read), "main").equals("parallel"));
  }

  /** That of the outer loop on the line with this comment. */
  private String verdictOf(String source, String comment) throws IOException {
    Run.write(folder, "a.f90", source);
    long line = source.lines().takeWhile(text -> !text.endsWith("! " + comment)).count() + 1;
    return Run.in(folder, "plan", "--output-format", "json")
        .json()
        .getAsJsonArray("loops")
        .asList()
        .stream()
        .map(loop -> loop.getAsJsonObject())
        .filter(loop -> loop.get("line").getAsInt() == line)
        .findFirst()
        .orElseThrow()
        .get("verdict")
        .getAsString();
  }
}
