package dev.acclint.analyzer.model;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * What has been worked out about one scope, by the number of the question. Threads share it without
 * a lock: an answer depends on the source alone, so one that is lost or found twice only costs
 * time.
 */
final class Answers {
  private static final int MAX_LASTING = 10;
  private static final int MAX_QUESTIONS = 48;
  private static final AtomicInteger NEXT_LASTING = new AtomicInteger();
  private static final AtomicInteger NEXT_OTHER = new AtomicInteger(MAX_LASTING);

  private final @Nullable Object[] slots;

  Answers() {
    this(MAX_QUESTIONS);
  }

  Answers(int size) {
    this.slots = new Object[size];
  }

  static int newQuestion(boolean lasts) {
    int number = (lasts ? NEXT_LASTING : NEXT_OTHER).getAndIncrement();
    if (number >= (lasts ? MAX_LASTING : MAX_QUESTIONS)) {
      throw new IllegalStateException("a question must be a constant, or the limit is too low");
    }
    return number;
  }

  static boolean lasts(int question) {
    return question < MAX_LASTING;
  }

  void keepOnlyLasting() {
    Arrays.fill(slots, MAX_LASTING, slots.length, null);
  }

  @Nullable Object get(int slot) {
    return slots[slot];
  }

  <T> T put(int slot, T answer) {
    // Another thread must not see the answer before its content.
    VarHandle.releaseFence();
    slots[slot] = answer;
    return answer;
  }
}
