package dev.acclint.cli.executor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The judge of ports must see each kind of mistake. */
class ExecutorTest {
  private static final String SOURCE =
      """
      module fields
        type grid
          integer, allocatable :: d(:)
        end type
        type(grid) :: g
        integer :: a(3), w(1), i, s
      contains
        subroutine bump(x)
          integer :: x
          x = x + 1
        end subroutine
      end module
      program main
        allocate(g%%d(3))
        g%%d = 5
        a = 1
        s = 0
        %s
        print *, a, s
      end program
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          !$acc parallel loop; do i = 1, 3; a(i) = i; end do | [1, 2, 3, 0]
          !$acc data copyin(a); !$acc serial; a = 2; !$acc end serial; !$acc end data | [1, 1, 1, 0]
          !$acc serial copyout(a); a(1) = 2; s = 4; !$acc end serial | [2, null, null, 0]
          !$acc enter data copyin(a); a = 2; !$acc update self(a(2:3)) | [2, 1, 1, 0]
          !$acc parallel loop reduction(+:s); do i = 1, 3; s = s + i; end do | [1, 1, 1, 6]
          !$omp target data map(to: s); !$omp target map(tofrom: s); s = 1; !$omp end target; !$omp end target data | [1, 1, 1, 0]
          !$acc parallel loop; do i = 1, 3; s = s + i; end do | a race: s
          !$acc parallel loop; do i = 2, 3; a(i) = a(i-1); end do | a race: a
          !$acc parallel loop private(w); do i = 1, 3; a(i) = w(1); w(1) = i; end do | [null, null, null, 0]
          !$acc update self(a) | an update of absent data: a
          !$acc update self(a) if_present | [1, 1, 1, 0]
          !$omp target update from(a) | [1, 1, 1, 0]
          !$acc enter data copyin(a(1:2)); !$acc serial; a = 2; !$acc end serial | partly present: a
          !$acc enter data copyin(g%d); deallocate(g%d) | freed while it is mapped: d
          !$acc serial; a = g%d; !$acc end serial | a descriptor leads into the other memory: d
          !$acc enter data copyin(g, g%d); !$acc serial; a = g%d; !$acc end serial | [5, 5, 5, 0]
          !$acc serial; call bump(a(1)); !$acc end serial | no device code for bump
          !$acc data copy(a); goto 10; !$acc end data; 10 continue | a jump out of a region
          """)
  void aRunShowsWhatTheDirectivesDo(String body, String outcome) {
    assertEquals(outcome, outcomeOf(SOURCE.formatted(body.replace(";", "\n"))));
  }

  private static String outcomeOf(String source) {
    try {
      return Executor.run(source).printed().get(0).replace("print *, a, s: ", "");
    } catch (Fault fault) {
      return fault.getMessage().replaceFirst(", at line.*", "");
    }
  }
}
