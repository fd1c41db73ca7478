package dev.acclint.analyzer.plan;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.acc.Routines;
import dev.acclint.analyzer.loops.Independence;
import dev.acclint.analyzer.loops.LoopVerdict;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.project.LoadedFile;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.symbolic.Frame;
import dev.acclint.analyzer.symbolic.Trace;
import dev.acclint.analyzer.syntax.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One `do` loop, judged by itself.
 *
 * @param last the line of its end
 * @param collapse how many loops from this one inward can be shared out as one
 * @param routines those that it calls and that need a directive
 * @param inParallel whether a loop around it is parallel too
 * @param runs false if constants rule it out
 */
public record PlannedLoop(
    Location location,
    int last,
    String procedure,
    LoopVerdict verdict,
    int collapse,
    List<String> routines,
    boolean inParallel,
    boolean runs) {

  /** All of a file, each as its likeliest build that has it reads it. */
  public static List<PlannedLoop> in(LoadedFile file) {
    Map<Location, PlannedLoop> found = new TreeMap<>();
    for (Translation translation : file.withAllCode()) {
      for (Procedure procedure : translation.procedures()) {
        if (!procedure.isInterface()
            && !procedure.body().loops().stream()
                .map(Loop::location)
                .allMatch(found::containsKey)) {
          in(procedure).forEach(loop -> found.putIfAbsent(loop.location, loop));
        }
        procedure.dropAnalyses();
      }
    }
    return List.copyOf(found.values());
  }

  /** The plan of one loop. It judges the whole procedure: for several loops, use {@link #in}. */
  public static PlannedLoop of(Loop loop) {
    Procedure procedure = loop.procedure();
    return in(procedure).get(procedure.body().loops().indexOf(loop));
  }

  /** The directive that ports a parallel loop, on one line and without data clauses. */
  public String directive(Dialect dialect) {
    return (dialect == Dialect.OPENMP
            ? "!$omp target teams distribute parallel do"
            : "!$acc parallel loop")
        + (collapse > 1 ? " collapse(" + collapse + ")" : "")
        + (verdict.privates().isEmpty()
            ? ""
            : " private(" + String.join(", ", verdict.privates()) + ")")
        + verdict.reductions().stream()
            .map(sum -> " reduction(" + sum.operator() + ":" + sum.name() + ")")
            .collect(Collectors.joining());
  }

  /** All of a procedure, in the order of its body's loops. */
  public static List<PlannedLoop> in(Procedure procedure) {
    boolean sound = Lowering.of(procedure).sound();
    List<Loop> loops = procedure.body().loops();
    Map<Integer, Frame> live = sound ? loopsIn(Trace.forPlan(procedure)) : Map.of();
    Map<Integer, Frame> frames = new HashMap<>(live);
    if (sound
        && loops.stream()
            .anyMatch(loop -> !loop.indexNames().isEmpty() && !live.containsKey(loop.index()))) {
      loopsIn(Trace.forPlan(procedure, true)).forEach(frames::putIfAbsent);
    }
    Map<Node, LoopVerdict> verdicts = new HashMap<>();
    loops.forEach(
        loop ->
            verdicts.put(
                loop,
                sound
                    ? judge(loop, frames.get(loop.index()))
                    : LoopVerdict.of(
                        LoopVerdict.Kind.UNKNOWN,
                        "the blocks or regions of its procedure do not match")));
    List<PlannedLoop> planned = new ArrayList<>();
    for (Loop loop : loops) {
      LoopVerdict verdict = requireNonNull(verdicts.get(loop));
      Frame frame = verdict.kind() == LoopVerdict.Kind.PARALLEL ? frames.get(loop.index()) : null;
      planned.add(
          new PlannedLoop(
              loop.location(),
              loop.lastStatement().lastLine(),
              procedure.name(),
              verdict,
              frame == null ? 1 : depth(loop, frame, frames, verdicts),
              frame == null ? List.of() : routines(frame),
              loop.loops().stream()
                  .anyMatch(
                      outer ->
                          requireNonNull(verdicts.get(outer)).kind() == LoopVerdict.Kind.PARALLEL),
              live.containsKey(loop.index())));
    }
    return planned;
  }

  /** By the index of each node. */
  private static Map<Integer, Frame> loopsIn(Trace trace) {
    Map<Integer, Frame> frames = new HashMap<>();
    for (Frame frame : trace.frames()) {
      if (frame.isLoop() && !frame.isInCallee()) {
        frames.putIfAbsent(frame.site().node(), frame);
      }
    }
    return frames;
  }

  private static LoopVerdict judge(Loop loop, @Nullable Frame frame) {
    if (loop.computeRegion().isPresent() || Routines.isDeclaredInPlace(loop.procedure())) {
      return LoopVerdict.of(LoopVerdict.Kind.PORTED, "");
    }
    if (loop.indexNames().isEmpty()) {
      return LoopVerdict.of(LoopVerdict.Kind.SEQUENTIAL, "it has no count of iterations");
    }
    if (frame == null) {
      return LoopVerdict.of(LoopVerdict.Kind.UNKNOWN, "it never runs in this build");
    }
    // Each index of `do concurrent` is a loop of its own.
    return frame.trace().loopsIn(frame).stream()
        .limit(loop.indexNames().size())
        .map(Independence::of)
        .reduce((outer, inner) -> inner.kind() == LoopVerdict.Kind.PARALLEL ? outer : inner)
        .orElseThrow();
  }

  /**
   * An inner loop joins if it is all of the body, is parallel too, and has the same bounds in each
   * iteration.
   */
  private static int depth(
      Loop loop, Frame outermost, Map<Integer, Frame> frames, Map<Node, LoopVerdict> verdicts) {
    Node only =
        loop.children().size() == 1 && loop.control().isPresent() ? loop.children().get(0) : null;
    Frame inner = only == null ? null : frames.get(only.index());
    return only instanceof Loop next
            && inner != null
            && next.control().isPresent()
            && isServedBy(requireNonNull(verdicts.get(next)), requireNonNull(verdicts.get(loop)))
            && inner.range().operands().stream()
                .noneMatch(bound -> bound.mayDifferIn(outermost.bitsInward()))
        ? 1 + depth(next, outermost, frames, verdicts)
        : 1;
  }

  /** Whether it is parallel with no clause that the loop around it lacks. */
  private static boolean isServedBy(LoopVerdict inner, LoopVerdict outer) {
    return inner.kind() == LoopVerdict.Kind.PARALLEL
        && outer.privates().containsAll(inner.privates())
        && outer.reductions().containsAll(inner.reductions());
  }

  private static List<String> routines(Frame loop) {
    List<Frame> all = loop.trace().frames();
    return all.subList(loop.id(), all.size()).stream()
        .takeWhile(loop::holds)
        .filter(Frame::isInCallee)
        .map(Frame::procedure)
        .distinct()
        .filter(callee -> Routines.of(callee).isEmpty())
        .map(Procedure::name)
        .toList();
  }
}
