package dev.acclint.analyzer.data;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.effects.Differences;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.FlowDigests;
import dev.acclint.analyzer.effects.Footprints;
import dev.acclint.analyzer.effects.Program;
import dev.acclint.analyzer.effects.Step;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.platform.Target;
import dev.acclint.analyzer.project.Project;
import dev.acclint.analyzer.project.Workers;
import dev.acclint.analyzer.source.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Follows every variable that meets the device through the whole program. */
public final class DataAnalysis {

  private final Program program;

  private final Footprints footprints;
  private final Supplier<Judge> judges;
  private final HazardBuilder hazards;
  private final Tabulations tabulations;
  private final SeedStore store;
  private final IntFunction<Runnable> progress;
  private final Map<Storage, DataReport.Followed> followed = new LinkedHashMap<>();
  private final Map<Storage, Set<Path>> filesWithDeviceUse = new HashMap<>();

  private DataAnalysis(
      Project project, Function<Path, Target> targets, IntFunction<Runnable> progress) {

    this.progress = progress;
    List<Target> ported = project.filesWithOpenAcc().stream().map(targets).toList();
    program = new Program(project, ported.get(0).library(), file -> false);
    FlowDigests digests = new FlowDigests(program);
    footprints =
        program.archive.isEmpty()
            ? new Footprints(program)
            : project.workers().beside(digests::prepare, () -> new Footprints(program));

    Reachability reachability = new Reachability(project, program);
    judges = () -> new Judge(new Triage(program, footprints, reachability), targets);
    hazards = new HazardBuilder(footprints);
    tabulations = new Tabulations(program, footprints, ported);
    store =
        new SeedStore(
            program,
            footprints,
            new Differences(program, footprints, digests),
            tabulations.setting());
  }

  /** The progress is told how many seeds are to be followed, and gives what to call after each. */
  public static DataReport of(
      Project project,
      Function<Path, Target> targets,
      HostLoop.Finder loops,
      IntFunction<Runnable> progress) {
    return project.filesWithOpenAcc().isEmpty()
        ? DataReport.NONE
        : new DataAnalysis(project, targets, progress).run(loops);
  }

  private DataReport run(HostLoop.Finder finder) {
    Supplier<Set<Location>> idle = Workers.ahead(() -> IdleRegions.of(program));
    for (Flow flow : program.flows()) {
      for (Step step : flow.hasOwnDirectives() ? flow.steps() : List.<Step>of()) {
        if (step instanceof Event event && event.action.involvesDevice()) {
          filesWithDeviceUse
              .computeIfAbsent(event.storage.root(), key -> new HashSet<>())
              .add(flow.head.file());
        }
      }
    }
    Map<Seed, SeedResult> results = follow(Seed.of(program, footprints));
    results.putAll(follow(Seed.stranded(program, footprints, results.values())));
    ThreadLocal<Judge> judge = ThreadLocal.withInitial(judges);
    Iterator<List<Judge.Ruling>> rulings =
        program
            .build()
            .project()
            .workers()
            .map(
                List.copyOf(results.entrySet()),
                result ->
                    result.getValue().found().stream()
                        .map(found -> judge.get().of(found, result.getKey().storage()))
                        .toList())
            .iterator();
    IdentityHashMap<Swaps.Found, NewerValues> newer = new IdentityHashMap<>();
    List<Swaps.Found> halves = new ArrayList<>();
    results.forEach(
        (seed, result) -> {
          rulings.next().forEach(ruling -> collect(ruling, seed.storage(), result.newer()));
          for (SeedResult.Found half : result.halves()) {
            halves.add(new Swaps.Found(half.start(), seed.storage(), half.faults().get(0)));
            newer.put(halves.get(halves.size() - 1), result.newer());
          }
        });
    Swaps.join(
        halves,
        program,
        footprints.pointsTo(),
        (half, fault) ->
            collect(
                judge
                    .get()
                    .of(new SeedResult.Found(half.start(), List.of(fault), null), half.storage()),
                half.storage(),
                requireNonNull(newer.get(half))));
    results.forEach(
        (seed, result) ->
            result
                .limits()
                .forEach(
                    (limit, flow) -> stopped(seed.storage(), flow.head.location(), limit.reason)));

    LoopPorts ports =
        new LoopPorts(
            program,
            finder,
            loops -> new PortTrial(loops, program, footprints, tabulations, results.keySet()));
    return new DataReport(
        hazards.build(ports), List.copyOf(followed.values()), idle.get(), Optional.of(program));
  }

  private Map<Seed, SeedResult> follow(List<Seed> seeds) {
    List<Optional<SeedResult>> known = seeds.stream().map(store::find).toList();
    List<Seed> open =
        IntStream.range(0, seeds.size())
            .filter(i -> known.get(i).isEmpty())
            .mapToObj(seeds::get)
            .toList();
    program.archive.debt.add(
        seeds.size(), open.stream().mapToLong(seed -> seed.id(program, footprints)));
    Iterator<SeedResult> fresh = tabulations.follow(open, progress.apply(open.size())).iterator();
    Map<Seed, SeedResult> results = new LinkedHashMap<>();
    for (int i = 0; i < seeds.size(); i++) {
      results.put(seeds.get(i), known.get(i).orElseGet(fresh::next));
    }
    results.forEach(store::keep);
    return results;
  }

  private void collect(Judge.Ruling ruling, Storage storage, NewerValues newer) {
    followed.computeIfAbsent(
        storage,
        key -> {
          Location declared = key.root().declared().location();
          Set<Path> files = new TreeSet<>(filesWithDeviceUse.getOrDefault(key.root(), Set.of()));
          files.add(declared.file());
          return new DataReport.Followed(key.toString(), declared, "", List.copyOf(files));
        });
    SeedResult.Stop stop = ruling.stop();
    if (stop != null) {
      stopped(storage, stop.at().site().location(), stop.reason());
    }
    ruling
        .verdicts()
        .forEach(verdict -> hazards.add(verdict, ruling.found().start(), storage, newer));
  }

  private void stopped(Storage storage, Location at, String reason) {
    followed.computeIfPresent(
        storage,
        (key, known) ->
            known.stoppedBy().isEmpty()
                ? new DataReport.Followed(known.name(), at, reason, known.files())
                : known);
  }
}
