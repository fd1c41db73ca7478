package dev.acclint.cli.run;

import static java.util.Objects.requireNonNull;

import dev.acclint.cli.config.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds the project that a path belongs to. */
public final class ProjectRoots {
  private ProjectRoots() {}

  /**
   * The nearest folder with a configuration file or a git repository. A submodule belongs to the
   * project around it.
   */
  public static Optional<Path> of(Path path) {
    Path linkedCheckout = null;
    for (Path folder = Files.isDirectory(path) ? path : path.getParent();
        folder != null;
        folder = folder.getParent()) {
      Path git = folder.resolve(".git");
      if (Files.exists(folder.resolve(Settings.FILE_NAME))
          || (Files.isDirectory(git) && linkedCheckout == null)) {
        return Optional.of(folder);
      }
      if (Files.isDirectory(git)) {
        return Optional.of(
            Files.exists(folder.resolve(".gitmodules")) ? folder : requireNonNull(linkedCheckout));
      }
      linkedCheckout = linkedCheckout == null && Files.exists(git) ? folder : linkedCheckout;
    }
    return Optional.ofNullable(linkedCheckout);
  }

  /**
   * For paths outside any project: the current folder if it holds them all, else the deepest folder
   * that does.
   */
  static Path around(List<Path> paths, Path current) {
    Path folder =
        paths.stream().allMatch(path -> path.startsWith(current)) ? current : paths.get(0);
    while (!Files.isDirectory(folder) || !holdsAll(folder, paths)) {
      folder = requireNonNull(folder.getParent());
    }
    return folder;
  }

  private static boolean holdsAll(Path folder, List<Path> paths) {
    return paths.stream().allMatch(path -> path.startsWith(folder));
  }
}
