package dev.acclint.analyzer.speed;

import dev.acclint.analyzer.data.PresenceTable;
import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Trait;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Spot;
import dev.acclint.analyzer.platform.Memory;
import dev.acclint.analyzer.platform.Target;
import dev.acclint.analyzer.project.Project;
import dev.acclint.analyzer.traffic.Repetitions;
import dev.acclint.analyzer.traffic.Traffic;
import dev.acclint.analyzer.types.Type;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the transfers of a whole program that it can do without. */
public final class Transfers {
  /** Less than a page costs no more than the launch that follows it. */
  private static final long MIN_BYTES = 4096;

  /** Each transfer is compared with all steps of its procedure. */
  private static final long MAX_COMPARISONS = 5_000_000;

  private final PresenceTable presence;
  private final Function<Path, Target> targets;
  private final NeedlessTransfers needless;
  private final Map<List<Object>, Waste> found = new LinkedHashMap<>();

  private Transfers(PresenceTable presence, Function<Path, Target> targets) {
    this.presence = presence;
    this.targets = targets;
    this.needless = new NeedlessTransfers(new StepEffects(presence.footprints()), this::add);
  }

  public static List<Waste> of(Project project, Function<Path, Target> targets) {
    return Traffic.ofArrays(project, targets).stream()
        .flatMap(
            traffic ->
                Stream.concat(
                    Repetitions.of(traffic).stream().map(Waste::of),
                    new Transfers(traffic.presence(), targets).find().stream()))
        .toList();
  }

  private List<Waste> find() {
    for (Flow flow : presence.program().flows()) {
      Target target = targets.apply(flow.head.file());
      if (flow.hasOwnDirectives() && !flow.variant && target.memory() == Memory.SEPARATE) {
        flow.steps().stream()
            .filter(Event.class::isInstance)
            .map(Event.class::cast)
            .filter(
                event ->
                    movesWholeArray(event)
                        && Movement.bytes(event, target).orElse(MIN_BYTES) >= MIN_BYTES)
            .limit(MAX_COMPARISONS / Math.max(1, flow.steps().size()))
            .forEach(event -> examine(event, Movement.bytes(event, target)));
      }
    }
    return List.copyOf(found.values());
  }

  /** A section may be another one each time. */
  static boolean movesWholeArray(Event event) {
    return (isUpdate(event) || (event.action == Action.MAP && event.has(Op.Option.COPIES)))
        && event.storage.declared().rank() > 0
        && !event.storage.hasComponents()
        && !event.storage.declared().is(Type.Family.CHARACTER)
        && !event.storage.declared().is(Type.Family.UNKNOWN)
        && !event.is(Trait.INDEXED)
        && !event.is(Trait.SECTION);
  }

  static boolean isUpdate(Event event) {
    return event.action == Action.UPDATE_HOST || event.action == Action.UPDATE_DEVICE;
  }

  private void examine(Event event, OptionalLong bytes) {
    if (isUpdate(event)) {
      needless.checkUpdate(event, bytes);
      return;
    }
    Optional<Event> end = Movement.release(event);
    if (bytes.isEmpty() && end.isPresent() && isSmallTable(event, end.get())) {
      return;
    }
    if (end.filter(release -> release.has(Op.Option.COPIES)).isPresent()
        && !event.is(Trait.IMPLICIT)
        && presence.at(event, event.storage).answer() == PresenceTable.Answer.NO) {
      needless.checkCopy(event, end.orElseThrow(), bytes);
    }
  }

  /** An array is taken to be small if all threads use the same elements of it. */
  private static boolean isSmallTable(Event start, Event end) {
    Flow flow = start.position().flow();
    Set<Integer> users =
        flow.stepsOn(start.storage).stream()
            .filter(
                step ->
                    step.position().order() > start.position().order()
                        && step.position().order() < end.position().order())
            .filter(Event.class::isInstance)
            .flatMap(step -> flow.regionOf((Event) step).stream())
            .map(Spot::node)
            .collect(Collectors.toSet());
    return !users.isEmpty()
        && !start.storage.isEntry()
        && RegionLoops.in(flow.procedure()).stream()
            .filter(region -> users.contains(region.region().site().node()))
            .noneMatch(region -> region.spreads(start.storage.variable()));
  }

  /** One change serves all variables of a directive. */
  private void add(Waste waste) {
    found.merge(List.of(waste.location(), waste.kind()), waste, Waste::plus);
  }
}
