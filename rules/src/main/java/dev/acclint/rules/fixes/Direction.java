package dev.acclint.rules.fixes;

import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.loops.Kills;
import dev.acclint.analyzer.loops.Liveness;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.symbolic.Access;
import dev.acclint.analyzer.symbolic.Frame;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.types.Ranks;
import dev.acclint.analyzer.values.Formula;
import java.util.List;
import java.util.Optional;

/**
 * Which way a compute region's data must be copied. What may be live is copied: a direction is left
 * out only with a proof.
 *
 * @param accesses those of the region to the variable, but for those to private copies
 */
record Direction(Frame region, Storage root, List<Access> accesses) {
  /** One of `copy`, `copyin`, `copyout` and `create`. */
  ClauseKind clause() {
    if (isInput()) {
      return ClauseKind.COPYIN;
    }
    if (mayBeSetUnderAnotherName()) {
      return ClauseKind.COPY;
    }
    if (!maySet()) {
      return ClauseKind.COPYIN;
    }
    if (isSeenLater()) {
      return takesValues() || !setsAll() ? ClauseKind.COPY : ClauseKind.COPYOUT;
    }
    return takesValues() ? ClauseKind.COPYIN : ClauseKind.CREATE;
  }

  /** Code that another configuration adds to the region may do anything. */
  boolean maySet() {
    Node node = Lowered.nodeAt(region.site(), region.procedure());
    return !isInput()
        && (accesses.stream().anyMatch(Access::mayWrite)
            || region
                .procedure()
                .hasInOtherBuilds(
                    root.name(), node.statement().line(), node.lastStatement().lastLine()));
  }

  private boolean isInput() {
    return root.variable().has(Attribute.INTENT_IN) && !root.variable().has(Attribute.POINTER);
  }

  /** By the host, by a later region, or by this one when it runs again. */
  boolean isSeenLater() {
    return Liveness.after(region.trace(), region, root).mayBeUsed()
        || isAliasable(root)
        || isInOtherBuilds()
        || (region.isRepeated() && takesValues());
  }

  private boolean takesValues() {
    return isInOtherBuilds()
        || accesses.stream().anyMatch(read -> read.mayRead() && !isSetBefore(read));
  }

  /** As if the region ended with a read of the whole variable. */
  private boolean setsAll() {
    return accesses.stream()
        .filter(write -> write.writes() && write.storage() == root)
        .flatMap(write -> readOfAll(write).stream())
        .limit(1)
        .anyMatch(this::isSetBefore);
  }

  private Optional<Access> readOfAll(Access write) {
    List<Formula> bounds =
        Ranks.of(root.variable()) == 0
            ? List.of()
            : region.trace().assignedBounds().get(write.order());
    return Optional.ofNullable(bounds)
        .map(
            all ->
                new Access(
                    Integer.MAX_VALUE,
                    Use.Mode.READ,
                    root,
                    all,
                    write.value(),
                    "",
                    region.guard(),
                    region,
                    write.sharing(),
                    false,
                    write.origin()));
  }

  private boolean isSetBefore(Access read) {
    List<Access> certain =
        accesses.stream()
            // A write to a substring looks like one to the whole string.
            .filter(write -> write.writes() && write.origin().place().type().isNumericOrLogical())
            .toList();
    return Kills.cover(certain, read, region);
  }

  /**
   * Two names of one memory share one device copy, and either clause may be the one that moves it.
   */
  private boolean mayBeSetUnderAnotherName() {
    List<Access> aliasable =
        region.trace().in(region).stream()
            .filter(one -> one.mode() != Use.Mode.INQUIRE && isAliasable(one.storage()))
            .toList();
    return isAliasable(root)
        && aliasable.stream()
            .anyMatch(other -> other.storage().root() != root && (other.mayWrite() || maySet()));
  }

  private static boolean isAliasable(Storage storage) {
    Variable variable = storage.root().variable();
    return storage.isBehindPointer()
        || variable.has(Attribute.TARGET)
        || variable.has(Attribute.ALIASED);
  }

  private boolean isInOtherBuilds() {
    return region.procedure().hasInOtherBuilds(root.name());
  }
}
