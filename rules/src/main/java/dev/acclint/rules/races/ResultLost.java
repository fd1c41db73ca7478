package dev.acclint.rules.races;

import dev.acclint.analyzer.acc.Liveness;
import dev.acclint.analyzer.acc.Schedule;
import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.loops.Conflict;
import dev.acclint.analyzer.loops.Conflicts;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.types.Ranks;
import dev.acclint.rules.Check;
import dev.acclint.rules.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A value that a region stores in a copy of its own, and that is wanted after the region. */
public final class ResultLost implements Rule {
  @Override
  public String name() {
    return "result-lost";
  }

  @Override
  public boolean followsValues() {
    return true;
  }

  @Override
  public void checkProcedure(Procedure procedure, Check check) {
    List<Conflict.Accumulated> accumulated = Conflicts.in(procedure, Conflict.Accumulated.class);
    for (Region region : procedure.body().computeRegions()) {
      List<Access> writes = region.isReadable() ? Accesses.within(region) : new ArrayList<>();
      writes.removeIf(access -> !access.writes() || access.node() instanceof Loop);
      Set<Datum> seen = new HashSet<>();
      for (Conflict.Accumulated sum : accumulated) {
        if (region.contains(sum.write().node())) {
          seen.add(sum.write().datum());
        }
      }
      for (Access write : writes) {
        if (!seen.contains(write.datum()) && !isCopy(write)) {
          seen.add(write.datum());
        }
      }
      for (Access write : writes) {
        if (write.isNamed() && write.certain() && seen.add(write.datum())) {

          Liveness value = Liveness.after(region, write);
          // A temporary that a later region reads first is that region's own affair.
          Optional<Access> read =
              value
                  .read()
                  .filter(
                      later ->
                          later.certain()
                              && !(later.node().computeRegion().isPresent()
                                  && isTemporary(write, region)));
          if (read.isPresent() || (value.isResult() && !isLentScratch(write, region))) {
            check.report(finding(write, read, region));
          }
        }
      }
    }
  }

  /** An array that the caller lends, and that a clause makes each iteration's own. */
  private static boolean isLentScratch(Access write, Region region) {
    return write.root().has(Attribute.INTENT_INOUT)
        && Ranks.of(write.root()) > 0
        && isTemporary(write, region);
  }

  private static boolean isTemporary(Access write, Region region) {
    return !Schedule.levelsAround(write.node()).isEmpty()
        && Accesses.within(region).stream()
            .anyMatch(
                use ->
                    use.mayRead()
                        && use.datum().overlaps(write.datum())
                        && use.node() != write.node());
  }

  private static boolean isCopy(Access write) {
    Sharing sharing = Sharing.of(write);
    return sharing.kind() == Sharing.Kind.PRIVATE || sharing.kind() == Sharing.Kind.FIRSTPRIVATE;
  }

  private static Finding.Builder finding(Access write, Optional<Access> read, Region region) {
    Sharing sharing = Sharing.of(write);
    Finding.Builder finding =
        Finding.warning(
                write.location(),
                "the value stored in `"
                    + write.name()
                    + "` is lost when the region ends, "
                    + (read.isPresent()
                        ? "and is read afterwards"
                        : "and it is a result of `" + region.procedure().name() + "`"))
            .related(
                sharing.named().orElse(region.location()),
                sharing.named().isPresent()
                    ? "this clause gives the region its own copy"
                    : "a scalar is firstprivate in a `" + region.label() + "` region")
            .expect("the old value is used, with no error")
            .help("list it in `copy` or in a reduction, or compute it on the host");
    read.ifPresent(later -> finding.related(later.location(), "read here"));
    return finding;
  }
}
