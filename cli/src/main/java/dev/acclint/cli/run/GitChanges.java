package dev.acclint.cli.run;

import dev.acclint.cli.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks git what has changed. */
public final class GitChanges {
  private GitChanges() {}

  /**
   * The files under a folder that differ from where HEAD left the revision, with the untracked
   * ones.
   */
  public static Set<Path> since(String revision, Path folder) {
    String base = git(folder, "merge-base", "--end-of-options", revision, "HEAD").strip();
    String names =
        git(folder, "diff", "--name-only", "--relative", "--no-ext-diff", "-z", base, "--")
            + git(folder, "ls-files", "--others", "--exclude-standard", "-z");
    return Arrays.stream(names.split("\0", -1))
        .filter(name -> !name.isEmpty())
        .map(folder::resolve)
        .collect(Collectors.toSet());
  }

  private static String git(Path folder, String... arguments) {
    try {
      Tool.Result result =
          Tool.run(
              folder,
              Stream.concat(Stream.of("git", "-c", "core.fsmonitor="), Stream.of(arguments))
                  .toList());
      if (result.status() != 0) {
        throw new UsageException(
            "--changed-since: git says: "
                + result
                    .err()
                    .lines()
                    .findFirst()
                    .orElse("the revision shares no history with HEAD"));
      }
      return result.text();
    } catch (IOException missing) {
      throw new UsageException("--changed-since needs git: " + missing.getMessage());
    }
  }
}
