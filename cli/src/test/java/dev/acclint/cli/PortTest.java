package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** `plan --write`. In each text, the lines that begin with `+` are those that it must add. */
class PortTest {
  private static final String HEAT =
      """
      program heat
        real :: u(100), w(100), c(100)
        integer :: step
        read *, u, c
      +  !$acc data copyin(c) copy(u) create(w)
        do step = 1, 50
      +    !$acc parallel loop
          do i = 2, 99
            w(i) = c(i) * (u(i-1) + u(i+1))
          end do
      +    !$acc parallel loop
          do i = 2, 99
            u(i) = w(i)
          end do
      +    !$acc serial
          u(1) = u(2); u(100) = u(99)
      +    !$acc end serial
      +    !$acc update self(u) if(mod(step, 10) == 0)
          if (mod(step, 10) == 0) print *, u
      +    !$acc update self(u(50))
          print *, u(50)
        end do
      +  !$acc end data
        print *, u
      end program
      """;

  @TempDir Path folder;

  private static String before(String text) {
    return text.replaceAll("(?m)^\\+.*\r?\n", "");
  }

  private static String after(String text) {
    return text.replaceAll("(?m)^\\+", "");
  }

  private Run ports(String name, String text, String... options) throws IOException {
    Path file = Run.write(folder, name, before(text));
    String[] command =
        Stream.concat(Stream.of("plan", "--write"), Stream.of(options)).toArray(String[]::new);
    Run run = Run.in(folder, command);
    assertEquals(0, run.status(), run.err());
    assertEquals(after(text), Files.readString(file), run.out());
    assertEquals(List.of(), Run.places(folder));
    if (Stream.of(options).noneMatch(option -> option.contains(":"))) {
      Run.in(folder, command);
      assertEquals(after(text), Files.readString(file), "a second run changes nothing");
    }
    return run;
  }

  private Run ports(String text) throws IOException {
    return ports("a.f90", text);
  }

  private static void says(String words, Run run) {
    assertTrue(run.out().contains(words), run.out());
  }

  @Test
  void aTimeLoopGetsKernelsARegionAndUpdates() throws IOException {
    ports(HEAT);
  }

  @Test
  void lineEndsAreKept() throws IOException {
    ports(HEAT.replace("\n", "\r\n"));
  }

  @Test
  void aPatchChangesNothing() throws IOException {
    Path file = Run.write(folder, "a.f90", before(HEAT));
    Run run = Run.in(folder, "plan", "--diff");
    assertEquals(1, run.status());
    assertEquals(
        HEAT.lines().filter(line -> line.startsWith("+")).toList(),
        run.out().lines().filter(line -> line.startsWith("+ ")).toList());
    assertEquals(before(HEAT), Files.readString(file));
    Run.write(folder, "a.f90", after(HEAT));
    assertEquals(0, Run.in(folder, "plan", "--diff").status());
  }

  @Test
  void aPlanGivesTheDataDirectives() throws IOException {
    Run.write(folder, "a.f90", before(HEAT));
    says(
        "a.f90:5: above this line: !$acc data copyin(c) copy(u) create(w)\n",
        Run.in(folder, "plan"));
    assertEquals(
        "{\"file\":\"a.f90\",\"line\":6,\"text\":\"!$acc parallel loop\"}",
        Run.in(folder, "plan", "--output-format", "json")
            .json()
            .getAsJsonArray("directives")
            .get(1)
            .toString());
  }

  @Test
  void openMpHasItsOwnWords() throws IOException {
    ports(
        "a.f90",
        """
        program sums
          real :: u(100)
          read *, u
        +  !$omp target data map(tofrom: u)
          do k = 1, 50
            s = 0
        +    !$omp target teams distribute parallel do simd reduction(+:s)
            do i = 1, 100
              u(i) = u(i) / 2
              s = s + u(i)
            end do
        +    !$omp target update from(u)
            do i = 2, 100
              u(i) = u(i-1) + s
            end do
        +    !$omp target update to(u)
          end do
        +  !$omp end target data
          print *, u
        end program
        """,
        "--directives",
        "openmp");
  }

  @Test
  void fixedFormKeepsItsColumnsAndCase() throws IOException {
    ports(
        "a.f",
        """
              PROGRAM OLD
              REAL SURFACE_PRESSURE(9), TEMPERATURE(9), HUMIDITY(9), VELOCITY(9)
              READ *, SURFACE_PRESSURE, TEMPERATURE, HUMIDITY, VELOCITY
        +!$ACC DATA COPYIN(TEMPERATURE, HUMIDITY, VELOCITY)
        +!$ACC& COPY(SURFACE_PRESSURE)
              DO 20 N = 1, 5
        +!$ACC PARALLEL LOOP
              DO 10 I = 1, 9
           10 SURFACE_PRESSURE(I) = N*TEMPERATURE(I)+HUMIDITY(I)+VELOCITY(I)
           20 CONTINUE
        +!$ACC END DATA
              PRINT *, SURFACE_PRESSURE
              END
        """);
  }

  @Test
  void anArrayThatTheLoopCannotNameIsMappedWhereItIsAllocated() throws IOException {
    ports(
        """
        module grid
          real, allocatable, private :: u(:)
        contains
          subroutine start(n)
            allocate(u(n))
            u = 1
        +    !$acc enter data copyin(u)
          end subroutine
          subroutine advance()
        +    !$acc parallel loop
            do i = 1, size(u)
              u(i) = half(u(i))
            end do
          end subroutine
          pure real function half(x)
            real, intent(in) :: x
        +    !$acc routine seq
            half = x / 2
          end function
          subroutine finish()
        +    !$acc update self(u) if_present
            print *, u
        +    !$acc exit data delete(u) finalize
            deallocate(u)
          end subroutine
        end module
        program main
          use grid
          call start(100)
          do k = 1, 9
            call advance()
          end do
          call finish()
        end program
        """);
  }

  @Test
  void aStructureIsMappedBeforeItsComponents() throws IOException {
    ports(
        """
        program main
          type state
            real, allocatable :: u(:)
            real :: dt
          end type
          type(state) :: s
          allocate(s%u(100))
          s%u = 1
          s%dt = 0
        +  !$acc data copyin(s)
        +  !$acc data copy(s%u)
          do k = 1, 9
            s%dt = k
        +    !$acc update device(s%dt)
        +    !$acc parallel loop
            do i = 1, 100
              s%u(i) = s%u(i) * s%dt
            end do
          end do
        +  !$acc end data
        +  !$acc end data
          print *, s%u
        end program
        """);
  }

  @Test
  void anArrayThatMayMoveIsCopiedByEachKernel() throws IOException {
    ports(
        """
        program main
          real, allocatable :: u(:)
          u = [1.0]
          do k = 1, 9
            u = [u, 1.0]
        +    !$acc parallel loop
            do i = 1, size(u)
              u(i) = u(i) * 2
            end do
          end do
          print *, u
        end program
        """);
  }

  @Test
  void anArrayThatALoopTestsSaysWhyItIsCopied() throws IOException {
    Run run =
        ports(
            """
            program main
              real :: u(100)
              read *, u
              do while (u(1) < 9)
            +    !$acc parallel loop
                do i = 1, 100
                  u(i) = u(i) * 2
                end do
              end do
            end program
            """);
    says(
        "a.f90:2: each kernel copies `u`: at a.f90:4 it is set by a test, or tested by `do while`",
        run);
  }

  @Test
  void theNamesThatARegionLacksGetOneOfTheirOwn() throws IOException {
    ports(
        """
        program main
          real :: u(100), c(100)
          read *, u, c
          !$acc data copy(u)
        +  !$acc data copyin(c)
          do k = 1, 9
            !$acc parallel loop
            do i = 1, 100
              u(i) = u(i) * c(i)
            end do
        +    !$acc parallel loop
            do i = 1, 100
              u(i) = u(i) + 1
            end do
          end do
        +  !$acc end data
          !$acc end data
          print *, u
        end program
        """);
  }

  @Test
  void aLoopBetweenTheUsersUpdatesStays() throws IOException {
    Run run =
        ports(
            """
            program main
              real :: u(100)
              read *, u
              !$acc data copy(u)
              do k = 1, 9
                !$acc parallel loop
                do i = 1, 100
                  u(i) = u(i) * 2
                end do
                !$acc update self(u)
                do i = 1, 100
                  u(i) = u(i) + 1
                end do
                !$acc update device(u)
              end do
              !$acc end data
              print *, u
            end program
            """);
    says("stays on the host: the directive at a.f90:14 decides which copy of `u` is current", run);
  }

  @Test
  void eachElementOfAnArrayHasItsOwnUpdate() throws IOException {
    ports(
        """
        program main
          real :: u(100), v(100)
          read *, u, v
        +  !$acc data copyin(u, v)
          do k = 1, 9
        +    !$acc parallel loop
            do i = 1, 100
              u(i) = u(i) * 2
              v(i) = v(i) * 2
            end do
        +    !$acc update self(u(1), v(k))
        +    !$acc update self(u(100))
            print *, u(1), u(100), v(k)
          end do
        +  !$acc end data
        end program
        """);
  }

  @Test
  void arraySyntaxFollowsItsData() throws IOException {
    ports(
        """
        subroutine relax(u, old, n, w)
          real :: u(n), old(n), table(3)
        +  !$acc data copy(u, old)
          do k = 1, 9
            table = 0
        +    !$acc kernels copyin(w)
            old = w * u
        +    !$acc end kernels
        +    !$acc parallel loop
            do i = 2, n
              u(i) = old(i-1)
            end do
          end do
        +  !$acc end data
        end subroutine
        """);
  }

  @Test
  void edgesShareALaunchAndSwappedPointersAreHeld() throws IOException {
    ports(
        """
        program main
          real, target :: a(64, 64), b(64, 64)
          real, pointer :: old(:, :), new(:, :), spare(:, :)
          read *, a, b, damping
          old => a; new => b
        +  !$acc data copy(a, b)
        +  !$acc data copyin(damping)
          do k = 1, 9
        +    !$acc data present(old, new)
        +    !$acc parallel loop collapse(2)
            do j = 2, 64
              do i = 2, 64
                new(i, j) = damping * old(i-1, j-1)
              end do
            end do
        +    !$acc parallel num_gangs(1) vector_length(128)
        +    !$acc loop vector
            do j = 2, 64
              new(1, j) = new(64, j)
            end do
            new(1, 1) = new(1, 64)
        +    !$acc end parallel
        +    !$acc end data
            spare => old; old => new; new => spare
          end do
        +  !$acc end data
        +  !$acc end data
          print *, old
        end program
        """);
  }

  @Test
  void aLightLoopStaysWithTheHeavyOneOnItsData() throws IOException {
    Run run =
        ports(
            """
            subroutine statistics(u, mean, n)
              real :: u(n, n), mean(n)
              do m = 1, 9
                do k = 1, n
                  mean(k) = mean(k) / 2
                end do
                do k = 2, n
                  do i = 1, n
                    mean(k) = mean(k-1) + u(i, k) * mean(k)
                  end do
                end do
              end do
            end subroutine
            """);
    says("stays on the host: most work on its arrays stays on the host, at a.f90:9", run);
  }

  @Test
  void whatATemplateNamesHasNoHome() throws IOException {
    Run.write(
        folder,
        "show.fypp",
        """
        #:for kind in [4, 8]
        subroutine show_${kind}$()
          use fields
          print *, real(u, ${kind}$)
        end subroutine
        #:endfor
        """);
    Run run =
        ports(
            """
            module fields
              real :: u(100) = 1
            end module
            program main
              use fields
              do k = 1, 9
            +    !$acc parallel loop
                do i = 1, 100
                  u(i) = u(i) * 2
                end do
                call show_4()
              end do
            end program
            """);
    says("a.f90:2: each kernel copies `u`: code that is not analysed may use it", run);
  }

  @Test
  void aColumnIsNotLaunchedByItself() throws IOException {
    Run run =
        ports(
            """
            subroutine solve(t, work, n)
              real :: t(n, n, n), work(5, n)
              do l = 1, 9
                do j = 1, n
                  do i = 1, n
                    do k = 1, n
                      do m = 1, 5
                        work(m, k) = t(k, i, j)
                      end do
                    end do
                    call unseen(work)
                  end do
                end do
              end do
            end subroutine
            """);
    says("stays on the host: the loop at a.f90:4 would launch it for each column", run);
  }

  @Test
  void aSweepThatTheHostSharesStaysThere() throws IOException {
    Run run =
        ports(
            """
            subroutine physics(t, n)
              real :: t(n, n, n)
              do j = 1, n
                do i = 1, n
                  do k = 1, n
                    t(k, i, j) = t(k, i, j) * 2
                  end do
                  call unseen(t(1, i, j))
                end do
              end do
            end subroutine
            """);
    says("stays on the host: the rest of the loop at a.f90:3 needs `t` on the host", run);
  }

  @Test
  void aLoopOutsideTheTimeLoopIsPortedOnlyIfItIsNamed() throws IOException {
    String text =
        """
        program main
          real :: u(100)
        +  !$acc parallel loop
          do i = 1, 100
            u(i) = i
          end do
          do k = 1, 9
            do i = 1, 100
              u(i) = u(i) * 2
            end do
          end do
          print *, u
        end program
        """;
    Run.write(folder, "a.f90", before(text));
    says(
        "a.f90:3: parallel: !$acc parallel loop; stays on the host: it runs outside the time loop",
        Run.in(folder, "plan"));
    ports("a.f90", text, "a.f90:4");
  }

  @Test
  void aFileThatIsNotNamedStaysAsItIs() throws IOException, InterruptedException {
    String other =
        """
        subroutine show()
          common /fields/ u(100)
          print *, u
        end subroutine
        """;
    Path file = Run.write(folder, "b.f90", other);
    Run.git(folder, "init", "-q");
    ports(
        "a.f90",
        """
        program main
          common /fields/ u(100)
          read *, u
        +  !$acc data copy(u)
          do k = 1, 9
        +    !$acc parallel loop
            do i = 1, 100
              u(i) = u(i) * 2
            end do
        +    !$acc update self(u)
            call show()
          end do
        +  !$acc end data
        end program
        """,
        "a.f90");
    assertEquals(other, Files.readString(file));
  }
}
