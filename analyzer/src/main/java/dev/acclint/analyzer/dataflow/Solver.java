package dev.acclint.analyzer.dataflow;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Carries a problem to its fixed point. Only nodes that a value reaches cost anything. */
public final class Solver<V> implements Problem.Edges<V> {
  private final Problem<V> problem;
  private final Map<Integer, V> values = new HashMap<>();
  private final BitSet pending = new BitSet();
  private int lowest = Integer.MAX_VALUE;

  private Solver(Problem<V> problem) {
    this.problem = problem;
  }

  /** The value on entry to each node that is reached from these. */
  public static <V> Map<Integer, V> solve(Problem<V> problem, V initial, int... starts) {
    Solver<V> solver = new Solver<>(problem);
    for (int start : starts) {
      solver.flow(start, initial);
    }
    solver.run();
    return solver.values;
  }

  @Override
  public void flow(int to, V value) {
    V known = values.get(to);
    V joined = known == null ? value : problem.join(known, value);
    if (joined != known) {
      values.put(to, joined);
      pending.set(to);
      lowest = Math.min(lowest, to);
    }
  }

  /** The earliest node goes first, so that a loop settles before what follows it. */
  private void run() {
    for (int node = pending.nextSetBit(0); node >= 0; node = pending.nextSetBit(lowest)) {
      pending.clear(node);
      lowest = node;
      problem.transfer(node, requireNonNull(values.get(node)), this);
    }
  }
}
