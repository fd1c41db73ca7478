package dev.acclint.analyzer.traffic;

import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Trait;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.traffic.Crossings.Crossing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The host's accesses for which each transfer of a turn is made. */
final class Needs {
  private final List<Walk.Stop> stops;
  private final Map<Integer, Crossing> crossings = new HashMap<>();

  /** For each variable and each of its parts, the stops at which the host touches it. */
  private final Map<Storage, Map<Storage, List<Integer>>> touched = new HashMap<>();

  private final Map<Storage, List<Integer>> crossed = new HashMap<>();
  private final Map<Storage, List<Integer>> relevant = new HashMap<>();

  Needs(List<Walk.Stop> stops, List<Crossing> all) {
    this.stops = stops;
    for (Crossing one : all) {
      crossings.put(one.index(), one);
      crossed.computeIfAbsent(one.storage(), key -> new ArrayList<>()).add(one.index());
    }
    for (int i = 0; i < stops.size(); i++) {
      Event event = stops.get(i).event();
      if (event != null && isOnHost(event)) {
        Storage storage = stops.get(i).at().visit().behind(event.storage);
        touched
            .computeIfAbsent(storage.root(), key -> new HashMap<>())
            .computeIfAbsent(storage, key -> new ArrayList<>())
            .add(i);
      }
    }
  }

  static boolean isOnHost(Event event) {
    return event.action == Action.HOST_READ
        || event.action == Action.HOST_WRITE
        || event.action == Action.HOST_MAYBE;
  }

  /**
   * The stops that use what comes to the host, or set what goes to the device, up to the next
   * transfer of the kind; it may be one of another turn. Those under conditions of their own do not
   * count, since the transfer can move there.
   */
  List<Integer> of(Crossing crossing) {
    List<Integer> own = relevant.computeIfAbsent(crossing.storage(), this::stopsFor);
    int start = Collections.binarySearch(own, crossing.index());
    List<Integer> found = new ArrayList<>();
    for (int away = 1; away < own.size(); away++) {
      int at = own.get(Math.floorMod(start + (crossing.toDevice() ? -away : away), own.size()));
      Crossing other = crossings.get(at);
      if (other == null) {
        if (!(crossing.toDevice() && eventAt(at).action == Action.HOST_READ)) {
          found.add(at);
        }
      } else if (other.toDevice() == crossing.toDevice()
          && !other.event().is(Trait.SECTION)
          && comesWith(other.at(), crossing)) {
        break;
      }
    }
    return found.stream().filter(at -> comesWith(stops.get(at).at(), crossing)).sorted().toList();
  }

  private static boolean comesWith(Walk.Context other, Crossing crossing) {
    return crossing.at().conditions().containsAll(other.conditions());
  }

  private Event eventAt(int stop) {
    return Objects.requireNonNull(stops.get(stop).event());
  }

  /** Those at which it crosses, or the host touches some of it, in order. */
  private List<Integer> stopsFor(Storage storage) {
    List<Integer> all = new ArrayList<>(crossed.getOrDefault(storage, List.of()));
    touched
        .getOrDefault(storage.root(), Map.of())
        .forEach((part, own) -> all.addAll(part.overlaps(storage) ? own : List.of()));
    Collections.sort(all);
    return all;
  }
}
