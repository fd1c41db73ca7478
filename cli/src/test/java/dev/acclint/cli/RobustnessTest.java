package dev.acclint.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded: `-Dacclint.fuzz=N` sets the number of inputs, `-Dacclint.fuzz.sources=DIR` their origin.
 */
class RobustnessTest {
  private static final int BATCH = 50;
  private static final List<String> SPLINTERS =
      List.of(
          "(",
          ")",
          "&",
          "'",
          "\"",
          "\n",
          ",",
          "::",
          "=",
          "%",
          ":",
          ";",
          "\t",
          "\\\n",
          "/*",
          "(/",
          "[",
          "\n#if ",
          "\n#endif\n",
          "\n#else\n",
          "\n#define n n n\n",
          "\n#define a(x) a(x,\n",
          "\n#include \"",
          "\n!$acc ",
          "\n!$acc end ",
          "\nend\n",
          "\ncontains\n",
          "\ndo\n",
          "\nelse\n",
          "\n10 ",
          "\n     &",
          "**",
          "-",
          "0",
          "99999999999999999999",
          "()",
          "*",
          "é",
          "\u001b");

  @TempDir Path folder;

  static Stream<Named<UnaryOperator<String>>> spellings() {
    return Stream.of(
        Named.of("CRLF", text -> text.replace("\n", "\r\n")),
        Named.of("byte-order mark", text -> "\u00ef\u00bb\u00bf" + text),
        Named.of("Latin-1 comment", text -> text + "! caf\u00e9\n"),
        Named.of("tabs", text -> text.replaceAll("(?m)^ +", "\t")),
        Named.of("upper case", text -> text.toUpperCase(Locale.ROOT)),
        Named.of("no final newline", String::stripTrailing),
        Named.of("rewrapped", RobustnessTest::rewrapped));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void theWayAFileIsSavedChangesNoFinding(UnaryOperator<String> spelling) throws IOException {
    List<Path> samples =
        sources(Run.PROJECT.resolve("testdata")).stream()
            .filter(file -> file.toString().endsWith(".f90"))
            .toList();
    for (Path sample : samples) {
      String text = Files.readString(sample, ISO_8859_1);
      if (!Pattern.compile("broken-continuation|mistyped-sentinel|(?m)^#").matcher(text).find()) {
        assertEquals(rulesFound(text), rulesFound(spelling.apply(text)), sample.toString());
      }
    }
  }

  @Test
  void damagedSourcesCauseNoInternalFault() throws IOException {
    Path origin =
        Path.of(
            System.getProperty("acclint.fuzz.sources", Run.PROJECT.resolve("testdata").toString()));
    List<Path> samples = sources(origin);
    Random random = new Random(1);
    List<String> faults = new ArrayList<>();
    for (int done = 0; done < Integer.getInteger("acclint.fuzz", 1000); done += BATCH) {
      Path batch = Files.createDirectories(folder.resolve("batch"));
      for (int i = 0; i < BATCH; i++) {
        Path sample = samples.get(random.nextInt(samples.size()));
        String name = i + sample.toString().substring(sample.toString().lastIndexOf('.'));
        Files.writeString(
            batch.resolve(name), damaged(Files.readString(sample, ISO_8859_1), random), ISO_8859_1);
      }
      Run run = Run.in(batch, "check", "--select", "ALL");
      assertFalse(run.out().contains("\u001b"));
      for (String line : run.err().lines().filter(l -> l.contains("internal fault")).toList()) {
        faults.add("batch " + done + ": " + line);
      }
      for (Path file : sources(batch)) {
        Files.delete(file);
      }
    }
    assertEquals("", String.join("\n", faults));
  }

  static Stream<Named<String>> extremes() {
    String kernel = "!$acc parallel loop private(t)\ndo i = 1, 9\nt = 0\nend do\nend\n";
    return Stream.of(
        Named.of("include cycle", "#include \"a.F90\"\nend\n"),
        Named.of(
            "use cycle", "module a\nuse b\nend\nmodule b\nuse a\nend\nuse a\nreal t(n)\n" + kernel),
        Named.of("recursive type", "type r\ntype(r) x(2)\nend type\ntype(r) t\n" + kernel),
        Named.of("recursive parameter", "parameter (n = m + 1, m = n)\nreal t(n)\n" + kernel),
        Named.of(
            "deep parentheses",
            "x = " + "(".repeat(50_000) + "1" + ")".repeat(50_000) + "\n" + kernel),
        Named.of("deep blocks", "if (c) then\n".repeat(50_000) + kernel),
        Named.of("deep conditionals", "#if A\n".repeat(50_000) + kernel),
        Named.of(
            "macro bomb",
            IntStream.range(0, 60)
                    .mapToObj(i -> "#define M%d M%d+M%d\n".formatted(i, i + 1, i + 1))
                    .collect(Collectors.joining())
                + "x = M0\n"
                + kernel));
  }

  @ParameterizedTest
  @MethodSource("extremes")
  void extremeInputEndsWithAReport(String text) throws IOException {
    Run.write(folder, "a.F90", text);
    Run run = Run.in(folder, "check");
    assertFalse(run.err().contains("internal fault"), run.err());
    assertTrue(
        run.status() == 2 ? run.err().contains("a.F90") : run.err().contains("1 file"), run.err());
  }

  /** Breaks directives before a clause, and statements behind an equals sign. */
  private static String rewrapped(String text) {
    Random random = new Random(text.hashCode());
    return text.lines()
        .map(
            line ->
                random.nextBoolean()
                    ? line
                    : line.replaceFirst("^( *!\\$acc [^!&]*\\)) (?=[a-z])", "$1 &\n!\\$acc& ")
                        .replaceFirst("^([^!'\"]* =) ", "$1 &\n  & "))
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private static String damaged(String original, Random random) {
    StringBuilder text =
        new StringBuilder(original.substring(0, Math.min(original.length(), 20_000)));
    for (int edits = 1 + random.nextInt(6); edits > 0; edits--) {
      int at = random.nextInt(text.length() + 1);
      int end = Math.min(text.length(), at + random.nextInt(random.nextBoolean() ? 4 : 80));
      switch (random.nextInt(10)) {
        case 0 -> text.setLength(at);
        case 1, 2, 3 -> text.delete(at, end);
        case 4, 5 -> text.insert(random.nextInt(text.length() + 1), text.substring(at, end));
        default -> text.insert(at, SPLINTERS.get(random.nextInt(SPLINTERS.size())));
      }
    }
    return text.toString();
  }

  private List<String> rulesFound(String text) throws IOException {
    Files.writeString(folder.resolve("a.f90"), text, ISO_8859_1);
    return Run.findings(folder, "--select", "ALL").stream()
        .map(
            finding ->
                finding.get("level") + " " + finding.get("rule") + " " + finding.get("bytes"))
        .sorted()
        .toList();
  }

  private static List<Path> sources(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> file.toString().matches("(?i).*\\.(f|f90)") && Files.isRegularFile(file))
          .sorted()
          .toList();
    }
  }
}
