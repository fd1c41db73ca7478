package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NamesakeTest {
  @TempDir Path folder;

  @Test
  void aNameMayComeFromAnyOfEquallyNearModules() throws IOException {
    Run.write(folder, "post/p.f90", "module p\nend\n");
    Run.write(
        folder,
        "common/s.f90",
        "subroutine s\nuse p\nimplicit none\n!$acc update device(dt)\nend\n");
    assertEquals(
        List.of("common/s.f90:4:unknown-name"), Run.places(folder, "--select", "unknown-name"));
    Run.write(folder, "solver/p.f90", "module p\nreal dt\nend\n");
    assertEquals(List.of(), Run.places(folder, "--select", "unknown-name"));
  }
}
