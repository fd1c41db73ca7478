package dev.acclint.cli.config;

import dev.acclint.analyzer.source.Text;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Patterns as in `.gitignore`, relative to a folder. The last one that matches decides. */
public final class Globs {
  private record Glob(Pattern regex, boolean negated, boolean foldersOnly) {}

  private final Path base;
  private final List<Glob> globs = new ArrayList<>();

  public Globs(Path base, List<String> patterns) {
    this.base = base;
    patterns.stream()
        .map(String::stripTrailing)
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .forEach(this::add);
  }

  /**
   * Whether the path itself is matched or, by a `!` pattern, spared; empty if no pattern speaks of
   * it.
   */
  public Optional<Boolean> decide(Path path, boolean isFolder) {
    if (globs.isEmpty() || !path.startsWith(base)) {
      return Optional.empty();
    }
    String relative = base.relativize(path).toString().replace(File.separatorChar, '/');
    for (int i = globs.size() - 1; i >= 0; i--) {
      Glob glob = globs.get(i);
      if ((isFolder || !glob.foldersOnly()) && glob.regex().matcher(relative).matches()) {
        return Optional.of(!glob.negated());
      }
    }
    return Optional.empty();
  }

  /** Whether the file, or a folder above it, is matched. */
  public boolean covers(Path file) {
    for (Path path = file;
        path != null && !path.equals(base) && !globs.isEmpty();
        path = path.getParent()) {
      if (decide(path, !path.equals(file)).orElse(false)) {
        return true;
      }
    }
    return false;
  }

  private void add(String line) {
    boolean negated = line.startsWith("!");
    boolean foldersOnly = line.endsWith("/");
    String pattern =
        line.substring(
            negated ? 1 : 0, Math.max(negated ? 1 : 0, line.length() - (foldersOnly ? 1 : 0)));
    String regex =
        (pattern.contains("/") ? "" : "(?:.*/)?") + regex(pattern.replaceFirst("^\\.?/", ""));
    try {
      globs.add(new Glob(Pattern.compile(regex, Pattern.DOTALL), negated, foldersOnly));
    } catch (PatternSyntaxException malformed) {
      // As in git, a malformed pattern matches nothing.
    }
  }

  private static String regex(String pattern) {
    StringBuilder regex = new StringBuilder();
    int at = 0;
    while (at < pattern.length()) {
      char c = pattern.charAt(at++);
      int close = c == '[' ? pattern.indexOf(']', at + 1) : -1;
      if (c == '*' && Text.at(pattern, at) == '*') {
        boolean folders = Text.at(pattern, at + 1) == '/';
        regex.append(folders ? "(?:.*/)?" : ".*");
        at += folders ? 2 : 1;
      } else if (c == '*' || c == '?') {
        regex.append(c == '*' ? "[^/]*" : "[^/]");
      } else if (close > 0) {
        regex
            .append('[')
            .append(pattern.substring(at, close).replaceFirst("^!", "^").replace("[", "\\["))
            .append(']');
        at = close + 1;
      } else {
        char literal = c == '\\' && at < pattern.length() ? pattern.charAt(at++) : c;
        regex.append(literal < 128 && !Text.inWord(literal) ? "\\" : "").append(literal);
      }
    }
    return regex.toString();
  }
}
