package dev.acclint.analyzer.traffic;

import dev.acclint.analyzer.dataflow.Cycles;
import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.effects.Call;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Program;
import dev.acclint.analyzer.effects.Step;
import dev.acclint.analyzer.effects.Trait;
import dev.acclint.analyzer.values.Formula;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the steps of one turn of a loop in the order of its calls. */
final class Walk {
  /** A call tree can grow with a power of its depth. */
  private static final int MAX_STEPS = 300_000;

  /** A host loop in one visit of its procedure. */
  record Cycle(Visit visit, int header) {}

  /**
   * Where the walk stands.
   *
   * @param loops those inside the turn that hold directives, the outermost first
   * @param nest the outermost loop around it that holds none. It is one piece of work, so the
   *     branches in it do not count.
   * @param sometimes whether it stands under such a branch
   */
  record Context(
      Visit visit,
      List<Condition> conditions,
      List<Cycle> loops,
      @Nullable Cycle nest,
      boolean sometimes) {
    Context(Visit visit, List<Condition> conditions, List<Cycle> loops) {
      this(visit, conditions, loops, null, false);
    }

    Context under(List<Condition> more) {
      return more.isEmpty() || nest != null
          ? this
          : new Context(visit, joined(conditions, more), loops);
    }
  }

  /** An event, or else the launch of a kernel. */
  record Stop(Context at, @Nullable Event event, Flow.@Nullable Launch launch) {
    /** A message about an error does not make a loop one of output. */
    boolean isInputOutput() {
      return event != null && event.is(Trait.INPUT_OUTPUT) && !at.sometimes();
    }
  }

  final List<Stop> stops = new ArrayList<>();
  private final Program program;
  private final Set<Formula> switches;
  private final Predicate<Flow> enters;
  private final Set<Formula> once = new HashSet<>();

  /** The calls of host code since the last directive, which need not be listed twice. */
  private final Set<List<Object>> listed = new HashSet<>();

  private final Map<Flow, Set<Integer>> ported = new HashMap<>();
  private int steps;

  /**
   * @param switches the `if` clauses of the program's kernels
   * @param enters the procedures that are of interest
   */
  Walk(Program program, Set<Formula> switches, Predicate<Flow> enters, Cycle loop) {
    this.program = program;
    this.switches = switches;
    this.enters = enters;
    loop.visit()
        .flow()
        .testedLoops()
        .forEach((own, tests) -> once.addAll(own.header() == loop.header() ? tests : Set.of()));
    walk(new Context(loop.visit(), List.of(), List.of()), loop.header());
  }

  boolean isComplete() {
    return steps <= MAX_STEPS;
  }

  private void walk(Context entry, int header) {
    Flow flow = entry.visit().flow();
    Branches branches = new Branches(program, entry.visit(), header, once);
    Map<Integer, Optional<Context>> contexts = new HashMap<>();
    IntFunction<Optional<Context>> contextAt =
        block -> contexts.computeIfAbsent(block, key -> context(entry, header, block, branches));
    Deque<Flow.Launch> launches = new ArrayDeque<>(flow.launches());
    for (Step step : flow.steps()) {
      while (!launches.isEmpty() && precedes(launches.peek(), step)) {
        launch(launches.pop(), contextAt, branches);
      }
      if (++steps > MAX_STEPS) {
        return;
      }
      contextAt.apply(step.position().block()).ifPresent(at -> step(step, at, branches));
    }
    launches.forEach(launch -> launch(launch, contextAt, branches));
  }

  private Optional<Context> context(Context entry, int header, int block, Branches branches) {
    List<Integer> headers = entry.visit().flow().structure().cycles().headers(block);
    if (header != Cycles.NONE && !headers.contains(header)) {
      return Optional.empty();
    }
    Optional<List<Condition>> conditions = branches.of(block);
    if (conditions.isEmpty() || entry.nest() != null) {
      return conditions.map(
          own ->
              new Context(
                  entry.visit(),
                  entry.conditions(),
                  entry.loops(),
                  entry.nest(),
                  entry.sometimes() || !own.isEmpty()));
    }
    List<Cycle> loops = new ArrayList<>(entry.loops());
    for (int inner : headers.subList(headers.indexOf(header) + 1, headers.size())) {
      Cycle loop = new Cycle(entry.visit(), inner);
      if (!ported
          .computeIfAbsent(entry.visit().flow(), Walk::loopsWithDirectives)
          .contains(inner)) {
        List<Condition> around = branches.of(inner).orElse(List.of());
        return Optional.of(
            new Context(
                entry.visit(),
                joined(entry.conditions(), around),
                loops,
                loop,
                conditions.get().size() > around.size()));
      }
      loops.add(loop);
    }
    return Optional.of(
        new Context(entry.visit(), joined(entry.conditions(), conditions.get()), loops));
  }

  /** By their headers, at any depth of calls. */
  static SortedSet<Integer> loopsWithDirectives(Flow flow) {
    SortedSet<Integer> headers = new TreeSet<>();
    Cycles cycles = flow.structure().cycles();
    flow.launches().forEach(launch -> headers.addAll(cycles.headers(launch.block())));
    for (Step step : flow.hasDirectives() ? flow.steps() : List.<Step>of()) {
      if (step instanceof Call call
          ? call.targets().stream().anyMatch(Flow::hasDirectives)
          : step instanceof Event event && event.action.involvesDevice()) {
        headers.addAll(cycles.headers(step.position().block()));
      }
    }
    return headers;
  }

  /** A kernel runs between the copies that it makes by itself. */
  private static boolean precedes(Flow.Launch launch, Step step) {
    return launch.block() < step.position().block()
        || (launch.block() == step.position().block()
            && launch.op() == step.position().op()
            && step instanceof Event event
            && event.action == Action.UNMAP);
  }

  private void launch(
      Flow.Launch launch, IntFunction<Optional<Context>> contextAt, Branches branches) {
    contextAt
        .apply(launch.block())
        .filter(at -> !branches.inTurn(launch.clause()).isFalse())
        .ifPresent(at -> stops.add(new Stop(at, null, launch)));
  }

  private void step(Step step, Context at, Branches branches) {
    if (step instanceof Call call) {
      call.targets().forEach(target -> call(call, target, at));
    } else if (step instanceof Event event) {
      Formula clause = event.timing.clause();
      Formula holds = branches.inTurn(clause);
      if (holds.isFalse() || (event.is(Trait.ON_HOST) && !holds.isTrue())) {
        return;
      }
      if (event.action.involvesDevice() && !listed.isEmpty()) {
        listed.clear();
      }
      boolean always =
          holds.isTrue()
              || (isSetting(holds)
                  && (switches.containsAll(clause.conjuncts())
                      || switches.containsAll(holds.conjuncts())));
      stops.add(
          new Stop(
              always
                  ? at
                  : at.under(
                      List.of(new Condition(event.site().statementLocation(), "its `if` clause"))),
              event,
              null));
    }
  }

  /** A GPU run turns the kernels' switches on, unless it computes them. */
  private static boolean isSetting(Formula clause) {
    return !clause.hasVersion()
        && !clause.hasInquiry()
        && !clause.has(part -> part.kind() == Formula.Kind.APPLY);
  }

  private void call(Call call, Flow target, Context at) {
    Visit visit = at.visit();
    if (!enters.test(target) || visit.passes(target)) {
      return;
    }
    if (target.hasDirectives()
        || listed.add(
            List.of(
                target,
                call.actuals.stream().map(actual -> visit.behind(actual.storage())).toList(),
                at.conditions().stream().limit(1).toList()))) {
      Context chosen =
          call.targets().size() == 1
              ? at
              : at.under(
                  List.of(
                      new Condition(
                          call.site().statementLocation(), "if this calls `" + target + "`")));
      walk(
          new Context(
              visit.into(call, target), chosen.conditions(), at.loops(), at.nest(), at.sometimes()),
          Cycles.NONE);
    }
  }

  private static <T> List<T> joined(List<T> some, List<T> more) {
    return more.isEmpty() ? some : Stream.concat(some.stream(), more.stream()).toList();
  }
}
