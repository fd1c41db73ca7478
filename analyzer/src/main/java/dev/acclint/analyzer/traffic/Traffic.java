package dev.acclint.analyzer.traffic;

import dev.acclint.analyzer.data.PresenceTable;
import dev.acclint.analyzer.dataflow.Cycles;
import dev.acclint.analyzer.effects.Call;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Program;
import dev.acclint.analyzer.ir.DoLoop;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.platform.Target;
import dev.acclint.analyzer.project.Project;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.values.Formula;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** The turns of a program's host loops. One thread uses it. */
public final class Traffic {
  final PresenceTable presence;
  final Program program;
  final Bodies bodies = new Bodies();
  final Extents extents;
  final Crossings crossings;
  private final Set<Formula> switches = new HashSet<>();

  /** Empty if the project offloads nothing. */
  public static Optional<Traffic> of(Project project, Function<Path, Target> targets) {
    return of(project, targets, Crossings::dependsOnPresence);
  }

  /** The same for advice, which leaves scalars out. Following each variable takes time. */
  public static Optional<Traffic> ofArrays(Project project, Function<Path, Target> targets) {
    return of(
        project, targets, event -> Crossings.dependsOnPresence(event) && Crossings.isBulk(event));
  }

  private static Optional<Traffic> of(
      Project project, Function<Path, Target> targets, Predicate<Event> followed) {
    return PresenceTable.of(
            project, targets, Set.copyOf(project.filesWithOpenAcc())::contains, followed)
        .map(presence -> new Traffic(presence, targets));
  }

  private Traffic(PresenceTable presence, Function<Path, Target> targets) {
    this.presence = presence;
    this.program = presence.program();
    this.extents = new Extents(program, bodies, targets);
    this.crossings = new Crossings(presence, bodies, targets);
    for (Flow flow : program.flows()) {
      flow.launches().forEach(launch -> switches.addAll(launch.clause().conjuncts()));
    }
  }

  public PresenceTable presence() {
    return presence;
  }

  /**
   * For each main program, the outermost loop that leads to most kernels; loops that set the run up
   * have fewer. In a library, the same for each procedure that nothing calls.
   */
  public List<TimeLoop> timeLoops() {
    List<Flow> mains = program.starts().stream().filter(Flow::hasKernels).toList();
    Set<Walk.Cycle> chosen = new LinkedHashSet<>();
    for (Flow start : mains.isEmpty() ? program.roots() : mains) {
      Map<Walk.Cycle, Integer> kernels = new LinkedHashMap<>();
      if (!start.variant) {
        addOutermost(start, new HashSet<>(), kernels);
      }
      int most = kernels.values().stream().max(Comparator.naturalOrder()).orElse(0);
      kernels.keySet().stream()
          .filter(loop -> most > 0 && kernels.getOrDefault(loop, 0) == most)
          .forEach(chosen::add);
    }
    return chosen.stream().map(loop -> new TurnBuilder(this, loop).build()).toList();
  }

  /** Of the loops that are wanted in a file's procedures, the first that holds a directive. */
  public Optional<TimeLoop> firstOf(Path file, Function<Procedure, List<Location>> wanted) {
    for (Flow flow : program.flows()) {
      if (flow.variant || !flow.hasDirectives() || !flow.head.file().equals(file)) {
        continue;
      }
      for (Location loop : wanted.apply(flow.procedure())) {
        for (int header : Walk.loopsWithDirectives(flow)) {
          if (bodies.startOf(flow, header).start().equals(loop.start())) {
            return Optional.of(
                new TurnBuilder(this, new Walk.Cycle(Visit.of(flow), header)).build());
          }
        }
      }
    }
    return Optional.empty();
  }

  Walk walk(Walk.Cycle loop, Predicate<Flow> enters) {
    return new Walk(program, switches, enters, loop);
  }

  /** How often these loops, one inside the other, run their body. */
  Amount iterations(List<Walk.Cycle> loops) {
    Amount product = Amount.ONE;
    for (Walk.Cycle cycle : loops) {
      Flow flow = cycle.visit().flow();
      DoLoop loop = bodies.loopAt(flow, cycle.header());
      product =
          product.times(
              loop != null
                  ? extents.iterations(loop, cycle.visit())
                  : Amount.named(
                      "turns(" + flow + ":" + bodies.startOf(flow, cycle.header()).line() + ")"));
    }
    return product;
  }

  private static void addOutermost(Flow flow, Set<Flow> seen, Map<Walk.Cycle, Integer> kernels) {
    if (!flow.hasKernels() || !seen.add(flow)) {
      return;
    }
    Cycles cycles = flow.structure().cycles();
    for (int header : Walk.loopsWithDirectives(flow)) {
      if (cycles.headers(header).size() == 1) {
        kernels.put(
            new Walk.Cycle(Visit.of(flow), header),
            kernelsIn(flow, block -> cycles.contains(header, block), new HashSet<>()));
      }
    }
    for (Call call : flow.calls()) {
      if (!cycles.isInCycle(call.position().block())) {
        call.targets().forEach(target -> addOutermost(target, seen, kernels));
      }
    }
  }

  private static int kernelsIn(Flow flow, IntPredicate blocks, Set<Flow> seen) {
    int count = (int) flow.launches().stream().filter(one -> blocks.test(one.block())).count();
    for (Call call : flow.calls()) {
      for (Flow target : call.targets()) {
        if (blocks.test(call.position().block()) && target.hasKernels() && seen.add(target)) {
          count += kernelsIn(target, block -> true, seen);
        }
      }
    }
    return count;
  }
}
