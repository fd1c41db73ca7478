package dev.acclint.analyzer.flow;

import dev.acclint.analyzer.dataflow.Problem;
import dev.acclint.analyzer.dataflow.Solver;
import dev.acclint.analyzer.ir.Code;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The statements that control can come to, along the blocks of the ir. */
public final class Paths {
  /**
   * How the paths from one statement end.
   *
   * @param stops the first statement on each that passes the test, in source order
   * @param returns whether one comes to the end of the procedure without any
   */
  public record Ends(List<Node> stops, boolean returns) {}

  private static final PerScope<Procedure, Paths> KNOWN = new PerScope<>(Paths::new);

  private final Code code;
  private final List<List<Node>> statements = new ArrayList<>();

  private Paths(Procedure procedure) {
    code = Lowering.of(procedure);
    code.blocks().forEach(block -> statements.add(new ArrayList<>(0)));
    for (Node node : procedure.body().nodes()) {
      statements.get(code.blockOf(node.index())).add(node);
    }
  }

  public static Ends from(Node start, Predicate<Node> stops) {
    return KNOWN.of(start.procedure()).new Search(start, stops).run();
  }

  private final class Search implements Problem<Boolean> {
    private final Node start;
    private final Predicate<Node> stops;
    private final Set<Node> found = new TreeSet<>(Comparator.comparingInt(Node::index));
    private boolean returns;

    Search(Node start, Predicate<Node> stops) {
      this.start = start;
      this.stops = stops;
    }

    Ends run() {
      List<Integer> next = new ArrayList<>();
      pass(code.blockOf(start.index()), start.index(), (to, reached) -> next.add(to));
      Solver.solve(this, true, next.stream().mapToInt(Integer::intValue).toArray());
      return new Ends(List.copyOf(found), returns);
    }

    @Override
    public Boolean join(Boolean known, Boolean arriving) {
      return known;
    }

    @Override
    public void transfer(int block, Boolean reached, Edges<Boolean> edges) {
      pass(block, -1, edges);
    }

    private void pass(int block, int after, Edges<Boolean> edges) {
      for (Node node : statements.get(block)) {
        if (node.index() > after && stops.test(node)) {
          found.add(node);
          return;
        }
      }
      returns |= block == code.last().number();
      code.blocks().get(block).exit().successors().forEach(next -> edges.flow(next.number(), true));
    }
  }
}
