package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.acclint.analyzer.platform.Gpu;
import dev.acclint.cli.config.GpuProfile;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GpuCommandsTest {
  private static final Path EXAMPLES = Run.PROJECT.resolve("testdata/examples");

  @TempDir Path folder;

  @Test
  void kernelsAreSortedByRisk() {
    List<String> rows =
        Run.in(EXAMPLES, "kernels", "spectra.f90", "search.f90", "element_matrix.f90")
            .out()
            .lines()
            .map(line -> line.replaceAll(" +", " "))
            .toList();
    assertEquals(
        List.of(
            "[##########] 738% thread spectra.f90:9 parallel gang vector - 1.37 MiB -",
            "[##########] 230% thread element_matrix.f90:9 parallel gang vector - 438 KiB -",
            "[..........] 0% - search.f90:6 parallel gang vector - - -"),
        rows.subList(1, 4));
  }

  @Test
  void emitWritesKernelsFromTheFindingsOwnNumbers() throws IOException {
    assertEquals(
        0, Run.in(EXAMPLES, "validate", "--emit", folder.toString(), "spectra.f90").status());
    assertTrue(
        Files.readString(folder.resolve("1-oversized-private-probe.ptx")).contains("own[1440000]"));
    assertTrue(
        Files.readString(folder.resolve("plan.json"))
            .contains("1-oversized-private-control-1.ptx"));
  }

  @Test
  void withoutTheDeviceValidateSaysSoInOneLine() {
    Run run = Run.in(EXAMPLES, "validate", "--device", "999");
    assertEquals(List.of(2, "", 1L), List.of(run.status(), run.out(), run.err().lines().count()));
  }

  @Test
  void aProfileSetsTheLimits() throws IOException {
    StringWriter profile = new StringWriter();
    GpuProfile.write(
        new Gpu("big", "Big", 90, 1, 2048, 1L << 40, 2_000_000, 49_152, 8 << 20), profile);
    assertEquals(
        List.of(),
        Run.places(
            EXAMPLES,
            "--gpu",
            Run.write(folder, "big.json", profile.toString()).toString(),
            "spectra.f90"));
    Run.write(folder, "big.json", profile.toString().replace("49152", "-1"));
    assertTrue(
        Run.in(folder, "check", "--gpu", "big.json")
            .err()
            .startsWith("acclint: big.json:10: `sharedBytes` must be"));
  }
}
