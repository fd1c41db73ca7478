package dev.acclint.analyzer.data;

import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.ir.Spot;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.source.Location;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Something that goes wrong with data, with the steps that lead to it.
 *
 * @param doubt why it is not a warning; else empty
 * @param names the variables that share it
 * @param location where the cause and the use meet, which is where a repair belongs
 * @param others the places of the other variables, with their names
 * @param cause the write, the mapping or the start of the work
 * @param transfer the transfer that came between
 * @param queue that of pending work; empty for the default queue, `?` if only the run knows, {@link
 *     #MESSAGE} for MPI
 * @param wayOut where the procedure ends on this path
 * @param ofModule whether a module declares its variable
 * @param home the procedure that holds its location
 * @param sources the source files that hold those steps
 * @param overlaps for each variable with a stale copy
 * @param loops those of the host whose port would end a stale copy, the one with the access first
 */
public record Hazard(
    Kind kind,
    Certainty certainty,
    String doubt,
    List<String> names,
    Location location,
    Map<Location, String> others,
    Chain use,
    Optional<Chain> cause,
    Optional<Chain> transfer,
    String queue,
    Location declared,
    Location wayOut,
    boolean ofModule,
    Flow home,
    List<Path> sources,
    Background background,
    List<Overlap> overlaps,
    List<HostLoop> loops) {
  public static final String MESSAGE = "MPI";

  /** What goes wrong. */
  public enum Kind {
    STALE_ON_HOST,
    STALE_ON_DEVICE,
    UNDEFINED,
    OVERWRITTEN,
    DISCARDED,
    NEVER_RETURNED,
    UNPORTED_OPTION,
    ABSENT,
    PARTLY_ABSENT,
    PENDING,
    FREED_WHILE_MAPPED,
    LEFT_ON_DEVICE,
    LEFT_AFTER_FAILURE,
    PARENT_MISSING,
    COMPONENT_MISSING,
    NOT_ATTACHED,
    ADDRESS_OVERWRITTEN;

    boolean isLeak() {
      return this == FREED_WHILE_MAPPED || this == LEFT_ON_DEVICE;
    }

    boolean isStale() {
      return this == STALE_ON_HOST || this == STALE_ON_DEVICE || this == OVERWRITTEN;
    }

    boolean isAboutMapping() {
      return !isStale() && this != PENDING;
    }

    /** Whether subscripts often clear one use and not the next. */
    boolean needsSubscripts() {
      return this == PENDING;
    }
  }

  /** How good the evidence is, best first. */
  public enum Certainty {
    CERTAIN,
    PROBABLE,
    DOUBTFUL
  }

  /** One call on the way to an event. */
  public record Link(Location location, String caller, String callee) {}

  /**
   * An event, with the calls that lead to it.
   *
   * @param name what the storage is called there
   * @param region the directive of the compute construct or `host_data` region around it
   */
  public record Chain(
      List<Link> calls,
      Location location,
      Action action,
      boolean async,
      String name,
      Optional<Location> region) {}

  /** A statement or clause that sets or maps a variable, or some of its elements. */
  public record Write(Flow flow, Spot site, Storage storage) {
    static Write of(Event event) {
      return new Write(event.position().flow(), event.site(), event.storage);
    }
  }

  /**
   * What an `update` of a stale copy could overwrite.
   *
   * @param cause the write that made it stale, if there is one
   * @param staleWrites those on that side which may have met newer values on the other
   * @param mapping the clause that made the device copy, if it is known
   * @param unsent the writes to the stale copy that reach the use on other paths
   * @param freed whether the device copy is gone at the use
   */
  public record Overlap(
      List<Write> cause,
      List<Write> staleWrites,
      List<Write> mapping,
      Set<Location> unsent,
      boolean freed) {}

  /** This may read its file. */
  public Procedure procedure() {
    return home.procedure();
  }

  Hazard with(Overlap overlap, List<HostLoop> toPort) {
    return new Hazard(
        kind,
        certainty,
        doubt,
        names,
        location,
        others,
        use,
        cause,
        transfer,
        queue,
        declared,
        wayOut,
        ofModule,
        home,
        sources,
        background,
        List.of(overlap),
        toPort);
  }

  Hazard naming(List<String> all) {
    return new Hazard(
        kind,
        certainty,
        doubt,
        all,
        location,
        others,
        use,
        cause,
        transfer,
        queue,
        declared,
        wayOut,
        ofModule,
        home,
        sources,
        background,
        overlaps,
        loops);
  }

  Hazard at(Location place, Flow holder) {
    return new Hazard(
        kind,
        certainty,
        doubt,
        names,
        place,
        others,
        use,
        cause,
        transfer,
        queue,
        declared,
        wayOut,
        ofModule,
        holder,
        sources,
        background,
        overlaps,
        loops);
  }

  /** With the variables of another hazard that the same repair serves. */
  Hazard joinedBy(Hazard other) {
    Map<Location, String> places = new TreeMap<>(others);
    places.putAll(other.others);
    if (other.location.line() != location.line()) {
      places.put(other.location, other.names.get(0));
    }
    return new Hazard(
        kind,
        certainty,
        doubt,
        Stream.concat(names.stream(), other.names.stream()).distinct().toList(),
        location,
        places,
        use,
        cause,
        transfer,
        queue,
        declared,
        wayOut,
        ofModule,
        home,
        sources,
        background,
        Stream.concat(overlaps.stream(), other.overlaps.stream()).toList(),
        loops.isEmpty() || other.loops.isEmpty()
            ? List.of()
            : Stream.concat(loops.stream(), other.loops.stream()).distinct().toList());
  }
}
