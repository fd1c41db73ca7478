package dev.acclint.validate.probes;

import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.analyzer.finding.Prediction;
import dev.acclint.analyzer.platform.Gpu;
import dev.acclint.validate.Plan;
import dev.acclint.validate.Reading;
import dev.acclint.validate.Trial;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/** Iterations that collide, with the wrong results counted against the sequential answer. */
final class RaceProbe implements Probe<Prediction.Race> {
  private static final long MAX_ITERATIONS = 1_000_000;
  private static final int HISTOGRAM_BINS = 16;
  private static final long SCRATCH_BYTES = 32;
  private static final String OWN_ELEMENT = "mad.lo.u64 %at, %i, 8, %scratch;\n";

  @Override
  public Class<Prediction.Race> kind() {
    return Prediction.Race.class;
  }

  @Override
  public Plan plan(Prediction.Race race, Gpu gpu) {
    long count = Math.min(race.iterations(), MAX_ITERATIONS);
    return switch (race.kind()) {
      case SHARED_SCRATCH ->
          new Plan.Experiment(
              "iterations read each other's scratch values",
              Trial.countingWrong(
                  "shared scratch",
                  Ptx.kernel(count, "mov.u64 %base, %scratch;\n" + Ptx.useBlock(SCRATCH_BYTES))
                      .withScratch(SCRATCH_BYTES),
                  4 * count),
              List.of(
                  Trial.countingWrong(
                      "private",
                      Ptx.kernel(
                          count, Ptx.localArray(SCRATCH_BYTES) + Ptx.useBlock(SCRATCH_BYTES)),
                      4 * count)));
      case LOST_SUM -> updates(count, 1, "a reduction");
      case LOST_UPDATE ->
          updates(count, (int) Math.max(1, Math.min(HISTOGRAM_BINS, count / 2)), "atomic");
      case DEPENDENCE -> dependence(count, race.distance());
      case LAST_WRITER ->
          inOrder(
              "the value that stays is not the last iteration's",
              count,
              "",
              "st.volatile.u64 [%scratch], %i;\n",
              "ld.u64 %x, [%scratch];\nmov.u64 %y, " + (count - 1) + ";\n",
              0);
    };
  }

  private static Plan updates(long count, int bins, String fix) {
    String bin = "rem.u64 %at, %i, " + bins + ";\nmad.lo.u64 %at, %at, 8, %out;\n";
    BiFunction<String, String, Trial> trial =
        (label, update) ->
            new Trial(
                label,
                Ptx.kernel(count, bin + update).withResults(bins),
                Set.of(),
                ran -> {
                  long total = ran.results().stream().mapToLong(Long::longValue).sum();
                  return total == count
                      ? Reading.passed("all " + Amounts.count(count) + " updates arrived")
                      : Reading.failed(
                          Amounts.count(count - total)
                              + " of "
                              + Amounts.count(count)
                              + " updates were lost");
                });
    return new Plan.Experiment(
        "updates are lost",
        trial.apply(
            "unsynchronised",
            "ld.volatile.u64 %x, [%at];\nadd.u64 %x, %x, 1;\nst.volatile.u64 [%at], %x;\n"),
        List.of(trial.apply(fix, "red.add.u64 [%at], 1;\n")));
  }

  /**
   * Forwards, `a(i+d) = a(i) + 1` must give i/d; backwards, `a(i) = a(i+d)` must see the old ones.
   */
  private static Plan dependence(long count, long distance) {
    long d = Math.min(Math.abs(distance), MAX_ITERATIONS);
    String far = "[%at+" + 8 * d + "]";
    return distance > 0
        ? inOrder(
            "iterations read values that are not written yet",
            count,
            "",
            OWN_ELEMENT
                + "ld.volatile.u64 %x, [%at];\nadd.u64 %x, %x, 1;\nst.volatile.u64 "
                + far
                + ", %x;\n",
            OWN_ELEMENT + "ld.u64 %x, [%at];\ndiv.u64 %y, %i, " + d + ";\n",
            d)
        : inOrder(
            "iterations read values that are overwritten already",
            count,
            OWN_ELEMENT + "add.u64 %x, %i, " + d + ";\nst.u64 " + far + ", %x;\n",
            OWN_ELEMENT + "ld.volatile.u64 %x, " + far + ";\nst.volatile.u64 [%at], %x;\n",
            OWN_ELEMENT + "ld.u64 %x, [%at];\nadd.u64 %y, %i, " + d + ";\n",
            d);
  }

  /** One body, run by a thread per iteration, and by one thread in order. */
  private static Plan inOrder(
      String predicted, long count, String setup, String body, String compare, long extraWords) {
    String sequential =
        "setp.ne.u64 %p, %i, 0;\n@%p bra done;\n"
            + Ptx.repeat("next", count, "mov.u64 %i, %k;\n" + body);
    BiFunction<String, String, Trial> trial =
        (label, loop) ->
            Trial.countingWrong(
                label,
                Ptx.kernel(count, setup, loop, compare + Ptx.EXPECT_EQUAL)
                    .withScratch(8 * (count + extraWords)),
                count);
    return new Plan.Experiment(
        predicted, trial.apply("parallel", body), List.of(trial.apply("loop seq", sequential)));
  }
}
