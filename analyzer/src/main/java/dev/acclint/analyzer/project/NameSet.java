package dev.acclint.analyzer.project;

import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.source.Text;
import java.util.Arrays;
import java.util.Collection;

/**
 * A compact set of names that keeps only their hashes, so that it may claim a name wrongly and
 * never misses one.
 */
final class NameSet {
  /** Sets subroutines apart: unlike a function, one cannot be mistaken for an array. */
  static final String SUBROUTINE = "call ";

  private final int[] hashes;

  /** The name under which calls of a procedure are kept. */
  static String key(Procedure procedure) {
    return (procedure.isCertainlySubroutine() ? SUBROUTINE : "") + procedure.name();
  }

  NameSet(int[] sortedHashes) {
    this.hashes = sortedHashes;
  }

  /** Gathers names from statement text. */
  static final class Builder {
    private int[] hashes = new int[64];
    private int size;

    /**
     * Adds each word before a parenthesis as a function, and the callee of a `call` as a
     * subroutine.
     */
    void addCalledNames(String text) {
      int at = 0;
      while (at < text.length()) {
        int end = Text.wordEnd(text, at);
        if (end > at && Text.at(text, Text.skipBlanks(text, end)) == '(') {
          add(0, text, at, end);
        }
        // In fixed form no blank need follow the keyword.
        if (end - at >= 4 && Text.matches(text, at, "call")) {
          addCallee(text, at + 4);
        }
        at = end + 1;
      }
    }

    /** The callee is the last word outside parentheses. */
    private void addCallee(String text, int from) {
      int callee = from;
      int depth = 0;
      for (int at = from;
          at < text.length() && (depth > 0 || text.charAt(at) != '<');
          at = Math.max(at + 1, Text.wordEnd(text, at))) {
        char c = text.charAt(at);
        depth += c == '(' ? 1 : c == ')' ? -1 : 0;
        callee = depth == 0 && Text.startsWord(c) ? at : callee;
      }
      add(SUBROUTINE.hashCode(), text, callee, Text.wordEnd(text, callee));
      add(0, text, callee, Text.wordEnd(text, callee));
    }

    void addWords(String text) {
      for (int at = 0; at < text.length(); at = Text.wordEnd(text, at) + 1) {
        add(0, text, at, Text.wordEnd(text, at));
      }
    }

    void addName(String name) {
      add(name.hashCode());
    }

    void addAll(NameSet names) {
      Arrays.stream(names.hashes).forEach(this::add);
    }

    private void add(int prefixHash, String text, int start, int end) {
      int hash = prefixHash;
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

  boolean mayShareWith(NameSet other) {
    for (int hash : hashes) {
      if (Arrays.binarySearch(other.hashes, hash) >= 0) {
        return true;
      }
    }
    return false;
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
