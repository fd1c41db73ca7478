package dev.acclint.analyzer.preprocess;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The macro table. A macro that neither the user nor the source has settled is open: the build may
 * choose it.
 */
final class Macros {
  private final Map<String, Macro> table = new HashMap<>();
  private final Set<String> settled = new HashSet<>();

  /** Marks first letters and lengths in use, so that most words need no look-up. */
  private final long[] lengthsByInitial = new long[256];

  void define(Macro macro) {
    table.put(macro.name(), macro);
    settled.add(macro.name());
    lengthsByInitial[macro.name().charAt(0)] |= 1L << macro.name().length();
  }

  void undefine(String name) {
    table.remove(name);
    settled.add(name);
  }

  boolean isOpen(String name) {
    return !settled.contains(name);
  }

  @Nullable Macro get(String name) {
    return table.get(name);
  }

  /** The macro that the word between the offsets names. */
  @Nullable Macro at(String text, int start, int end) {
    boolean possible =
        start < end && ((lengthsByInitial[text.charAt(start)] >>> (end - start)) & 1) != 0;
    return possible ? table.get(text.substring(start, end)) : null;
  }

  boolean mayStartWith(byte initial) {
    return lengthsByInitial[initial & 0xFF] != 0;
  }
}
