package dev.acclint.analyzer.traffic;

import dev.acclint.analyzer.dataflow.Cycles;
import dev.acclint.analyzer.effects.BranchArm;
import dev.acclint.analyzer.effects.ControlDependence;
import dev.acclint.analyzer.effects.Program;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.values.Formula;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which blocks of one visit run in each turn of a loop, which never, and on what the others depend.
 * A block that never runs has no list of conditions, and one that always does an empty one.
 */
final class Branches {
  private static final Pattern NEGATED_FLAG =
      Pattern.compile("(?i)\\( ?\\.not\\. ?\\(?([\\w%]+) ?\\)? ?\\)");

  private final Program program;
  private final Visit visit;
  private final ControlDependence structure;
  private final int header;

  /** The tests that hold in one turn at most. */
  private final Set<Formula> once;

  private final Map<Integer, Optional<List<Condition>>> known = new HashMap<>();

  /** With a header, the branches outside its loop do not count. */
  Branches(Program program, Visit visit, int header, Set<Formula> once) {
    this.program = program;
    this.visit = visit;
    this.structure = visit.flow().structure();
    this.header = header;
    this.once = once;
  }

  Optional<List<Condition>> of(int block) {
    Optional<List<Condition>> conditions = known.get(block);
    if (conditions == null) {
      conditions = find(block);
      known.put(block, conditions);
    }
    return conditions;
  }

  /** True or false where all turns but one agree on it. */
  Formula inTurn(Formula condition) {
    Formula outer = visit.translate(condition);
    Formula open = Formula.TRUE;
    for (Formula part : outer.conjuncts()) {
      open = once.contains(part.not()) ? open : open.and(part);
    }
    return program.simplified(open);
  }

  private Optional<List<Condition>> find(int block) {
    List<Condition> fewest = null;
    boolean controlled = false;
    for (int branch : structure.controllers(block)) {
      // A branch further down only decides on the next turn.
      if (branch >= block
          || (header != Cycles.NONE && !structure.cycles().contains(header, branch))) {
        continue;
      }
      controlled = true;
      int[] successors = structure.successors(branch);
      for (int edge = 0; edge < successors.length; edge++) {
        List<Condition> way =
            structure.postDominators().dominates(block, successors[edge])
                ? along(branch, edge)
                : null;
        fewest = way != null && (fewest == null || way.size() < fewest.size()) ? way : fewest;
      }
    }
    return controlled ? Optional.ofNullable(fewest) : Optional.of(List.of());
  }

  private @Nullable List<Condition> along(int branch, int edge) {
    List<Condition> before = of(branch).orElse(null);
    BranchArm arm = structure.arm(branch, edge);
    if (before == null || arm == null) {
      return before;
    }
    Formula holds = inTurn(arm.condition);
    BranchArm other = Objects.requireNonNull(structure.arm(branch, 1 - edge));
    if (holds.isNumber()) {
      return holds.isTrue() ? before : null;
    }
    if (isOff(arm, holds) || isOff(other, holds)) {
      return isOff(arm, holds) ? null : before;
    }
    // A turn that is not cut short stays in its loop.
    if (structure.cycles().leaves(branch, structure.successors(branch)[1 - edge])) {
      return before;
    }
    Condition own = new Condition(arm.site.statementLocation(), text(arm));
    List<Condition> all = new ArrayList<>(before);
    // That the earlier cases do not match goes without saying.
    if (own.text().matches("(unless )?case.*")
        && !all.isEmpty()
        && all.get(all.size() - 1).text().startsWith("unless case")) {
      all.remove(all.size() - 1);
    }
    all.add(own);
    return all;
  }

  private static String text(BranchArm arm) {
    String written = arm.site.condition().strip();
    int open = written.indexOf('(');
    if (open < 0 || !Text.lower(written.substring(0, open)).strip().matches(".*(if|while)")) {
      return (arm.isTaken() ? "" : "unless ") + written.replaceFirst("(?i)^case ?", "case ");
    }
    Matcher negated = NEGATED_FLAG.matcher(written.substring(open));
    return arm.isTaken()
        ? "if " + written.substring(open)
        : negated.matches() ? "if (" + negated.group(1) + ")" : "unless " + written.substring(open);
  }

  /** A GPU run takes the device's side of a switch. What a turn computes is no switch. */
  private static boolean isOff(BranchArm arm, Formula test) {
    return arm.isOffDevice()
        && !arm.onlySkipsDirectives()
        && !(arm.isOnlyBesideKernels() && (test.hasVersion() || arm.testsStateFlag()));
  }
}
