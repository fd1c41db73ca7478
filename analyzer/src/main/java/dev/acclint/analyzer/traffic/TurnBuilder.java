package dev.acclint.analyzer.traffic;

import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.effects.Boxes;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Footprints;
import dev.acclint.analyzer.effects.Trait;
import dev.acclint.analyzer.ir.Code;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Site;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.traffic.Crossings.Crossing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the entries of a time loop from the walk of one turn. */
final class TurnBuilder {
  /** The accesses of one statement or loop nest. */
  private static final class Piece {
    final TimeLoop.Origin origin;
    final Set<String> reads = new LinkedHashSet<>();
    final Set<String> writes = new LinkedHashSet<>();
    TimeLoop.Sort sort;
    private TimeLoop.@Nullable Host host;

    Piece(TimeLoop.Origin origin, TimeLoop.Sort sort) {
      this.origin = origin;
      this.sort = sort;
    }

    TimeLoop.Host host() {
      if (host == null) {
        host = new TimeLoop.Host(origin, sort, List.copyOf(reads), List.copyOf(writes));
      }
      return host;
    }
  }

  private final Traffic traffic;
  private final Bodies bodies;
  private final Walk.Cycle loop;
  private final Walk walk;
  private final Set<Storage> mapped = new HashSet<>();
  private final Map<List<Object>, Piece> pieces = new HashMap<>();

  /** For each stop on the host, the pieces that it stands for. */
  private final Map<Integer, List<Piece>> piecesAt = new HashMap<>();

  TurnBuilder(Traffic traffic, Walk.Cycle loop) {
    this.traffic = traffic;
    this.bodies = traffic.bodies;
    this.loop = loop;
    this.walk = traffic.walk(loop, flow -> true);
  }

  TimeLoop build() {
    List<Walk.Stop> stops = walk.stops;
    findMapped();
    for (int i = 0; i < stops.size(); i++) {
      Event event = stops.get(i).event();
      Walk.Context at = stops.get(i).at();
      if (event != null && Needs.isOnHost(event) && isMapped(at.visit().behind(event.storage))) {
        List<Piece> own = pieces(at, event);
        piecesAt.put(i, own);
        if (stops.get(i).isInputOutput()) {
          own.get(0).sort = TimeLoop.Sort.INPUT_OUTPUT;
        }
      }
    }
    List<Crossing> crossings = traffic.crossings.in(stops);
    Needs needs = new Needs(stops, crossings);
    Deque<Crossing> pending = new ArrayDeque<>(crossings);
    Set<Piece> listed = new HashSet<>();
    List<TimeLoop.Entry> entries = new ArrayList<>();
    for (int i = 0; i < stops.size(); i++) {
      Flow.Launch launch = stops.get(i).launch();
      if (launch != null) {
        entries.add(
            new TimeLoop.Launch(origin(stops.get(i).at(), launch.directive().statementLocation())));
      } else if (!pending.isEmpty() && pending.peek().index() == i) {
        entries.add(transfer(pending.pop(), needs));
      }
      for (Piece piece : piecesAt.getOrDefault(i, List.of())) {
        if (listed.add(piece)) {
          entries.add(piece.host());
        }
      }
    }
    Flow flow = loop.visit().flow();
    return new TimeLoop(
        bodies.startOf(flow, loop.header()),
        flow.head.name(),
        inSourceOrder(entries),
        traffic.crossings.memoryOf(flow),
        walk.isComplete());
  }

  /** One access stands for later ones of its block, which may have come too early. */
  private static List<TimeLoop.Entry> inSourceOrder(List<TimeLoop.Entry> entries) {
    for (int start = 0, end = 1; start < entries.size(); start = end++) {
      TimeLoop.Entry first = entries.get(start);
      while (end < entries.size()
          && first instanceof TimeLoop.Host
          && entries.get(end) instanceof TimeLoop.Host next
          && next.origin().calls().equals(first.origin().calls())
          && next.origin().location().file().equals(first.origin().location().file())) {
        end++;
      }
      entries.subList(start, end).sort(Comparator.comparing(entry -> entry.origin().location()));
    }
    return List.copyOf(entries);
  }

  private TimeLoop.Transfer transfer(Crossing crossing, Needs needs) {
    Event event = crossing.event();
    Map<Location, TimeLoop.Host> users = new LinkedHashMap<>();
    List<Integer> uses = needs.of(crossing);
    for (int stop : uses) {
      piecesAt
          .getOrDefault(stop, List.of())
          .forEach(piece -> users.putIfAbsent(piece.origin.location(), piece.host()));
    }
    return new TimeLoop.Transfer(
        origin(crossing.at(), crossing.location()),
        crossing.storage().name(),
        crossing.toDevice(),
        crossing.isUpdate()
            ? TimeLoop.Cause.UPDATE
            : event.is(Trait.IMPLICIT) ? TimeLoop.Cause.IMPLICIT : TimeLoop.Cause.CLAUSE,
        traffic.extents.bytes(traffic.crossings.placeOf(event), crossing.at().visit()),
        !uses.isEmpty() || crossing.isResult(),
        List.copyOf(users.values()));
  }

  private void findMapped() {
    Footprints footprints = traffic.presence.footprints();
    mapped.addAll(footprints.statics());
    Set<Flow> flows = new HashSet<>();
    for (Walk.Stop stop : walk.stops) {
      if (flows.add(stop.at().visit().flow())) {
        footprints.ownOnDevice(stop.at().visit().flow()).stream()
            .filter(stop.at().visit().flow()::isLocal)
            .forEach(mapped::add);
      }
      Event event = stop.event();
      if (event != null && event.action.involvesDevice()) {
        mapped.add(stop.at().visit().behind(event.storage));
      }
    }
    mapped.addAll(footprints.ownOnDevice(loop.visit().flow()));
  }

  /** A launch passes scalars by value, so the host is meant to touch those. */
  private boolean isMapped(Storage storage) {
    return Boxes.isInArray(storage)
        && (mapped.contains(storage) || traffic.program.isDeclared(storage.root()));
  }

  private List<Piece> pieces(Walk.Context at, Event event) {
    Walk.Cycle nest = at.nest();
    List<Piece> found = new ArrayList<>(1);
    if (nest != null) {
      Location start = bodies.startOf(nest.visit().flow(), nest.header());
      Walk.Context around = new Walk.Context(nest.visit(), at.conditions(), at.loops());
      found.add(note(piece(around, start, TimeLoop.Sort.LOOP), at, event));
      return found;
    }
    Location own = event.site().statementLocation();
    found.add(note(piece(at, own, TimeLoop.Sort.STATEMENT), at, event));
    // An access stands for those like it in the assignments that follow.
    List<Op> ops = bodies.blockOf(event).ops();
    Code code = bodies.of(at.visit().flow());
    for (int i = event.position().op() + 1; i < ops.size(); i++) {
      if (!(ops.get(i) instanceof Op.Assign || ops.get(i) instanceof Op.InputOutput)) {
        break;
      }
      for (Use use : Use.of(ops.get(i))) {
        Site site = code.site(use.place().anchor());
        if (use.place().last().variable().key().equals(event.storage.declared().key)
            && site.rootName().equals(event.site().rootName())
            && use.mode() != Use.Mode.INQUIRE
            && (event.action == Action.HOST_WRITE || !use.mode().mayWrite())) {
          Piece piece = piece(at, site.statementLocation(), TimeLoop.Sort.STATEMENT);
          (use.mode().mayWrite() ? piece.writes : piece.reads)
              .add(at.visit().behind(event.storage).name());
          piece.sort = ops.get(i) instanceof Op.Assign ? piece.sort : TimeLoop.Sort.INPUT_OUTPUT;
          found.add(piece);
        }
      }
    }
    return found;
  }

  private Piece piece(Walk.Context at, Location location, TimeLoop.Sort sort) {
    return pieces.computeIfAbsent(
        List.of(at.visit().calls(), location), key -> new Piece(origin(at, location), sort));
  }

  private static Piece note(Piece piece, Walk.Context at, Event event) {
    String name = at.visit().behind(event.storage).name();
    if (event.action != Action.HOST_WRITE) {
      piece.reads.add(name);
    }
    if (event.action != Action.HOST_READ) {
      piece.writes.add(name);
    }

    return piece;
  }

  private TimeLoop.Origin origin(Walk.Context at, Location location) {
    return new TimeLoop.Origin(
        location,
        at.visit().flow().procedure(),
        at.visit().calls().stream().map(call -> call.site().statementLocation()).toList(),
        at.conditions(),
        traffic.iterations(at.loops()));
  }
}
