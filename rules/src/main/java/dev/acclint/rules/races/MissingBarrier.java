package dev.acclint.rules.races;

import dev.acclint.analyzer.acc.Launch;
import dev.acclint.analyzer.acc.Level;
import dev.acclint.analyzer.acc.Schedule;
import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Guards;
import dev.acclint.analyzer.loops.Affine;
import dev.acclint.analyzer.loops.ParallelLoop;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.rules.Check;
import dev.acclint.rules.Rule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A gang loop reads what another gang wrote in an earlier loop of the same region. */
public final class MissingBarrier implements Rule {
  @Override
  public String name() {
    return "missing-barrier";
  }

  @Override
  public boolean followsValues() {
    return true;
  }

  @Override
  public void checkProcedure(Procedure procedure, Check check) {
    Map<Region, List<ParallelLoop>> byRegion =
        ParallelLoop.in(procedure).stream()
            .filter(
                loop ->
                    loop.loop().directive().isPresent()
                        && loop.schedule().levels().contains(Level.GANG))
            .filter(
                loop ->
                    loop.loop()
                        .computeRegion()
                        .filter(region -> region.kind() == DirectiveKind.PARALLEL)
                        .isPresent())
            .collect(
                Collectors.groupingBy(
                    loop -> loop.loop().computeRegion().orElseThrow(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    byRegion
        .entrySet()
        .removeIf(loops -> loops.getValue().size() < 2 || Launch.hasOneGang(loops.getKey()));
    byRegion.forEach(
        (region, loops) ->
            IntStream.range(0, loops.size())
                .boxed()
                .flatMap(
                    second ->
                        loops.subList(0, second).stream()
                            .flatMap(first -> findings(first, loops.get(second), region)))
                .findFirst()
                .ifPresent(check::report));
  }

  private static Stream<Finding.Builder> findings(
      ParallelLoop first, ParallelLoop second, Region region) {
    if (first.loop().contains(second.loop())
        || !Guards.areCompatible(first.loop(), second.loop())) {
      return Stream.empty();
    }

    return first.written().stream()
        .flatMap(List::stream)
        .filter(
            write ->
                write.writes()
                    && !second.accessesTo(write.datum()).isEmpty()
                    && write.isDirect()
                    && Sharing.of(write).kind() == Sharing.Kind.SHARED)
        .flatMap(
            write ->
                second.accessesTo(write.datum()).stream()
                    .filter(Access::isDirect)
                    .limit(4)
                    .takeWhile(Access::reads)
                    .filter(
                        read ->
                            Sharing.of(read).kind() == Sharing.Kind.SHARED
                                && isOtherGangs(write, first, read, second))
                    .map(
                        read ->
                            Finding.warning(
                                    read.location(),
                                    "one gang reads "
                                        + Races.element(read)
                                        + " while another may still be writing "
                                        + Races.element(write)
                                        + " in the loop before")
                                .related(write.location(), "written here")
                                .related(second.directive().location(), "the second gang loop")
                                .related(
                                    region.location(),
                                    "gangs do not wait for each other in this region")
                                .expect(Races.WRONG_NUMBERS)
                                .help("end the region between the two loops")));
  }

  /**
   * Whether the gang that reads an element is certainly not chosen as the one that wrote it is.
   * Loops that share out the same subscripts alike are left alone.
   */
  private static boolean isOtherGangs(
      Access write, ParallelLoop first, Access read, ParallelLoop second) {
    List<Expr> written = write.subscripts();
    List<Expr> wanted = read.subscripts();
    List<String> writers = indices(first);
    List<String> readers = indices(second);
    if (written.size() != wanted.size()) {
      return wanted.isEmpty()
          && read.reference().rank() > 0
          && written.stream().anyMatch(subscript -> writers.contains(subscript.text()));
    }
    boolean differs = false;
    for (int d = 0; d < written.size(); d++) {
      Affine a = first.affine(written.get(d), write.node()).orElse(null);
      Affine b = second.affine(wanted.get(d), read.node()).orElse(null);
      if (a == null || b == null) {
        return false;
      }
      List<String> own = writers.stream().filter(index -> a.factor(index) != 0).toList();
      boolean sweeps =
          wanted.get(d) instanceof Expr.Range
              || read.node().loops().stream()
                  .filter(second.loop()::contains)
                  .flatMap(loop -> loop.indexNames().stream())
                  .anyMatch(index -> b.factor(index) != 0);
      if (own.isEmpty() && !sweeps && !a.equals(b)) {
        return false;
      }
      if (own.size() == 1 && sweeps) {
        boolean shared = readers.stream().anyMatch(index -> b.factor(index) != 0);
        differs |=
            !shared
                || (a.terms().size() == 1 && b.terms().size() == 1 && a.constant() != b.constant());
      }
    }
    return differs;
  }

  private static List<String> indices(ParallelLoop loop) {
    return Schedule.nest(loop.loop()).stream()
        .flatMap(inner -> inner.indexNames().stream())
        .toList();
  }
}
