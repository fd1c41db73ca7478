package dev.acclint.cli.report;

import dev.acclint.cli.run.RegionSurvey;
import dev.acclint.cli.run.TurnSurvey;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Supplier;

/** One way to write a report. */
public interface Format {
  List<String> NAMES = List.of("text", "concise", "json", "sarif", "github", "gitlab", "html");

  void write(Report report, Writer out) throws IOException;

  static Format named(
      String name,
      boolean colour,
      Supplier<List<RegionSurvey>> regions,
      Supplier<List<TurnSurvey>> turns) {
    return switch (name) {
      case "concise" -> new ConciseFormat();
      case "json" -> new JsonFormat();
      case "sarif" -> new SarifFormat();
      case "github" -> new GithubFormat();
      case "gitlab" -> new GitlabFormat();
      case "html" -> new HtmlFormat(regions.get(), turns.get());
      default -> new TextFormat(colour);
    };
  }
}
