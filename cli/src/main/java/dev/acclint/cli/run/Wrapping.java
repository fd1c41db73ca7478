package dev.acclint.cli.run;

import dev.acclint.analyzer.source.SourceForm;
import dev.acclint.analyzer.source.Text;

/** Continues a long line of new code on further lines. */
final class Wrapping {
  static final int FIXED_WIDTH = 72;

  private Wrapping() {}

  static String lineEnd(SourceForm form) {
    return form.isFixed() ? "\n" : " &\n";
  }

  static String ofDirective(String line, SourceForm form, int freeWidth) {
    String sentinel = line.substring(0, Text.skipBlanks(line, 0) + "!$acc".length());
    return of(line, sentinel + "&", form, freeWidth);
  }

  /** Broken at blanks, with each further line begun by the lead. */
  static String of(String line, String lead, SourceForm form, int freeWidth) {
    int width = form.isFixed() ? FIXED_WIDTH : freeWidth;
    int blank = line.lastIndexOf(' ', width - " &".length());
    return line.length() <= width || blank <= lead.length()
        ? line
        : line.substring(0, blank)
            + lineEnd(form)
            + of(lead + line.substring(blank), lead, form, freeWidth);
  }
}
