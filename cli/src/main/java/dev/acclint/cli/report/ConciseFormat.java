package dev.acclint.cli.report;

import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.source.Location;
import dev.acclint.cli.io.Terminal;
import java.io.IOException;
import java.io.Writer;

/** A line per finding, as editors expect from a compiler. */
final class ConciseFormat implements Format {
  @Override
  public void write(Report report, Writer out) throws IOException {
    for (Finding finding : report.findings()) {
      Location at = finding.location();
      out.write(
          Terminal.printable(
                  report.place(at)
                      + ":"
                      + at.column()
                      + ": "
                      + finding.severity().spelling()
                      + "["
                      + finding.rule()
                      + "]: "
                      + report.headline(finding))
              + "\n");
    }
  }
}
