package dev.acclint.analyzer.preprocess;

import dev.acclint.analyzer.source.SourceFile;
import java.nio.file.Path;
import java.util.Optional;

/** Where the preprocessor finds included files. */
public interface Headers {
  /**
   * The file that an include of {@code name} in {@code includer} means, if it is there and may be
   * read.
   */
  Optional<SourceFile> find(String name, Path includer);
}
