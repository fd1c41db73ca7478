package dev.acclint.validate;

import dev.acclint.analyzer.platform.Gpu;

/** The GPU that is present, as its driver describes it. */
public record Device(
    String name,
    String driver,
    int capability,
    int multiprocessors,
    int threadsPerMultiprocessor,
    long memoryBytes,
    long sharedBytes,
    long heapBytes) {
  /** The driver has no query for it; `--calibrate` measures it. */
  private static final long LOCAL_BYTES = 512 * 1024;

  public Gpu limits() {
    String label = name.replaceFirst("^(NVIDIA|Tesla) ", "");
    return new Gpu(
        name,
        label,
        capability,
        multiprocessors,
        threadsPerMultiprocessor,
        memoryBytes,
        LOCAL_BYTES,
        sharedBytes,
        heapBytes);
  }
}
