package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a stranger's pull request, or a strange checkout, may hold. */
class HostileInputTest {
  @TempDir Path folder;
  @TempDir Path elsewhere;

  @Test
  void linkLoopsAreNamedAndTheRestIsChecked() throws IOException {
    Run.write(folder, "a.f90", Run.example("spectra.f90"));
    Files.createSymbolicLink(folder.resolve("loop"), folder);
    Files.createSymbolicLink(folder.resolve("self.f90"), folder.resolve("self.f90"));
    Run run = Run.in(folder, "check");
    assertEquals(1, run.status(), run.err());
    assertTrue(
        run.err().contains("skipped 1 path (self.f90)") && run.err().contains("in 1 file"),
        run.err());
    assertEquals(
        "acclint: self.f90: a broken or looping link\n", Run.in(folder, "check", "self.f90").err());
  }

  @Test
  void anIncludeCannotReachOutside() throws IOException {
    Path secret = Run.write(elsewhere, "secret.h", "!$acc hunter2\n");
    Files.createSymbolicLink(folder.resolve("linked.h"), secret);
    Run.write(
        folder,
        "a.F90",
        "subroutine s\n#include \""
            + secret
            + "\"\n#include \""
            + folder.relativize(secret)
            + "\"\n#include \"linked.h\"\n# 1 \""
            + secret
            + "\"\n!$acc nonsense\nend\n");
    Run run = Run.in(folder, "check");
    assertTrue(
        run.out().contains("nonsense") && run.err().contains("3 includes not found"),
        run.toString());
    assertFalse(run.toString().contains("hunter2"), run.toString());
    assertTrue(Run.in(folder, "check", "-I", elsewhere.toString()).out().contains("hunter2"));
  }

  @Test
  void controlCharactersDoNotReachTheTerminal() throws IOException {
    Run.write(folder, "a.f90", "subroutine s\n!$acc wait \033[2J\007\nend\n");
    for (String format : List.of("text", "concise", "github")) {
      String out = Run.in(folder, "check", "--output-format", format).out();
      assertTrue(
          out.contains("invalid-directive") && out.chars().allMatch(c -> c >= ' ' || c == '\n'),
          out);
    }
  }

  @Test
  void aSizeBeyondSixtyFourBitsDoesNotWrap() throws IOException {
    Run.write(
        folder,
        "a.f90",
        """
        subroutine s(a)
          integer(8), parameter :: n = 2_8**31
          real(8) :: a(9), t(n, n, 4)
          !$acc parallel loop gang vector private(t)
          do i = 1, 9
            t = i
            a(i) = sum(t)
          end do
        end
        """);
    String out = Run.in(folder, "check").out();
    assertTrue(out.startsWith("error[oversized-private]: private data takes more than 8 EiB"), out);
  }

  @Test
  void utf16IsReadWithAMarkAndRefusedByNameWithout() throws IOException {
    String text = Run.example("spectra.f90");
    Run.write(folder, "a.f90", text);
    Run plain = Run.in(folder, "check");
    Files.writeString(folder.resolve("a.f90"), text, StandardCharsets.UTF_16);
    assertEquals(plain, Run.in(folder, "check"));
    Files.writeString(folder.resolve("a.f90"), text, StandardCharsets.UTF_16LE);
    Run refused = Run.in(folder, "check");
    assertTrue(
        refused.status() == 2
            && refused.err().contains("a.f90: not checked")
            && refused.err().contains("UTF-16"),
        refused.err());
  }

  @Test
  void anyNumberOfThreadsGivesTheSameReport() {
    Path all = Run.PROJECT.resolve("testdata");
    Run one = Run.in(all, "check", "--threads", "1");
    assertEquals(1, one.status(), one.err());
    assertEquals(one, Run.in(all, "check", "--threads", "7"));
  }
}
