package dev.acclint.cli.report;

import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.source.Location;
import dev.acclint.cli.io.Terminal;
import java.io.IOException;
import java.io.Writer;

/** Findings in the manner of rustc's diagnostics. */
final class TextFormat implements Format {
  private static final String BOLD = "1";
  private static final String MARGIN = "1;34";
  private static final int MAX_EXCERPT = 200;

  private final boolean colour;

  TextFormat(boolean colour) {
    this.colour = colour;
  }

  @Override
  public void write(Report report, Writer out) throws IOException {
    for (Finding finding : report.findings()) {
      Location at = finding.location();
      String style =
          switch (finding.severity()) {
            case ERROR -> "1;31";
            case WARNING -> "1;33";
            case NOTE -> "1;36";
          };
      String gutter = " ".repeat(Integer.toString(at.line()).length());
      out.write(
          paint(style, finding.severity().spelling() + "[" + finding.rule() + "]")
              + paint(BOLD, ": " + finding.message())
              + "\n");
      out.write(
          gutter
              + paint(MARGIN, "--> ")
              + Terminal.printable(report.place(at))
              + ":"
              + at.column()
              + "\n");
      String line = report.sourceLine(at).orElse("");
      if (!line.isBlank()) {
        int start = Math.min(at.column() - 1, line.length());
        int from =
            start > MAX_EXCERPT / 2 && line.length() > MAX_EXCERPT ? start - MAX_EXCERPT / 2 : 0;
        int to = Math.min(line.length(), from + MAX_EXCERPT);
        int end =
            Math.min(
                to, at.endLine() == at.line() ? at.endColumn() - 1 : line.stripTrailing().length());
        out.write(paint(MARGIN, gutter + " |") + "\n");
        out.write(
            paint(MARGIN, at.line() + " | ")
                + Terminal.printable(line.substring(from, to)).stripTrailing()
                + "\n");
        out.write(
            paint(MARGIN, gutter + " | ")
                + " ".repeat(start - from)
                + paint(style, "^".repeat(Math.max(1, end - start)))
                + "\n");
      }
      for (String remark : report.remarks(finding)) {
        out.write(paint(MARGIN, gutter + " = ") + Terminal.printable(remark) + "\n");
      }
      out.write("\n");
    }
  }

  private String paint(String style, String text) {
    String safe = Terminal.printable(text);
    return colour ? "\033[" + style + "m" + safe + "\033[0m" : safe;
  }
}
