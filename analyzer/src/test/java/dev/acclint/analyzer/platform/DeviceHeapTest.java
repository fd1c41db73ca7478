package dev.acclint.analyzer.platform;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeviceHeapTest {
  /** Blocks that an H100 held in its default heap. */
  @ParameterizedTest
  @CsvSource({
    "8, 90670",
    "65, 45335",
    "320, 15112",
    "512, 11334",
    "1096, 3778",
    "8192, 944",
    "100000, 78",
    "650000, 7",
    "1000000, 6"
  })
  void agreesWithTheHardware(long bytes, long measured) {
    assertEquals((double) measured, (double) DeviceHeap.capacity(8 << 20, bytes), 0.001 * measured);
  }
}
