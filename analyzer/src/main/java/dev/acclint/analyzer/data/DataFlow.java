package dev.acclint.analyzer.data;

import dev.acclint.analyzer.acc.Routines;
import dev.acclint.analyzer.flow.ControlFlow;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.model.StructureFault;
import dev.acclint.analyzer.syntax.Exec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows the copies of all data through a procedure and its callees, from an unknown state at its
 * entry.
 */
public final class DataFlow {
  private static final PerScope<Procedure, List<Hazard>> HAZARDS =
      new PerScope<>(
          procedure ->
              CallEvents.mayInvolveDevice(procedure, Events.CALL_DEPTH)
                  ? new DataFlow(procedure).run()
                  : List.of());
  private static final PerScope<Procedure, Boolean> FOLLOWED =
      new PerScope<>(DataFlow::canBeFollowed);

  private final Procedure procedure;
  private final Timeline timeline;

  /** The state that has arrived at each point so far. No two points share one. */
  private final @Nullable DataState[] arrived;

  private DataFlow(Procedure procedure) {
    this.procedure = procedure;
    this.timeline = new Timeline(procedure);
    this.arrived = new DataState[timeline.graph.size()];
  }

  public static <T extends Hazard> List<T> hazards(Procedure procedure, Class<T> kind) {
    List<Hazard> all = isFollowed(procedure) ? HAZARDS.of(procedure) : List.of();
    return all.isEmpty()
        ? List.of()
        : all.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** Host code that was read in full and has directives, or calls procedures that have some. */
  public static boolean isFollowed(Procedure procedure) {
    return FOLLOWED.of(procedure);
  }

  private static boolean canBeFollowed(Procedure procedure) {
    return !procedure.isInterface()
        && procedure.translation().linker().callsToOpenAcc(procedure) <= Events.CALL_DEPTH
        && !Routines.isDeclaredInPlace(procedure)
        && procedure.body().malformedAt().isEmpty()
        && procedure.body().faults().stream()
            .allMatch(StructureFault.MismatchedEnd.class::isInstance)
        && procedure.body().root().isReadable()
        && !procedure.mayHideDirectives();
  }

  private List<Hazard> run() {
    if (timeline.isEmpty()) {
      return List.of();
    }
    // A first pass only learns what comes round each loop.
    if (timeline.points.stream().anyMatch(this::mayRecur)) {
      pass(null);
    }
    HazardSearch search = new HazardSearch(procedure, timeline);
    pass(search);
    return search.found();
  }

  private boolean mayRecur(ControlFlow.Point point) {
    Node node = point.node();
    return node.syntax() instanceof Exec.GoTo
        || ((node instanceof Loop || node.loop().isPresent()) && !timeline.at(point).isEmpty());
  }

  private void pass(@Nullable HazardSearch search) {
    arrived[timeline.graph.entry().number()] = new DataState(timeline.tracked);
    for (ControlFlow.Point point : timeline.points) {
      DataState state = arrived[point.number()];
      if (state == null) {
        continue;
      }
      arrived[point.number()] = null;
      for (Timeline.Step step : timeline.at(point)) {
        Tracked.Slot slot = step.slot();
        if (slot == null) {
          state.applyToAll(step.event());
        } else {
          if (search != null) {
            search.check(step.event(), slot, state);
          }
          state.apply(step.event(), slot);
        }
      }
      if (search != null && point.equals(timeline.graph.exit())) {
        search.checkExit(state);
      }
      passOn(state, point);
    }
  }

  private void passOn(DataState state, ControlFlow.Point from) {
    boolean oneStep =
        !from.atEnd() && from.node() instanceof Region region && region.kind().isCompute();
    List<ControlFlow.Point> successors =
        oneStep ? List.of(ControlFlow.Point.end(from.node())) : timeline.graph.successors(from);
    for (int i = 0; i < successors.size(); i++) {
      int next = successors.get(i).number();
      DataState earlier = arrived[next];
      if (earlier != null) {
        earlier.join(state);
      } else {
        arrived[next] = i == successors.size() - 1 ? state : state.copy();
      }
    }
  }
}
