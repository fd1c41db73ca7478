package dev.acclint.analyzer.preprocess;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The macros that are assumed to be given on the compiler's command line, with their values. */
public record Configuration(SortedMap<String, Long> macros) {
  public static final Configuration NONE = new Configuration(Collections.emptySortedMap());

  public boolean defines(String macro) {
    return macros.containsKey(macro);
  }

  /** This configuration with one macro set to a value, or undefined for null. */
  public Configuration with(String macro, @Nullable Long value) {
    SortedMap<String, Long> changed = new TreeMap<>(macros);
    if (value == null) {
      changed.remove(macro);
    } else {
      changed.put(macro, value);
    }
    return new Configuration(Collections.unmodifiableSortedMap(changed));
  }

  /** The definitions of the macros that the other lacks. */
  public List<String> beyond(Configuration other) {
    return macros.keySet().stream()
        .filter(macro -> !other.defines(macro))
        .map(this::definition)
        .toList();
  }

  /** A macro as it is written behind `-D`. */
  public String definition(String macro) {
    long value = macros.getOrDefault(macro, 1L);
    return value == 1 ? macro : macro + "=" + value;
  }
}
