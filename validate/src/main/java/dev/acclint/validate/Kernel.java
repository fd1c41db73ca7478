package dev.acclint.validate;

import java.util.List;

/**
 * Everything that one child process needs. Each entry of the PTX takes two zeroed buffers, the
 * results and the scratch space, and they are launched in order.
 *
 * @param heapBytes the size to give the device heap; 0 leaves the default
 * @param resultWords how many 64-bit words come back
 */
public record Kernel(
    String ptx,
    List<String> entries,
    int gangs,
    int vectorLength,
    int sharedBytes,
    long heapBytes,
    long scratchBytes,
    int resultWords) {
  public Kernel withShared(long bytes) {
    return new Kernel(
        ptx,
        entries,
        gangs,
        vectorLength,
        (int) Math.min(bytes, Integer.MAX_VALUE),
        heapBytes,
        scratchBytes,
        resultWords);
  }

  public Kernel withHeap(long bytes) {
    return new Kernel(
        ptx, entries, gangs, vectorLength, sharedBytes, bytes, scratchBytes, resultWords);
  }

  public Kernel withScratch(long bytes) {
    return new Kernel(
        ptx, entries, gangs, vectorLength, sharedBytes, heapBytes, bytes, resultWords);
  }

  public Kernel withResults(int words) {
    return new Kernel(
        ptx, entries, gangs, vectorLength, sharedBytes, heapBytes, scratchBytes, words);
  }
}
