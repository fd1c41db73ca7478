package dev.acclint.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A cache may save time, and never changes a result. */
class CacheTest {
  private static final String USER =
      """
      subroutine work(a)
        use sizes
        real :: a(9), t(n)
        !$acc parallel loop gang vector private(t)
        do i = 1, 9
          t = i
          a(i) = sum(t)
        end do
      end
      """;
  private static final List<String> FOUND = List.of("work.f90:4:oversized-private");

  @TempDir Path project;
  @TempDir Path cache;

  @BeforeEach
  void writeProject() throws IOException {
    System.setProperty("acclint.cache", cache.toString());
    for (int i = 0; i < 20; i++) {
      Run.write(project, "s" + i + ".f90", "subroutine s" + i + "\nend\n");
    }
    Run.write(project, "acclint.toml", "");
    Run.write(project, "work.f90", USER);
    Run.write(project, "m.F90", "#include \"m.h\"\ninteger, parameter :: n = 200000\nend\n");
  }

  @AfterEach
  void switchOff() {
    System.clearProperty("acclint.cache");
  }

  @Test
  void seesAnIncludeThatAppearsOrChanges() throws IOException {
    assertEquals(List.of(), serious());
    Run.write(project, "m.h", "module sizes\n");
    assertEquals(FOUND, serious());
    assertEquals(FOUND, serious());
    Run.write(project, "m.h", "module other\n");
    assertEquals(List.of(), serious());
    Run.write(project, "m.h", "module sizes\n");
    assertEquals(FOUND, serious());
  }

  @Test
  void survivesDamage() throws IOException {
    Run.write(project, "m.h", "module sizes\n");
    assertEquals(FOUND, serious());
    Path store;
    try (Stream<Path> files = Files.list(cache.resolve("projects"))) {
      store = files.findFirst().orElseThrow();
    }
    byte[] whole = Files.readAllBytes(store);
    byte[] renamed = new String(whole, ISO_8859_1).replace("sizes", "sazes").getBytes(ISO_8859_1);
    for (byte[] damaged : List.of(new byte[0], Arrays.copyOf(whole, whole.length / 2), renamed)) {
      Files.write(store, damaged);
      assertEquals(FOUND, serious());
    }
    System.setProperty("acclint.cache", store.toString());
    assertEquals(FOUND, serious());
  }

  private List<String> serious() {
    return Run.findings(project, "--select", "oversized-private", "work.f90").stream()
        .filter(finding -> finding.has("bytes"))
        .map(
            f ->
                f.get("file").getAsString()
                    + ":"
                    + f.get("line")
                    + ":"
                    + f.get("rule").getAsString())
        .toList();
  }
}
