package dev.acclint.analyzer.data;

import dev.acclint.analyzer.effects.Program;
import dev.acclint.analyzer.effects.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Finds the host loops whose port would end a stale copy, with no transfer and no new fault. */
final class LoopPorts {
  private final Program program;
  private final HostLoop.Finder finder;
  private final Function<List<HostLoop>, PortTrial> trials;
  private final Map<HostLoop, List<HostLoop>> known = new HashMap<>();

  LoopPorts(Program program, HostLoop.Finder finder, Function<List<HostLoop>, PortTrial> trials) {
    this.program = program;
    this.finder = finder;
    this.trials = trials;
  }

  /** The loop of the host's access, and then those that must go with it. Empty if that fails. */
  List<HostLoop> ending(FaultyUse fault) {
    return loopOf(fault).map(loop -> known.computeIfAbsent(loop, this::with)).orElse(List.of());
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
          .flatMap(fault -> loopOf(fault).stream())
          .filter(loop -> !loops.contains(loop))
          .forEachOrdered(loops::add);
      if (loops.size() == before) {
        return List.of();
      }
    }
  }

  private Optional<HostLoop> loopOf(FaultyUse fault) {
    CallPath access = fault.kind() == Hazard.Kind.OVERWRITTEN ? null : fault.hostAccess();
    if (access == null || !PortTrial.moves(access.event())) {
      return Optional.empty();
    }
    Step.Position at = access.last().position();
    int node = access.last().site().node();
    // Most are no such loop, and the kept answer spares later runs their files.
    return at.flow().structure().cycles().isInCycle(at.block())
            && program.answer(
                at.flow(), "port " + node, file -> finder.around(at.flow(), node).isPresent())
        ? finder.around(at.flow(), node)
        : Optional.empty();
  }
}
