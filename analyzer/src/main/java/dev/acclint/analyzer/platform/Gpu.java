package dev.acclint.analyzer.platform;

import dev.acclint.analyzer.types.Size;
import java.util.List;
import java.util.Optional;

/**
 * The limits of one GPU.
 *
 * @param capability the compute capability times ten
 * @param localBytes the most that one thread can have
 * @param sharedBytes the most that one gang can have without opting in
 * @param heapBytes the default size of the heap for allocation in device code
 */
public record Gpu(
    String name,
    String label,
    int capability,
    int multiprocessors,
    int threadsPerMultiprocessor,
    long memoryBytes,
    long localBytes,
    long sharedBytes,
    long heapBytes) {
  public static final String DEFAULT_NAME = "a100";

  /** NVIDIA's default vector length. */
  public static final int VECTOR_LENGTH = 128;

  /** The stack that every thread has from the start. */
  private static final long BASE_STACK_BYTES = 1024;

  public static List<Gpu> known() {
    return Facts.rows(Facts.GPUS).stream()
        .map(
            row ->
                new Gpu(
                    row.get(0),
                    row.get(1),
                    Integer.parseInt(row.get(2)),
                    Integer.parseInt(row.get(3)),
                    Integer.parseInt(row.get(4)),
                    Long.parseLong(row.get(5)) << 20,
                    Long.parseLong(row.get(6)),
                    Long.parseLong(row.get(7)),
                    Long.parseLong(row.get(8))))
        .toList();
  }

  public static Optional<Gpu> named(String name) {
    return known().stream().filter(gpu -> gpu.name().equalsIgnoreCase(name)).findFirst();
  }

  public long residentThreads() {
    return (long) multiprocessors * threadsPerMultiprocessor;
  }

  /** The device memory that a launch reserves: for every resident thread, whatever the grid. */
  public long reservedFor(long bytesPerThread) {
    return Size.multiply(Math.max(0, bytesPerThread - BASE_STACK_BYTES), residentThreads());
  }

  /** The most per thread that passes both the local limit and the size of the device's memory. */
  public long usablePerThread() {
    return Math.min(localBytes, memoryBytes / residentThreads() + BASE_STACK_BYTES);
  }

  /** `an A100`, `a V100`. */
  public String withArticle() {
    return ("AEFHILMNORSX".indexOf(label.charAt(0)) >= 0 ? "an " : "a ") + label;
  }
}
