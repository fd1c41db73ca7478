package dev.acclint.analyzer.dataflow;

/** A lattice and its transfer function, over nodes that are numbered in the order of the flow. */
public interface Problem<V> {
  /** Takes a value along an edge. */
  interface Edges<V> {
    void flow(int to, V value);
  }

  /** The least value above both; {@code known} itself if that is it. */
  V join(V known, V arriving);

  void transfer(int node, V value, Edges<V> edges);
}
