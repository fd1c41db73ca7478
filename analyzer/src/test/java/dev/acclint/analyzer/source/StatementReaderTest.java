package dev.acclint.analyzer.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.acclint.analyzer.Sources;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class StatementReaderTest {
  @Test
  void joinsFreeFormLines() {
    assertEquals(
        List.of("a = 1", "10:b = 'x;!y'", "call f(a, b)", "$data copy(a) create(b)"),
        Sources.statements(
            "a.F",
            "a = 1; 10 b = 'x;&\n"
                + "  &!y' ! note\n"
                + "call f(a, & ! why\n\n"
                + "! between\n"
                + " b)\n"
                + " !$ACC data copy(a) &\n"
                + "!$acc&\n"
                + "!$acc create(b)\n"));
  }

  @Test
  void joinsFixedFormLinesWhateverTheExtension() {
    assertEquals(
        List.of("$PARALLEL LOOP COPY(A)", "10:X = 1 + 2", "Y = 3 + 4"),
        Sources.statements(
            "a.f90",
            "C     old style\n"
                + "*$ACC PARALLEL LOOP\n"
                + "c$acc&COPY(A)\n"
                + "   10 X = 1\n"
                + "     $ + 2\n"
                + "\tY = 3\n"
                + "\t1+ 4\n"
                + "      !$acc wait\n"));
  }

  @Test
  void dropsSequenceNumbersButNotLongLines() {
    assertEquals(
        List.of("X = 1"),
        Sources.statements("a.f", String.format("%-72sABC00010%n", "      X = 1")));
    assertEquals(
        List.of("X = 1 + YY"),
        Sources.statements("a.f", String.format("%-72s+ YY%n", "      X = 1")));
  }

  @Test
  void locatesTextThroughContinuationsMacrosAndLineMarkers() {
    Statement statement =
        Sources.translate(
                "a.F90", "#define LONG (1+2+3)\n# 40 \"b.fypp\"\nx = LONG + &\n    LONG + y\n")
            .text()
            .statements()
            .get(0);
    int y = statement.text().indexOf('y');
    int macro = statement.text().indexOf('2');
    assertEquals(
        Location.onLine(Path.of("/project/b.fypp"), 41, 12, 1), statement.locate(y, y + 1));
    assertEquals(
        Location.onLine(Path.of("/project/b.fypp"), 40, 5, 4), statement.locate(macro, macro + 1));
  }

  @Test
  void keepsEachEncodingByteForByte() {
    for (byte[] bytes :
        List.of(
            "\uFEFF! é\r\nend".getBytes(UTF_8),
            "! é\r\nend".getBytes(ISO_8859_1),
            "\uFEFF! é\r\nend".getBytes(StandardCharsets.UTF_16LE))) {
      SourceFile file = SourceFile.decode(Path.of("a.f90"), bytes);
      assertEquals(List.of("! é", "end"), List.of(file.line(1), file.line(2)));
      assertArrayEquals(bytes, file.encode(file.text()));
    }
  }
}
