package dev.acclint.analyzer.project;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.model.Lazy;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Work that is tried once, on first use. A failure is kept, so that it spoils only those who
 * insist.
 */
final class Attempt<T> {
  private record Outcome<T>(@Nullable T value, @Nullable RuntimeException failure) {}

  private final Lazy<Outcome<T>> outcome;

  Attempt(Supplier<T> work) {
    this.outcome =
        new Lazy<>(
            () -> {
              try {
                return new Outcome<>(work.get(), null);
              } catch (RuntimeException failure) {
                return new Outcome<>(null, failure);
              }
            });
  }

  /** Throws what the work threw. */
  T get() {
    return ifSuccessful().orElseThrow(() -> requireNonNull(outcome.get().failure()));
  }

  Optional<T> ifSuccessful() {
    return Optional.ofNullable(outcome.get().value());
  }
}
