package dev.acclint.cli.command;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * Reads the plain command lines of `check`, as hooks and editors write them. Setting up picocli
 * takes as long as checking a file, so it is kept for help, mistakes and all that is unusual.
 */
final class QuickArguments {
  /** Takes an option's value; false if the option is not one that takes a single plain value. */
  interface Options {
    boolean set(String name, String value);
  }

  private QuickArguments() {}

  /** The paths; empty if picocli must read the line, in which case some options may be set. */
  static Optional<List<Path>> read(List<String> words, Options options) {
    List<Path> paths = new ArrayList<>();
    try {
      for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
        String word = rest.next();
        if (!word.startsWith("-") || word.equals("-")) {
          paths.add(Path.of(word));
        } else if (!setOption(word, rest, options)) {
          return Optional.empty();
        }
      }
    } catch (InvalidPathException | NumberFormatException wrong) {
      return Optional.empty();
    }
    return Optional.of(paths);
  }

  private static boolean setOption(String word, Iterator<String> rest, Options options) {
    boolean isLong = word.startsWith("--");
    int nameEnd = !isLong ? 2 : word.indexOf('=') < 0 ? word.length() : word.indexOf('=');
    String value =
        nameEnd < word.length()
            ? word.substring(isLong ? nameEnd + 1 : nameEnd)
            : rest.hasNext() ? rest.next() : "";
    boolean isPlain =
        !value.isEmpty() && "-=".indexOf(value.charAt(0)) < 0 && value.indexOf('"') < 0;
    return isPlain && options.set(word.substring(0, nameEnd), value);
  }
}
