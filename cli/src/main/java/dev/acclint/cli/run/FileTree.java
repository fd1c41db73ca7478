package dev.acclint.cli.run;

import dev.acclint.analyzer.source.InputException;
import dev.acclint.cli.config.Settings;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The files under a folder, without git's own. Links to folders are not followed, so a loop cannot
 * trap the walk.
 */
final class FileTree {
  final SortedSet<Path> files = new TreeSet<>();

  /** Folders inside it that are projects of their own. */
  final Set<Path> nestedRoots = new HashSet<>();

  final Map<Path, String> unreadable = new TreeMap<>();
  final SortedSet<Path> linkedFolders = new TreeSet<>();

  void add(Path folder, boolean recursive) {
    walk(folder, recursive, true);
  }

  private void walk(Path folder, boolean recursive, boolean top) {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
      listing.forEach(entries::add);
    } catch (IOException failure) {
      unreadable.put(folder, InputException.describe(failure));
    }
    for (Path entry : entries) {
      String name = String.valueOf(entry.getFileName());
      boolean isFolder = Files.isDirectory(entry);
      if (!top && (name.equals(Settings.FILE_NAME) || (name.equals(".git") && isFolder))) {
        nestedRoots.add(folder);
      }
      if (!isFolder) {
        files.add(entry);
      } else if (Files.isSymbolicLink(entry)) {
        linkedFolders.add(entry);
      } else if (recursive && !name.equals(".git")) {
        walk(entry, true, false);
      }
    }
  }
}
