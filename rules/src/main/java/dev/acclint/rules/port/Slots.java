package dev.acclint.rules.port;

import dev.acclint.analyzer.acc.Routines;
import dev.acclint.analyzer.finding.Vocabulary;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.preprocess.Branch;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.Directive;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.types.Jump;
import dev.acclint.rules.fixes.Insertion;
import dev.acclint.rules.fixes.Lines;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The lines of a procedure above which a new directive is legal, and runs with its statement. */
final class Slots {
  /** A place for a directive, which takes the margin of a statement's line. */
  record Slot(Node model, int line) {}

  private final Procedure procedure;
  private final Lines lines;
  private final boolean openMp;
  private final boolean editable;
  private final List<Jump> jumps = new ArrayList<>();
  private final Set<Statement> leaders = new HashSet<>();
  private final Set<Statement> followers = new HashSet<>();
  private final Map<Statement, Statement> endsAfter = new HashMap<>();
  private boolean closed;

  Slots(Procedure procedure, Vocabulary model, boolean editable) {
    this.procedure = procedure;
    this.lines = new Lines(procedure, model);
    this.openMp = model == Vocabulary.OPENMP;
    this.editable =
        editable
            && procedure.head().file().equals(procedure.translation().path())
            && procedure.body().malformedAt().isEmpty()
            && Lowering.of(procedure).sound();
    procedure.body().nodes().forEach(node -> jumps.addAll(Jump.at(node, procedure.body())));
    Statement last = null;
    for (Statement next : procedure.translation().text().statements()) {
      if (last != null && last.lastLine() == next.line() && last.file().equals(next.file())) {
        leaders.add(last);
        followers.add(next);
      }
      if (last != null && next.isDirective() && next.syntax() instanceof Directive.End) {
        endsAfter.put(last, next);
      }
      last = next;
    }
  }

  /** Its host code gets no directive from now on. */
  void close() {
    closed = true;
  }

  /** Whether host code in it can have directives at all. */
  boolean takesDirectives() {
    return editable
        && !closed
        && !Insertion.isPure(procedure)
        && !procedure.isCuda()
        && Routines.of(procedure).isEmpty();
  }

  /** Above the node and the directives that belong to it. */
  Optional<Slot> before(Node node) {
    Statement first = node.statement();
    if (!isOpen(node) || !startsLine(first) || isJumpedTo(node)) {
      return Optional.empty();
    }
    int line = lines.startOf(first.line()).orElse(openMp ? 0 : first.line());
    return line == 0 || isThreaded(line) ? Optional.empty() : Optional.of(new Slot(node, line));
  }

  /** Between the node and another model's directive for it, as its twin. */
  Optional<Slot> rightBefore(Node node) {
    int line = node.statement().line();
    return before(node)
        .filter(slot -> !openMp || slot.line == line)
        .map(slot -> new Slot(node, line));
  }

  Optional<Slot> after(Node node) {
    Statement last = endOf(node);
    if (!isOpen(node) || !isHere(last) || leaders.contains(last) || endsLoop(node)) {
      return Optional.empty();
    }
    int line = last.lastLine() + 1;
    for (Lines.Construct construct : lines.constructsAround(last.lastLine())) {
      if (construct.first() >= before(node).map(Slot::line).orElse(line)) {
        line = Math.max(line, construct.last() + 1);
        return construct.last() < nextLine(node)
            ? Optional.of(new Slot(node, line))
            : openMp ? Optional.empty() : Optional.of(new Slot(node, last.lastLine() + 1));
      }
    }
    return isThreaded(line) ? Optional.empty() : Optional.of(new Slot(node, line));
  }

  /** The optional `end` of a loop's directive is no part of its node. */
  private Statement endOf(Node node) {
    Statement last = node.lastStatement();
    Statement end = endsAfter.get(last);
    return end != null && node.ancestors().stream().noneMatch(outer -> outer.lastStatement() == end)
        ? end
        : last;
  }

  private int nextLine(Node node) {
    List<Node> nodes = procedure.body().nodes();
    return node.lastIndex() + 1 < nodes.size()
        ? nodes.get(node.lastIndex() + 1).statement().line()
        : procedure.lastLine();
  }

  /** Behind the declarations, for `routine`. */
  Optional<Slot> amongDeclarations() {
    Node first = procedure.body().root().children().stream().findFirst().orElse(null);
    if (first == null
        || !editable
        || !startsLine(first.statement())
        || !branchesAt(first.statement()).equals(branchesAt(procedure.head()))) {
      return Optional.empty();
    }
    int line = first.statement().line();
    return Optional.of(new Slot(first, lines.startOf(line).orElse(line)));
  }

  /** Whether OpenMP shares it, or what is around it, among the host's threads. */
  boolean hasHostThreads(Node node) {
    int line = node.statement().line();
    return lines.isSharedLoop(line) || inHostConstruct(line);
  }

  private boolean isThreaded(int line) {
    return openMp && inHostConstruct(line);
  }

  private boolean inHostConstruct(int line) {
    return lines.constructsAround(line).stream()
        .anyMatch(construct -> !construct.name().startsWith("target"));
  }

  private boolean isOpen(Node node) {
    return takesDirectives()
        && node.parent().isPresent()
        && node.ancestors().stream().noneMatch(this::isClosed);
  }

  /** Whether no directive can stand inside it. */
  boolean isClosed(Node node) {
    return Insertion.takesNoDirective(node)
        || (node instanceof Loop && openMp && lines.isSharedLoop(node.statement().line()))
        || (node instanceof Region region
            && (region.kind() != DirectiveKind.DATA
                || region.directive().has(ClauseKind.USE_DEVICE)));
  }

  /** As the labelled statement of `do 10` does. */
  boolean endsLoop(Node node) {
    return node.loop().filter(loop -> loop.lastStatement() == node.lastStatement()).isPresent();
  }

  private boolean startsLine(Statement statement) {
    return isHere(statement) && !followers.contains(statement) && statement.isVerbatim(0, 1);
  }

  private boolean isHere(Statement statement) {
    return statement.file().equals(procedure.head().file());
  }

  boolean isJumpedTo(Node node) {
    return jumps.stream()
        .anyMatch(
            jump ->
                jump instanceof Jump.ToLabel label
                    && (label.target() == node || label.enters(node)));
  }

  boolean isLeftByJump(Node node) {
    return jumps.stream().anyMatch(jump -> jump.leaves(node) && !endsOnly(jump, node));
  }

  private static boolean endsOnly(Jump jump, Node node) {
    return jump instanceof Jump.Exit exit && exit.target() == node;
  }

  /** Whether control enters these siblings only at the top, and leaves at the bottom or returns. */
  boolean isBlock(List<Node> siblings) {
    Node first = siblings.get(0);
    Node last = siblings.get(siblings.size() - 1);
    Predicate<Node> inside =
        node -> first.index() <= node.index() && node.index() <= last.lastIndex();
    return branchesAt(first.statement()).equals(branchesAt(last.lastStatement()))
        && jumps.stream()
            .allMatch(
                jump ->
                    targetOf(jump).stream()
                        .allMatch(to -> inside.test(to) == inside.test(jump.from())));
  }

  List<Node> returnsIn(List<Node> siblings) {
    return jumps.stream()
        .filter(Jump.Return.class::isInstance)
        .map(Jump::from)
        .filter(from -> siblings.stream().anyMatch(node -> node.contains(from)))
        .toList();
  }

  private static Optional<Node> targetOf(Jump jump) {
    return jump instanceof Jump.ToLabel label
        ? Optional.of(label.target())
        : jump instanceof Jump.Exit exit
            ? Optional.of(exit.target())
            : jump instanceof Jump.Cycle cycle ? Optional.of(cycle.target()) : Optional.empty();
  }

  /** Whether a `return` before it may pass it by. */
  boolean followsReturn(Node node) {
    return jumps.stream()
        .anyMatch(jump -> jump instanceof Jump.Return && jump.from().index() < node.index());
  }

  /** Whether every build that has one of two neighbours has the other right after it. */
  boolean isPlainBetween(Node first, Node next) {
    return branchesAt(first.lastStatement()).equals(branchesAt(next.statement()))
        && skippedIn(procedure, first.lastStatement().lastLine(), next.statement().line())
            .isEmpty();
  }

  /** The branches of `#if` around a statement. */
  private List<Location> branchesAt(Statement statement) {
    return procedure.translation().text().branches().stream()
        .filter(branch -> branch.contains(statement.location()))
        .map(Branch::id)
        .toList();
  }

  /** The code between two statements that only other macros bring in. */
  static List<Branch> skippedIn(Procedure procedure, int firstLine, int lastLine) {
    return procedure.translation().text().branches().stream()
        .filter(branch -> branch.skipped() != null && branch.skipped().code())
        .filter(branch -> branch.file().path().equals(procedure.head().file()))
        .filter(branch -> branch.firstLine() > firstLine && branch.lastLine() <= lastLine)
        .filter(branch -> !branch.reach().macros().isEmpty())
        .toList();
  }
}
