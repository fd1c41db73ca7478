package dev.acclint.analyzer.traffic;

import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.effects.Call;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Step;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.model.Lazy;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.traffic.Crossings.Crossing;
import dev.acclint.analyzer.values.Box;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Weighs what each host loop transfers in a turn against the work of its kernels. */
public final class Repetitions {
  /** Round figures for a GPU of a data centre on PCI Express, in bytes a second and in seconds. */
  private static final double BUS = 25e9;

  private static final double MEMORY = 1.5e12;
  private static final double LAUNCH = 5e-6;

  /** The share of the kernels' time from which the transfers are worth a change. */
  private static final double SHARE = 0.1;

  /** Further dimensions are short: they count species or time levels. */
  private static final int SPACE = 3;

  private final Traffic traffic;
  private final Bodies bodies;

  /** The edge of a large field of this program, which stands for an extent that is not known. */
  private final double edge;

  private final Map<Flow, Boolean> mayCross = new HashMap<>();

  /** The transfers of each loop that is reported, which the loops around it need not repeat. */
  private final Set<List<Object>> reported = new HashSet<>();

  private Repetitions(Traffic traffic) {
    this.traffic = traffic;
    this.bodies = traffic.bodies;
    int rank =
        traffic.program.flows().stream()
            .filter(Flow::hasOwnDirectives)
            .flatMap(flow -> flow.steps().stream())
            .mapToInt(
                step ->
                    step instanceof Event event && event.action == Action.DEVICE_WRITE
                        ? event.storage.declared().rank()
                        : 0)
            .max()
            .orElse(1);
    this.edge = Math.pow(TimeLoop.FIELD, 1.0 / Math.max(1, Math.min(rank, SPACE)));
  }

  public static List<Repetition> of(Traffic traffic) {
    Repetitions search = new Repetitions(traffic);
    List<Repetition> found = new ArrayList<>();
    // Callees and inner loops come first.
    for (Flow flow : traffic.program.flows()) {
      if (!flow.variant && search.mayCross(flow)) {
        Walk.loopsWithDirectives(flow).stream()
            .sorted(Comparator.reverseOrder())
            .forEach(
                header -> search.in(new Walk.Cycle(Visit.of(flow), header)).ifPresent(found::add));
      }
    }
    return found;
  }

  private boolean mayCross(Flow flow) {
    Boolean known = mayCross.putIfAbsent(flow, false);
    if (known == null) {
      known = flow.hasDirectives() && flow.steps().stream().anyMatch(this::mayCross);
      mayCross.put(flow, known);
    }
    return known;
  }

  private boolean mayCross(Step step) {
    return step instanceof Call call
        ? call.targets().stream().anyMatch(this::mayCross)
        : step instanceof Event event
            && Crossings.isBulk(event)
            && traffic.crossings.mayCross(event);
  }

  private Optional<Repetition> in(Walk.Cycle loop) {
    // Few loops get past this, and only they need all their host code and kernels.
    if (repeated(loop, traffic.crossings.in(traffic.walk(loop, this::mayCross).stops)).isEmpty()
        || traffic.iterations(List.of(loop)).number().orElse(2) < 2) {
      return Optional.empty();
    }
    Walk walk = traffic.walk(loop, flow -> true);
    List<Crossing> all = traffic.crossings.in(walk.stops);
    Needs needs = new Needs(walk.stops, all);
    boolean computes = walk.stops.stream().anyMatch(stop -> stop.launch() != null);
    List<Crossing> avoidable =
        repeated(loop, all).stream()
            .filter(
                crossing ->
                    needs.of(crossing).stream()
                        .noneMatch(stop -> !computes || isWholeInputOutput(walk.stops.get(stop))))
            .toList();
    List<Crossing> heavy = walk.isComplete() ? heavy(avoidable, walk) : List.of();
    if (heavy.isEmpty()) {
      return Optional.empty();
    }
    Flow flow = loop.visit().flow();
    avoidable.forEach(one -> reported.add(List.of(flow, loop.header(), one.event())));
    return Optional.of(
        new Repetition(
            flow.procedure(),
            bodies.startOf(flow, loop.header()),
            heavy.stream().map(this::described).toList(),
            avoidable.stream().map(one -> path(one).get(0)).distinct().toList(),
            heavy.stream()
                .flatMap(crossing -> needs.of(crossing).stream())
                .distinct()
                .sorted()
                .map(stop -> placeOf(walk.stops.get(stop)))
                .distinct()
                .toList()));
  }

  private List<Crossing> repeated(Walk.Cycle loop, List<Crossing> crossings) {
    Lazy<Pieces> pieces = new Lazy<>(() -> new Pieces(loop, bodies));
    return crossings.stream()
        .filter(
            one ->
                one.at().conditions().isEmpty() && Crossings.isBulk(one.event()) && !one.isResult())
        .filter(
            one ->
                one.at().loops().stream()
                    .noneMatch(
                        inner ->
                            reported.contains(
                                List.of(inner.visit().flow(), inner.header(), one.event()))))
        .filter(one -> !pieces.get().advances(place(one), one.at().visit()))
        .toList();
  }

  /** No port can spare the transfer for it. One that takes a point or a plane needs no more. */
  private boolean isWholeInputOutput(Walk.Stop stop) {
    Event use = Objects.requireNonNull(stop.event());
    Op op = bodies.opOf(use);
    return stop.isInputOutput()
        && (stop.at().nest() != null
            || op == null
            || !(traffic.program.boxes(use.position().flow()).of(use).may().stream()
                    .allMatch(box -> box.dimensions().stream().anyMatch(Box.Interval::isPoint))
                && !hasImpliedLoop(op)));
  }

  private static boolean hasImpliedLoop(Op op) {
    return Use.of(op).stream().anyMatch(use -> use.mode() == Use.Mode.COUNT);
  }

  /** Those that count in the transfers' time; none if that is short beside the kernels'. */
  private List<Crossing> heavy(List<Crossing> transfers, Walk walk) {
    List<Walk.Stop> kernels =
        walk.stops.stream().filter(stop -> stop.launch() != null && !transfers.isEmpty()).toList();
    List<Amount> work =
        kernels.stream().map(stop -> Work.of(stop, bodies, traffic.extents)).toList();
    List<Amount> sizes = transfers.stream().map(this::weight).toList();
    double extent =
        Math.min(edge, TimeLoop.trialExtent(Stream.concat(work.stream(), sizes.stream())));
    double computing = kernels.isEmpty() ? LAUNCH : 0;
    for (int i = 0; i < kernels.size(); i++) {
      computing += times(kernels.get(i).at(), extent) * (LAUNCH + work.get(i).at(extent) / MEMORY);
    }
    double[] seconds =
        IntStream.range(0, transfers.size())
            .mapToDouble(i -> times(transfers.get(i).at(), extent) * sizes.get(i).at(extent) / BUS)
            .toArray();
    double longest = Arrays.stream(seconds).max().orElse(0);
    return Arrays.stream(seconds).sum() < SHARE * computing
        ? List.of()
        : IntStream.range(0, seconds.length)
            .filter(i -> seconds[i] >= SHARE * longest)
            .mapToObj(transfers::get)
            .toList();
  }

  /** A loop of the host is no longer than an edge of a field of three dimensions. */
  private double times(Walk.Context at, double extent) {
    return traffic
        .iterations(at.loops())
        .at(Math.min(extent, Math.pow(TimeLoop.FIELD, 1.0 / SPACE)));
  }

  /** An element of an unknown type counts as a number. */
  private Amount weight(Crossing crossing) {
    Place place = place(crossing);
    return traffic
        .extents
        .elements(place, crossing.at().visit())
        .times(Amount.of(Extents.elementBytes(place).orElse(Long.BYTES)));
  }

  private Place place(Crossing crossing) {
    return traffic.crossings.placeOf(crossing.event());
  }

  private Repetition.Repeated described(Crossing crossing) {
    Walk.Context at = crossing.at();
    return new Repetition.Repeated(
        crossing.storage().name(),
        traffic.extents.bytes(place(crossing), at.visit()).times(traffic.iterations(at.loops())),
        path(crossing));
  }

  private static List<Location> path(Crossing crossing) {
    return Stream.concat(
            crossing.at().visit().calls().stream().map(call -> call.site().statementLocation()),
            Stream.of(crossing.location()))
        .toList();
  }

  private Location placeOf(Walk.Stop use) {
    Walk.Cycle nest = use.at().nest();
    return nest != null
        ? bodies.startOf(nest.visit().flow(), nest.header())
        : Objects.requireNonNull(use.event()).site().statementLocation();
  }
}
