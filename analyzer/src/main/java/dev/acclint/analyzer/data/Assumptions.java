package dev.acclint.analyzer.data;

import dev.acclint.analyzer.effects.BranchArm;
import dev.acclint.analyzer.effects.Call;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Program;
import dev.acclint.analyzer.values.Formula;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the whole program says about conditions: its constants, its aborts and its callers. */
final class Assumptions {
  private static final int MAX_CALLERS_TRIED = 100;

  private record FromRoot(Flow root) {}

  private record ToRoots(Flow flow) {}

  private final Program program;
  private final AbortConditions refused;
  private final Map<Flow, AbortConditions> refusedIn = new HashMap<>();
  private final Map<BranchArm, Optional<PathCondition>> guards = new HashMap<>();
  private final Map<Formula, Formula> simplified = new HashMap<>();
  private final Derivations derivations = new Derivations();

  Assumptions(Program program) {
    this.program = program;
    this.refused =
        new AbortConditions(
            program.flows().stream().filter(flow -> !flow.variant && flow.returns()).toList(),
            abort -> abort.isLasting() && !abort.hasInquiry());
  }

  /** With the variables replaced that have one value throughout. */
  Formula simplified(Formula formula) {
    Formula known = simplified.get(formula);
    if (known == null) {
      known = program.simplified(formula);
      simplified.put(formula, known);
    }
    return known;
  }

  /** A callee's condition on top of its caller's; null if this call rules it out. */
  @Nullable PathCondition across(
      Call call, Flow target, PathCondition ofCallee, PathCondition ofCaller) {
    return ofCallee.isAlways()
        ? ofCaller
        : derivations.of(
            call.targets().size() == 1 ? call : List.of(call, target),
            ofCallee,
            ofCaller,
            () -> joined(call, target, ofCallee, ofCaller));
  }

  /** Null if they cannot both hold. */
  @Nullable PathCondition both(PathCondition condition, PathCondition.Literal literal) {
    return derivations.of(literal, condition, PathCondition.ALWAYS, () -> condition.and(literal));
  }

  private @Nullable PathCondition joined(
      Call call, Flow target, PathCondition ofCallee, PathCondition ofCaller) {
    for (Formula fatal : call.position().flow().fatalOutcomes(call)) {
      if (ofCallee.implies(fatal)) {
        return null;
      }
    }
    if (ofCaller.isAlways()
        && call.arguments.shared().isEmpty()
        && !ofCallee.has(literal -> !literal.formula().isLasting())) {
      return ofCallee;
    }
    PathCondition both = ofCaller;
    List<PathCondition.Literal> literals = ofCallee.literals();
    for (int i = 0; i < literals.size() && both != null; i++) {
      PathCondition.Literal literal = literals.get(i);
      boolean expired = literal.expired();
      Formula formula =
          expired || (literal.formula().isLasting() && call.arguments.shared().isEmpty())
              ? literal.formula()
              : simplified(call.translate(literal.formula(), target));
      expired |= literal.formula().hasVersion() && !formula.isNumber();
      if (literal.offDevice()
          && literal.origin() != null
          && literal.origin().onlySkipsDirectives()
          && program.isSetByInput(formula)) {
        literal =
            new PathCondition.Literal(formula, literal.skips(), false, expired, literal.origin());
      }
      // A caller that gives an extent of nothing has no data that could be amiss.
      if (literal.offDevice()
          && (expired
              || (formula.isTrue()
                  && literal.formula().has(part -> part.kind() == Formula.Kind.BELOW)))) {
        return null;
      }
      if (literal.isUnknownSide()
          || (expired && literal.isSwitch() && isUnseenSwitch(literal.formula()))) {
        both = both.and(PathCondition.Literal.UNKNOWN_SIDE);
        continue;
      }

      // One doubt that no caller can resolve stands for all.
      if (!expired
          || literal.isChoice()
          || (literal.skips()
              && (literal.isOption()
                  || !both.has(
                      other ->
                          other.expired()
                              && other.skips()
                              && !other.isOption()
                              && !other.isSurplus())))) {
        both = both.and(literal.with(formula, expired));
      }
    }
    return both;
  }

  boolean isRefusedIn(Flow flow, PathCondition condition) {
    if (flow.aborts().isEmpty()) {
      return false;
    }
    AbortConditions aborts =
        refusedIn.computeIfAbsent(flow, key -> new AbortConditions(List.of(key), any -> true));
    return derivations.of(
            flow,
            condition,
            PathCondition.ALWAYS,
            () -> aborts.includes(condition, same -> true) ? null : condition)
        == null;
  }

  /**
   * Whether a run from this root comes to a procedure that ends the program under these options.
   */
  private boolean isRefused(PathCondition condition, Flow root) {
    // Each part of a path may suit some input, while no one input suits them all.
    Formula whole =
        condition.literals().stream()
            .filter(literal -> !literal.expired())
            .map(PathCondition.Literal::formula)
            .reduce(Formula.TRUE, Formula::and);
    return program.options().rulesOut(whole)
        || refused.includes(condition, flow -> alwaysRuns(flow, root, condition, new HashSet<>()));
  }

  /** A library's users are taken to set it up by any of its other entry points. */
  private boolean alwaysRuns(Flow flow, Flow root, PathCondition condition, Set<Flow> seen) {
    if (flow == root || !flow.isCalled()) {
      return flow == root || !root.head.isProgram();
    }
    return seen.size() < MAX_CALLERS_TRIED
        && seen.add(flow)
        && flow.callers().stream()
            .anyMatch(
                call -> {
                  PathCondition around = around(call.position().guard());
                  return around != null
                      && !around.has(
                          guard ->
                              guard.isOption()
                                  && guard.formula().isLasting()
                                  && !guard.isSwitch()
                                  && !condition.implies(guard.formula()))
                      && alwaysRuns(call.position().flow(), root, condition, seen);
                });
  }

  /**
   * The best chain of calls from a root under which a condition of a procedure can hold; null if
   * there is none.
   */
  @Nullable PathCondition inSomeRun(Flow flow, PathCondition condition) {
    return derivations.of(
        new ToRoots(flow),
        condition,
        PathCondition.ALWAYS,
        () -> new Ascent().from(flow, condition));
  }

  /** The conditions of an arm and of those around it; null if they cannot all hold. */
  @Nullable PathCondition around(@Nullable BranchArm arm) {
    if (arm == null) {
      return PathCondition.ALWAYS;
    }
    Optional<PathCondition> known = guards.get(arm);
    if (known == null) {
      PathCondition outer = around(arm.outer);
      known =
          Optional.ofNullable(
              outer == null || arm.endsLoop()
                  ? outer
                  : outer.and(
                      new PathCondition.Literal(
                          simplified(arm.condition), false, arm.isOffDevice(), false, arm)));
      guards.put(arm, known);
    }
    return known.orElse(null);
  }

  /** The condition, with those around a block; null if they cannot all hold. */
  @Nullable PathCondition at(@Nullable BranchArm innermost, PathCondition condition) {
    return innermost == null
        ? condition
        : derivations.of(
            innermost,
            condition,
            PathCondition.ALWAYS,
            () -> {
              PathCondition around = around(innermost);
              return around == null ? null : condition.within(around, formula -> formula);
            });
  }

  private final class Ascent {
    private final Set<Flow> onPath = new HashSet<>();
    private int tried;

    @Nullable PathCondition from(Flow flow, PathCondition condition) {
      if (isRefusedIn(flow, condition)) {
        return null;
      }
      if (!flow.isCalled() || tried > MAX_CALLERS_TRIED) {
        return derivations.of(
            new FromRoot(flow),
            condition,
            PathCondition.ALWAYS,
            () -> isRefused(condition, flow) ? null : condition);
      }
      PathCondition best = null;
      onPath.add(flow);
      for (Call call : flow.callers()) {
        tried++;
        PathCondition passed =
            onPath.contains(call.position().flow())
                ? null
                : across(call, flow, condition, PathCondition.ALWAYS);
        PathCondition above = passed == null ? null : at(call.position().guard(), passed);
        PathCondition found = above == null ? null : from(call.position().flow(), above);
        best = found != null && (best == null || found.cost() < best.cost()) ? found : best;
        if (best != null && best.literals().stream().noneMatch(PathCondition.Literal::offDevice)) {
          break;
        }
      }
      onPath.remove(flow);
      return best;
    }
  }

  private static boolean isUnseenSwitch(Formula formula) {
    return formula.conjuncts().stream()
        .anyMatch(part -> part.version() != null && !part.version().input());
  }
}
