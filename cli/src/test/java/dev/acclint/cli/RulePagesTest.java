package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.acclint.cli.report.RulePage;
import dev.acclint.rules.lint.Rules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RulePagesTest {
  static List<String> rules() {
    return Rules.names();
  }

  @ParameterizedTest
  @MethodSource("rules")
  void theBadExampleIsFoundAndTheGoodOneIsClean(String rule, @TempDir Path folder)
      throws IOException {
    String page = RulePage.of(rule).markdown();
    assertTrue(page.startsWith("# " + rule + "\n\n"));
    Run.write(folder, "a.F90", example(page, "Bad"));
    assertTrue(
        Run.places(folder, "--select", "ALL").stream()
            .anyMatch(place -> place.endsWith(":" + rule)));
    Run.write(folder, "a.F90", example(page, "Good"));
    assertEquals(List.of(), Run.places(folder, "--extend-select", rule));
  }

  @Test
  void theIndexListsEveryRuleWithItsSummary() throws IOException {
    List<String> rows =
        Files.readAllLines(Run.PROJECT.resolve("docs/rules.md")).stream()
            .filter(line -> line.startsWith("| ["))
            .toList();
    assertEquals(
        rules().stream()
            .map(
                rule ->
                    "| ["
                        + rule
                        + "](rules/"
                        + rule
                        + ".md) | "
                        + RulePage.of(rule).summary()
                        + " |")
            .toList(),
        rows);
    assertEquals(rules().size(), TestdataTest.children(Run.PROJECT.resolve("docs/rules")).size());
  }

  private static String example(String page, String heading) {
    int start =
        page.indexOf("```fortran\n", page.indexOf("## " + heading)) + "```fortran\n".length();
    return page.substring(start, page.indexOf("```", start));
  }
}
