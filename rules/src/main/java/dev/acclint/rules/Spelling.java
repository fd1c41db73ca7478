package dev.acclint.rules;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** "Did you mean": the closest known word to a wrong one. */
public final class Spelling {
  private Spelling() {}

  /** The one candidate that is closer than all others and only a slip of the keyboard away. */
  public static Optional<String> closest(String word, Collection<String> candidates) {
    int allowed = word.length() <= 4 ? 1 : word.length() <= 9 ? 2 : 3;
    Map<Integer, List<String>> byDistance =
        candidates.stream()
            .distinct()
            .filter(c -> Math.abs(c.length() - word.length()) <= allowed)
            .collect(
                Collectors.groupingBy(c -> distance(word, c), TreeMap::new, Collectors.toList()));
    return byDistance.entrySet().stream()
        .findFirst()
        .filter(best -> best.getKey() <= allowed && best.getValue().size() == 1)
        .map(best -> best.getValue().get(0));
  }

  /** A clause to end a message with, or nothing. */
  public static String suggestion(String word, Collection<String> candidates) {
    return closest(word, candidates)
        .or(
            () ->
                candidates.stream().filter(c -> word.length() > 3 && c.contains(word)).findFirst())
        .map(match -> "; did you mean `" + match + "`?")
        .orElse("");
  }

  /** Edits between two words, where swapping two neighbours is one. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        cost[i][j] =
            Math.min(
                Math.min(cost[i - 1][j], cost[i][j - 1]) + 1,
                cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
