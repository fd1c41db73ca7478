package dev.acclint.cli.run;

import dev.acclint.analyzer.project.FileOptions;
import dev.acclint.analyzer.project.Workspace;
import dev.acclint.analyzer.source.SkippedException;
import dev.acclint.analyzer.source.SourceFile;
import dev.acclint.cli.config.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A project's files on disk, and at most one whose text came from standard input. */
record DiskWorkspace(
    Path root,
    List<Path> sources,
    List<Path> files,
    Settings settings,
    Optional<SourceFile> unsaved)
    implements Workspace {
  @Override
  public FileOptions options(Path file) {
    return settings.optionsFor(file);
  }

  @Override
  public SourceFile read(Path file) {
    SourceFile source =
        unsaved.filter(text -> text.path().equals(file)).orElseGet(() -> SourceFile.read(file));
    if (Templates.isTemplate(source)) {
      throw new SkippedException("fypp templates");
    }
    return source;
  }
}
