package dev.acclint.cli.executor;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Some elements of a block of the host's memory.
 *
 * @param type the name of their derived type; empty for integers and truths
 * @param width how many cells an element has
 */
record View(Block block, int offset, List<Axis> axes, String type, int width) {
  /** Holds a number, a descriptor, or null for garbage. */
  static final class Cell {
    Object value;
  }

  /** What one declaration or allocation gives. */
  static final class Block {
    final String name;
    final Cell[] cells;
    final boolean onDevice;
    boolean freed;

    Block(String name, int size, boolean onDevice) {
      this.name = name;
      this.cells = Stream.generate(Cell::new).limit(size).toArray(Cell[]::new);
      this.onDevice = onDevice;
    }
  }

  record Axis(int low, int extent, int stride) {}

  /** The offset of each, in the order of the array's elements. */
  List<Integer> elements() {
    List<Integer> offsets = List.of(offset);
    for (Axis axis : axes) {
      List<Integer> more = new ArrayList<>();
      for (int i = 0; i < axis.extent; i++) {
        for (int earlier : offsets) {
          more.add(earlier + i * axis.stride);
        }
      }
      offsets = more;
    }
    return offsets;
  }

  int size() {
    return axes.stream().mapToInt(Axis::extent).reduce(1, Math::multiplyExact);
  }

  boolean isContiguous() {
    List<Integer> all = elements();
    return IntStream.range(0, all.size()).allMatch(i -> all.get(i) == offset + i * width);
  }

  boolean isScalar() {
    return axes.isEmpty() && type.isEmpty();
  }

  View with(int start, List<Axis> shape) {
    return new View(block, start, shape, type, width);
  }

  /** New memory of the same shape, with no gaps. */
  View copy(boolean onDevice) {
    return new View(
        new Block(block.name, size() * width, onDevice), 0, packed(axes, width), type, width);
  }

  static List<Axis> packed(List<Axis> shape, int width) {
    List<Axis> packed = new ArrayList<>();
    int stride = width;
    for (Axis axis : shape) {
      packed.add(new Axis(axis.low, axis.extent, stride));
      stride *= axis.extent;
    }
    return packed;
  }
}
