package dev.acclint.cli.report;

import dev.acclint.cli.io.Resources;
import java.util.List;
import java.util.regex.Pattern;

/** A rule's page of the manual: a title, a one-paragraph summary, then sections. */
public record RulePage(String markdown) {
  public static RulePage of(String rule) {
    return new RulePage(Resources.text("rules/" + rule + ".md"));
  }

  public String summary() {
    int start = markdown.indexOf("\n\n") + 2;
    return markdown.substring(start, markdown.indexOf("\n\n", start)).replace('\n', ' ');
  }

  /** The code of its bad and its good example. */
  public List<String> examples() {
    return Pattern.compile("(?s)```fortran\n(.*?)```")
        .matcher(markdown)
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  /** The page for a terminal: headings without marks, code indented. */
  public String plainText() {
    StringBuilder text = new StringBuilder();
    boolean inCode = false;
    for (String line : markdown.lines().toList()) {
      if (line.startsWith("```")) {
        inCode = !inCode;
      } else {
        text.append(
                inCode
                    ? ("    " + line).stripTrailing()
                    : line.startsWith("#") ? line.substring(line.indexOf(' ') + 1) : line)
            .append('\n');
      }
    }
    return text.toString();
  }
}
