package dev.acclint.analyzer.model;

import dev.acclint.analyzer.source.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The executable part of a procedure, as a tree. */
public final class Body {
  private final List<Node> nodes;
  private final Map<Integer, Node> labels;
  private final List<StructureFault> faults;
  private final @Nullable Statement malformedAt;

  Body(
      List<Node> nodes,
      Map<Integer, Node> labels,
      List<StructureFault> faults,
      @Nullable Statement malformedAt) {
    this.nodes = nodes;
    this.labels = labels;
    this.faults = faults;
    this.malformedAt = malformedAt;
  }

  public Node root() {
    return nodes.get(0);
  }

  /** Every node, in source order. */
  public List<Node> nodes() {
    return nodes;
  }

  public Optional<Node> labelled(int label) {
    return Optional.ofNullable(labels.get(label));
  }

  public List<StructureFault> faults() {
    return faults;
  }

  /** Where Fortran's own blocks stop matching, so that the tree cannot be trusted. */
  public Optional<Statement> malformedAt() {
    return Optional.ofNullable(malformedAt);
  }

  public List<Loop> loops() {
    return root().subtree(Loop.class);
  }

  /** The regions whose extent is certain. */
  public List<Region> regions() {
    return root().subtree(Region.class).stream().filter(Region::isSound).toList();
  }

  public List<Region> computeRegions() {
    return regions().stream().filter(region -> region.kind().isCompute()).toList();
  }
}
