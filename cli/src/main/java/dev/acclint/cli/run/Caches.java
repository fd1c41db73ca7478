package dev.acclint.cli.run;

import dev.acclint.analyzer.project.OutlineCache;
import dev.acclint.analyzer.project.Workspace;
import java.nio.file.Path;

/** Opens the cache in the folder that the launcher names. */
final class Caches {
  /** Smaller projects are read about as fast as their cache. */
  private static final int FEWEST_FILES = 20;

  private Caches() {}

  static OutlineCache of(Workspace workspace) {
    String folder = System.getProperty("acclint.cache", "");
    return folder.isEmpty() || workspace.sources().size() < FEWEST_FILES
        ? OutlineCache.none()
        : OutlineCache.open(
            Path.of(folder, "projects"), workspace.root(), System.getProperty("acclint.build", ""));
  }
}
