package dev.acclint.analyzer.project;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Chooses among files that offer the same name. */
public final class Nearness {
  private Nearness() {}

  /**
   * The candidates that share the longest path with the asker; the shallowest of them comes first.
   */
  public static List<Path> nearest(Collection<Path> candidates, Path asker) {
    if (candidates.size() < 2) {
      return List.copyOf(candidates);
    }
    int best = candidates.stream().mapToInt(candidate -> shared(candidate, asker)).max().orElse(0);
    return candidates.stream()
        .filter(candidate -> shared(candidate, asker) == best)
        .sorted(
            Comparator.comparingInt(Path::getNameCount).thenComparing(Comparator.naturalOrder()))
        .toList();
  }

  /**
   * Those in the files or folders where they part that hold OpenACC, which a GPU build takes; all
   * if none does.
   */
  static List<Path> ported(List<Path> candidates, List<Path> withOpenAcc) {
    if (candidates.size() < 2) {
      return candidates;
    }
    int common =
        candidates.stream().mapToInt(other -> shared(other, candidates.get(0))).min().orElseThrow();
    List<Path> ported =
        candidates.stream()
            .filter(
                candidate ->
                    withOpenAcc.stream().anyMatch(file -> shared(file, candidate) > common))
            .toList();
    return ported.isEmpty() ? candidates : ported;
  }

  static List<Path> portedFirst(List<Path> candidates, List<Path> withOpenAcc) {
    return Stream.concat(ported(candidates, withOpenAcc).stream(), candidates.stream())
        .distinct()
        .toList();
  }

  private static int shared(Path a, Path b) {
    int count = 0;
    while (count < Math.min(a.getNameCount(), b.getNameCount())
        && a.getName(count).equals(b.getName(count))) {
      count++;
    }
    return count;
  }
}
