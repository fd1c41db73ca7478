package dev.acclint.analyzer.platform;

import dev.acclint.analyzer.types.Size;

/**
 * How many blocks CUDA's device-side `malloc` can hold at once. As measured, the heap is a tree
 * whose nodes have 24 slots, and a block takes whole slots of one node, at the lowest level where
 * it fits. `docs/validate.md` has the comparison with hardware.
 */
public final class DeviceHeap {
  private static final int SLOTS = 24;
  private static final int LEAF_SLOT_BYTES = 80;
  private static final int BLOCK_HEADER_BYTES = 16;
  private static final int NODE_HEADER_BYTES = 288;

  private DeviceHeap() {}

  public static long capacity(long heapBytes, long blockBytes) {
    long taken = Size.add(blockBytes, BLOCK_HEADER_BYTES);
    return taken > heapBytes ? 0 : capacity(heapBytes, taken, LEAF_SLOT_BYTES);
  }

  /** A heap size, a power of two, that holds a block for each of the threads. */
  public static long needed(long blockBytes, long threads) {
    long heap = 8L << 20;
    while (heap < 1L << 56 && capacity(heap, blockBytes) < threads) {
      heap *= 2;
    }
    return heap;
  }

  private static long capacity(long heapBytes, long taken, long slotBytes) {
    long nodeBytes = nodeBytes(slotBytes);
    if (taken > SLOTS * slotBytes) {
      return capacity(heapBytes, taken, nodeBytes);
    }
    long slotsPerBlock = (taken + slotBytes - 1) / slotBytes;
    long slots = slots(heapBytes, slotBytes);
    return slots / SLOTS * (SLOTS / slotsPerBlock) + slots % SLOTS / slotsPerBlock;
  }

  /** The slots of a size in the whole heap; the headers of the higher levels hardly count. */
  private static long slots(long heapBytes, long slotBytes) {
    long nodeBytes = nodeBytes(slotBytes);
    long nodes =
        (long)
            ((double) heapBytes
                / (slotBytes == LEAF_SLOT_BYTES
                    ? (double) nodeBytes(nodeBytes) / SLOTS
                    : (double) nodeBytes));
    return SLOTS * nodes + (slotBytes == LEAF_SLOT_BYTES ? 0 : heapBytes % nodeBytes / slotBytes);
  }

  private static long nodeBytes(long slotBytes) {
    return SLOTS * slotBytes + NODE_HEADER_BYTES;
  }
}
