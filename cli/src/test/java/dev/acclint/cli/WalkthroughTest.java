package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WalkthroughTest {
  private static final Pattern STEP =
      Pattern.compile("(?s)```sh\nacclint (.*?)\n```\n\n```text\n(.*?)\n```");

  @TempDir Path folder;

  @Test
  void eachCommandPrintsWhatIsShown() throws IOException {
    for (String file : List.of("acclint.toml", "conduction.f90", "plate.f90")) {
      Run.write(folder, file, Run.example("plate/" + file));
    }
    Matcher step = STEP.matcher(Files.readString(Run.PROJECT.resolve("docs/walkthrough.md")));
    List<Integer> statuses = new ArrayList<>();
    while (step.find()) {
      Run run = Run.in(folder, step.group(1).split(" "));
      assertTrue((run.out() + run.err()).contains(step.group(2)), run.out() + run.err());
      statuses.add(run.status());
    }
    assertEquals(List.of(0, 1, 0, 0), statuses);
  }
}
