package dev.acclint.cli.executor;

import dev.acclint.cli.executor.View.Block;
import dev.acclint.cli.executor.View.Cell;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The host's memory and the device's, with the table of what is present and a watch for races. */
final class Memories {
  /** A descriptor in a device copy that leads to device memory. */
  record Attached(View target, int count) {}

  /** What the iterations of one parallel loop have touched. */
  static final class Watch {
    int iteration;
    private final Map<Cell, Integer> writers = new HashMap<>();

    /** Negative for several. */
    private final Map<Cell, Integer> users = new HashMap<>();
  }

  private static final class Mapping {
    final int from;
    final Cell[] cells;
    int structured;
    int dynamic;

    Mapping(View data) {
      this.from = data.offset();
      this.cells = data.copy(true).block().cells;
    }
  }

  final Deque<Watch> watches = new ArrayDeque<>();
  boolean onDevice;

  /** OpenMP has one count for each mapping, and its transfers leave attached pointers alone. */
  boolean openMp;

  private final Map<Block, List<Mapping>> mappings = new HashMap<>();

  Object read(Block block, int offset) {
    return touch(block, offset, false).value;
  }

  void write(Block block, int offset, Object value) {
    touch(block, offset, true).value = value;
  }

  private Cell touch(Block block, int offset, boolean writes) {
    Fault.unless(!block.freed, "a use of freed memory: " + block.name);
    Fault.unless(offset < block.cells.length, "out of bounds: " + block.name);
    Cell cell = onDevice && !block.onDevice ? deviceCell(block, offset) : block.cells[offset];
    Fault.unless(cell != null, "not present: " + block.name);
    for (Watch watch : watches) {
      int user = watch.users.merge(cell, watch.iteration, (a, b) -> a.equals(b) ? a : -1);
      if (writes) {
        watch.writers.put(cell, watch.iteration);
      }
      Fault.unless(user >= 0 || !watch.writers.containsKey(cell), "a race: " + block.name);
    }
    return cell;
  }

  void free(Block block) {
    Fault.unless(mappingsOf(block).isEmpty(), "freed while it is mapped: " + block.name);
    block.freed = true;
  }

  /** The descriptor is that of the component that leads to the data, or null. */
  void map(View data, View descriptor, boolean structured, boolean copies) {
    Mapping mapping = find(data);
    if (mapping == null) {
      mapping = new Mapping(data);
      mappingsOf(data.block()).add(mapping);
      if (copies) {
        transfer(data, true);
      }
    }
    count(mapping, structured, 1);
    attach(descriptor, 1);
  }

  void unmap(View data, View descriptor, boolean structured, boolean copies, boolean all) {
    Mapping mapping = find(data);
    if (mapping == null || (!structured && mapping.dynamic == 0)) {
      return;
    }
    attach(descriptor, all ? -Short.MAX_VALUE : -1);
    count(mapping, structured, all ? -mapping.dynamic : -1);
    if (mapping.structured + mapping.dynamic == 0) {
      if (copies) {
        transfer(data, false);
      }
      mappingsOf(data.block()).remove(mapping);
    }
  }

  private void count(Mapping mapping, boolean structured, int change) {
    if (structured && !openMp) {
      mapping.structured += change;
    } else {
      mapping.dynamic += change;
    }
  }

  /** A negative change detaches. Nothing happens unless the parent is present. */
  void attach(View descriptor, int change) {
    Cell cell = descriptor == null ? null : deviceCell(descriptor.block(), descriptor.offset());
    if (cell != null) {
      Object target = descriptor.block().cells[descriptor.offset()].value;
      int count = cell.value instanceof Attached old && old.target.equals(target) ? old.count : 0;
      cell.value =
          count + change > 0 && target instanceof View view
              ? new Attached(view, count + change)
              : target;
    }
  }

  boolean isPresent(View data) {
    return find(data) != null;
  }

  void transfer(View data, boolean toDevice) {
    for (int at = data.offset(); at < end(data); at++) {
      Cell host = data.block().cells[at];
      Cell device = deviceCell(data.block(), at);
      if (!openMp || !(device.value instanceof Attached)) {
        (toDevice ? device : host).value = (toDevice ? host : device).value;
      }
    }
  }

  private Mapping find(View data) {
    String name = data.block().name;
    Fault.unless(!data.block().freed, "a clause on freed memory: " + name);
    Fault.unless(end(data) <= data.block().cells.length, "a clause out of bounds: " + name);
    Fault.unless(data.isContiguous(), "a clause on data with gaps: " + name);
    for (Mapping mapping : mappingsOf(data.block())) {
      int end = mapping.from + mapping.cells.length;
      if (mapping.from < end(data) && data.offset() < end) {
        Fault.unless(mapping.from <= data.offset() && end(data) <= end, "partly present: " + name);
        return mapping;
      }
    }
    return null;
  }

  private static int end(View data) {
    return data.offset() + data.size() * data.width();
  }

  private Cell deviceCell(Block block, int offset) {
    for (Mapping mapping : mappingsOf(block)) {
      if (offset >= mapping.from && offset < mapping.from + mapping.cells.length) {
        return mapping.cells[offset - mapping.from];
      }
    }
    return null;
  }

  private List<Mapping> mappingsOf(Block block) {
    return mappings.computeIfAbsent(block, key -> new ArrayList<>());
  }
}
