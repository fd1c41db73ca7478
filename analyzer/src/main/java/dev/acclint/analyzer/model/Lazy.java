package dev.acclint.analyzer.model;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value that is computed on first use, once. The computation holds a lock, so it must not ask for
 * a value that can lead back to this one.
 */
public final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> computation;
  private volatile @Nullable T value;

  public Lazy(Supplier<T> computation) {
    this.computation = computation;
  }

  /** Null until it has been computed. */
  public @Nullable T peek() {
    return value;
  }

  @Override
  public T get() {
    T result = value;
    if (result == null) {
      synchronized (this) {
        result = value;
        if (result == null) {
          result = computation.get();
          value = result;
        }
      }
    }
    return result;
  }
}
