package dev.acclint.analyzer.data;

import java.util.Optional;

/** What following a procedure's data has turned up. */
public sealed interface Hazard {
  /** The event at which it shows. */
  Event at();

  /** Data is demanded that no path has mapped; or, with a mapping, less of it than is demanded. */
  record Absent(Event at, Optional<Event> partial) implements Hazard {}

  /** A read misses a write on the other side, or finds what a mapping left undefined. */
  record Stale(Event cause, Event at) implements Hazard {}

  record Unfinished(Event work, Event at) implements Hazard {}

  record FreedWhileMapped(Event mapping, Event at) implements Hazard {}

  /** Device code uses a component, and only it or only its parent is mapped. */
  record HalfMapped(Event mapping, Event at, boolean parentMissing) implements Hazard {}

  /** An update of a whole overwrites the address of a component that is mapped. */
  record AddressOverwritten(Event mapping, Event at) implements Hazard {}

  /** The procedure ends with a host write that its own new device copy has not seen. */
  record LeftBehind(Event mapping, Event at) implements Hazard {}
}
