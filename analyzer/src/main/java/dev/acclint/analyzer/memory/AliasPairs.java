package dev.acclint.analyzer.memory;

import dev.acclint.analyzer.dataflow.Problem;
import dev.acclint.analyzer.dataflow.Solver;
import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.Code;
import dev.acclint.analyzer.ir.Exit;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Declarations;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Proves that two variables share no memory at a loop. It follows the pointers that are whole
 * variables from the main program down each chain of calls, and into the callees that set them.
 */
public final class AliasPairs {
  /**
   * Operations times the facts that each handles. Past it, the procedure is judged without calls.
   */
  private static final int BUDGET = 1_000_000;

  private static final PerScope<Procedure, AliasPairs> KNOWN = new PerScope<>(AliasPairs::new);

  /**
   * A procedure, as some calls run it.
   *
   * @param dummies the caller's pointer for a pointer dummy, and its own name for a target; one
   *     that is left out is not followed
   */
  private record Context(Procedure procedure, Map<Variable, Storage> dummies) {}

  private record Start(Context context, Aliases aliases) {}

  private final Storages storages = new Storages();
  private final Repointing repointing = new Repointing();
  private final Map<Procedure, List<Pass>> passes = new HashMap<>();
  private final Map<Start, Aliases> returns = new HashMap<>();
  private final Set<Procedure> running = new HashSet<>();
  private final Set<Variable> associated = new HashSet<>();
  private final List<Pass> own;
  private long budget = BUDGET;
  private boolean followsCalls = true;

  /**
   * Whether a recursion leads to the procedure. Two calls would share the names of their locals.
   */
  private boolean recursive;

  private AliasPairs(Procedure procedure) {
    for (Use use : Use.in(Lowering.of(procedure).blocks())) {
      if (keepsOldTarget(use.place())) {
        associated.add(use.place().root());
      }
    }
    List<Pass> found = passesOf(procedure);
    if (budget <= 0) {
      budget = BUDGET;
      followsCalls = false;
      found = List.of(new Pass(new Context(procedure, Map.of()), Aliases.UNKNOWN));
    }
    own = found;
    passes.clear();
    returns.clear();
  }

  public static AliasPairs of(Procedure procedure) {
    return KNOWN.of(procedure);
  }

  /** At the start of one of the procedure's loops, by its node. */
  public boolean areApart(Storage one, Storage other, int loop) {
    return budget > 0
        && own.stream()
            .allMatch(
                pass -> {
                  Aliases here = pass.atLoops.get(loop);
                  Storage a = nameOf(one, pass.context);
                  Storage b = nameOf(other, pass.context);
                  return here != null && a != null && b != null && !here.mayMeet(a, b);
                });
  }

  private @Nullable Storage nameOf(Storage storage, Context context) {
    Storage parent = storage.parent();
    if (parent != null) {
      return storage.variable().has(Attribute.POINTER) ? null : nameOf(parent, context);
    }
    return associated.contains(storage.variable()) ? null : nameOf(storage.variable(), context);
  }

  /** Null if it is not followed. */
  private @Nullable Storage nameOf(Variable variable, Context context) {
    if (variable.isDummy() && isAliasable(variable)) {
      return context.dummies.get(variable);
    }
    boolean startsWithTarget =
        variable.has(Attribute.POINTER)
            && variable.isInitialized()
            && !(Declarations.initialValue(variable, context.procedure).orElse(null)
                    instanceof Term.Operation initial
                && initial.name().equals("null"));
    return startsWithTarget || variable.has(Attribute.ALIASED) || variable.commonBlock().isPresent()
        ? null
        : storages.of(variable);
  }

  private static boolean isAliasable(Variable variable) {
    return variable.has(Attribute.POINTER) || variable.has(Attribute.TARGET);
  }

  /** An associate name does not follow its pointer to a new target. */
  private static boolean keepsOldTarget(Place place) {
    return place.associated() && place.root().has(Attribute.POINTER);
  }

  /** One for each context in which the procedure may run. */
  private List<Pass> passesOf(Procedure procedure) {
    List<Pass> known = passes.get(procedure);
    recursive |= known != null && known.isEmpty();
    if (known == null) {
      Context unknown = new Context(procedure, Map.of());
      passes.put(procedure, List.of());
      Map<Context, Aliases> starts = new LinkedHashMap<>();
      if (!fromCallers(procedure, starts)) {
        starts = Map.of(unknown, procedure.isProgram() ? Aliases.AT_START : Aliases.UNKNOWN);
      }
      known = starts.entrySet().stream().map(at -> new Pass(at.getKey(), at.getValue())).toList();
      passes.put(procedure, known);
    }
    return known;
  }

  /** False unless all calls are seen. */
  private boolean fromCallers(Procedure callee, Map<Context, Aliases> starts) {
    for (Procedure caller : Callers.of(callee)) {
      if (budget <= 0 || !Lowering.of(caller).sound() || passesOf(caller).isEmpty() || recursive) {
        return false;
      }
      for (Pass pass : passesOf(caller)) {
        for (Block block : pass.code.blocks()) {
          for (Op op : block.ops()) {
            if (op instanceof Op.Call call
                && pass.atCalls.containsKey(call)
                && Repointing.bodiesOf(call).stream().anyMatch(callee::isSameAs)) {
              // Only the first of several bodies has its arguments in order.
              if (ModRef.body(call) == null) {
                return false;
              }
              Start start = pass.enter(call, callee, pass.atCalls.get(call));
              starts.merge(start.context, start.aliases, Aliases::or);
            }
          }
        }
      }
    }
    return !starts.isEmpty();
  }

  /** The flow through one procedure in one context. */
  private final class Pass implements Problem<Aliases> {
    final Context context;
    final Code code;
    final IdentityHashMap<Op.Call, Aliases> atCalls = new IdentityHashMap<>();
    final Map<Integer, Aliases> atLoops = new HashMap<>();
    @Nullable Aliases atReturn;

    Pass(Context context, Aliases start) {
      this.context = context;
      this.code = Lowering.of(context.procedure);
      running.add(context.procedure);
      Solver.solve(this, start, 0);
      running.remove(context.procedure);
    }

    @Override
    public Aliases join(Aliases known, Aliases arriving) {
      return known.or(arriving);
    }

    @Override
    public void transfer(int node, Aliases before, Edges<Aliases> edges) {
      Block block = code.blocks().get(node);
      budget -= (1L + block.ops().size()) * (1 + before.size());
      if (budget <= 0) {
        return;
      }
      Aliases now = before;
      for (Op op : block.ops()) {
        now = after(op, now);
      }
      if (block.exit() instanceof Exit.Iterate iterate) {
        atLoops.merge(code.site(iterate.loop().anchor()).node(), now, Aliases::or);
        // A proof cannot count on a first iteration.
        edges.flow(iterate.after().number(), now);
      }
      for (Block next : block.exit().successors()) {
        edges.flow(next.number(), now);
      }
      atReturn = block == code.last() ? now : atReturn;
    }

    private Aliases after(Op op, Aliases before) {
      if (op instanceof Op.Point point) {
        return point.target() == null
            ? renew(point.pointer(), before)
            : point(point.pointer(), memoryOf(point.target()), before);
      }
      if (op instanceof Op.Allocate allocate) {
        return renew(allocate.place(), before);
      }
      if (op instanceof Op.Unreadable unreadable) {
        return unseen(unreadable.named(), unreadable.named(), before);
      }
      if (op instanceof Op.Call call) {
        atCalls.merge(call, before, Aliases::or);
        return afterCall(call, before);
      }
      return before;
    }

    private Aliases afterCall(Op.Call call, Aliases before) {
      List<Procedure> bodies = Repointing.bodiesOf(call);
      List<Place> repointed = Repointing.argumentsOf(call, context.procedure);
      if (bodies.isEmpty() && Repointing.isLibrary(call, context.procedure)) {
        return forget(
            repointed, Repointing.movesAllocation(call) ? before.moved(name -> true) : before);
      }
      if (!bodies.isEmpty() && bodies.stream().noneMatch(repointing::mayHappenIn)) {
        return before;
      }
      Procedure body = ModRef.body(call);
      return body == null || !followsCalls || budget <= 0 || running.contains(body)
          ? unseen(call.arguments(), repointed, before)
          : follow(enter(call, body, before));
    }

    private Aliases unseen(
        List<? extends @Nullable Term> arguments, List<Place> repointed, Aliases before) {
      List<Storage> reached = new ArrayList<>();
      arguments.forEach(one -> Optional.ofNullable(memoryOf(one)).ifPresent(reached::add));
      return forget(repointed, before.lost(reached));
    }

    private Aliases forget(List<Place> pointers, Aliases before) {
      Aliases now = before;
      for (Place pointer : pointers) {
        now = point(pointer, null, now);
      }
      return now;
    }

    private Aliases point(Place pointer, @Nullable Storage target, Aliases before) {
      Storage name = pointerOf(pointer);
      return name != null ? before.pointing(name, target) : afterUnfollowed(pointer, before);
    }

    private Aliases renew(Place pointer, Aliases before) {
      Storage name = pointerOf(pointer);
      return name != null ? before.without(name) : afterUnfollowed(pointer, before);
    }

    /** A dummy of an unknown call may be a module's pointer under another name. */
    private Aliases afterUnfollowed(Place pointer, Aliases before) {
      return isPointerVariable(pointer) && pointer.root().isDummy()
          ? before.lost(List.of())
          : before;
    }

    private static boolean isPointerVariable(Place place) {
      return place.complete() && place.parts().size() == 1 && place.root().has(Attribute.POINTER);
    }

    private @Nullable Storage pointerOf(Place place) {
      return isPointerVariable(place) ? nameOf(place.root(), context) : null;
    }

    /** The variable in whose memory it lies; null if a pointer component leads to it. */
    private @Nullable Storage memoryOf(@Nullable Term term) {
      return term instanceof Place place
              && place.complete()
              && !keepsOldTarget(place)
              && place.path().stream().skip(1).noneMatch(part -> part.has(Attribute.POINTER))
          ? nameOf(place.root(), context)
          : null;
    }

    Start enter(Op.Call call, Procedure callee, Aliases before) {
      Map<Variable, Storage> dummies = new HashMap<>(context.dummies);
      // A contained procedure sees those of its host.
      dummies.keySet().removeIf(dummy -> dummy.scope() == callee || !callee.isIn(dummy.scope()));
      Aliases now = before;
      for (int i = 0; i < call.arguments().size(); i++) {
        Variable dummy = callee.dummyAt(i);
        Term actual = call.arguments().get(i);
        if (dummy == null || !isAliasable(dummy)) {
          continue;
        }
        Storage same =
            dummy.has(Attribute.POINTER) && actual instanceof Place place && !place.associated()
                ? pointerOf(place)
                : null;
        dummies.put(dummy, same != null ? same : storages.of(dummy));
        if (same == null) {
          now =
              actual == null
                  ? now.without(storages.of(dummy))
                  : now.pointing(storages.of(dummy), memoryOf(actual));
        }
      }
      return new Start(new Context(callee, dummies), now);
    }

    private Aliases follow(Start start) {
      Aliases known = returns.get(start);
      if (known == null) {
        Aliases last = new Pass(start.context, start.aliases).atReturn;
        known = last != null ? last : start.aliases;
        for (Variable local : start.context.procedure.variables()) {
          if (isAliasable(local) && !local.isStatic()) {
            known = known.without(storages.of(local));
          }
        }
        returns.put(start, known);
      }
      return known;
    }
  }
}
