package dev.acclint.analyzer.data;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The copies of all tracked data at one point. */
final class DataState {
  private final List<Tracked.Slot> slots;

  /** Null for a datum that nothing has touched yet. */
  private final @Nullable Copies[] copies;

  DataState(Tracked tracked) {
    this(tracked.slots(), new Copies[tracked.slots().size()]);
  }

  private DataState(List<Tracked.Slot> slots, @Nullable Copies[] copies) {
    this.slots = slots;
    this.copies = copies;
  }

  DataState copy() {
    return new DataState(slots, Arrays.copyOf(copies, copies.length));
  }

  Copies of(Tracked.Slot slot) {
    Copies own = copies[slot.index];
    if (own != null) {
      return own;
    }
    Copies whole = copies[slot.root.index];
    return whole != null && whole.presence() != Copies.Presence.ABSENT
        ? Copies.UNKNOWN
        : slot.untouched;
  }

  /** For a wait, or a call that may do anything. */
  void applyToAll(Event event) {
    for (int i = 0; i < copies.length; i++) {
      Copies known = copies[i];
      if (known == null) {
        continue;
      }
      if (event.kind() == Event.Kind.WAIT) {
        copies[i] = known.finished(event.queue());
      } else if (slots.get(i).outOfReach) {
        copies[i] = known.pending().isEmpty() ? known : known.waitingFor(List.of());
      } else {
        copies[i] =
            slots.get(i).untouched.below() == Copies.Presence.UNKNOWN ? null : Copies.UNKNOWN;
      }
    }
  }

  void apply(Event event, Tracked.Slot slot) {
    Event.Kind kind = event.kind();
    Copies before = of(slot);
    Copies after = before.after(event);
    boolean updatesParts =
        (kind.isUpdate() || kind == Event.Kind.BLUR || kind == Event.Kind.FORGET)
            && hasHistory(slot.parts);
    if (!updatesParts && Objects.equals(after, before)) {
      return;
    }
    // What is done to a whole or to one of its parts may bring the other up to date.
    if (kind != Event.Kind.REQUIRE && kind != Event.Kind.DEVICE_READ) {
      refresh(slot.wholes, kind);
      refresh(slot.parts, kind);
    }
    copies[slot.index] =
        event.certain() || kind == Event.Kind.DEVICE_READ || kind == Event.Kind.FORGET
            ? after
            : before.join(after);
  }

  /** Makes this the state after either path. */
  @SuppressWarnings(
      "ReferenceEquality") // Most entries are still the very same, which is quick to see.
  void join(DataState other) {
    // Backwards, because an untouched component goes by what its root was before.
    for (int i = copies.length - 1; i >= 0; i--) {
      if (copies[i] != other.copies[i]) {
        copies[i] = of(slots.get(i)).join(other.of(slots.get(i)));
      }
    }
  }

  private boolean hasHistory(List<Tracked.Slot> some) {
    for (int i = 0; i < some.size(); i++) {
      if (copies[some.get(i).index] != null) {
        return true;
      }
    }
    return false;
  }

  private void refresh(List<Tracked.Slot> some, Event.Kind kind) {
    for (int i = 0; i < some.size(); i++) {
      int index = some.get(i).index;
      Copies known = copies[index];
      if (known != null) {
        copies[index] = kind == Event.Kind.FORGET ? Copies.UNKNOWN : known.current();
      }
    }
  }
}
