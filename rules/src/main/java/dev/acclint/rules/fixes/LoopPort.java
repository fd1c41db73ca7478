package dev.acclint.rules.fixes;

import dev.acclint.analyzer.acc.DeviceCode;
import dev.acclint.analyzer.data.Hazard;
import dev.acclint.analyzer.data.HostLoop;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.finding.Vocabulary;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.loops.LoopVerdict;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.memory.Declaration;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.plan.PlannedLoop;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.SourceFile;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.Dialect;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.types.Ranks;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts a host loop on the device, where an `update` would bring its data to it and back. */
public final class LoopPort {
  private LoopPort() {}

  /** The outermost loop around a node that is proven parallel, and needs only its own directive. */
  public static Optional<HostLoop> around(Flow flow, int node) {
    Procedure procedure = flow.procedure();
    Node inner = procedure.body().nodes().get(node);
    List<Loop> loops =
        procedure.body().loops().stream()
            .filter(loop -> loop.contains(inner) && takesDirective(loop))
            .toList();
    List<PlannedLoop> plans = loops.isEmpty() ? List.of() : PlannedLoop.in(procedure);
    for (Loop loop : loops) {
      PlannedLoop plan = plans.get(procedure.body().loops().indexOf(loop));
      if (plan.verdict().kind() == LoopVerdict.Kind.PARALLEL && plan.routines().isEmpty()) {
        return Optional.of(
            new HostLoop(
                flow, loop.index(), loop.lastIndex(), loop.location(), arrays(loop, plan), false));
      }
    }
    return Optional.empty();
  }

  private static Set<String> arrays(Loop loop, PlannedLoop plan) {
    return Lowered.usesIn(loop).stream()
        .filter(use -> use.mode() != Use.Mode.INQUIRE)
        .map(Use::place)
        .filter(place -> place.parts().size() > 1 || Ranks.of(place.root()) != 0)
        .map(Place::root)
        .filter(
            root ->
                !root.has(Attribute.PARAMETER) && !plan.verdict().privates().contains(root.name()))
        .map(root -> Declaration.of(root).key)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** A fix ports one loop, and the next check brings that of the next. */
  public static Optional<Repair> of(Hazard hazard, Vocabulary words) {
    // No clause of OpenMP waits for all tasks.
    if (hazard.loops().isEmpty()
        || (words == Vocabulary.OPENMP && hazard.loops().stream().anyMatch(HostLoop::waits))) {
      return Optional.empty();
    }
    HostLoop first = hazard.loops().get(0);
    Procedure procedure = first.flow().procedure();
    Loop loop = (Loop) procedure.body().nodes().get(first.first());
    String directive =
        PlannedLoop.of(loop)
                .directive(words == Vocabulary.OPENMP ? Dialect.OPENMP : Dialect.OPENACC)
            + (first.waits() ? " wait" : "");
    String help =
        "run the loop at %s on the device, with `%s`: it is parallel, and its arrays are there"
                .formatted(placeOf(first, hazard), directive)
            + hazard.loops().stream()
                .skip(1)
                .map(other -> placeOf(other, hazard))
                .reduce((some, next) -> some + ", " + next)
                .map(others -> "; likewise at " + others)
                .orElse("");
    return Insertion.rightBefore(loop, words)
        .flatMap(place -> place.inBuildOf(words, directive, procedure))
        .map(fix -> new Repair(help, Optional.of(fix)));
  }

  private static String placeOf(HostLoop loop, Hazard hazard) {
    Location at = loop.location();
    return (at.file().equals(hazard.location().file()) ? "line " : at.file().getFileName() + ":")
        + at.line();
  }

  private static boolean takesDirective(Loop loop) {
    return loop.control().isPresent()
        && loop.loop().filter(outer -> outer.lastStatement() == loop.lastStatement()).isEmpty()
        && loop.regions().stream().allMatch(LoopPort::onlyMaps)
        && loop.subtree().stream().allMatch(node -> node.ownDirective().isEmpty())
        && DeviceCode.reach(loop.procedure()).isEmpty()
        && !hasOtherBuilds(loop)
        && !isThreaded(loop)
        && Insertion.rightBefore(loop, Vocabulary.OPENACC).isPresent()
        && Lowered.usesIn(loop).stream().noneMatch(use -> use.place().root().isAssumedSize());
  }

  private static boolean onlyMaps(Region region) {
    return region.kind() == DirectiveKind.DATA && !region.directive().has(ClauseKind.USE_DEVICE);
  }

  /** The proof holds for the text under one set of macros. */
  private static boolean hasOtherBuilds(Loop loop) {
    SourceFile file = loop.procedure().translation().file();
    return IntStream.rangeClosed(loop.statement().line(), loop.lastStatement().lastLine())
        .anyMatch(line -> file.line(line).stripLeading().startsWith("#"));
  }

  /** Whether OpenMP shares it, or a loop in it or around it, among the host's threads. */
  private static boolean isThreaded(Loop loop) {
    Lines lines = new Lines(loop.procedure(), Vocabulary.OPENMP);
    return !lines.constructsAround(loop.statement().line()).isEmpty()
        || Stream.concat(loop.loops().stream(), loop.subtree(Loop.class).stream())
            .anyMatch(other -> lines.isSharedLoop(other.statement().line()));
  }
}
