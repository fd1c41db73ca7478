package dev.acclint.analyzer.speed;

import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Footprints;
import dev.acclint.analyzer.effects.Step;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.loops.Kills;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.symbolic.Access;
import dev.acclint.analyzer.symbolic.Frame;
import dev.acclint.analyzer.syntax.Attribute;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** Finds the transfers whose result nothing needs. */
record NeedlessTransfers(StepEffects effects, Consumer<Waste> found) {
  private static final int MAX_CALLS = 5;
  private static final int MAX_CALLERS = 3;

  /** A `copy` of absent data, of which one direction may do. */
  void checkCopy(Event start, Event end, OptionalLong bytes) {
    List<Step> steps = start.position().flow().steps();
    List<Step> inside = steps.subList(steps.indexOf(start) + 1, steps.indexOf(end));
    Storage storage = start.storage;
    if (storage.declared().has(Attribute.TARGET)
        || effects.any(inside, storage, Footprints.Way.USES_ON_HOST)
        || inside.stream()
            .anyMatch(
                step ->
                    step instanceof Event use
                        && use.storage == storage
                        && (use.action == Action.DEVICE_USE || use.has(Op.Option.USE_DEVICE)))) {
      return;
    }
    Step first = inside.stream().filter(step -> uses(step, storage)).findFirst().orElse(null);
    if (first != null && !effects.any(inside, storage, Footprints.Way.REFRESHES)) {
      report(Waste.Kind.ONLY_READ, start, first, bytes);
    } else if (first instanceof Event write
        && write.action == Action.DEVICE_WRITE
        && write.position().guard() == start.position().guard()
        && setsAll(write)) {
      report(Waste.Kind.OVERWRITTEN, start, write, bytes);
    }
  }

  private boolean uses(Step step, Storage storage) {
    return step instanceof Event event
        ? event.storage == storage
            && !event.has(Op.Option.STRUCTURED)
            && event.action != Action.REQUIRE
        : effects.does(step, storage, Footprints.Way.AT_ALL);
  }

  /** Whether each run of its region sets every element. */
  private static boolean setsAll(Event write) {
    Procedure procedure = write.position().flow().procedure();
    return Kills.writesAt(procedure, write.site(), write.storage)
        .anyMatch(NeedlessTransfers::setsAllInRegion);
  }

  private static boolean setsAllInRegion(Access access) {
    Frame region = access.frame().region().orElse(null);
    return region != null
        && access.guard().since(region.guard()).isEmpty()
        && Kills.setsAll(access, region.depth());
  }

  /** An `update` after another, within one block so that nothing else can come between the two. */
  void checkUpdate(Event update, OptionalLong bytes) {
    List<Step> steps = update.position().flow().steps();
    for (int i = steps.indexOf(update) - 1;
        i >= 0 && steps.get(i).position().block() == update.position().block();
        i--) {
      if (steps.get(i) instanceof Event earlier
          && earlier.storage == update.storage
          && Transfers.isUpdate(earlier)
          && Transfers.movesWholeArray(earlier)
          && earlier.timing.isUnconditional()) {
        if (earlier.site().node() < update.site().node()
            && !hasCallBetween(earlier.position(), update.position())) {
          report(Waste.Kind.CURRENT, update, earlier, bytes);
        }
        return;
      }
      if (effects.does(steps.get(i), update.storage, Footprints.Way.CHANGES)
          || update.storage.isBehindPointer()) {
        return;
      }
    }
  }

  /** A call can reach the data by other names, or hold code that this build leaves out. */
  private static boolean hasCallBetween(Step.Position from, Step.Position to) {
    List<Op> ops = Lowering.of(from.flow().procedure()).blocks().get(from.block()).ops();
    return ops.subList(from.op(), to.op()).stream().anyMatch(Op.Call.class::isInstance);
  }

  private void report(Waste.Kind kind, Event transfer, Step why, OptionalLong bytes) {
    if (bytes.isPresent() || !runsOnce(transfer, MAX_CALLS)) {
      found.accept(
          new Waste(
              kind,
              transfer.position().flow().procedure(),
              transfer.site().statementLocation(),
              why.site().location(),
              List.of(new Waste.Item(transfer.storage.toString(), bytes)),
              List.of(),
              List.of(),
              List.of()));
    }
  }

  /** Whether every way from the main program to it is free of loops. */
  private static boolean runsOnce(Step step, int calls) {
    Flow flow = step.position().flow();
    return !flow.structure().cycles().isInCycle(step.position().block())
        && (flow.head.isProgram()
            || (calls > 0
                && !flow.callers().isEmpty()
                && flow.callers().size() <= MAX_CALLERS
                && flow.callers().stream().allMatch(call -> runsOnce(call, calls - 1))));
  }
}
