package dev.acclint.analyzer.ir;

import dev.acclint.analyzer.model.Procedure;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * A procedure as typed operations. It starts in the first block and returns from the last.
 *
 * @param sound false if its constructs or regions do not match, so that the blocks are a guess
 */
public record Code(
    Procedure procedure, List<Block> blocks, boolean sound, IntUnaryOperator nodeBlocks) {
  /** The number of the block in which a node of the body starts. */
  public int blockOf(int node) {
    return nodeBlocks.applyAsInt(node);
  }

  public Block last() {
    return blocks.get(blocks.size() - 1);
  }

  /** The blocks of a compute construct. */
  public List<Block> blocksOf(Exit.Launch launch) {
    return blocks.subList(launch.body().number(), launch.after().number());
  }

  /** The successors of each block by number; as the host sees them, a kernel is skipped. */
  public int[][] edges(boolean asHost) {
    int[][] edges = new int[blocks.size()][];
    for (int from = 0; from < edges.length; from++) {
      Block block = blocks.get(from);
      List<Block> next =
          !asHost
              ? block.exit().successors()
              : block.kernel() != null
                  ? List.of()
                  : block.exit() instanceof Exit.Launch launch
                      ? List.of(launch.after())
                      : block.exit().successors();
      edges[from] = new int[next.size()];
      for (int i = 0; i < next.size(); i++) {
        edges[from][i] = next.get(i).number();
      }
    }
    return edges;
  }
}
