package dev.acclint.analyzer.dataflow;

import java.util.Arrays;

/** The dominator tree of a graph, by the method of Cooper, Harvey and Kennedy. */
public final class Dominators {
  private final int[] parent;
  private final int[] postorder;
  private final int[] entered;
  private final int[] left;

  /** The reachable nodes, each after its dominator. */
  private final int[] order;

  public Dominators(int[][] successors, int[][] predecessors, int root) {
    int size = successors.length;
    this.postorder = new int[size];
    this.order = reversePostorder(successors, root, postorder);
    this.parent = new int[size];
    Arrays.fill(parent, -1);
    parent[root] = root;
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = 1; i < order.length; i++) {
        int found = -1;
        for (int from : predecessors[order[i]]) {
          found = parent[from] < 0 ? found : found < 0 ? from : common(from, found);
        }
        changed |= parent[order[i]] != found;
        parent[order[i]] = found;
      }
    }
    this.entered = new int[size];
    this.left = new int[size];
    number();
  }

  public static int[][] reversed(int[][] edges) {
    int[] counts = new int[edges.length];
    for (int[] targets : edges) {
      for (int to : targets) {
        counts[to]++;
      }
    }
    int[][] reversed = new int[edges.length][];
    for (int node = 0; node < edges.length; node++) {
      reversed[node] = new int[counts[node]];
    }
    for (int from = edges.length - 1; from >= 0; from--) {
      for (int to : edges[from]) {
        reversed[to][--counts[to]] = from;
      }
    }
    return reversed;
  }

  public boolean reaches(int node) {
    return parent[node] >= 0;
  }

  /** The immediate dominator; for the root, itself. */
  public int parent(int node) {
    return parent[node];
  }

  public boolean dominates(int above, int node) {
    return reaches(node)
        && reaches(above)
        && entered[above] <= entered[node]
        && entered[node] < left[above];
  }

  /** Its place in a walk of the tree, in which each subtree is one stretch. */
  public int rank(int node) {
    return entered[node];
  }

  public int[] order() {
    return order;
  }

  /** The nearest node that dominates both. */
  public int common(int one, int other) {
    int a = one;
    int b = other;
    while (a != b) {
      if (postorder[a] < postorder[b]) {
        a = parent[a];
      } else {
        b = parent[b];
      }
    }
    return a;
  }

  private void number() {
    int[] sizes = new int[parent.length];
    for (int i = order.length - 1; i >= 0; i--) {
      sizes[order[i]]++;
      sizes[parent[order[i]]] += i > 0 ? sizes[order[i]] : 0;
    }
    for (int i = 0; i < order.length; i++) {
      int node = order[i];
      entered[node] = i == 0 ? 0 : left[parent[node]];
      left[parent[node]] += i == 0 ? 0 : sizes[node];
      left[node] = entered[node] + 1;
    }
  }

  private static int[] reversePostorder(int[][] successors, int root, int[] postorder) {
    int[] stack = new int[successors.length];
    int[] tried = new int[successors.length];
    int[] order = new int[successors.length];
    int depth = 0;
    int count = 0;
    stack[0] = root;
    tried[root] = 1;
    while (depth >= 0) {
      int node = stack[depth];
      if (tried[node] > successors[node].length) {
        postorder[node] = count++;
        order[order.length - count] = node;
        depth--;
      } else {
        int next = successors[node][successors[node].length - tried[node]++];
        if (tried[next] == 0) {
          tried[next] = 1;
          stack[++depth] = next;
        }
      }
    }
    return Arrays.copyOfRange(order, order.length - count, order.length);
  }
}
