package dev.acclint.analyzer.traffic;

import dev.acclint.analyzer.data.PresenceTable;
import dev.acclint.analyzer.data.PresenceTable.Answer;
import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.effects.Boxes;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Trait;
import dev.acclint.analyzer.ir.Code;
import dev.acclint.analyzer.ir.Exit;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.memory.Declaration;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.platform.Memory;
import dev.acclint.analyzer.platform.Target;
import dev.acclint.analyzer.source.Location;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Finds the steps of a turn at which data crosses, by what the data analysis saw to be present. */
final class Crossings {
  /** One event that copies. */
  record Crossing(Walk.Context at, Event event, int index) {
    Storage storage() {
      return at.visit().behind(event.storage);
    }

    boolean toDevice() {
      return event.action == Action.MAP || event.action == Action.UPDATE_DEVICE;
    }

    boolean isUpdate() {
      return event.action == Action.UPDATE_HOST || event.action == Action.UPDATE_DEVICE;
    }

    /** A function's result goes to the statement that calls it, which no event shows. */
    boolean isResult() {
      return storage().root().declared().is(Declaration.Mark.RESULT);
    }

    /** Its directive. */
    Location location() {
      return (event.is(Trait.IMPLICIT)
              ? event.position().flow().regionOf(event).orElse(event.site())
              : event.site())
          .statementLocation();
    }
  }

  private final PresenceTable presence;
  private final Bodies bodies;
  private final Function<Path, Target> targets;

  Crossings(PresenceTable presence, Bodies bodies, Function<Path, Target> targets) {
    this.presence = presence;
    this.bodies = bodies;
    this.targets = targets;
  }

  /** Whether an event copies, unless its data is present or absent. */
  private static boolean mayCopy(Event event) {
    return event.action == Action.UPDATE_HOST
        || event.action == Action.UPDATE_DEVICE
        || ((event.action == Action.MAP || event.action == Action.UNMAP)
            && event.has(Op.Option.COPIES));
  }

  /** Any other `update` copies, or else ends the program. */
  static boolean dependsOnPresence(Event event) {
    return mayCopy(event) && (event.has(Op.Option.COPIES) || event.has(Op.Option.IF_PRESENT));
  }

  /** A scalar costs less than the launch that it goes with. */
  static boolean isBulk(Event event) {
    return Boxes.isInArray(event.storage) || event.storage.hasComponents();
  }

  /** Whether it can copy on some way to it. The start of a region stands for its end too. */
  boolean mayCross(Event event) {
    return (event.action == Action.MAP && !event.has(Op.Option.ALWAYS))
        ? presence.at(event, event.storage).answer() != Answer.YES
            && event.position().flow().stepsOn(event.storage).stream()
                .anyMatch(step -> step instanceof Event own && own.has(Op.Option.COPIES))
        : mayCopy(event) && (event.has(Op.Option.ALWAYS) || !event.has(Op.Option.STRUCTURED));
  }

  /** Each knows its place among the stops. */
  List<Crossing> in(List<Walk.Stop> stops) {
    List<Crossing> found = new ArrayList<>();
    // For each mapping that is open, whether the data was present before it.
    Map<List<Object>, Deque<Answer>> open = new HashMap<>();
    for (int i = 0; i < stops.size(); i++) {
      Walk.Context at = stops.get(i).at();
      Event event = stops.get(i).event();
      if (event == null || !isCopyable(event)) {
        continue;
      }
      Deque<Answer> mappings =
          open.computeIfAbsent(
              List.of(at.visit().behind(event.storage), event.has(Op.Option.STRUCTURED)),
              key -> new ArrayDeque<>(2));
      Answer present =
          event.action == Action.UNMAP && !mappings.isEmpty()
              ? mappings.pop()
              : presence.along(at.visit().calls(), event, event.storage);
      if (event.action == Action.MAP) {
        mappings.push(present);
      }
      Crossing crossing = new Crossing(at, event, i);
      if (crossing.isUpdate()) {
        if (present != Answer.NO) {
          found.add(crossing);
        }
      } else if (event.has(Op.Option.ALWAYS)
          ? mayCopy(event)
          : present != Answer.YES && copies(event)) {
        found.add(
            present == Answer.MAYBE && !event.has(Op.Option.ALWAYS)
                ? new Crossing(
                    at.under(
                        List.of(new Condition(crossing.location(), "unless the data is present"))),
                    event,
                    i)
                : crossing);
      }
    }
    return found;
  }

  Memory memoryOf(Flow flow) {
    return targets.apply(flow.head.file()).memory();
  }

  /** As its directive names it; all of it if none does. */
  Place placeOf(Event event) {
    if (bodies.opOf(event) instanceof Op.Data data) {
      return data.place();
    }
    Code code = bodies.of(event.position().flow());
    return Use.in(code.blocksOf(launchOf(event))).stream()
        .map(Use::place)
        .filter(place -> code.site(place.anchor()).location().equals(event.site().location()))
        .findFirst()
        .map(place -> Extents.whole(place, place.parts().size() - 1))
        .orElseGet(() -> Place.of(event.storage.variable(), launchOf(event).kernel().anchor()));
  }

  private boolean isCopyable(Event event) {
    if (!mayCopy(event) && event.action != Action.MAP && event.action != Action.UNMAP) {
      return false;
    }
    Memory memory = memoryOf(event.position().flow());
    return memory == Memory.SEPARATE || (memory == Memory.MANAGED && !event.storage.isDynamic());
  }

  /** OpenMP's implicit `map` also copies back what is only read. */
  private boolean copies(Event event) {
    return event.has(Op.Option.COPIES)
        || (event.is(Trait.IMPLICIT)
            && Lowered.isOpenMp(
                bodies.of(event.position().flow()).site(launchOf(event).kernel().anchor())));
  }

  private Exit.Launch launchOf(Event implicit) {
    return (Exit.Launch) bodies.blockOf(implicit).exit();
  }
}
