package dev.acclint.analyzer.data;

import dev.acclint.analyzer.effects.AliasUses;
import dev.acclint.analyzer.effects.Digests;
import dev.acclint.analyzer.effects.Footprints;
import dev.acclint.analyzer.effects.Program;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.model.Lazy;
import dev.acclint.analyzer.platform.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shares seeds out among threads, each with summaries of its own. */
final class Tabulations {
  /** Neighbours share most of their callees. */
  private static final int SEEDS_AT_ONCE = 24;

  private final Program program;
  private final Footprints footprints;
  private final Queues queues;
  private final Lazy<AliasUses> uses;
  private final boolean mapsEntries;

  Tabulations(Program program, Footprints footprints, List<Target> ported) {
    this.program = program;
    this.footprints = footprints;
    this.queues =
        new Queues(
            ported.stream().map(Target::memory).min(Comparator.naturalOrder()).orElseThrow(),
            program.defaultQueueVaries());
    this.uses = new Lazy<>(() -> new AliasUses(program, footprints));
    this.mapsEntries = !footprints.pointsTo().knownByKey().isEmpty() && uses.get().mapsEntries();
  }

  /** A digest of what all seeds rest on. */
  long setting() {
    return new Digests(Storage::digest)
        .of(List.of(queues, mapsEntries, program.options().hasGivenRuns()));
  }

  List<SeedResult> follow(List<Seed> seeds, Runnable onFollowed) {
    List<List<Seed>> batches = new ArrayList<>();
    for (int i = 0; i < seeds.size(); i += SEEDS_AT_ONCE) {
      batches.add(seeds.subList(i, Math.min(seeds.size(), i + SEEDS_AT_ONCE)));
    }
    ThreadLocal<Seeds> own = ThreadLocal.withInitial(() -> noting(null));
    List<List<SeedResult>> results =
        program
            .build()
            .project()
            .workers()
            .map(
                batches,
                batch -> {
                  List<SeedResult> followed = new ArrayList<>();
                  for (Seed seed : batch) {
                    followed.add(own.get().follow(seed));
                    onFollowed.run();
                  }

                  return followed;
                });

    return results.stream().flatMap(List::stream).toList();
  }

  Seeds noting(@Nullable PresenceTable presence) {
    return seeds(presence, null);
  }

  Seeds trying(PortTrial trial) {
    return seeds(null, trial);
  }

  private Seeds seeds(@Nullable PresenceTable presence, @Nullable PortTrial trial) {
    return new Seeds(
        program,
        footprints,
        new Tabulation(
            new Sections(program), footprints, new Assumptions(program), queues, presence, trial),
        new OtherNames(program, footprints, uses.get(), mapsEntries));
  }
}
