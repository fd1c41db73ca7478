package dev.acclint.analyzer.flow;

import dev.acclint.analyzer.model.Body;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Stmt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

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

    /** Unique in its procedure, and less than {@link ControlFlow#size}. */
    public int number() {
      return 2 * node.index() + (atEnd ? 1 : 0);
    }
  }

  private final List<Node> nodes;
  private final Node root;

  private ControlFlow(Body body) {
    this.nodes = body.nodes();
    this.root = body.root();
  }

  public static ControlFlow of(Procedure procedure) {
    return new ControlFlow(procedure.body());
  }

  public int size() {
    return 2 * nodes.size();
  }

  public Point entry() {
    return Point.start(root);
  }

  public Point exit() {
    return Point.end(root);
  }

  /*   * Every point outside device code, a construct's end after its inside. All edges but those of
   * loops and some jumps lead forwards in it.
   */
  public List<Point> hostPoints() {
    List<Point> points = new ArrayList<>();
    addHostPoints(root, points);
    return points;
  }

  private static void addHostPoints(Node node, List<Point> points) {
    points.add(Point.start(node));
    if (node instanceof Node.Action || node instanceof Node.Standalone) {
      return;
    }
    List<Node> triedLast = new ArrayList<>(0);
    for (Node child : node.children()) {
      if (child instanceof Node.Branch branch && branch.isOtherwise()) {
        triedLast.add(child);
      } else if (child.computeRegion().isEmpty()) {
        addHostPoints(child, points);
      }
    }
    triedLast.forEach(child -> addHostPoints(child, points));
    points.add(Point.end(node));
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

  public List<Point> successors(Point point) {
    Node node = point.node();
    if (point.atEnd()) {
      if (!(node instanceof Loop loop)) {
        return after(node);
      }
      return isEndless(loop)
          ? List.of(Point.start(loop))
          : List.of(Point.start(loop), after(loop).get(0));
    }
    Point inside =
        node.children().isEmpty() ? Point.end(node) : Point.start(node.children().get(0));
    if (node instanceof Node.Branch branch && !branch.isOtherwise()) {
      return List.of(inside, untaken(branch));
    }
    if (node instanceof Node.Choice) {
      Node first = firstTested(node.children().isEmpty() ? null : node.children().get(0));
      return List.of(first == null ? inside : Point.start(first));
    }
    if (!(node instanceof Node.Action || node instanceof Node.Standalone)) {
      return List.of(inside);
    }
    if (node.syntax() instanceof Exec.Assignment) {
      return after(node);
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
    Node next = firstTested(nextSibling(branch));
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

  /** This branch or the first after it that has a test. */
  private @Nullable Node firstTested(@Nullable Node from) {
    return from instanceof Node.Branch branch && branch.isOtherwise()
        ? firstTested(nextSibling(branch))
        : from;
  }

  private @Nullable Node nextSibling(Node node) {
    return node != root && node.lastIndex() < node.parent().orElseThrow().lastIndex()
        ? nodes.get(node.lastIndex() + 1)
        : null;
  }

  private List<Point> after(Node node) {
    Node next = node instanceof Node.Branch ? null : nextSibling(node);
    return next != null
        ? List.of(Point.start(next))
        : node == root ? List.of() : List.of(Point.end(node.parent().orElseThrow()));
  }

  private static boolean isEndless(Loop loop) {
    return loop.head().controls().isEmpty() && loop.head().condition() == null;
  }
}
