package dev.acclint.analyzer.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What is known of one datum's two copies. Each part but the pending work holds on every path that
 * leads here.
 *
 * @param mappings how many mappings this procedure has made and not ended, structured or dynamic;
 *     -1 if paths disagree
 * @param below whether it is mapped apart from those
 * @param mapping the first of those mappings
 * @param hostStale the device write that the host has not seen
 * @param deviceStale the host write that the device has not seen, or the mapping that left it
 *     undefined
 * @param pending the async work on it that may not have finished
 */
public record Copies(
    int mappings,
    Presence below,
    Optional<Event> mapping,
    Optional<Event> hostStale,
    Optional<Event> deviceStale,
    List<Event> pending) {
  static final Copies UNKNOWN = fresh(Presence.UNKNOWN);

  /** Whether there is a device copy. */
  public enum Presence {
    ABSENT,
    PRESENT,
    UNKNOWN
  }

  static Copies fresh(Presence presence) {
    return new Copies(0, presence, Optional.empty(), Optional.empty(), Optional.empty(), List.of());
  }

  public Presence presence() {
    return mappings > 0
        ? Presence.PRESENT
        : mappings < 0 && below != Presence.PRESENT ? Presence.UNKNOWN : below;
  }

  Copies stale(Optional<Event> host, Optional<Event> device) {
    return new Copies(mappings, below, mapping, host, device, pending);
  }

  Copies counted(int count, Presence under, Optional<Event> first) {
    return new Copies(count, under, first, hostStale, deviceStale, pending);
  }

  Copies waitingFor(List<Event> work) {
    return new Copies(mappings, below, mapping, hostStale, deviceStale, work);
  }

  Copies join(Copies other) {
    if (equals(other)) {
      return this;
    }
    return new Copies(
        mappings == other.mappings ? mappings : -1,
        below == other.below ? below : Presence.UNKNOWN,
        mapping.filter(first -> other.mapping.isPresent()),
        hostStale.filter(write -> other.hostStale.isPresent()),
        deviceStale.filter(write -> other.deviceStale.isPresent()),
        withWork(other.pending));
  }

  private List<Event> withWork(List<Event> more) {
    if (more.isEmpty()) {
      return pending;
    }
    List<Event> all = new ArrayList<>(pending);
    for (Event work : more) {
      if (indexOfLike(work) < 0) {
        all.add(work);
      }
    }
    return all;
  }

  private int indexOfLike(Event work) {
    for (int i = 0; i < pending.size(); i++) {
      if (pending.get(i).isLike(work)) {
        return i;
      }
    }
    return -1;
  }

  /** After a wait for a queue. */
  Copies finished(String queue) {
    if (pending.isEmpty()) {
      return this;
    }
    List<Event> left = new ArrayList<>(pending);
    left.removeIf(work -> Event.mayBeSameQueue(work.queue(), queue));
    return waitingFor(left);
  }

  Copies current() {
    return hostStale.isEmpty() && deviceStale.isEmpty()
        ? this
        : stale(Optional.empty(), Optional.empty());
  }

  /** After an event on this very datum. */
  Copies after(Event event) {
    Optional<Event> none = Optional.empty();
    Optional<Event> self = Optional.of(event);
    Copies next =
        switch (event.kind()) {
          case COPY_IN ->
              (presence() == Presence.PRESENT
                      ? this
                      : stale(presence() == Presence.ABSENT ? none : hostStale, none))
                  .mapped(self);
          case CREATE ->
              (presence() == Presence.ABSENT && deviceStale.isEmpty() ? stale(none, self) : this)
                  .mapped(self);
          case REQUIRE ->
              presence() == Presence.PRESENT ? this : counted(0, Presence.PRESENT, none);
          case COPY_OUT ->
              (mappings > 1 || (mappings == 1 && below == Presence.PRESENT)
                      ? this
                      : stale(none, none))
                  .unmapped();
          case DELETE -> unmapped();
          case UPDATE_HOST, UPDATE_DEVICE, BLUR, PASS_DEVICE_ADDRESS -> current();
          case HOST_WRITE -> stale(none, self);
          case DEVICE_WRITE -> stale(self, none);
          case DEALLOCATE -> below == Presence.ABSENT ? fresh(Presence.ABSENT) : UNKNOWN;
          case FORGET -> UNKNOWN;
          case HOST_READ, DEVICE_READ, WAIT -> this;
        };
    boolean isWork =
        event.kind().isDeviceAccess()
            || event.kind().isUpdate()
            || (event.kind() == Event.Kind.COPY_OUT && copiesOut(event));
    if (!event.isAsync() || !isWork) {
      return next;
    }
    List<Event> work = new ArrayList<>(pending.size() + 1);
    work.addAll(pending);
    int replaced = indexOfLike(event);
    if (replaced >= 0) {
      work.remove(replaced);
    }
    work.add(event);
    return next.waitingFor(work);
  }

  /** Whether ending a mapping now certainly moves data, or is written to do so. */
  public boolean copiesOut(Event event) {
    return (mappings == 1
            && (below == Presence.ABSENT || (below == Presence.UNKNOWN && !event.isImplicit())))
        && (hostStale.isPresent() || !event.isImplicit());
  }

  private Copies mapped(Optional<Event> by) {
    return counted(mappings < 0 ? -1 : mappings + 1, below, mappings == 0 ? by : mapping);
  }

  private Copies unmapped() {
    return mappings > 0
        ? counted(mappings - 1, below, mappings == 1 ? Optional.empty() : mapping)
        : counted(
            0,
            below == Presence.ABSENT && mappings == 0 ? below : Presence.UNKNOWN,
            Optional.empty());
  }
}
