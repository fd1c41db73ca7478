package dev.acclint.grammar;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one thread has learnt about sequences of token types. The parser sees nothing else of a
 * statement, and four statements in five repeat an earlier sequence with other names.
 */
final class Shapes<T> {
  private static final int SLOTS = 1 << 14;

  /** Trees are large, so after the first few only those of frequent shapes are kept. */
  private static final int KEPT_AT_ONCE = 2_000;

  private static final int FREQUENT = 4;
  private static final int MAX_TOKENS_KEPT = 60_000;

  private final Map<Long, T> trees = new HashMap<>();
  private final long[] accepted = new long[SLOTS];
  private final byte[] sightings = new byte[SLOTS];
  private int tokensKept;

  @Nullable T tree(long shape) {
    return trees.get(shape);
  }

  boolean wasAccepted(long shape) {
    return accepted[slot(shape)] == shape && shape != 0;
  }

  void accept(long shape) {
    int slot = slot(shape);
    sightings[slot] =
        (byte) (accepted[slot] == shape ? Math.min(FREQUENT, sightings[slot] + 1) : 1);
    accepted[slot] = shape;
  }

  void offer(long shape, int tokens, T tree) {
    accept(shape);
    if (tokensKept + tokens
        < (sightings[slot(shape)] >= FREQUENT ? MAX_TOKENS_KEPT : KEPT_AT_ONCE)) {
      tokensKept += tokens;
      trees.put(shape, tree);
    }
  }

  private static int slot(long shape) {
    return (int) (shape >>> 40) & (SLOTS - 1);
  }
}
