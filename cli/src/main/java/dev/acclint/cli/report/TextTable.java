package dev.acclint.cli.report;

import dev.acclint.cli.io.Terminal;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Columns of text, each as wide as it needs. A heading that starts with `>` is aligned to the
 * right.
 */
public final class TextTable {
  private final List<String> headings;
  private final List<List<String>> rows = new ArrayList<>();

  public TextTable(String... headings) {
    this.headings = List.of(headings);
    add(Arrays.stream(headings).map(heading -> heading.replace(">", "")).toArray(String[]::new));
  }

  public void add(String... cells) {
    rows.add(Arrays.stream(cells).map(Terminal::printable).toList());
  }

  public void write(Writer out) throws IOException {
    int[] widths =
        IntStream.range(0, headings.size())
            .map(column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0))
            .toArray();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        String padding = " ".repeat(widths[column] - row.get(column).length());
        line.append(
                headings.get(column).startsWith(">")
                    ? padding + row.get(column)
                    : row.get(column) + padding)
            .append("  ");
      }
      out.write(line.toString().stripTrailing() + "\n");
    }
  }
}
