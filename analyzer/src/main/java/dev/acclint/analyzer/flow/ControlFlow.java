package dev.acclint.analyzer.flow;

import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Memo;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Stmt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The control-flow graph of a procedure. Each node has a point where it starts; a construct has a
 * second one where it ends. A loop runs at least once: paths that skip it would claim far more than
 * real runs do.
 */
public final class ControlFlow {
  /** A place in the graph. */
  public record Point(Node node, boolean atEnd) {
    public static Point start(Node node) {
      return new Point(node, false);
    }

    public static Point end(Node node) {
      return new Point(node, true);
    }
  }

  private final Map<Node, Node> nextSibling = new HashMap<>();
  private final Memo<Point, List<Point>> successors = new Memo<>();
  private final Node root;

  private ControlFlow(Procedure procedure) {
    root = procedure.body().root();
    for (Node node : procedure.body().nodes()) {
      for (int i = 1; i < node.children().size(); i++) {
        nextSibling.put(node.children().get(i - 1), node.children().get(i));
      }
    }
  }

  public static ControlFlow of(Procedure procedure) {
    return procedure.analysis(ControlFlow.class, () -> new ControlFlow(procedure));
  }

  public Point entry() {
    return Point.start(root);
  }

  public Point exit() {
    return Point.end(root);
  }

  /**
   * Every point, a construct's end after its inside. All edges but those of loops and some jumps
   * lead forwards in it.
   */
  public List<Point> inSourceOrder() {
    List<Point> points = new ArrayList<>();
    addPoints(root, points);
    return points;
  }

  private static void addPoints(Node node, List<Point> points) {
    points.add(Point.start(node));
    node.children().stream()
        .sorted(
            Comparator.comparing(
                child -> child instanceof Node.Branch branch && branch.isOtherwise()))
        .forEach(child -> addPoints(child, points));
    if (!(node instanceof Node.Action || node instanceof Node.Standalone)) {
      points.add(Point.end(node));
    }
  }

  public List<Point> successors(Point point) {
    return successors.get(point, this::compute);
  }

  /**
   * The points on paths from a start, each of which ends at the first point that fails the test;
   * that one is included.
   */
  public Set<Point> reachable(Point start, Predicate<Point> passable) {
    Set<Point> seen = new LinkedHashSet<>();
    Deque<Point> pending = new ArrayDeque<>(successors(start));
    while (!pending.isEmpty()) {
      Point point = pending.remove();
      if (seen.add(point) && passable.test(point)) {
        pending.addAll(successors(point));
      }
    }
    return seen;
  }

  private List<Point> compute(Point point) {
    Node node = point.node();
    if (point.atEnd()) {
      return node instanceof Loop loop
          ? Stream.concat(
                  Stream.of(Point.start(loop)),
                  isEndless(loop) ? Stream.empty() : after(loop).stream())
              .toList()
          : after(node);
    }
    Point inside =
        node.children().isEmpty() ? Point.end(node) : Point.start(node.children().get(0));
    if (node instanceof Node.Branch branch && !branch.isOtherwise()) {
      return List.of(inside, untaken(branch));
    }
    if (node instanceof Node.Choice) {
      return List.of(
          node.children().stream()
              .filter(branch -> !((Node.Branch) branch).isOtherwise())
              .findFirst()
              .map(Point::start)
              .orElse(inside));
    }
    if (!(node instanceof Node.Action || node instanceof Node.Standalone)) {
      return List.of(inside);
    }
    List<Point> targets = new ArrayList<>();
    Jump.at(node).forEach(jump -> targets.addAll(target(jump)));
    Stmt syntax = node.syntax();
    boolean fallsThrough =
        !(syntax instanceof Exec.Return
            || syntax instanceof Exec.Stop
            || syntax instanceof Exec.Exit
            || syntax instanceof Exec.Cycle
            || (syntax instanceof Exec.GoTo goTo && goTo.selector() == null));
    targets.addAll(fallsThrough ? after(node) : List.of());
    return targets;
  }

  /** `case default` may stand anywhere, and is tried last. */
  private Point untaken(Node.Branch branch) {
    Node next = nextSibling.get(branch);
    while (next instanceof Node.Branch other && other.isOtherwise()) {
      next = nextSibling.get(next);
    }
    Node choice = branch.parent().orElseThrow();
    return next != null
        ? Point.start(next)
        : choice.children().stream()
            .filter(other -> ((Node.Branch) other).isOtherwise())
            .findFirst()
            .map(Point::start)
            .orElse(Point.end(choice));
  }

  private List<Point> target(Jump jump) {
    if (jump instanceof Jump.Exit leave) {
      return after(leave.target());
    }
    if (jump instanceof Jump.Cycle cycle) {
      return List.of(Point.end(cycle.target()));
    }
    return List.of(jump instanceof Jump.ToLabel label ? Point.start(label.target()) : exit());
  }

  private List<Point> after(Node node) {
    Node next = node instanceof Node.Branch ? null : nextSibling.get(node);
    return next != null
        ? List.of(Point.start(next))
        : node.parent().map(Point::end).stream().toList();
  }

  private static boolean isEndless(Loop loop) {
    return loop.head().controls().isEmpty() && loop.head().condition() == null;
  }
}
