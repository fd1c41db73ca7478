package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the examples of the README. */
class ReadmeTest {
  @TempDir Path folder;

  private static String found(String pattern) throws IOException {
    Matcher match =
        Pattern.compile(pattern).matcher(Files.readString(Run.PROJECT.resolve("README.md")));
    assertTrue(match.find(), pattern);
    return match.group(1);
  }

  private static Path example() throws IOException {
    return Run.PROJECT.resolve(found("\ncd (\\S+)\nacclint check\n"));
  }

  private void copyExample() throws IOException {
    try (Stream<Path> files = Files.list(example())) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(file.getFileName()));
      }
    }
  }

  @Test
  void theFirstCommandPrintsTheFindingThatIsShown() throws IOException {
    assertEquals(found("(?s)```text\n(.*?)\n```"), Run.in(example(), "check").out().strip());
  }

  @Test
  void itsFixLeavesNothingToReport() throws IOException {
    copyExample();
    assertEquals(0, Run.in(folder, "check", "--fix", "--unsafe-fixes").status());
    assertEquals(List.of(), Run.places(folder, "--select", "ALL"));
  }

  @Test
  void theCommandsForAProjectRunOnTheExample() throws IOException {
    copyExample();
    Files.delete(folder.resolve("acclint.toml"));
    Run.write(
        folder,
        "job.log",
        "FATAL ERROR: data in PRESENT clause was not found on device 1: name=u\n");
    for (String line : found("(?s)```sh\n(acclint init.*?)\n```").lines().toList()) {
      Run run = Run.in(folder, line.replaceAll("^acclint | +#.*", "").split(" "));
      assertTrue(run.status() <= 1, line + "\n" + run.err());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"v100", "t4", "a100", "rtx4090", "h100", "h200", "gh200", "b200"})
  void theExampleOfValidateHasAnExperimentOnAnyGpu(String gpu) throws IOException {
    Run.in(
        Run.PROJECT,
        "validate",
        "--gpu",
        gpu,
        "--emit",
        folder.toString(),
        found("\nacclint validate (\\S+)\n"));
    assertTrue(
        Files.readString(folder.resolve("plan.json")).contains("oversized-private-probe.ptx"));
  }
}
