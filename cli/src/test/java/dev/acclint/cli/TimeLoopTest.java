package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One turn of a time loop, as `plan`, the HTML page and `repeated-transfer` give it. */
class TimeLoopTest {
  @TempDir Path folder;

  /** A finished port that moves three whole fields down and up for their edges. */
  private void writeOcean() throws IOException {
    Run.write(folder, "run.nml", "&grid nx=254, ny=128, nz=32 /\n");
    Run.write(
        folder,
        "ocean.f90",
        """
        module state
          implicit none
          integer :: nx = 64, ny = 64, nz = 10, steps = 100
          real(8), allocatable :: u(:,:,:), v(:,:,:), t(:,:,:), eta(:,:)
        contains
          subroutine setup
            namelist /grid/ nx, ny, nz, steps
            read (5, grid)
            allocate(u(0:nx+1,ny,nz), v(0:nx+1,ny,nz), t(0:nx+1,ny,nz), eta(nx,ny))
            u = 0; v = 0; t = 0; eta = 0
            !$acc enter data copyin(u, v, t, eta)
          end subroutine
          subroutine wrap(f)
            real(8) :: f(0:,:,:)
            integer :: j, k
            !$acc update self(f)
            do k = 1, nz
              do j = 1, ny
                f(0,j,k) = f(nx,j,k)
              end do
            end do
            !$acc update device(f)
          end subroutine
          subroutine advance
            integer :: i, j, k
            real(8) :: dz(nz)
            dz = 1
            !$acc parallel loop collapse(3)
            do k = 1, nz
              do j = 1, ny
                do i = 1, nx
                  t(i,j,k) = t(i,j,k) + (u(i-1,j,k) + v(i-1,j,k)) * dz(k)
                end do
              end do
            end do
          end subroutine
        end module
        program ocean
          use state
          implicit none
          integer :: step, stage
          call setup
          do step = 1, steps
            do stage = 1, 2
              call advance
            end do
            call wrap(u)
            call wrap(v)
            call wrap(t)
            if (step > 1) then
              !$acc update self(eta(:,1))
              print *, eta(1,1)
              print *, eta(2,1)
            end if
            if (mod(step, 10) == 0) then
              !$acc update self(t)
              write (9) t
            end if
          end do
        end program
        """);
  }

  /** The body starts at line 8. */
  private void writeLoop(String before, String body, String procedures) throws IOException {
    Run.write(
        folder,
        "a.f90",
        """
        program main
        real, target :: a(1000), b(0:99, 10); real :: s
        real, pointer :: p(:), q(:), r(:); real, allocatable :: c(:), d(:)
        integer :: t, i, n; logical :: flag
        read *, n, flag
        %s
        do t = 1, 100
        %s
        end do
        contains
        %s
        end
        """
            .formatted(lines(before), lines(body), lines(procedures)));
  }

  private static String lines(String text) {
    return text.replace("KERNEL", "!$acc kernels / a = a + 1 / !$acc end kernels")
        .replace(" / ", "\n");
  }

  private List<JsonObject> turns(String... arguments) {
    Run run =
        Run.in(
            folder,
            Stream.concat(Stream.of("plan", "--output-format", "json"), Stream.of(arguments))
                .toArray(String[]::new));
    assertEquals(0, run.status(), run.err());
    return objects(run.json(), "turns");
  }

  private static List<JsonObject> objects(JsonObject tree, String name) {
    return tree.getAsJsonArray(name).asList().stream().map(JsonElement::getAsJsonObject).toList();
  }

  private static String bytes(JsonObject tree) {
    return tree.get(tree.has("bytes") ? "bytes" : "formula").getAsString();
  }

  /** `a>4000` goes to the device, and `a<4000` to the host. */
  private static String transfers(JsonObject tree) {
    return objects(tree, "transfers").stream()
        .map(
            one ->
                one.get("name").getAsString()
                    + (one.get("to").getAsString().equals("device") ? ">" : "<")
                    + bytes(one))
        .collect(Collectors.joining(" "));
  }

  @Test
  void theTextFollowsTheCalls() throws IOException {
    writeOcean();
    String out = Run.in(folder, "plan", "--input", "run.nml").out();
    assertEquals(
        """
        ocean.f90:43: one turn of the loop in `ocean`
          host       ocean.f90:27: a statement in `advance`, 2 times: writes `dz`
          to device  ocean.f90:28: implicit copy of `dz`, 2 times: 512 bytes
          device     ocean.f90:28: 1 kernel in `advance`
          to host    ocean.f90:16: `u`: 8 MiB
          host       ocean.f90:17: a parallel loop in `wrap`: reads `u`; writes `u`
          to device  ocean.f90:22: `u`: 8 MiB
          to host    ocean.f90:16: `v`: 8 MiB
          host       ocean.f90:17: a parallel loop in `wrap`: reads `v`; writes `v`
          to device  ocean.f90:22: `v`: 8 MiB
          to host    ocean.f90:16: `t`: 8 MiB
          host       ocean.f90:17: a parallel loop in `wrap`: reads `t`; writes `t`
          to device  ocean.f90:22: `t`: 8 MiB
          to host    ocean.f90:51: `eta`: 1.98 KiB
          host       ocean.f90:52: input or output in `ocean`: reads `eta`
          total: 48 MiB in each turn
            to the host: 24 MiB
            to the device: 24 MiB
          a port would save, in each turn:
            ocean.f90:17: 48 MiB; parallel
            ocean.f90:27: 512 bytes; a statement
          under conditions, and not in the total:
            ocean.f90:55: if (mod(step, 10) == 0): `t`: at most 8 MiB
        """,
        out.split("\n\n", -1)[1].stripTrailing() + "\n");
  }

  @Test
  void sizesAreFormulasUntilAnInputGivesThem() throws IOException {
    writeOcean();
    JsonObject open = turns().get(0);
    assertFalse(open.has("bytes"), "the defaults of a namelist are no sizes");
    assertEquals("48*(nx+2)*ny*nz + 16*nz + 8*nx", bytes(open));
    JsonObject sized = turns("--input", "run.nml").get(0);
    assertEquals(6 * 8 * 256 * 128 * 32 + 2 * 8 * 32 + 8 * 254, sized.get("bytes").getAsLong());
    assertEquals("t<8388608", transfers(sized.getAsJsonObject("conditional")));
    JsonObject saving = objects(sized, "savings").get(0);
    assertEquals(
        "17 parallel 50331648",
        saving.get("line") + " " + saving.get("verdict").getAsString() + " " + bytes(saving));
    assertEquals("1152*ny + 96", bytes(turns("--assume", "nx=6", "--assume", "nz=3").get(0)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          continue                     | KERNEL                                                                | a>4000 a<4000             | ''
          continue                     | !$acc kernels / a = b(1, 1) / !$acc end kernels                       | b>4000 a>4000 a<4000      | ''
          continue                     | !$omp target / a = b(1, 1) / !$omp end target                         | b>4000 a>4000 b<4000 a<4000 | ''
          continue                     | !$acc data copyout(a) / KERNEL / !$acc end data                       | a<4000                    | ''
          continue                     | !$acc enter data copyin(a) / KERNEL / !$acc exit data copyout(a)      | a>4000 a<4000             | ''
          !$acc enter data copyin(a)   | !$acc enter data copyin(a) / KERNEL / !$acc exit data copyout(a)      | ''                        | ''
          !$acc enter data copyin(a)   | KERNEL / !$acc exit data copyout(a) / !$acc enter data copyin(a)      | a<4000 a>4000             | ''
          !$acc enter data copyin(a)   | !$acc kernels copy(a) / a = 1 / !$acc end kernels                     | ''                        | ''
          !$omp target enter data map(to: a) | !$omp target map(always, from: a) / a = 1 / !$omp end target    | a<4000                    | ''
          !$omp target enter data map(to: a) | !$omp target / a = 1 / !$omp end target / !$omp target update from(a(:10)) | a<40       | ''
          !$acc enter data copyin(a)   | KERNEL / !$acc update self(a, b) if_present                           | a<4000                    | ''
          !$acc enter data copyin(a,b) | KERNEL / !$acc update self(b(2:, n), a(1:n:2))                        | b<392 a<4*((n+1)/2)       | ''
          !$acc enter data copyin(a,b) | KERNEL / do i = 1, 7 / !$acc update device(b(:, i)) / end do          | b>2800                    | ''
          !$acc enter data copyin(a)   | KERNEL / if (flag) then / !$acc update self(a) / end if               | ''                        | a<4000
          !$acc enter data copyin(a)   | KERNEL / !$acc update self(a) if(mod(t, 9) == 0)                      | ''                        | a<4000
          !$acc enter data copyin(a)   | KERNEL / if (t > 1) then / !$acc update self(a) / end if              | a<4000                    | ''
          !$acc enter data copyin(a)   | KERNEL / if (t == 1) then / !$acc update self(a) / end if             | ''                        | a<4000
          !$acc enter data copyin(a)   | KERNEL / if (s > 1) exit / !$acc update self(a)                       | a<4000                    | ''
          !$acc enter data copyin(a)   | KERNEL / if (flag) then / if (s > 1) cycle / end if / !$acc update self(a) | ''                   | a<4000
          if (flag) call acc_copyin(a) | KERNEL                                                                | ''                        | a>4000 a<4000
          allocate(c(-1:8))            | !$acc kernels / c = 1 / !$acc end kernels                             | c>40 c<40                 | ''
          allocate(d(5)); allocate(c, source=d) | !$acc kernels / c = 1 / !$acc end kernels                    | c>20 c<20                 | ''
          allocate(c(5)); c = [c, 1.]  | !$acc kernels / c = 1 / !$acc end kernels                             | c>4*size(c) c<4*size(c)   | ''
          allocate(c(5)); if (flag) call move_alloc(d, c) | !$acc kernels / c = 1 / !$acc end kernels          | c>4*size(c) c<4*size(c)   | ''
          p => a(11:20)                | !$acc kernels / p = 1 / !$acc end kernels                             | a>40 a<40                 | ''
          allocate(p(6), q(6)) / !$acc enter data create(p, q) | !$acc kernels / p = q / !$acc end kernels / r => p; p => q; q => r / !$acc update self(q) | q<24 | ''
          """)
  void whatCrosses(String before, String body, String eachTurn, String apart) throws IOException {
    writeLoop(before, body, "");
    JsonObject turn = turns().get(0);
    assertEquals(eachTurn, transfers(turn));
    assertEquals(apart, transfers(turn.getAsJsonObject("conditional")));
  }

  @Test
  void eachCallHasItsOwnPresenceSizesAndOptions() throws IOException {
    writeLoop(
        "!$acc enter data copyin(a)",
        "call step(a, .true.) / call step(b(:, 2), .false.) / call step(a, .false.)",
        """
        subroutine step(x, fetch)
        real :: x(:); logical :: fetch; integer :: m
        m = size(x) - 1
        !$acc kernels / x = x + 1 / !$acc end kernels
        if (.not. fetch) return
        !$acc update self(x(:m))
        end subroutine\
        """);
    JsonObject turn = turns().get(0);
    assertEquals("a<3996 b>400 b<400", transfers(turn));
    assertEquals("", transfers(turn.getAsJsonObject("conditional")));
  }

  @Test
  void aPointerWithSeveralTargetsIsNotTakenToBeAbsent() throws IOException {
    Run.write(
        folder,
        "a.f90",
        """
        program main
        real, target :: a(9000), b(9000)
        real, pointer :: p(:)
        !$acc enter data create(a, b)
        do i = 1, 100
          p => a
          if (mod(i, 2) == 0) p => b
          call step(p)
        end do
        end
        subroutine step(x)
        real :: x(9000)
        !$acc kernels
        x = 1
        !$acc end kernels
        end
        """);
    assertEquals("0", bytes(turns().get(0)));
    assertEquals(List.of(), Run.places(folder, "--select", "repeated-transfer"));
  }

  @Test
  void aReductionIntoADummyCrossesInEachTurn() throws IOException {
    Run.write(
        folder,
        "a.f90",
        """
        program main
        do i = 1, 100
          call total(s)
        end do
        end
        subroutine total(x)
        !$acc parallel loop reduction(+:x)
        do i = 1, 9
          x = x + i
        end do
        end
        """);
    assertEquals("x>4 x<4", transfers(turns().get(0)));
  }

  @Test
  void aCountThatALibraryOnlyReadsKeepsItsInput() throws IOException {
    Run.write(folder, "run.nml", "&grid n=50 /\n");
    Run.write(
        folder,
        "a.f90",
        """
        program main
        real, allocatable :: a(:), b(:)
        namelist /grid/ n
        read (5, grid)
        allocate(a(n), b(n))
        do
          !$acc kernels
          a = 1
          !$acc end kernels
          call mpi_allreduce(a, b, n, mpi_real, mpi_sum, mpi_comm_world, ierr)
          if (b(1) > 0) exit
        end do
        end
        """);
    JsonObject turn = turns("--input", "run.nml").get(0);
    assertEquals("6: a>200 a<200", turn.get("line") + ": " + transfers(turn));
    assertEquals("", transfers(turns("--memory", "managed").get(0)));
  }

  @Test
  void aLinePicksItsLoopAndElseTheOneWithMostKernels() throws IOException {
    writeLoop("do i = 1, 3 / KERNEL / end do", "KERNEL / do i = 1, 2 / KERNEL / end do", "");
    Function<List<JsonObject>, String> lines =
        all -> all.stream().map(turn -> turn.get("line") + ":" + bytes(turn)).toList().toString();
    assertEquals("[11:24000]", lines.apply(turns()));
    assertEquals("[6:8000]", lines.apply(turns("a.f90:6")));
    assertEquals("[15:8000]", lines.apply(turns("a.f90:17")));
  }

  @Test
  void codeWithNoDirectiveHasNoTurn() throws IOException {
    writeLoop("continue", "a = a + 1", "");
    assertEquals(List.of(), turns());
    assertEquals(List.of(), turns("a.f90:7"));
  }

  @Test
  void thePageHasBothLanesAndTheBytes() throws IOException {
    writeOcean();
    String page = Run.in(folder, "check", "--input", "run.nml", "--output-format", "html").out();
    int start = page.indexOf("id=\"data\">") + "id=\"data\">".length();
    JsonObject turn =
        objects(
                JsonParser.parseString(page.substring(start, page.indexOf("</script>", start)))
                    .getAsJsonObject(),
                "turns")
            .get(0);
    assertEquals("48 MiB in each turn", turn.get("total").getAsString());
    assertEquals(
        List.of(
            "host ", "to-device 512 bytes", "device ", "to-host 8 MiB", "host ", "to-device 8 MiB"),
        objects(turn, "rows").stream()
            .limit(6)
            .map(row -> row.get("lane").getAsString() + " " + row.get("bytes").getAsString())
            .toList());
  }

  @Test
  void threeWholeFieldsInEachStepAreReported() throws IOException {
    writeOcean();
    for (List<String> inputs : List.of(List.<String>of(), List.of("--input", "run.nml"))) {
      List<JsonObject> findings =
          Run.findings(
              folder,
              Stream.concat(Stream.of("--select", "repeated-transfer"), inputs.stream())
                  .toArray(String[]::new));
      assertEquals(
          List.of(
              "47: every iteration of a host loop transfers `u`, `v` and `t` for code that is left"
                  + " on the host"),
          findings.stream()
              .map(one -> one.get("line") + ": " + one.get("message").getAsString())
              .toList());
    }
  }

  @Test
  void aBaselineEntryForOneOfTheLoopsTransfersAcceptsTheLoop() throws IOException {
    writeOcean();
    Run.write(
        folder,
        "base.json",
        """
        {"version": 2, "findings": [{"file": "ocean.f90", "scope": "ocean", "rule": "repeated-transfer",
          "level": "note", "code": "calladvance", "near": "0", "variables": ["dz"]}]}
        """);
    Run run =
        Run.in(
            folder,
            "check",
            "--select",
            "repeated-transfer",
            "--baseline",
            "base.json",
            "--fail-on",
            "note");
    assertEquals(0, run.status(), run.out() + run.err());
    assertEquals(
        1, Run.in(folder, "check", "--select", "repeated-transfer", "--fail-on", "note").status());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1    | !$acc update self(u) / u(1, 1, 1) = 0 / !$acc update device(u)               | true
          9999 | !$acc update self(u) / u(1, 1, 1) = 0 / !$acc update device(u)               | false
          9    | !$acc update self(u(:, :, 1)) / u(1, 1, 1) = 0                               | false
          1    | !$acc update self(u) / write (9) u                                           | false
          1    | !$acc update self(u) / write (9) (u(i, 1, 1), i = 1, n)                      | false
          1    | !$acc update self(u) / print *, u(1, 1, 1)                                   | true
          1    | !$acc update self(u) / if (mod(t, 50) == 0) write (9) u                      | true
          1    | !$acc update self(u) / do i = 1, n / if (u(i, 1, 1) < 0) print *, u(i, 1, 1) / end do | true
          1    | if (mod(t, 50) == 0) then / !$acc update self(u) / s = sum(u) / end if       | false
          1    | i = t + 1 / !$acc update self(u(:, :, i:n)) / s = sum(u)                     | false
          """)
  void transfersAreWeighedAgainstTheKernels(int sweeps, String host, boolean reported)
      throws IOException {
    Run.write(
        folder,
        "a.f90",
        """
        subroutine run(u, n)
        integer :: t
        real :: u(n, n, n)
        !$acc data copy(u)
        do t = 1, 100
          do k = 1, %d
            !$acc kernels
            u = u + 1
            !$acc end kernels
          end do
          %s
        end do
        !$acc end data
        end
        """
            .formatted(sweeps, lines(host)));
    assertEquals(reported ? 1 : 0, Run.places(folder, "--select", "repeated-transfer").size());
  }
}
