package dev.acclint.analyzer.data;

import dev.acclint.analyzer.dataflow.Problem;
import dev.acclint.analyzer.dataflow.Solver;
import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.effects.BranchArm;
import dev.acclint.analyzer.effects.Call;
import dev.acclint.analyzer.effects.ControlDependence;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Step;
import dev.acclint.analyzer.effects.Trait;
import dev.acclint.analyzer.effects.Wait;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.values.Formula;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries one entry state of one storage through one procedure. */
final class ProcedurePass implements Problem<FactSet>, EventFunction.Sink {
  /** Makes the iteration end even if conditions keep changing. */
  private static final int MAX_VISITS = 30;

  private record Visit(int count, FactSet facts) {}

  private final Tabulation tabulation;
  private final Tabulation.Entry summary;
  private final Relevance ofSteps;
  private @Nullable Relevance ofWaits;
  private final Flow flow;
  private final ControlDependence structure;
  private final @Nullable Storage storage;
  private final Slice slice;
  private final TurnGuards turns;
  private final Map<Limit, Flow> limits = new EnumMap<>(Limit.class);
  private final Consumer<Limit> drops = this::exceeded;
  private final FaultSet faults = new FaultSet(drops);
  private final Map<Integer, Visit> visits = new HashMap<>();
  private final Set<BranchArm> deciding = new HashSet<>(0);
  private final FactSet exits = new FactSet(drops);
  private final List<Fact> next = new ArrayList<>();
  private @Nullable Event stop;
  private @Nullable Event dropped;

  ProcedurePass(Tabulation tabulation, Tabulation.Entry summary) {
    Tabulation.Table table = summary.table;
    this.tabulation = tabulation;
    this.summary = summary;
    this.ofSteps = new Relevance(tabulation, table.storage, table.slice);
    this.flow = table.flow;
    this.structure = flow.structure();
    this.storage = table.storage;
    this.slice = table.slice;
    this.turns = tabulation.turnsOf(flow);
  }

  Summary run() {
    CopyState entry = summary.state;
    FactSet initial = new FactSet(drops);
    initial.add(turns.moved(Fact.of(entry), 0, nextFor(0, entry)));
    Solver.solve(this, initial, nextFor(0, entry));
    if (entry.issue() == Issue.NONE
        && entry.mapping().isAbsent()
        && storage != null
        && flow.isDummy(storage)
        && storage.root().declared().has(Attribute.INTENT_OUT)) {
      exits.all().forEach(this::checkResult);
    }

    return new Summary(
        flow.returns() ? exits.all() : List.of(),
        faults.all(),
        stop,
        limits.isEmpty() ? Map.of() : limits,
        dropped != null ? dropped : faults.droppedUse());
  }

  @Override
  public FactSet join(FactSet known, FactSet arriving) {
    FactSet joined = null;
    boolean changed = false;
    for (Fact fact : arriving.all()) {
      if (joined != null || !known.covers(fact)) {
        joined = joined == null ? new FactSet(known) : joined;
        changed |= joined.add(fact);
      }
    }
    return changed && joined != null ? joined : known;
  }

  @Override
  public void transfer(int block, FactSet value, Edges<FactSet> edges) {
    Visit last = visits.get(block);
    if (last != null && last.count() == MAX_VISITS) {
      exceeded(Limit.TURNS);
      return;
    }
    visits.put(block, new Visit(last == null ? 1 : last.count() + 1, value));
    // Facts are independent, so only the new ones need to pass.
    FactSet facts = last == null ? value : value.without(last.facts());
    for (Step step = stepFrom(block, 0, facts);
        step != null;
        step = stepFrom(block, step.position().order() + 1, facts)) {
      next.clear();
      pass(step, facts.all());
      facts = facts.replacedBy(next);
    }
    if (block == structure.exit()) {
      facts.all().forEach(exits::add);
    }
    int[] successors = structure.successors(block);
    for (int edge = 0; edge < successors.length; edge++) {
      leave(block, edge, facts, false, edges);
      leave(block, edge, facts, true, edges);
    }
  }

  @Override
  public void keep(Fact fact) {
    next.add(fact);
  }

  @Override
  public void raise(Fact fact, Step at) {
    keepIf(reaching(fact, at));
  }

  @Override
  public void fault(Hazard.Kind kind, Fact fact, Event use) {
    Fact there = reaching(fact, use);
    if (there != null) {
      report(new FaultyUse(kind, there, CallPath.of(use), null));
    }
  }

  /** The fact with the conditions around a step; null if it cannot come there. */
  @Nullable Fact reaching(Fact fact, Step at) {
    PathCondition condition = reaching(fact, fact.condition(), at);
    return condition == null ? null : fact.with(condition);
  }

  @Nullable PathCondition reaching(Fact fact, PathCondition condition, Step at) {
    BranchArm guard = at.position().guard();
    if (guard == null || !guard.asksAboutData()) {
      return tabulation.assumptions.at(guard, condition);
    }
    PathCondition around = tabulation.assumptions.around(guard);
    return around == null
        ? null
        : condition.within(
            around, formula -> formula.hasInquiry() ? asSeenBy(fact, formula) : formula);
  }

  /** Takes a fault whose cause is here or in a caller. False if it is ruled out. */
  boolean report(FaultyUse found) {
    FaultyUse fault = turns.stripped(found);
    return storage != null
        && faults.add(
            fault,
            () ->
                !tabulation.assumptions.isRefusedIn(flow, fault.condition())
                    && !tabulation.overlaps.rulesOut(fault, storage));
  }

  /** Takes a fault whose cause and use have met. */
  void carry(FaultyUse found) {
    FaultyUse fault = turns.stripped(found);
    faults.add(fault, () -> !tabulation.assumptions.isRefusedIn(flow, fault.condition()));
  }

  /**
   * A callee had no room for a use of this fact. One that it kept stands in for that, if there is
   * one.
   */
  void lacks(Event use, Fact fact, Call call, @Nullable FaultyUse kept) {
    Fact there = reaching(fact, call);
    if (there == null) {
      return;
    }
    if (fact.cause() == null) {
      dropped = use;
    } else if (kept != null) {
      carry(kept.under(there.condition().asSurplus()));
    } else {
      exceeded(Limit.USES);
    }
  }

  private void exceeded(Limit limit) {
    limits.putIfAbsent(limit, flow);
  }

  /** What was not followed in a callee was not followed here. */
  void inherit(Summary callee) {
    stoppedAt(callee.stop());
    callee.limits().forEach(limits::putIfAbsent);
  }

  private void stoppedAt(@Nullable Event event) {
    stop = stop == null ? event : stop;
  }

  /** A result that the procedure itself maps, computes and frees, without a copy. */
  private void checkResult(Fact exit) {
    CallPath mapped = exit.mapped();
    if (exit.issue() == Issue.HOST_STALE
        && exit.mapping().isAbsent()
        && exit.cause() != null
        && mapped != null
        && mapped.inner() == null
        && !mapped.event().has(Op.Option.COPIES)) {
      report(new FaultyUse(Hazard.Kind.NEVER_RETURNED, exit, mapped, null));
    }
  }

  /** Waits matter only while work is pending. */
  private @Nullable Step stepFrom(int block, int order, FactSet facts) {
    Step own = slice.stepFrom(block, order);
    Step barrier =
        flow.waits() && hasPending(facts) ? tabulation.barriers(flow).stepFrom(block, order) : null;
    return barrier == null || (own != null && own.position().order() <= barrier.position().order())
        ? own
        : barrier;
  }

  private static boolean hasPending(FactSet facts) {
    for (int i = 0; i < facts.all().size(); i++) {
      if (facts.all().get(i).issue().isPending()) {
        return true;
      }
    }
    return false;
  }

  private int nextFor(int block, CopyState state) {
    int own = slice.next(block);
    int barrier =
        state.issue().isPending() && flow.waits() ? tabulation.barriers(flow).next(block) : own;
    return structure.postDominators().dominates(own, barrier) ? barrier : own;
  }

  /** Pending work also stops at the waits, so it takes its own way to the next block. */
  private void leave(int block, int edge, FactSet facts, boolean pending, Edges<FactSet> edges) {
    int successor = structure.successors(block)[edge];
    BranchArm arm = structure.arm(block, edge);
    int target = -1;
    next.clear();
    for (int i = 0; i < facts.all().size(); i++) {
      Fact fact = facts.all().get(i);
      if (fact.issue().isPending() != pending) {
        continue;
      }
      target = target < 0 ? nextFor(successor, fact.state()) : target;
      Fact kept = arm == null ? fact : into(arm, block, fact);
      if (kept != null) {
        if (target <= block || successor <= block) {
          int header = structure.cycles().around(block, Math.min(target, successor));
          kept = turns.turned(kept, header, last -> turned(last, header));
        }
        next.add(turns.moved(kept, block, target));
      }
    }
    if (!next.isEmpty()) {
      edges.flow(target, facts.replacedBy(next));
    }
  }

  private @Nullable Fact into(BranchArm arm, int block, Fact fact) {
    if (arm.endsLoop() || !matters(block, fact.state())) {
      return fact.condition().implies(asSeenBy(fact, arm.condition).not()) ? null : fact;
    }
    if (fact.issue() != Issue.NONE && arm.condition.hasVersion()) {
      deciding.add(arm);
    }
    return assume(fact, PathCondition.Literal.of(arm));
  }

  /** Whether a branch decides what becomes of a state. */
  private boolean matters(int branch, CopyState state) {
    if (!state.issue().isPending() || !flow.waits()) {
      return ofSteps.matters(branch, state);
    }
    ofWaits =
        ofWaits != null ? ofWaits : new Relevance(tabulation, storage, tabulation.barriers(flow));
    return ofWaits.matters(branch, state) || ofSteps.matters(branch, state);
  }

  /** Drops the conditions on values that the next iteration computes anew. */
  private Fact turned(Fact fact, int header) {
    return fact.with(
        fact.condition()
            .map(
                literal ->
                    literal.expired()
                            || !literal.formula().hasVersion()
                            || !literal
                                .formula()
                                .has(
                                    leaf ->
                                        leaf.version() != null && leaf.version().block() >= header)
                        ? literal
                        : literal.skips() || literal.offDevice()
                            ? literal.with(literal.formula(), true)
                            : fact.issue() != Issue.NONE && hasDecided(literal)
                                ? PathCondition.Literal.UNKNOWN
                                : null));
  }

  /** Whether it made the path skip a transfer, which a later iteration may run. */
  private boolean hasDecided(PathCondition.Literal literal) {
    return deciding.stream()
        .anyMatch(
            arm ->
                (literal.origin() == null
                        || arm.flow != literal.origin().flow
                        || arm.block != literal.origin().block)
                    && arm.condition.relatesTo(literal.formula()));
  }

  private void pass(Step step, List<Fact> facts) {
    for (int i = 0; storage != null && tabulation.presence != null && i < facts.size(); i++) {
      tabulation.presence.note(
          step, storage, facts.get(i), stop != null || limits.containsKey(Limit.MAPPINGS));
    }
    if (step instanceof Call call) {
      new CallFunction(tabulation, this, call, storage).pass(facts);
    } else if (step instanceof Wait wait) {
      for (Fact fact : facts) {
        CopyState after =
            fact.issue().isPending() ? tabulation.queues.after(wait, fact.state()) : fact.state();
        boolean unmoved = fact.state().equals(after);
        Fact happening = unmoved ? null : split(fact, wait.timing(), false);
        if (unmoved) {
          keep(fact);
        } else if (happening != null && after != null) {
          keep(happening.with(after));
        }
      }
    } else if (step instanceof Event event && storage != null) {
      if (event.action == Action.LOSE_TRACK || event.action == Action.EXPOSE) {
        stoppedAt(event);
      }
      // The fact without an issue goes first, so that the latest cause is the one reported.
      for (int round = 0; round < 2; round++) {
        for (int i = 0; i < facts.size(); i++) {
          Fact fact = facts.get(i);
          if ((fact.issue() == Issue.NONE) == (round == 0)) {
            pass(event, storage, fact);
          }
        }
      }
    }
  }

  private void pass(Event event, Storage followed, Fact fact) {
    if (!event.timing.isUnconditional() && tabulation.events.keeps(event, followed, fact.state())) {
      keep(fact);
    }
    Fact happening = split(fact, event.timing, event.is(Trait.ON_HOST));
    if (happening != null) {
      if (tabulation.trial != null && event.storage == followed) {
        tabulation.trial.note(event, happening);
      }
      if (event.storage == followed && NewerValues.concerns(event, happening)) {
        summary.newer = summary.newer != null ? summary.newer : new NewerValues();
        summary.newer.note(event, happening);
      }
      tabulation.events.apply(event, followed, happening, this);
    }
  }

  /** Keeps the paths on which a step does not happen, and returns the one on which it does. */
  private @Nullable Fact split(Fact fact, Event.Timing timing, boolean onHost) {
    Fact happening = fact;
    if (!timing.clause().isTrue()) {
      keepIf(
          assume(
              fact,
              new PathCondition.Literal(timing.clause().not(), !onHost, !onHost, false, null)));
      happening =
          assume(fact, new PathCondition.Literal(timing.clause(), false, onHost, false, null));
    }
    if (happening != null && !timing.guard().isTrue()) {
      keepIf(
          assume(
              happening,
              new PathCondition.Literal(timing.guard().not(), true, false, false, null)));
      happening = assume(happening, PathCondition.Literal.needed(timing.guard()));
    }
    return happening;
  }

  private void keepIf(@Nullable Fact fact) {
    if (fact != null) {
      keep(fact);
    }
  }

  private @Nullable Fact assume(Fact fact, PathCondition.Literal literal) {
    PathCondition condition =
        tabulation.assumptions.both(
            fact.condition(), literal.with(asSeenBy(fact, literal.formula()), false));
    return condition == null ? null : fact.with(condition);
  }

  private Formula asSeenBy(Fact fact, Formula formula) {
    Formula simple = tabulation.assumptions.simplified(formula);
    return simple.hasInquiry() ? simple.with(leaf -> answered(leaf, fact)) : simple;
  }

  /** The fact itself knows whether its storage is allocated and present. */
  private Formula answered(Formula leaf, Fact fact) {
    Storage subject = leaf.storage();
    if (storage == null || subject == null || !subject.holds(storage)) {
      return leaf;
    }
    Mapping mapping = fact.mapping();
    boolean same = Mapping.Relation.of(subject, storage) == Mapping.Relation.SAME;
    if (leaf.kind() == Formula.Kind.ON_DEVICE && same) {
      return Formula.truth(mapping.presence() != Mapping.Answer.NO);
    }
    if (leaf.kind() != Formula.Kind.ALLOCATED) {
      return leaf;
    }
    boolean inUse =
        mapping.base() == Mapping.Base.ABSENT
            || mapping.dynamic() + mapping.structured() > 0
            || fact.issue() != Issue.NONE;
    return mapping.base() == Mapping.Base.UNALLOCATED
        ? (same ? Formula.FALSE : leaf)
        : inUse && !mapping.weak() ? Formula.TRUE : leaf;
  }
}
