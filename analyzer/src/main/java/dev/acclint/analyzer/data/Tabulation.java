package dev.acclint.analyzer.data;

import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.effects.Call;
import dev.acclint.analyzer.effects.Event;
import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.effects.Footprints;
import dev.acclint.analyzer.effects.Step;
import dev.acclint.analyzer.effects.Wait;
import dev.acclint.analyzer.memory.Storage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The summary of each procedure, storage and entry state, found once when a caller first needs it
 * (Reps, Horwitz and Sagiv). It serves every caller at any depth, and ends recursion.
 */
final class Tabulation {
  private static final int MAX_ROUNDS = 6;
  private static final int FINAL = Integer.MAX_VALUE;
  private static final int OUTDATED = -1;

  /** Past this many, the summaries about dummies are found anew, to spare memory. */
  private static final int MAX_TABLES = 6000;

  /** One state of one storage in one procedure, and what comes of it. */
  static final class Entry {
    final Table table;
    final CopyState state;

    /** The summaries that went into it. */
    final List<Entry> callees = new ArrayList<>(0);

    @Nullable NewerValues newer;
    private Summary summary = Summary.NO_EXIT;

    /** The depth of the outermost summary under way on which it rests. */
    private int restsOn = OUTDATED;

    /** Whether a recursion went into it, so that it depends on where that was entered. */
    private boolean recursive;

    private @Nullable Entry lastUser;
    private int lastSeed;

    private Entry(Table table, CopyState state) {
      this.table = table;
      this.state = state;
    }
  }

  /** Null storage follows pending work through a procedure that only waits. */
  private record Subject(Flow flow, @Nullable Storage storage) {}

  /** One way for storage to get into a callee. */
  record Binding(Storage storage, boolean indexed) {}

  /** What is known of one storage in one procedure. */
  final class Table {
    final Flow flow;
    final @Nullable Storage storage;
    final Slice slice;
    private final Map<CopyState, Entry> summaries = new HashMap<>(4);

    private Table(Flow flow, @Nullable Storage storage) {
      this.flow = flow;
      this.storage = storage;
      this.slice =
          new Slice(flow.structure(), storage == null ? List.of() : stepsOn(flow, storage));
    }
  }

  final Assumptions assumptions;
  final Queues queues;
  final Sections sections;
  final Overlaps overlaps;
  final EventFunction events;
  final @Nullable PresenceTable presence;
  final @Nullable PortTrial trial;

  /** The summaries that the seed has asked for, and the one under way. */
  private final List<Entry> asked = new ArrayList<>();

  private @Nullable Entry current;
  private int seeds;

  private final Footprints footprints;
  private final Map<Subject, Table> tables = new HashMap<>();
  private Map<Subject, Table> ownTables = new HashMap<>();
  private final Map<Flow, Slice> barriers = new HashMap<>();
  private final Map<Flow, TurnGuards> turns = new HashMap<>();

  /** The summaries that rest on a guess about a recursive call. */
  private final List<Entry> provisional = new ArrayList<>();

  /** Whether one of them has got a new way out in this round. */
  private boolean grew;

  /** How many summaries are under way, and the outermost whose guess the innermost has used. */
  private int depth;

  private int guessUsed = FINAL;

  Tabulation(
      Sections sections,
      Footprints footprints,
      Assumptions assumptions,
      Queues queues,
      @Nullable PresenceTable presence,
      @Nullable PortTrial trial) {
    this.trial = trial;
    this.presence = presence;
    this.footprints = footprints;
    this.assumptions = assumptions;
    this.queues = queues;
    this.sections = sections;
    this.overlaps = new Overlaps(sections, footprints);
    this.events = new EventFunction(queues, sections);
  }

  Summary summarize(Flow flow, @Nullable Storage storage, CopyState state) {
    Table table = table(flow, storage);
    Entry known = table.summaries.get(state);
    if (known == null) {
      known = new Entry(table, state);
      table.summaries.put(state, known);
    }
    Entry user = current;
    if (known.restsOn == OUTDATED) {
      int outside = guessUsed;
      current = known;
      solve(known, ++depth);
      current = user;
      if (--depth == 0) {
        sections.forgetPaths();
      }
      guessUsed = outside;
    }
    guessUsed = Math.min(guessUsed, known.restsOn);
    if (user == null) {
      asked.add(known);
      if (trial != null && storage != null) {
        trial.noteEnd(flow, storage, known.summary);
      }
    } else {
      user.recursive |= known.recursive || known.restsOn != FINAL;
      if (known.lastUser != user) {
        known.lastUser = user;
        user.callees.add(known);
      }
    }
    return known.summary;
  }

  /** Those that the summaries of this seed have met. */
  Map<Limit, Flow> limits() {
    Map<Limit, Flow> met = new EnumMap<>(Limit.class);
    asked.forEach(entry -> met.putAll(entry.summary.limits()));
    return met;
  }

  /**
   * Returns all summaries that went into a seed. Only those stay which would be the same for any
   * other, so that no result depends on the seeds before it.
   */
  List<Entry> endSeed() {
    seeds++;
    List<Entry> all = new ArrayList<>();
    for (List<Entry> next = asked; !next.isEmpty(); ) {
      List<Entry> further = new ArrayList<>();
      for (Entry entry : next) {
        if (entry.lastSeed != seeds) {
          entry.lastSeed = seeds;
          entry.lastUser = null;
          all.add(entry);
          further.addAll(entry.callees);
        }
      }
      next = further;
    }
    all.stream()
        .filter(entry -> entry.recursive)
        .forEach(entry -> entry.table.summaries.remove(entry.state));
    asked.clear();
    ownTables = new HashMap<>();
    if (tables.size() > MAX_TABLES) {
      tables.clear();
    }
    return all;
  }

  /**
   * A recursive call first gets a summary with no exit, and then the one that this gave. Only the
   * outermost summary of a recursion starts new rounds, and each round passes the others once.
   */
  private void solve(Entry known, int own) {
    int firstInner = provisional.size();
    boolean grewOutside = grew;
    for (int round = 1; ; round++) {
      known.restsOn = own;
      guessUsed = FINAL;
      grew = false;
      Summary found = new ProcedurePass(this, known).run();
      Summary wider = guessUsed == FINAL ? null : found.beyond(known.summary);
      grew |= wider != null;
      known.summary =
          wider != null ? wider : guessUsed == FINAL ? found : found.with(known.summary.exits());
      List<Entry> inner = provisional.subList(firstInner, provisional.size());
      if (guessUsed < own) {
        provisional.add(known);
        provisional.subList(firstInner, provisional.size()).forEach(one -> one.restsOn = guessUsed);
        grew |= grewOutside;
        return;
      }
      boolean ends = !grew || round == MAX_ROUNDS;
      inner.forEach(one -> one.restsOn = ends ? FINAL : OUTDATED);
      inner.clear();
      if (ends) {
        known.summary =
            grew ? known.summary.cutShort(Limit.RECURSION, known.table.flow) : known.summary;
        known.restsOn = FINAL;
        grew = grewOutside;
        return;
      }
    }
  }

  TurnGuards turnsOf(Flow flow) {
    return turns.computeIfAbsent(flow, key -> new TurnGuards(key, assumptions));
  }

  /** The waits of a procedure, and its calls of procedures that wait. */
  Slice barriers(Flow flow) {
    return barriers.computeIfAbsent(
        flow,
        key ->
            new Slice(
                flow.structure(),
                flow.steps().stream()
                    .filter(
                        step ->
                            step instanceof Wait
                                || (step instanceof Call call
                                    && call.targets().stream().anyMatch(Flow::waits)))
                    .toList()));
  }

  /** The names under which a callee touches the storage. */
  List<Binding> bindings(Call call, Flow target, Storage storage) {
    List<Binding> bindings = new ArrayList<>(0);
    for (int i = 0; i < call.actuals.size(); i++) {
      Call.Actual actual = call.actuals.get(i);
      Storage inner =
          actual.storage().root() == storage.root() ? target.inCallee(storage, actual) : null;
      if (inner != null && footprints.touches(target, inner, Footprints.Way.AT_ALL)) {
        bindings.add(new Binding(inner, actual.indexed()));
      }
    }
    if (isSeenDirectly(target, storage)) {
      bindings.add(new Binding(storage, false));
    }
    return bindings;
  }

  /**
   * Whether a callee can neither change a state nor be at fault in it, so that it needs no summary.
   */
  boolean isOutOfReach(CopyState state, Flow target, Binding binding) {
    Mapping.Base base = state.mapping().base();
    Footprints.Way needed =
        base == Mapping.Base.UNALLOCATED
            ? Footprints.Way.ALLOCATES
            : base == Mapping.Base.UNKNOWN ? Footprints.Way.CHANGES : null;
    return needed != null
        && state.issue() == Issue.NONE
        && !footprints.touches(target, binding.storage(), needed);
  }

  boolean onlyReads(Flow target, Binding binding) {
    return !footprints.touches(target, binding.storage(), Footprints.Way.CHANGES);
  }

  boolean mayChangeMapping(Flow target, Binding binding) {
    return footprints.touches(target, binding.storage(), Footprints.Way.ENTERS)
        || footprints.touches(target, binding.storage(), Footprints.Way.EXITS);
  }

  private boolean isSeenDirectly(Flow target, Storage storage) {
    return (storage.isStatic() || (target.head.isContained() && target.isOuter(storage)))
        && footprints.touches(target, storage, Footprints.Way.AT_ALL);
  }

  /** What is no dummy is followed by one seed alone. */
  private Table table(Flow flow, @Nullable Storage storage) {
    Map<Subject, Table> home =
        storage == null || storage.root().declared().isDummy() ? tables : ownTables;
    return home.computeIfAbsent(new Subject(flow, storage), key -> new Table(flow, storage));
  }

  private List<Step> stepsOn(Flow flow, Storage storage) {
    List<Step> steps = new ArrayList<>();
    for (Storage at = storage; at != null; at = at.parent()) {
      for (Step step : at == storage ? flow.stepsOn(at) : flow.parentSteps(at).others()) {
        if (step instanceof Call call
            ? concerns(call, storage)
            : at == storage || ((Event) step).action != Action.HOST_READ) {
          steps.add(step);
        }
      }
    }
    for (Call call :
        storage.isStatic() ? flow.calls() : footprints.callsIntoContained(flow, storage)) {
      for (int i = 0; i < call.targets().size(); i++) {
        if (isSeenDirectly(call.targets().get(i), storage)) {
          steps.add(call);
          break;
        }
      }
    }
    for (Storage parent = storage.parent(); parent != null; parent = parent.parent()) {
      Set<Step> regions = new HashSet<>();
      for (Step step : steps) {
        flow.parentSteps(parent).addAround(step, regions);
      }
      steps.addAll(regions);
    }
    if (trial != null) {
      steps.replaceAll(trial::inPlaceOf);
    }
    steps.sort(Comparator.comparingInt(step -> step.position().order()));
    return steps;
  }

  private boolean concerns(Call call, Storage storage) {
    for (Flow target : call.targets()) {
      if (!bindings(call, target, storage).isEmpty()) {
        return true;
      }
    }
    return call.targets().isEmpty();
  }
}
