package dev.acclint.cli.report;

import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** One way to write a report. */
public interface Format {
  List<String> NAMES = List.of("text", "concise", "json", "sarif", "github", "gitlab");

  void write(Report report, Writer out) throws IOException;

  static Format named(String name, boolean colour) {
    return switch (name) {
      case "concise" -> new ConciseFormat();
      case "json" -> new JsonFormat();
      case "sarif" -> new SarifFormat();
      case "github" -> new GithubFormat();
      case "gitlab" -> new GitlabFormat();
      default -> new TextFormat(colour);
    };
  }
}
