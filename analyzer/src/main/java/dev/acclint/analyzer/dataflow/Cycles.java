package dev.acclint.analyzer.dataflow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** The natural loops of a graph, each known by its header. */
public final class Cycles {
  public static final int NONE = -1;

  private final int[] innermost;
  private final int[] outer;

  public Cycles(int[][] predecessors, Dominators dominators) {
    innermost = new int[predecessors.length];
    outer = new int[predecessors.length];
    Arrays.fill(innermost, NONE);
    Arrays.fill(outer, NONE);
    int[] order = dominators.order();
    Deque<Integer> pending = new ArrayDeque<>();
    for (int i = order.length - 1; i >= 0; i--) {
      int header = order[i];
      for (int latch : predecessors[header]) {
        if (dominators.dominates(header, latch)) {
          innermost[header] = header;
          pending.add(latch);
        }
      }
      while (!pending.isEmpty()) {
        int node = claim(pending.pop(), header);
        for (int from : node == NONE ? new int[0] : predecessors[node]) {
          if (dominators.reaches(from)) {
            pending.push(from);
          }
        }
      }
    }
  }

  public boolean isInCycle(int node) {
    return innermost[node] != NONE;
  }

  /** Whether an edge leaves the innermost loop around its start. */
  public boolean leaves(int from, int to) {
    return innermost[from] != NONE && !contains(innermost[from], to);
  }

  /** The header of the innermost loop around both. */
  public int around(int one, int other) {
    int header = innermost[one];
    while (header != NONE && !contains(header, other)) {
      header = outer[header];
    }
    return header;
  }

  /** The headers of the loops around a node, the outermost first. */
  public List<Integer> headers(int node) {
    List<Integer> headers = new ArrayList<>(0);
    for (int loop = innermost[node]; loop != NONE; loop = outer[loop]) {
      headers.add(0, loop);
    }
    return headers;
  }

  public boolean contains(int header, int node) {
    int loop = innermost[node];
    while (loop != NONE && loop != header) {
      loop = outer[loop];
    }
    return loop == header;
  }

  /** Adds a node, or the outermost loop found around it, to a loop; returns what was added. */
  private int claim(int node, int header) {
    if (innermost[node] == NONE) {
      innermost[node] = header;
      return node;
    }
    int top = innermost[node];
    while (outer[top] != NONE) {
      top = outer[top];
    }
    if (top == header) {
      return NONE;
    }
    outer[top] = header;
    return top;
  }
}
