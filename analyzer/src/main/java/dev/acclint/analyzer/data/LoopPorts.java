package dev.acclint.analyzer.data;

import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Program;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the host loops whose port would end a stale copy, with no transfer and no new fault. */
final class LoopPorts {
  private final Program program;
  private final HostLoop.Finder finder;
  private final Function<List<HostLoop>, PortTrial> trials;
  private final Map<HostLoop, List<HostLoop>> known = new LinkedHashMap<>();

  LoopPorts(Program program, HostLoop.Finder finder, Function<List<HostLoop>, PortTrial> trials) {
    this.program = program;
    this.finder = finder;
    this.trials = trials;
  }

  /**
   * The loop of the host's access, and then those that must go with it. Empty if that fails. A
   * trial is dear and notes are many, so a note only shares what a warning before it has found.
   */
  List<HostLoop> ending(FaultyUse fault, boolean isNote) {
    Event access = accessOf(fault);
    if (access == null) {
      return List.of();
    }
    Optional<HostLoop> loop =
        isNote
            ? known.keySet().stream().filter(tried -> tried.holds(access)).findFirst()
            : loopOf(access);
    return loop.map(first -> known.computeIfAbsent(first, this::with)).orElse(List.of());
  }

  /** Loops that hand data on to each other, as those of a halo do, go together or not at all. */
  private List<HostLoop> with(HostLoop first) {
    List<HostLoop> loops = new ArrayList<>(List.of(first));
    while (true) {
      PortTrial trial = trials.apply(loops);
      if (trial.faults().isEmpty()) {
        return trial.isCurrent()
            ? loops.stream().map(loop -> trial.meetsWork(loop) ? loop.waiting() : loop).toList()
            : List.of();
      }
      int before = loops.size();
      trial.faults().stream()
          .flatMap(fault -> Stream.ofNullable(accessOf(fault)))
          .flatMap(access -> loopOf(access).stream())
          .filter(loop -> !loops.contains(loop))
          .forEachOrdered(loops::add);
      if (loops.size() == before) {
        return List.of();
      }
    }
  }

  private static @Nullable Event accessOf(FaultyUse fault) {
    CallPath access = fault.kind() == Hazard.Kind.OVERWRITTEN ? null : fault.hostAccess();
    return access != null && PortTrial.moves(access.event()) ? access.event() : null;
  }

  private Optional<HostLoop> loopOf(Event access) {
    Flow flow = access.position().flow();
    int node = access.site().node();
    // Most are no such loop, and the kept answer spares later runs their files.
    return flow.structure().cycles().isInCycle(access.position().block())
            && program.answer(flow, "port " + node, file -> finder.around(flow, node).isPresent())
        ? finder.around(flow, node)
        : Optional.empty();
  }
}
