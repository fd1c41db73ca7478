package dev.acclint.analyzer.loops;

import dev.acclint.analyzer.acc.Launch;
import dev.acclint.analyzer.acc.Level;
import dev.acclint.analyzer.acc.Schedule;
import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.flow.Guards;
import dev.acclint.analyzer.model.AccDirective;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.syntax.LoopControl;
import dev.acclint.analyzer.types.Folder;
import dev.acclint.analyzer.types.Inputs;
import dev.acclint.analyzer.types.Ranks;
import dev.acclint.analyzer.types.Reference;
import dev.acclint.analyzer.types.Types;
import dev.acclint.analyzer.types.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A loop whose iterations run side by side, with what they do to each piece of data. Each loop of a
 * collapsed nest is one.
 */
public final class ParallelLoop {
  private static final int MAX_SUBSTITUTIONS = 6;
  private static final int MAX_TRIED = 64;

  private static final PerScope<Procedure, List<ParallelLoop>> KNOWN =
      new PerScope<>(
          procedure ->
              procedure.body().loops().stream()
                  .filter(ParallelLoop::qualifies)
                  .map(ParallelLoop::new)
                  .toList());

  private final Loop loop;
  private final Schedule schedule;
  private final List<List<Access>> written;
  private final Map<Datum, List<Access>> accesses = new LinkedHashMap<>();

  private ParallelLoop(Loop loop) {
    this.loop = loop;
    this.schedule = Schedule.of(loop);
    for (Access access : Accesses.within(loop)) {
      if (access.mode() != Access.Mode.INQUIRE && access.node() != loop) {
        accesses.computeIfAbsent(access.datum(), key -> new ArrayList<>()).add(access);
      }
    }
    this.written = new ArrayList<>(accesses.values());
    written.removeIf(list -> !hasWrite(list));
  }

  /** Those that were read in full and can have two iterations, outermost first. */
  public static List<ParallelLoop> in(Procedure procedure) {
    return KNOWN.of(procedure);
  }

  private static boolean hasWrite(List<Access> accesses) {
    for (int i = 0; i < accesses.size(); i++) {
      if (accesses.get(i).writes()) {
        return true;
      }
    }
    return false;
  }

  private static boolean qualifies(Loop loop) {
    return Schedule.of(loop).isParallel()
        && !loop.indexNames().isEmpty()
        && loop.computeRegion().map(Node.class::cast).orElse(loop).isReadable()
        && !Guards.isDead(loop)
        && Launch.tripCount(loop, Folder.constants()).orElse(2L) > 1
        && loop.control().filter(c -> c.first().text().equals(c.last().text())).isEmpty();
  }

  public Loop loop() {
    return loop;
  }

  public Schedule schedule() {
    return schedule;
  }

  public AccDirective directive() {
    return schedule.governor().directive().orElseThrow();
  }

  public Variation variation() {
    return Variation.in(loop);
  }

  public String index() {
    return loop.indexNames().get(0);
  }

  /** The reads and writes of the loop's body, in source order. */
  public List<Access> accessesTo(Datum datum) {
    return accesses.getOrDefault(datum, List.of());
  }

  /** For each datum that the loop writes, all its accesses in source order. */
  public List<List<Access>> written() {
    return written;
  }

  /** Whether all these accesses have the loop's index as their subscript in one dimension. */
  boolean keepsApart(List<Access> all) {
    List<Expr> first = all.get(0).subscripts();
    for (int d = 0; d < first.size(); d++) {
      int dimension = d;
      if (first.get(d).isName(index())
          && all.stream().allMatch(access -> hasIndexAt(access, dimension))) {
        return true;
      }
    }
    return false;
  }

  private boolean hasIndexAt(Access access, int dimension) {
    List<Expr> subscripts = access.subscripts();
    return access.isDirect()
        && dimension < subscripts.size()
        && subscripts.get(dimension).isName(index());
  }

  /** Whether no two iterations that run at once can reach the same copy of what is accessed. */
  public boolean hasOwnCopy(Access access) {
    Sharing sharing = Sharing.of(access);
    boolean copyPerGang =
        sharing.kind() != Sharing.Kind.SHARED
            && sharing.kind() != Sharing.Kind.REDUCTION
            && (schedule.levels().equals(Set.of(Level.GANG))
                || (!schedule.explicit() && schedule.levels().contains(Level.GANG)));
    return sharing.isSeparateIn(schedule.governor()) || copyPerGang;
  }

  /** Under `if (i == 1)`, or any other condition that a single value of the index meets. */
  boolean isForOneIteration(Node node) {
    return Guards.at(node).stream()
        .anyMatch(fact -> comparesIndex(fact, node) || holdsAtMostOnce(fact));
  }

  private boolean comparesIndex(Guards.Fact fact, Node at) {
    return fact.condition()
        .anyMatch(
            part ->
                part instanceof Expr.Binary test
                    && test.operator().equals(fact.holds() ? "==" : "/=")
                    && Stream.of(test.left(), test.right())
                        .anyMatch(
                            side ->
                                affine(side, at)
                                    .filter(sum -> sum.factor(index()) != 0)
                                    .isPresent()));
  }

  /** Tries each iteration of a short loop. */
  private boolean holdsAtMostOnce(Guards.Fact fact) {
    LoopControl control = loop.control().orElse(null);
    if (control == null || control.step() != null || !fact.condition().mentions(index())) {
      return false;
    }
    OptionalLong first = Folder.integer(control.first(), loop.scope());
    long trips = Launch.tripCount(loop, Folder.constants()).orElse(Long.MAX_VALUE);
    return first.isPresent()
        && trips <= MAX_TRIED
        && LongStream.range(0, trips)
                .mapToObj(
                    trip ->
                        new Folder(Inputs.assuming(Map.of(index(), first.getAsLong() + trip)))
                            .fold(fact.condition(), fact.scope()))
                .filter(truth -> !truth.equals(new Value.Bool(!fact.holds())))
                .count()
            <= 1;
  }

  /** Whether the datum is one number or flag. */
  public static boolean isScalar(Access access) {
    return access.datum().isRoot()
        && Ranks.of(access.root()) == 0
        && Types.of(access.root()).isNumericOrLogical();
  }

  /**
   * The expression that a scalar stands for at a node, if the loop sets it in one place that always
   * comes before.
   */
  public Optional<Node> definition(Expr expr, Node at) {
    List<Access> writes =
        expr instanceof Expr.Name
            ? Reference.of(expr, at.scope())
                .map(Datum::of)
                .map(accesses::get)
                .orElse(List.of())
                .stream()
                .filter(Access::mayWrite)
                .toList()
            : List.of();
    Node only = writes.size() == 1 ? writes.get(0).node() : null;
    return Optional.ofNullable(only)
        .filter(
            node ->
                node.index() < at.index()
                    && node.parent().orElseThrow().contains(at)
                    && node.syntax() instanceof Exec.Assignment assignment
                    && assignment.target() instanceof Expr.Name
                    && !assignment.value().mentions(assignment.target().root().name()));
  }

  /** The expression, or what its one definition assigns. */
  public Expr resolved(Expr expr, Node at) {
    return definition(expr.withoutParentheses(), at)
        .map(node -> resolved(((Exec.Assignment) node.syntax()).value(), node))
        .orElse(expr.withoutParentheses());
  }

  /** A subscript in terms of loop indices and of values that the loop leaves alone. */
  public Optional<Affine> affine(Expr subscript, Node at) {
    return affine(subscript, at, 0);
  }

  private Optional<Affine> affine(Expr subscript, Node at, int depth) {
    List<String> indices = new ArrayList<>();
    for (Loop inner : at.loops()) {
      if (loop.contains(inner)) {
        indices.addAll(inner.indexNames());
      }
    }
    return Affine.of(
        subscript,
        at.scope(),
        leaf -> {
          boolean untouched =
              !leaf.anyMatch(
                  part ->
                      part instanceof Expr.Name name
                          && (indices.contains(name.name()) || isWritten(name, at)));
          if (untouched || (leaf instanceof Expr.Name name && indices.contains(name.name()))) {
            return Optional.of(Affine.term(leaf.text()));
          }
          return definition(leaf, at)
              .filter(node -> depth < MAX_SUBSTITUTIONS)
              .flatMap(node -> affine(((Exec.Assignment) node.syntax()).value(), node, depth + 1));
        });
  }

  private boolean isWritten(Expr.Name name, Node at) {
    return at.scope()
        .variable(name.name())
        .map(
            variable ->
                (variable.selector().isPresent()
                        && loop.subtree(Node.Block.class).stream()
                            .anyMatch(block -> block.innerScope() == variable.scope()))
                    || accesses.getOrDefault(Datum.of(variable), List.of()).stream()
                        .anyMatch(Access::mayWrite))
        .orElse(false);
  }

  /**
   * Whether two accesses meet in different iterations. Only loops with plain, equal bounds can
   * prove that they do.
   */
  public Dependence dependence(Access first, Access second) {
    List<Expr> left = first.subscripts();
    List<Expr> right = second.subscripts();
    Optional<Dependence.Index> own = index(loop);
    if (left.size() != right.size()
        || left.isEmpty()
        || own.isEmpty()
        || first.reference().root() != second.reference().root()) {
      return new Dependence.Unknown();
    }
    List<Affine> a = new ArrayList<>();
    List<Affine> b = new ArrayList<>();
    for (int d = 0; d < left.size(); d++) {
      boolean sameSection =
          left.get(d) instanceof Expr.Range
              && left.get(d).text().equals(right.get(d).text())
              && !variation().varies(left.get(d));
      if (!sameSection) {
        Optional<Affine> one = affine(left.get(d), first.node());
        Optional<Affine> other = affine(right.get(d), second.node());
        if (one.isEmpty()
            || other.isEmpty()
            || left.get(d) instanceof Expr.Range
            || right.get(d) instanceof Expr.Range) {
          return new Dependence.Unknown();
        }
        a.add(one.get());
        b.add(other.get());
      }
    }
    Map<String, List<Loop>> inner =
        Stream.of(first, second)
            .flatMap(access -> access.node().loops().stream())
            .filter(other -> other != loop && loop.contains(other))
            .distinct()
            .collect(Collectors.groupingBy(other -> String.join(",", other.indexNames())));
    List<Dependence.Index> indices = new ArrayList<>();
    for (List<Loop> namesakes : inner.values()) {
      Optional<Dependence.Index> index =
          index(namesakes.get(0))
              .filter(
                  plain ->
                      namesakes.stream()
                                  .map(
                                      other ->
                                          other.expressions().stream().map(Expr::text).toList())
                                  .distinct()
                                  .count()
                              == 1
                          && namesakes.get(0).expressions().stream()
                              .noneMatch(variation()::varies));
      if (index.isEmpty()) {
        return new Dependence.Unknown();
      }
      indices.add(index.get());
    }
    Dependence answer = Dependence.test(a, b, own.get(), indices);
    // A loop between two run-time bounds may be one block of a shift, shorter than the distance.
    boolean mayBeShort =
        own.get().trips().isEmpty()
            && Folder.integer(loop.control().orElseThrow().first(), loop.scope()).isEmpty();
    return mayBeShort
            && answer instanceof Dependence.Dependent proven
            && Math.abs(proven.distance() / own.get().step()) > 2
        ? new Dependence.Unknown()
        : answer;
  }

  /** The trip count is known when the bounds differ by a constant, as in `n - 1, n`. */
  private static Optional<Dependence.Index> index(Loop loop) {
    return loop.control()
        .flatMap(
            control -> {
              Expr step = control.step();
              OptionalLong stride =
                  step == null ? OptionalLong.of(1) : Folder.integer(step, loop.scope());
              if (stride.orElse(0) == 0) {
                return Optional.empty();
              }
              Optional<Affine> span =
                  Affine.of(
                          new Expr.Binary("-", control.last(), control.first()),
                          loop.scope(),
                          leaf -> Optional.of(Affine.term(leaf.text())))
                      .filter(Affine::isConstant);
              long by = stride.getAsLong();
              return Optional.of(
                  new Dependence.Index(
                      control.variable().name(),
                      by,
                      span.isPresent()
                          ? OptionalLong.of(Math.max(0, (span.get().constant() + by) / by))
                          : OptionalLong.empty()));
            });
  }
}
