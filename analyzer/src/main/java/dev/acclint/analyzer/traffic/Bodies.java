package dev.acclint.analyzer.traffic;

import dev.acclint.analyzer.effects.Call;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Step;
import dev.acclint.analyzer.ir.Anchor;
import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.Code;
import dev.acclint.analyzer.ir.DoLoop;
import dev.acclint.analyzer.ir.Exit;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operations behind the steps of flows, which keep none. */
final class Bodies {
  private final Map<Flow, Code> codes = new HashMap<>();
  private final Map<Flow, Map<Integer, DoLoop>> counted = new HashMap<>();

  Code of(Flow flow) {
    return codes.computeIfAbsent(flow, key -> Lowering.once(key.procedure()));
  }

  Block blockOf(Step step) {
    return of(step.position().flow()).blocks().get(step.position().block());
  }

  /** Null for a step of the block's exit. */
  @Nullable Op opOf(Step step) {
    List<Op> ops = blockOf(step).ops();
    return step.position().op() < ops.size() ? ops.get(step.position().op()) : null;
  }

  /** What a visit's call hands to a dummy; null if it is omitted, or the call is not known. */
  @Nullable Term actual(Visit visit, Variable dummy) {
    int position = visit.flow().procedure().dummyNames().indexOf(dummy.name());
    Call call = visit.call();
    return call != null
            && opOf(call) instanceof Op.Call made
            && position >= 0
            && position < made.arguments().size()
        ? made.arguments().get(position)
        : null;
  }

  /** The loop whose turns start at a block; null if it has no count. */
  @Nullable DoLoop loopAt(Flow flow, int header) {
    return counted.computeIfAbsent(flow, this::countedLoops).get(header);
  }

  /** The statement that starts a loop; for one of jumps, its first. */
  Location startOf(Flow flow, int header) {
    Code code = of(flow);
    DoLoop loop = loopAt(flow, header);
    if (loop != null) {
      return code.site(loop.anchor()).statementLocation();
    }
    return code.blocks().stream()
        .skip(header)
        .flatMap(block -> Stream.ofNullable(firstAnchor(block)))
        .findFirst()
        .map(anchor -> code.site(anchor).statementLocation())
        .orElse(flow.head.location());
  }

  private static @Nullable Anchor firstAnchor(Block block) {
    if (block.head() != null) {
      return block.head();
    }
    if (!block.ops().isEmpty()) {
      return block.ops().get(0).anchor();
    }
    return block.exit() instanceof Exit.Branch test
        ? test.anchor()
        : block.exit() instanceof Exit.Launch launch
            ? launch.kernel().anchor()
            : block.exit() instanceof Exit.Iterate inner ? inner.loop().anchor() : null;
  }

  private Map<Integer, DoLoop> countedLoops(Flow flow) {
    Map<Integer, DoLoop> loops = new HashMap<>();
    for (Block block : of(flow).blocks()) {
      if (block.exit() instanceof Exit.Iterate iterate) {
        loops.put(iterate.body().number(), iterate.loop());
      }
    }
    return loops;
  }
}
