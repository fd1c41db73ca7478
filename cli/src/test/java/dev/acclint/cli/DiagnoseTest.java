package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import dev.acclint.cli.io.Resources;
import dev.acclint.rules.lint.Rules;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnoseTest {
  private static final Path EXAMPLES = Run.PROJECT.resolve("testdata/examples");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cudaLaunchKernel returned status 2: out of memory                                        | examples/spectra.f90 examples/column.f90   | spectra.f90:9
          0: FORTRAN AUTO ALLOCATION FAILED                                                        | examples                                   | column.f90:10
          call to cudaGetSymbolAddress returned error 13: Other                                    | core/optional-in-routine.f90               | optional-in-routine.f90:9
          call to cuLaunchKernel returned error 1: Invalid value                                   | examples/search.f90 examples/column.f90    | search.f90:11
          call to cuStreamSynchronize returned error 700: Illegal address during kernel execution  | core/array-reduction.f90                   | array-reduction.f90:10
          S-0155-Invalid accelerator region: branching into or out of region (/b/search.f90: 6)    | core/branch-out.f90 examples               | search.f90:8
          FATAL ERROR: data in update device clause was not found on device 1: name=local_radius   | data/update-of-absent-data.f90 data/present-never-created.bad.f90 | update-of-absent-data.f90:8
          libgomp: present clause: !acc_is_present (0x7f, 2000 (0x7d0))                            | data/update-of-absent-data.f90             | update-of-absent-data.f90:8
          Entry function 'f' uses too much shared data (0x36b00 bytes, 0xc000 max)                 | core/private-gang-over-shared              | assemble.f90:10
          0x00007fffe7bf7d8e in __c_mcopy8 () from libpgc.so                                       | directives/strided-section-argument.f90    | strided-section-argument.f90:21
          PGF90-S-1001-All selected compute capabilities were disabled                             | --gpu m2090 directives/routine-reduction-old-gpu.f90 | routine-reduction-old-gpu.f90:11
          """)
  void putsTheCauseFirst(String log, String arguments, String place) {
    Run run =
        Run.withInput(
            log,
            EXAMPLES.getParent(),
            ("diagnose --output-format json - " + arguments).split(" ", -1));
    JsonObject first = run.json().getAsJsonArray("causes").get(0).getAsJsonObject();
    assertEquals(
        place, Path.of(first.get("file").getAsString()).getFileName() + ":" + first.get("line"));
  }

  @Test
  void inventsNoCause() {
    String log =
        "call to cuMemFreeHost returned error 700: Illegal address during kernel execution\n";
    Run correctLoop =
        Run.withInput(log, EXAMPLES, "diagnose", "-", "../directives/tendencies-are-fine.f90");
    assertTrue(
        correctLoop.status() == 0
            && correctLoop.out().contains("found no cause")
            && correctLoop.out().contains("compute-sanitizer"),
        correctLoop.out());
    Run elsewhere =
        Run.withInput(
            "src/tend.F\n  advance  NVIDIA  devicenum=0\n  3474: compute region reached 1 time\n"
                + log,
            EXAMPLES,
            "diagnose",
            "-");
    assertTrue(
        elsewhere.out().contains("src/tend.F:3474, routine advance")
            && elsewhere.out().contains("found no cause"),
        elsewhere.out());
    assertTrue(
        Run.withInput("all fine", EXAMPLES, "diagnose", "-")
            .out()
            .contains("no OpenACC error that acclint knows"));
  }

  @Test
  void everySymptomNamesRealRules() {
    Resources.text("symptoms.tsv")
        .lines()
        .skip(1)
        .flatMap(line -> Stream.of(line.split("\t", -1)[1].replace("!", "").split(" ", -1)))
        .forEach(rule -> assertTrue(Rules.names().contains(rule), rule));
  }
}
