package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeProgramTest {
  private static final String SETUP =
      """
      module fields
        real :: heat(64)
      contains
        subroutine setup()
          heat = 0
          !$acc enter data copyin(heat)
        end subroutine
      end module
      """;
  private static final String STEP =
      """
      subroutine step()
        use fields
        !$acc kernels present(heat)
        heat = heat + 1
        !$acc end kernels
      end subroutine
      """;
  private static final String MAIN =
      """
      program main
        use fields
        call setup()
        call step()
        !$acc update self(heat)
        call show(heat)
      end program
      """;
  private static final String SHOW =
      "subroutine show(x)\n  real :: x(64)\n  print *, x\nend subroutine\n";
  private static final String STALE_MAIN = MAIN.replace("  !$acc update self(heat)\n", "");

  @TempDir Path folder;

  @BeforeEach
  void writeProject() throws IOException, InterruptedException {
    Run.write(folder, "fields.f90", SETUP);
    Run.write(folder, "step.f90", STEP);
    Run.write(folder, "main.f90", MAIN);
    Run.write(folder, "show.f90", SHOW);
    Run.write(folder, "other.f90", "subroutine other()\nend subroutine\n");
    Run.git(folder, "init", "-q");
  }

  private void commit() throws IOException, InterruptedException {
    Run.git(folder, "add", ".");
    Run.git(folder, "commit", "-q", "-m", "state");
  }

  @Test
  void aFindingTellsItsStoryAcrossFilesAndEachOfThemShowsIt() throws IOException {
    Run.write(folder, "main.f90", STALE_MAIN);
    JsonObject result =
        Run.in(folder, "check", "--output-format", "sarif")
            .json()
            .getAsJsonArray("runs")
            .get(0)
            .getAsJsonObject()
            .getAsJsonArray("results")
            .get(0)
            .getAsJsonObject();
    assertEquals(
        List.of(
            "`main` calls `step`",
            "`heat` is written on the device",
            "`!$acc update self(heat)` belongs before this",
            "`main` calls `show`",
            "`x` is read on the host"),
        result
            .getAsJsonArray("codeFlows")
            .get(0)
            .getAsJsonObject()
            .getAsJsonArray("threadFlows")
            .get(0)
            .getAsJsonObject()
            .getAsJsonArray("locations")
            .asList()
            .stream()
            .map(
                step ->
                    step.getAsJsonObject()
                        .getAsJsonObject("location")
                        .getAsJsonObject("message")
                        .get("text")
                        .getAsString())
            .toList());
    for (String file : List.of("main.f90", "step.f90", "show.f90")) {
      assertEquals(List.of("main.f90:5:stale-copy"), Run.places(folder, file));
    }
    assertEquals(List.of(), Run.places(folder, "other.f90"));
  }

  @Test
  void aChangeIsBlamedForWhatItBreaksElsewhere() throws IOException, InterruptedException {
    commit();
    Run.write(folder, "fields.f90", SETUP.replace("!$acc enter data copyin(heat)", ""));
    List<String> broken = List.of("step.f90:3:not-present");
    assertEquals(broken, Run.places(folder, "fields.f90"));
    assertEquals(broken, Run.places(folder, "--changed-since", "HEAD"));
  }

  @Test
  void soIsTheDeletionOfAFile() throws IOException, InterruptedException {
    Run.write(folder, "main.f90", MAIN.replace("!$acc update self(heat)", "call fetch()"));
    Path fetch =
        Run.write(
            folder,
            "fetch.f90",
            "subroutine fetch()\nuse fields\n!$acc update self(heat)\nend subroutine\n");
    commit();
    Files.delete(fetch);
    assertEquals(List.of("main.f90:6:stale-copy"), Run.places(folder, "--changed-since", "HEAD"));
  }

  @Test
  void anOldFindingElsewhereDoesNotBlockAChange() throws IOException, InterruptedException {
    Run.write(folder, "main.f90", STALE_MAIN);
    commit();
    Run.write(folder, "step.f90", "! One step.\n" + STEP);
    assertEquals(List.of(), Run.places(folder, "step.f90"));
    assertEquals(List.of(), Run.places(folder, "--changed-since", "HEAD"));
  }

  @Test
  void aCommentOrABaselineEntryAtAnyStepAllowsIt() throws IOException {
    Run.write(folder, "main.f90", STALE_MAIN);
    Run.write(
        folder,
        "old.json",
        """
        {"version": 1, "findings": [{"file": "show.f90", "scope": "show", "rule": "stale-copy",
         "level": "note", "code": "print*,x", "subject": "x"}]}\
        """);
    assertEquals(List.of(), Run.places(folder, "--baseline", "old.json"));
    Run.write(
        folder,
        "show.f90",
        SHOW.replace("*, x", "*, x ! acclint: allow(stale-copy) the first values are meant"));
    assertEquals(List.of(), Run.places(folder));
  }

  @Test
  void theSummarySaysWhatWasFollowedAndWhatStoppedTheRest() throws IOException {
    assertTrue(
        Run.in(folder, "check").err().contains("followed 1 of 1 mapped variable to the end\n"));
    Run.write(folder, "main.f90", MAIN.replace("call step()", "call keep(loc(heat))"));
    String reason = "its address is taken";
    assertTrue(
        Run.in(folder, "check", "--verbose")
            .err()
            .contains("main.f90:4: `heat` was not followed to the end: " + reason));
    JsonObject summary =
        Run.in(folder, "check", "--output-format", "json").json().getAsJsonObject("summary");
    assertEquals(1, summary.get("mappedVariables").getAsInt());
    assertEquals(0, summary.get("followedVariables").getAsInt());
    assertEquals(
        reason,
        summary.getAsJsonArray("unfollowed").get(0).getAsJsonObject().get("reason").getAsString());
  }

  @Test
  void theConfigurationSaysWhatALibraryRoutineDoes() throws IOException {
    Run.write(folder, "main.f90", STALE_MAIN.replace("show(heat)", "plot(heat)"));
    assertEquals(List.of(), Run.places(folder));
    Run.write(folder, "acclint.toml", "[library]\nplot = \"in\"\n");
    assertEquals(List.of("main.f90:5:stale-copy"), Run.places(folder));
    Run.write(folder, "acclint.toml", "[library]\nplot = \"reads\"\n");
    assertEquals(2, Run.in(folder, "check").status());
  }
}
