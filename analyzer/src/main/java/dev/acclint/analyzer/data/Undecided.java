package dev.acclint.analyzer.data;

import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.effects.BranchArm;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Footprints;
import dev.acclint.analyzer.effects.Program;
import dev.acclint.analyzer.effects.Step;
import dev.acclint.analyzer.effects.Trait;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.values.Formula;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the computed condition that a fault's path needs, and that could not be decided. Options,
 * loop counts and a library's arguments can take any value, so they are not undecided.
 */
final class Undecided {
  private final Program program;
  private final Footprints footprints;
  private final Set<Storage> setToConstantOnDevice = new HashSet<>();

  Undecided(Program program, Footprints footprints) {
    this.program = program;
    this.footprints = footprints;
    for (Flow flow : program.flows()) {
      for (Step step : flow.steps()) {
        if (step instanceof Event event
            && event.action == Action.DEVICE_WRITE
            && event.is(Trait.CONSTANT)) {
          setToConstantOnDevice.add(event.storage);
        }
      }
    }
  }

  /** In words; empty if there is none. */
  Optional<String> about(FaultyUse fault, Flow start, Storage storage) {
    PathCondition condition = fault.condition();

    if (fault.kind() == Hazard.Kind.LEFT_AFTER_FAILURE) {
      return Optional.of("it takes a failure, after which the run may end anyway");
    }
    if (condition.has(PathCondition.Literal::isChoice)) {
      return Optional.of("it depends on the type of an object, which could not be decided");
    }
    // What a path skips does not matter if nothing in the program could repair it.
    Footprints.Way repair = repairOf(fault.kind());
    boolean repairable = repair == null || footprints.touches(start, storage, repair);
    Set<Storage> tested = repairable ? testedOnTheWay(fault) : Set.of();
    for (PathCondition.Literal literal : condition.literals()) {
      if (asksAboutMapping(literal, fault) || (repairable && isComputed(literal, fault, tested))) {
        return Optional.of(describe(literal.origin()));
      }
    }
    return aboutValues(fault, start, storage, repairable);
  }

  private static Footprints.@Nullable Way repairOf(Hazard.Kind kind) {
    return switch (kind) {
      case STALE_ON_HOST -> Footprints.Way.FETCHES;
      case STALE_ON_DEVICE, UNDEFINED -> Footprints.Way.REFRESHES;
      case ABSENT, COMPONENT_MISSING -> Footprints.Way.ENTERS;
      case LEFT_ON_DEVICE, FREED_WHILE_MAPPED -> Footprints.Way.EXITS;
      default -> null;
    };
  }

  private static boolean isAbsence(FaultyUse fault) {
    return fault.kind() == Hazard.Kind.ABSENT || fault.kind() == Hazard.Kind.COMPONENT_MISSING;
  }

  /**
   * Whether another variable is present, or this one allocated, may say that it has been mapped.
   */
  private static boolean asksAboutMapping(PathCondition.Literal literal, FaultyUse fault) {
    return isAbsence(fault)
        && literal
            .formula()
            .has(
                part ->
                    part.kind() == Formula.Kind.ON_DEVICE
                        || (literal.skips() && part.kind() == Formula.Kind.ALLOCATED));
  }

  /**
   * An option that also leads to the write or the use may tie the two together in a way that was
   * not seen.
   */
  private boolean isComputed(PathCondition.Literal literal, FaultyUse fault, Set<Storage> tested) {
    BranchArm arm = literal.origin();
    if (!literal.skips()) {
      // A flag that the program keeps may record whether it has made a mapping.
      return (isAbsence(fault) || fault.kind().isLeak())
          && ((arm != null && arm.testsStateFlag())
              || (isAbsence(fault) && program.isKeptByProgram(literal.formula())));
    }
    if (fault.kind() == Hazard.Kind.LEFT_ON_DEVICE && literal.returns()) {
      return false;
    }
    // What a branch fetches for itself is not meant for a use that does not depend on its test.
    if (fault.kind() == Hazard.Kind.STALE_ON_HOST
        && arm != null
        && arm.skipsOwnFetch()
        && !literal
            .formula()
            .has(leaf -> leaf.storage() != null && tested.contains(leaf.storage()))) {
      return false;
    }
    // The options that make a mapping and those that need it mostly go together, so it takes a
    // known run.
    if (fault.kind().isAboutMapping() && !literal.expired()) {
      return !literal.isOption() || !program.options().holdsInKnownRun(literal.formula());
    }
    return !literal.isOption()
        || !literal.formula().has(leaf -> isFree(leaf) && !tested.contains(leaf.storage()));
  }

  private boolean isFree(Formula leaf) {
    return leaf.version() != null
        ? leaf.version().input()
        : leaf.kind() == Formula.Kind.VARIABLE && !program.isKeptByProgram(leaf);
  }

  private static Set<Storage> testedOnTheWay(FaultyUse fault) {
    Set<Storage> tested = new HashSet<>();
    for (PathCondition.Literal literal : fault.condition().literals()) {
      if (!literal.skips()) {
        literal.formula().forEachPart(leaf -> tested.add(leaf.storage()));
      }
    }
    for (CallPath path : new CallPath[] {fault.use(), fault.fact().cause()}) {
      for (Step step : path == null ? List.<Step>of() : path.steps()) {
        for (BranchArm arm = step.position().guard(); arm != null; arm = arm.outer) {
          arm.condition.forEachPart(leaf -> tested.add(leaf.storage()));
        }
      }
    }
    return tested;
  }

  /** Where it depends on the data whether the values differ, or are used. */
  private Optional<String> aboutValues(
      FaultyUse fault, Flow start, Storage storage, boolean repairable) {
    CallPath cause = fault.fact().cause();
    if (fault.kind() == Hazard.Kind.STALE_ON_DEVICE
        && cause != null
        && cause.event().is(Trait.CONSTANT)
        && storage.declared().rank() == 0
        && setToConstantOnDevice.contains(storage)) {
      return Optional.of("the device sets it to a constant too");
    }
    if (fault.kind() != Hazard.Kind.UNDEFINED) {
      return Optional.empty();
    }
    boolean hostHasValues =
        start.isDummy(storage) || footprints.touches(start, storage, Footprints.Way.SETS_ON_HOST);
    // Static memory and fresh pages hold zeros, on which a program may rely. The stack holds none.
    boolean onStack =
        start.isLocal(storage)
            && !start.head.isProgram()
            && !storage.isStatic()
            && !storage.isDynamic();
    if (onStack && !hostHasValues && !fault.fact().state().current().isEmpty()) {
      return Optional.of("a build for the host has no values in these elements either");
    }
    if (!repairable) {
      // A build for the host would read the same garbage.
      return hostHasValues
              || storage.root().declared().isInitialized()
              || fault.condition().isAlways()
          ? Optional.empty()
          : Optional.of("nothing sets it on either side, so this branch may never run");
    }
    if (fault.use().event().is(Trait.UNCERTAIN)) {
      return Optional.of("a kernel may read only what it has written");
    }
    boolean inLoop =
        fault.use().steps().stream()
            .anyMatch(
                step ->
                    step.position().flow().structure().cycles().isInCycle(step.position().block()));
    return inLoop && !hostHasValues
        ? Optional.of(
            "the host has no values either, and the first iteration of the loop may not use them")
        : Optional.empty();
  }

  private static String describe(@Nullable BranchArm arm) {
    if (arm == null) {
      return "it depends on a condition that could not be decided";
    }
    Location at = arm.site.location();
    return "it depends on `%s` (%s:%s), which could not be decided"
        .formatted(arm.site.condition(), at.file().getFileName(), at.line());
  }
}
