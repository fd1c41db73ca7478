package dev.acclint.analyzer.symbolic;

import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.types.Inputs;
import dev.acclint.analyzer.types.Reference;
import dev.acclint.analyzer.types.Size;
import dev.acclint.analyzer.types.Value;
import dev.acclint.analyzer.values.Algebra;
import dev.acclint.analyzer.values.Formula;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A procedure run once with symbols for its inputs and its loop indices, into the routines that its
 * device code calls. So temporaries, associate names and calls have vanished from its accesses.
 *
 * @param frames in the order of their starts; the first is the body
 * @param accesses in the order of the source
 * @param assignedBounds by the order of an assignment, a span for each dimension of its array
 */
public record Trace(
    List<Frame> frames,
    List<Access> accesses,
    List<Limit> limits,
    Map<Storage, List<Access>> byRoot,
    Map<Frame, Map<Storage, List<Formula>>> allocated,
    Map<Integer, List<Formula>> assignedBounds) {
  private static final PerScope<Procedure, Trace> KNOWN =
      new PerScope<>(procedure -> new Walk(new Recorder(procedure)).all());

  public static Trace of(Procedure procedure) {
    return KNOWN.of(procedure);
  }

  public List<Access> in(Frame frame) {
    return accesses.subList(frame.start, Math.min(frame.end, accesses.size()));
  }

  /** Those to a variable and to any part of it. */
  public List<Access> to(Storage cell) {
    return byRoot.getOrDefault(cell.root(), List.of());
  }

  public List<Access> before(Frame frame, Storage cell) {
    return slice(cell, 0, frame.start);
  }

  public List<Access> in(Frame frame, Storage cell) {
    return slice(cell, frame.start, frame.end);
  }

  public List<Access> after(Frame frame, Storage cell) {
    return slice(cell, frame.end, Integer.MAX_VALUE);
  }

  /** The procedure's own compute regions. */
  public List<Frame> regions() {
    return frames.stream().filter(Frame::isKernel).toList();
  }

  public List<Frame> loopsIn(Frame frame) {
    List<Frame> loops = new ArrayList<>();
    for (int id = frame.id; id < frames.size() && frame.holds(frames.get(id)); id++) {
      if (frames.get(id).isLoop()) {
        loops.add(frames.get(id));
      }
    }
    return loops;
  }

  /**
   * The constant extents that `allocate` gave to what a region writes, and what its clauses name.
   */
  public Inputs extentsIn(int regionNode) {
    Map<Storage, List<Formula>> known =
        allocated.entrySet().stream()
            .filter(entry -> entry.getKey().site().node() == regionNode)
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(Map.of());
    return new Inputs() {
      @Override
      public Value extentOf(Reference array, int dimension) {
        return known.entrySet().stream()
            .filter(
                entry ->
                    entry.getKey().variable() == array.last().variable()
                        && dimension < entry.getValue().size())
            .map(entry -> entry.getValue().get(dimension).operands())
            .map(span -> Algebra.count(span.get(0), span.get(1), Formula.ONE))
            .filter(Formula::isNumber)
            .<Value>map(count -> new Value.Int(count.number()))
            .findFirst()
            .orElse(Value.Open.RUN_TIME);
      }
    };
  }

  private List<Access> slice(Storage cell, int from, int until) {
    List<Access> all = to(cell);
    return all.subList(firstFrom(all, from), firstFrom(all, until));
  }

  private static int firstFrom(List<Access> all, int order) {
    return (int)
        Size.firstTrue(
            -1, all.size(), at -> at == all.size() || all.get((int) at).order() >= order);
  }

  /** With the calls of every loop followed, as if all loops ran on the device. It is not kept. */
  public static Trace forPlan(Procedure procedure) {
    return forPlan(procedure, false);
  }

  /** With dead code, it also has the branches that constants rule out. */
  public static Trace forPlan(Procedure procedure, boolean withDeadCode) {
    Recorder recorder = new Recorder(procedure);
    recorder.takesDeadCode = withDeadCode;
    recorder.plans = true;
    return new Walk(recorder).all();
  }
}
