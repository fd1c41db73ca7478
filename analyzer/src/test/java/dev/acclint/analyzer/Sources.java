package dev.acclint.analyzer;

import dev.acclint.analyzer.model.Linker;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.preprocess.Configuration;
import dev.acclint.analyzer.preprocess.Preprocessor;
import dev.acclint.analyzer.source.FormDetector;
import dev.acclint.analyzer.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Builds the model of a piece of text. */
public final class Sources {
  private Sources() {}

  public static Translation translate(String name, String text) {
    SourceFile file = SourceFile.of(Path.of("/project", name), text);
    var settings =
        new Preprocessor.Settings(
            FormDetector.detect(file, header -> Optional.empty()),
            Map.of(),
            Set.of(),
            (header, includer) -> Optional.empty());
    return new Translation(
        file,
        Preprocessor.run(file, settings, Configuration.NONE, UnaryOperator.identity()),
        4,
        Linker.NONE);
  }

  /** The last procedure of the text. */
  public static Procedure procedure(String text) {
    List<Procedure> procedures = translate("a.f90", text).procedures();
    return procedures.get(procedures.size() - 1);
  }

  public static List<String> statements(String name, String text) {
    return translate(name, text).text().statements().stream()
        .map(
            s ->
                (s.isDirective() ? "$" : "")
                    + (s.label() == 0 ? "" : s.label() + ":")
                    + s.text().replaceAll("\\s+", " "))
        .toList();
  }
}
