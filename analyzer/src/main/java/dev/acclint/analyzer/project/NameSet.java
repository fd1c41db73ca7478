package dev.acclint.analyzer.project;

import dev.acclint.analyzer.source.Text;
import java.util.Arrays;
import java.util.Collection;

/**
 * A compact set of names that keeps only their hashes, so that it may claim a name wrongly and
 * never misses one.
 */
final class NameSet {
  private final int[] hashes;

  NameSet(int[] sortedHashes) {
    this.hashes = sortedHashes;
  }

  /** Gathers names from statement text. */
  static final class Builder {
    private int[] hashes = new int[64];
    private int size;

    /**
     * Adds each word that can name a called procedure: before `(` or `<`, or last in a statement
     * with `call`.
     */
    void addCalledNames(String text) {
      int at = 0;
      while (at < text.length()) {
        int end = Text.wordEnd(text, at);
        if (end > at) {
          char next = Text.at(text, Text.skipBlanks(text, end));
          if (next == '(' || next == '<' || (next == '\0' && Text.indexOf(text, "call", 0) >= 0)) {
            add(text, at, end);
            // In fixed form no blank need follow the keyword.
            if (Text.matches(text, at, "call")) {
              add(text, at + 4, end);
            }
          }
        }
        at = end + 1;
      }
    }

    void addWords(String text) {
      for (int at = 0; at < text.length(); at = Text.wordEnd(text, at) + 1) {
        add(text, at, Text.wordEnd(text, at));
      }
    }

    void addAll(NameSet names) {
      Arrays.stream(names.hashes).forEach(this::add);
    }

    private void add(String text, int start, int end) {
      int hash = 0;
      for (int i = start; i < end; i++) {
        char c = text.charAt(i);
        hash = 31 * hash + (c >= 'A' && c <= 'Z' ? c + 32 : c);
      }
      add(hash);
    }

    private void add(int hash) {
      hashes = size == hashes.length ? Arrays.copyOf(hashes, 2 * size) : hashes;
      hashes[size++] = hash;
    }

    NameSet build() {
      Arrays.sort(hashes, 0, size);
      int distinct = 0;
      for (int i = 0; i < size; i++) {
        if (distinct == 0 || hashes[distinct - 1] != hashes[i]) {
          hashes[distinct++] = hashes[i];
        }
      }
      size = distinct;
      return new NameSet(Arrays.copyOf(hashes, size));
    }
  }

  int[] hashes() {
    return hashes;
  }

  boolean mayContain(String name) {
    return Arrays.binarySearch(hashes, name.hashCode()) >= 0;
  }

  boolean mayContainAny(Collection<String> names) {
    for (String name : names) {
      if (mayContain(name)) {
        return true;
      }
    }
    return false;
  }
}
