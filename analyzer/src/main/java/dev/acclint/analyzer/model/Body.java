package dev.acclint.analyzer.model;

import dev.acclint.analyzer.source.Statement;
import java.util.ArrayList;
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
  private final List<Loop> loops = new ArrayList<>(0);
  private final List<Region> regions = new ArrayList<>(0);
  private final List<Region> computeRegions = new ArrayList<>(0);
  private final List<Node> withDirectives = new ArrayList<>(0);

  Body(
      List<Node> nodes,
      Map<Integer, Node> labels,
      List<StructureFault> faults,
      @Nullable Statement malformedAt) {
    this.nodes = nodes;
    this.labels = labels;
    this.faults = faults;
    this.malformedAt = malformedAt;
    for (Node node : nodes) {
      node.settle();
      if (node instanceof Loop loop) {
        loops.add(loop);
      } else if (node instanceof Region region && region.isSound()) {
        regions.add(region);
        if (region.kind().isCompute()) {
          computeRegions.add(region);
        }
      }
      if (node instanceof Loop loop
          ? loop.directive().isPresent()
          : node.ownDirective().isPresent()) {
        withDirectives.add(node);
      }
    }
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
    return loops;
  }

  /** The regions, the standalone directives and the loops with a directive, in source order. */
  public List<Node> withDirectives() {
    return withDirectives;
  }

  /** The regions whose extent is certain. */
  public List<Region> regions() {
    return regions;
  }

  public List<Region> computeRegions() {
    return computeRegions;
  }
}
