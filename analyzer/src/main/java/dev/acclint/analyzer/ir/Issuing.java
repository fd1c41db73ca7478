package dev.acclint.analyzer.ir;

import org.jspecify.annotations.Nullable;

/**
 * When and on which queue a directive or a run-time call takes effect.
 *
 * @param condition its `if` clause
 * @param queue its `async` clause
 */
public record Issuing(@Nullable Term condition, @Nullable Term queue) {
  public static final Issuing AT_ONCE = new Issuing(null, null);

  /** The values of `acc_async_noval` and `acc_async_sync` with NVIDIA's compiler and gfortran. */
  public static final long DEFAULT_QUEUE = -1;

  public static final long NO_QUEUE = -2;
}
