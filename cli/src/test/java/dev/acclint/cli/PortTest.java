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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
    return ports(name, text, List.of(), options);
  }

  private Run ports(String name, String text, List<String> findings, String... options)
      throws IOException {
    Path file = Run.write(folder, name, before(text));

    String[] command =
        Stream.concat(Stream.of("plan", "--write"), Stream.of(options)).toArray(String[]::new);
    Run run = Run.in(folder, command);
    assertEquals(0, run.status(), run.err());
    assertEquals(after(text), Files.readString(file), run.out());
    assertEquals(findings, Run.places(folder));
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
        "a.f90:2: each kernel copies `u`: at a.f90:4 it is set by a test or a loop, or tested by"
            + " `do while`",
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
  void aHaloIsCopiedOnTheDeviceUnlessItsSectionsMayOverlap() throws IOException {
    ports(
        """
        subroutine wrap(u, n)
          real :: u(0:n, n)
        +  !$acc data copy(u)
          do k = 1, 9
        +    !$acc parallel loop collapse(2)
            do j = 1, n
              do i = 1, n
                u(i, j) = u(i, j) / 2
              end do
            end do
        +    !$acc kernels copyin(n)
            u(0, :) = u(n, :)
        +    !$acc end kernels
        +    !$acc update self(u)
            u(1, 1:2) = u(1, n-1:n)
        +    !$acc update device(u)
          end do
        +  !$acc end data
        end subroutine
        """);
  }

  @Test
  void whatAnInnerLoopMayPassByIsCopiedIn() throws IOException {
    ports(
        """
        program coast
          real :: top(100), t(100)
          integer :: levels(100)
          read *, levels, t
          top = -1
        +  !$acc data copyin(top, levels) copy(t)
          do step = 1, 9
        +    !$acc parallel loop
            do i = 1, 100
              do k = 1, levels(i)
                top(i) = t(i)
              end do
            end do
        +    !$acc parallel loop
            do i = 1, 100
              t(i) = t(i) + top(i)
            end do
          end do
        +  !$acc end data
          print *, t
        end program
        """);
  }

  @Test
  void aRegionEndsBehindTheOptionalEndOfALoop() throws IOException {
    ports(
        """
        subroutine twice(u)
          real :: u(100)
        +  !$acc data copy(u)
          !$acc kernels
          u = u + 1
          !$acc end kernels
          !$acc parallel loop
          do i = 1, 100
            u(i) = u(i) * 2
          end do
          !$acc end parallel loop
        +  !$acc end data
        end subroutine
        """);
  }

  @Test
  void anArgumentThatMustBePresentGetsNoRegion() throws IOException {
    ports(
        """
        subroutine twice(u)
          real :: u(100)
          !$acc kernels default(present)
          u = u + 1
          !$acc end kernels
          !$acc kernels present(u)
          u = u * 2
          !$acc end kernels
        end subroutine
        """);
  }

  @Test
  void aVariantThatTheBuildPassesOverStaysAsItIs() throws IOException {
    String variant =
        """
        module solver
        contains
          subroutine scale(u)
            real :: u(100)
            %s
            do i = 1, 100
              u(i) = u(i) * 2
            end do
          end subroutine
        end module
        """;
    Run.write(folder, "gpu/solver.f90", variant.formatted("!$acc parallel loop present(u)"));
    Path plain = Run.write(folder, "cpu/solver.f90", variant.formatted(""));
    Run run =
        ports(
            """
            subroutine run(u)
              use solver
              real :: u(100)
              !$acc data copy(u)
              call scale(u)
              !$acc end data
            end subroutine
            """);
    says("stays on the host: the calls go to another variant of its file", run);
    assertEquals(variant.formatted(""), Files.readString(plain));
  }

  /** The option `drag` works on the host's old `u`, which is a note until it gets a directive. */
  private Run portsBesideUnportedOption(String lastInTurn, String more) throws IOException {
    String text =
        """
        module model
          real :: u(100), q(100), work(100)
          logical :: drag = .false.
          namelist /physics/ drag
        contains
          subroutine brake()
            do i = 1, 100
              work(i) = 2 * i
            end do
            do i = 2, 100
              u(i) = u(i-1) - work(i)
            end do
          end subroutine
        end module
        program main
          use model
          read (*, nml=physics)
          read *, u, q
          !$acc data copy(u, q)
          do k = 1, 9
            !$acc kernels
            u = u * 2
            !$acc end kernels
        +    !$acc parallel loop
            do i = 1, 100
              q(i) = q(i) + 1
            end do
            if (drag) call brake()
            %s
          end do
          !$acc end data
          print *, u, q
        end program
        """;
    return ports("a.f90", text.formatted(lastInTurn) + more, List.of("a.f90:28:unported-option"));
  }

  @Test
  void hostCodeOnDataThatTheProgramUpdatesGetsNoKernel() throws IOException {
    Run run = portsBesideUnportedOption("!$acc update self(u)", "");
    says("which copy of `u` is current, and `brake` uses it on the host", run);
  }

  @Test
  void whatMakesCheckWarnIsLeftOutAndTheRestIsPorted() throws IOException {
    Run run =
        portsBesideUnportedOption(
            "if (k == 5) call save_state()",
            """
            subroutine save_state()
              real :: t(9)
              !$acc data create(t)
              !$acc kernels
              t = 1
              !$acc end kernels
              !$acc update self(t)
              print *, t
              !$acc end data
            end
            """);
    says("stays on the host: `check` would report stale-copy at a.f90:22", run);
  }

  private static final String SOLVER =
      """
      subroutine solve(x, n)
        real :: x(n)
        real, allocatable :: r(:)
        allocate(r(n))
        r = x
      +  %s
        do k = 1, 99
          s = 0
      +    %s reduction(+:s)
          do i = 1, n
            r(i) = r(i) / 2
            x(i) = x(i) + r(i)
            s = s + r(i)
          end do
      +    %3$s if(s < 1e-6)
          if (s < 1e-6) return
          if (s > 1e6) then
      +      %3$s
            return
          end if
        end do
      +  %3$s
      end subroutine
      """;

  @Test
  void dataLeavesTheDeviceBeforeEachReturn() throws IOException {
    ports(
        SOLVER.formatted(
            "!$acc enter data copyin(x, r)",
            "!$acc parallel loop",
            "!$acc exit data copyout(x) delete(r)"));
  }

  @Test
  void openMpReleasesWhatACallerMayHaveMapped() throws IOException {
    ports(
        "a.f90",
        SOLVER.formatted(
            "!$omp target enter data map(to: x, r)",
            "!$omp target teams distribute parallel do simd",
            "!$omp target exit data map(from: x) map(release: r)"),
        "--directives",
        "openmp");
  }

  private static final String GAS =
      """
      module gas
        real :: gamma = 1.4, table(3)
      +  !$acc declare copyin(gamma, table)
        namelist /fluid/ gamma
      contains
        real function pressure(rho)
      +    !$acc routine seq
          pressure = table(2) * rho**gamma
        end function
      end module
      program main
        use gas
        real :: u(100)
        read (*, nml=fluid)
        read *, u, table
      +  !$acc update device(gamma, table) if_present
      +  !$acc data copy(u)
        do k = 1, 9
      +    !$acc parallel loop
          do i = 1, 100
            u(i) = pressure(u(i))
          end do
          gamma = gamma + 0.1
      +    !$acc update device(gamma) if_present
        end do
      +  !$acc end data
        print *, u
      end program
      """;

  @Test
  void aModuleVariableOfARoutineIsDeclaredAndKeptCurrent() throws IOException {
    ports("a.f90", GAS, "--compiler", "nvhpc");
  }

  @Test
  void aModuleVariableThatIsSetBesideAKernelUnderAnotherNameIsNotDeclared() throws IOException {
    Run.write(
        folder,
        "a.f90",
        """
        module gas
          real :: gamma
        contains
          real function pressure(rho)
            pressure = rho**gamma
          end function
          subroutine step(u, g)
            real :: u(100), g
            g = g + 0.1
            do i = 1, 100
              u(i) = pressure(u(i))
            end do
          end subroutine
        end module
        program main
          use gas
          real :: u(100)
          read *, u, gamma
          do k = 1, 9
            call step(u, gamma)
          end do
        end program
        """);
    says(
        "uses `gamma`, and at a.f90:20 it is used both by a statement and",
        Run.in(folder, "plan", "--compiler", "nvhpc"));
  }

  @Test
  void anOptionalArrayIsUpdatedIfItIsPresent() throws IOException {
    Run run =
        ports(
            """
            subroutine damp(u, total, peaks)
              real :: u(100)
              real, optional :: total, peaks(100)
            +  !$acc data copy(u, peaks)
              do k = 1, 9
            +    !$acc parallel loop
                do i = 1, 100
                  u(i) = u(i) * 2
                  if (present(peaks)) peaks(i) = u(i)
                end do
            +    !$acc update self(peaks) if(present(peaks))
                if (present(peaks)) print *, peaks(2)
            +    !$acc update self(u)
                do i = 1, 100
                  if (present(total)) total = total + u(i)
                end do
              end do
            +  !$acc end data
            end subroutine
            """);
    says("`total` is a scalar that may not exist", run);
  }

  @Test
  void openMpUpdatesAStructureAsAWhole() throws IOException {
    ports(
        "a.f90",
        """
        program main
          type gas
            real :: gamma, c(2)
          end type
          type(gas) :: air
          real :: u(100)
          read *, u, air
        +  !$omp target data map(to: air) map(tofrom: u)
          do k = 1, 9
        +    !$omp target teams distribute parallel do simd
            do i = 1, 100
              u(i) = u(i) * air%gamma
            end do
            air%gamma = k
        +    !$omp target update to(air)
          end do
        +  !$omp end target data
          print *, u
        end program
        """,
        "--directives",
        "openmp");
  }

  @Test
  void whatGfortranGetsWrongIsAvoidedUnlessAnotherCompilerIsNamed() throws IOException {
    Run.write(folder, "a.f90", before(GAS));
    says("gfortran 12 would skip its update", Run.in(folder, "plan"));
    Run.write(folder, "a.f90", before(GAS).replace("rho**gamma", "rho"));
    says("!$acc update device(table(:)) if_present", Run.in(folder, "plan"));
    Run.write(
        folder,
        "a.f90",
        before(GAS)
            .replace("table(3)", "table(3)\nreal, parameter :: c(2) = 1")
            .replace("rho**gamma", "sum(c)"));
    says("`pressure` uses the constant `c`", Run.in(folder, "plan"));
    String text =
        """
        subroutine weigh(u)
          real, parameter :: w(3) = [1, 2, 1]
          real :: u(3)
        +  !$acc parallel loop
          do i = 1, 3
            u(i) = u(i) * w(i)
          end do
        end subroutine
        """;
    says("the constant `w`, on which gfortran 12 fails", ports(before(text)));
    ports("a.f90", text, "--compiler", "cray");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          wide = u(i); u(i) = wide * wide | it uses `wide`, which has more precision than a GPU
          u(i) = sum(pack(w, w > i)) | it allocates the result of `pack`
          z = both(u(i)); u(i) = z%low | `both` returns a structure, on which gfortran 12 fails
          """)
  void whatCannotRunOnAGpuStays(String body, String reason) throws IOException {
    says(
        reason,
        ports(
            """
            module pairs
              type pair
                real :: low, high
              end type
            contains
              type(pair) function both(x)
                both%%low = x
                both%%high = x
              end function
              subroutine run(u, w)
                real :: u(100), w(3)
                real(16) :: wide
                type(pair) :: z
                do i = 1, 100
                  %s
                end do
              end subroutine
            end module
            """
                .formatted(body)));
  }

  @Test
  void aModuleVariableThatAKernelSetsIsNotDeclared() throws IOException {
    Run.write(
        folder,
        "a.f90",
        before(GAS).replace("gamma = gamma + 0.1", "do i = 1, 100\ngamma = gamma + u(i)\nend do"));
    says(
        "a routine that it calls uses `gamma`, and the kernel at a.f90:18 sets it",
        Run.in(folder, "plan"));
  }

  @Test
  void aReasonNamesTheLineOfTheNewText() throws IOException {
    Run run =
        ports(
            """
            program main
              real :: u(100), w(100)
              read *, u, w
              !$acc data copy(u, w)
              do k = 1, 9
            +    !$acc parallel loop
                do i = 1, 100
                  w(i) = w(i) * 2
                end do
                do i = 1, 100
                  u(i) = u(i) + 1
                end do
                !$acc update device(u)
              end do
              !$acc end data
            end program
            """);
    says(
        "a.f90:10: parallel: !$acc parallel loop; stays on the host: the directive at a.f90:13",
        run);
  }

  @Test
  void anAutomaticArrayIsNotCopiedForElementsThatNothingSets() throws IOException {
    String text =
        """
        subroutine slopes(u, n)
          real :: u(n), flux(n)
        +  !$acc data copy(u) create(flux)
        +  !$acc parallel loop
          do i = 1, n - 1
            flux(i) = u(i+1) - u(i)
          end do
        +  !$acc parallel loop
          do i = 2, n
            u(i) = flux(i) + flux(i-1)
          end do
        +  !$acc end data
        end subroutine
        """;
    Path file = Run.write(folder, "a.f90", before(text));
    Run.in(folder, "plan", "--write");
    assertEquals(after(text), Files.readString(file));
    says(
        "a build for the host has no values in these elements either",
        Run.in(folder, "check", "--show", "note"));
  }

  @Test
  void edgesShareALaunchAndSwappedPointersFindTheirTargets() throws IOException {
    Run run =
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
                spare => old; old => new; new => spare
              end do
            +  !$acc end data
            +  !$acc end data
              print *, old
            end program
            """);
    says("total: nothing crosses", run);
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
