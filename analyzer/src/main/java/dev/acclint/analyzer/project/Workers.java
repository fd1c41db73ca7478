package dev.acclint.analyzer.project;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Runs one task per item on all cores, with results in the order of the items. */
public final class Workers {
  /** Long chains of operators and of constants are walked by recursion. */
  private static final long STACK_BYTES = 256L << 20;

  private final int threads;

  public Workers(int threads) {
    this.threads = threads;
  }

  public static Workers onAllCores() {
    return new Workers(Runtime.getRuntime().availableProcessors());
  }

  public <T, R> List<R> map(List<T> items, Function<T, R> task) {
    ExecutorService pool =
        Executors.newFixedThreadPool(
            threads,
            work -> {
              Thread thread = new Thread(null, work, "acclint-worker", STACK_BYTES);
              thread.setDaemon(true);
              return thread;
            });
    try {
      List<Future<R>> futures = new ArrayList<>();
      items.forEach(item -> futures.add(pool.submit(() -> task.apply(item))));
      List<R> results = new ArrayList<>();
      for (Future<R> future : futures) {
        results.add(future.get());
      }
      return results;
    } catch (ExecutionException failure) {
      if (failure.getCause() instanceof Error error) {
        throw error;
      }
      throw failure.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(failure);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(interrupted);
    } finally {
      pool.shutdownNow();
    }
  }
}
