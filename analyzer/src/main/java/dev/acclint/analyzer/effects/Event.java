package dev.acclint.analyzer.effects;

import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Spot;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.values.Formula;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One action on one storage. */
public final class Event implements Step {
  /**
   * When it happens, and on which queue.
   *
   * @param clause its `if` clause
   * @param guard the options that a kernel tests before it
   * @param queue null if it is synchronous; for a message, its request
   */
  public record Timing(Formula clause, Formula guard, @Nullable Formula queue) {
    static final Timing AT_ONCE = new Timing(Formula.TRUE, Formula.TRUE, null);

    public boolean isUnconditional() {
      return clause.isTrue() && guard.isTrue();
    }
  }

  public final Action action;
  public final Storage storage;

  /** A GPU library's work gets its queue when all procedures are read. */
  public Timing timing;

  final Timing recorded;

  private final Position position;
  private final Spot site;
  Set<Op.Option> options = Set.of();
  int traits;

  /** How many elements a data clause names; negative if that is no constant. */
  long elements = -1;

  /** Why the storage is not followed past it. */
  String reason = "";

  Event(Action action, Storage storage, Timing timing, Position position, Spot site) {
    this.action = action;
    this.storage = storage;
    this.timing = timing;
    this.recorded = timing;
    this.position = position;
    this.site = site;
  }

  @Override
  public Position position() {
    return position;
  }

  @Override
  public Spot site() {
    return site;
  }

  public boolean has(Op.Option option) {
    return options.contains(option);
  }

  public boolean is(Trait trait) {
    return (traits & trait.bit()) != 0;
  }

  /** Whether it is about that storage, or about a parent in whose memory that lies. */
  public boolean covers(Storage part) {
    return storage == part || (storage.holds(part) && !part.isDynamic());
  }

  public long elements() {
    return elements;
  }

  public String reason() {
    return reason;
  }

  /** A read or write of the host, as a kernel in its place would do it. */
  public Event onDevice() {
    Action moved = action == Action.HOST_READ ? Action.DEVICE_READ : Action.DEVICE_WRITE;
    Event event = new Event(moved, storage, timing, position, site);
    event.traits = traits;
    return event;
  }

  Event with(Trait trait, boolean holds) {
    traits |= holds ? trait.bit() : 0;
    return this;
  }

  Event because(String why) {
    reason = why;
    return this;
  }
}
