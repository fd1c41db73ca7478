package dev.acclint.analyzer.traffic;

import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.Callee;
import dev.acclint.analyzer.ir.Code;
import dev.acclint.analyzer.ir.DoLoop;
import dev.acclint.analyzer.ir.Exit;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.model.Procedure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The bytes of device memory that a kernel goes through: each reference, in each iteration. */
final class Work {
  private final Extents extents;
  private final Visit visit;
  private final List<Amount> parts = new ArrayList<>();
  private final Set<Procedure> entered = new HashSet<>();

  private Work(Extents extents, Visit visit) {
    this.extents = extents;
    this.visit = visit;
  }

  static Amount of(Walk.Stop kernel, Bodies bodies, Extents extents) {
    Visit visit = kernel.at().visit();
    Code code = bodies.of(visit.flow());
    Block start = code.blocks().get(Objects.requireNonNull(kernel.launch()).block());
    Work work = new Work(extents, visit);
    work.add(code.blocksOf((Exit.Launch) start.exit()), start.loop(), Amount.ONE);
    return Amount.sum(work.parts.stream());
  }

  private void add(List<Block> blocks, @Nullable DoLoop outside, Amount calls) {
    for (Block block : blocks) {
      Amount times = calls;
      for (DoLoop loop = block.loop();
          loop != null
              && (outside == null || loop.anchor().id() != outside.anchor().id())
              && !block.ops().isEmpty();
          loop = loop.outer()) {
        times = times.times(extents.iterations(loop, visit));
      }
      for (Op op : block.ops()) {
        add(op, times);
      }
    }
  }

  private void add(Op op, Amount times) {
    for (Use use : Use.of(op)) {
      Place place = use.place();
      // A routine that gets an array need not go through it.
      if (use.mode() != Use.Mode.INQUIRE
          && !place.isScalar()
          && (use.call() == null || place.rank() == 0)) {
        parts.add(extents.elements(place, visit).times(Amount.of(Long.BYTES)).times(times));
      }
    }
    if (op instanceof Op.Call call && call.callee() instanceof Callee.Named named) {
      named.bodies().stream()
          .limit(1)
          .filter(entered::add)
          .forEach(body -> add(Lowering.once(body).blocks(), null, times));
    }
  }
}
