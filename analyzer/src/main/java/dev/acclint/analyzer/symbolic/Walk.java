package dev.acclint.analyzer.symbolic;

import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.Code;
import dev.acclint.analyzer.ir.Construct;
import dev.acclint.analyzer.ir.Copy;
import dev.acclint.analyzer.ir.DoLoop;
import dev.acclint.analyzer.ir.Exit;
import dev.acclint.analyzer.ir.Kernel;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Parallelism;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.values.Algebra;
import dev.acclint.analyzer.values.Formula;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes the blocks of one call in their order, each once, with loops open and branches merged. */
final class Walk {
  /** A loop that jumps make, from its first block to its last. */
  private record Cycle(int first, int last, Guard entry) {}

  private final Recorder out;
  private final Activation names;
  private final Operations operations;
  private final Code code;
  private final Frame base;
  private final @Nullable State[] waiting;
  private final int[] lastOfCycle;
  private final List<Cycle> cycles = new ArrayList<>(0);

  Walk(Recorder out) {
    this(out, new Activation(out, out.procedure, null, null));
  }

  Walk(Recorder out, Activation names) {
    this.out = out;
    this.names = names;
    this.operations = new Operations(out, names);
    this.code = Lowering.of(names.procedure);
    this.base = out.frame;
    this.waiting = new State[code.blocks().size()];
    this.lastOfCycle = new int[waiting.length];
  }

  Trace all() {
    out.budget = Operations.BUDGET;
    run();
    return out.finish();
  }

  void run() {
    for (Block block : code.blocks()) {
      for (Block target :
          block.exit() instanceof Exit.Jump jump ? jump.successors() : List.<Block>of()) {
        if (target.number() <= block.number()) {
          lastOfCycle[target.number()] = block.number() + 1;
        }
      }
    }
    Guard atEntry = out.state.guard;
    waiting[0] = out.state;
    for (Block block : code.blocks()) {
      while (out.frame != base && !encloses(out.frame, block)) {
        close();
      }
      State state = waiting[block.number()];
      waiting[block.number()] = null;
      if (state != null) {
        out.state = state;
        cycles.removeIf(cycle -> cycle.last < block.number());
        if (lastOfCycle[block.number()] > 0) {
          enterCycle(block.number());
        }
        block.ops().forEach(operations::run);
        leave(block);
      }
    }
    out.state.guard = atEntry;
  }

  private void leave(Block block) {
    Exit exit = block.exit();
    if (exit instanceof Exit.Branch branch) {
      Formula test = names.value(branch.condition());
      if (out.takesDeadCode
          && !out.frame.inCallee
          && (out.state.guard.and(test) == null || out.state.guard.and(test.not()) == null)) {
        test = out.unknown("", List.of());
      }
      flow(out.state.guard.and(test), branch.taken(), true);
      flow(out.state.guard.and(test.not()), branch.otherwise(), true);
    } else if (exit instanceof Exit.Iterate iterate) {
      boolean runs = iterate.first() && enterLoop(iterate);
      flow(out.state.guard, runs ? iterate.body() : iterate.after(), false);
    } else if (exit instanceof Exit.Launch launch) {
      out.hinder(names.procedure, launch.kernel().anchor(), "starts a kernel");
      enterKernel(launch.kernel());
      flow(out.state.guard, launch.body(), false);
    } else if (exit instanceof Exit.Stop) {
      if (out.plans && out.frame.hindrance == null) {
        out.frame.hindrance = new Frame.Hindrance(out.frame.site(), "can stop the program");
      }

      // Otherwise all that follows a check of errors would count as conditional.
      flow(out.state.guard, code.blocks().get(block.number() + 1), false);
    } else {
      for (Block target : exit.successors()) {
        if (target.number() > block.number()) {
          flow(
              exit.successors().size() == 1
                  ? out.state.guard
                  : out.state.guard.and(out.unknown("", List.of())),
              target,
              target.number() > block.number() + 1);
        }
      }
    }
  }

  private void flow(@Nullable Guard guard, Block target, boolean early) {
    if (guard == null) {
      return;
    }
    State state = out.state.under(guard);
    for (Frame frame = out.frame;
        frame != base && !encloses(frame, target);
        frame = Objects.requireNonNull(frame.outer())) {
      frame.leftEarly |= early && frame.isLoop();
      pastFrame(frame, state, early);
    }
    for (int i = cycles.size() - 1; i >= 0 && cycles.get(i).last < target.number(); i--) {
      state.guard = cycles.get(i).entry.shared(state.guard);
    }
    State other = waiting[target.number()];
    if (other == null) {
      waiting[target.number()] = state;
    } else {
      other.meet(state, out.scalars);
    }
  }

  /** Behind a loop, nothing can be said in terms of its index. */
  private void pastFrame(Frame frame, State state, boolean early) {
    Formula how = early ? state.guard.beyond(frame.entry) : Formula.ONE;
    for (Storage cell : frame.written) {
      if (cell.isScalar()
          && (!frame.isLoop() || state.get(out.cell(cell)).mayDifferIn(frame.bitsInward()))) {
        Formula last = state.get(out.cell(cell));
        List<Formula> causes =
            frame.isLoop() ? List.of(last, frame.first(), frame.last(), how) : List.of(last);
        out.set(state, cell, outside(frame, Algebra.opaque(cell.name(), causes)));
      }
    }
    state.guard =
        early
            ? Objects.requireNonNull(
                frame.entry.and(outside(frame, Algebra.opaque("", List.of(how)))))
            : frame.entry;
  }

  private static Formula outside(Frame frame, Formula fresh) {
    long kept = frame.isLoop() ? frame.bit() - 1 : frame.bit() * 2 - 1;
    return fresh.varying(fresh.variation().onlyIn(kept));
  }

  @SuppressWarnings("ReferenceEquality") // Comparing two loops or kernels deeply is slow.
  private static boolean encloses(Frame frame, Block block) {
    DoLoop loop = block.loop();
    while (loop != null && loop != frame.loop) {
      loop = loop.outer();
    }
    return frame.isLoop() ? loop != null : frame.kernel == block.kernel();
  }

  private void close() {
    Frame frame = out.frame;
    for (Storage cell : frame.isLoop() ? frame.written : List.<Storage>of()) {
      out.cell(cell).open &= ~frame.bit();
      out.cell(cell).content &= ~frame.bit();
    }
    out.close();
  }

  private Set<Storage> written(int first, int last) {
    Set<Storage> cells = new LinkedHashSet<>();
    out.modRef
        .in(code.blocks().subList(first, last + 1), this::follows)
        .forEach(
            (path, effect) -> {
              if (effect.mayWrite()) {
                cells.add(names.cellOf(path));
              }
            });
    return cells;
  }

  /** The host's calls are not followed, but for those that can see its variables. */
  private boolean follows(Block block, Op.Call call) {
    Procedure face = call.callee().face();
    return out.frame.onDevice
        || block.kernel() != null
        || (face != null && face.isIn(names.procedure));
  }

  private void enterCycle(int first) {
    int last = lastOfCycle[first] - 1;
    cycles.add(new Cycle(first, last, out.state.guard));
    for (Storage cell : written(first, last)) {
      out.store(
          cell,
          List.of(),
          out.unknown(
              cell.name(), cell.isScalar() ? List.of(out.state.get(out.cell(cell))) : List.of()));
    }
  }

  /** False if it has no iteration. */
  private boolean enterLoop(Exit.Iterate iterate) {
    DoLoop loop = iterate.loop();
    Formula range =
        Algebra.span(names.value(loop.first()), names.value(loop.last()), names.value(loop.step()));
    Formula trips =
        Algebra.count(range.operands().get(0), range.operands().get(1), range.operands().get(2));
    if (trips.isNumber() && trips.number() <= 0) {
      return false;
    }
    Frame frame = out.open(names.procedure, code.site(loop.anchor()), true);
    frame.loop = loop;
    if (out.plans && !frame.inCallee) {
      frame.onDevice = true;
      out.budget = Operations.PLAN_BUDGET;
    }

    frame.range = range;
    frame.repeated = !cycles.isEmpty();
    frame.parallelism = frame.onDevice ? loop.parallelism() : Parallelism.SERIAL;
    frame.written = written(iterate.body().number(), iterate.after().number() - 1);
    for (Storage cell : frame.written) {
      out.cell(cell).open |= frame.bit();
      out.cell(cell).version++;
      if (cell.isScalar()) {
        Formula carried = Formula.of(frame, cell);
        out.set(
            out.state,
            cell,
            carried.varying(carried.variation().and(out.load(cell, List.of()).variation())));
      }
    }
    Formula index = Formula.of(frame, null);
    frame.index =
        index.varying(
            index.variation().and(range.variation().varies(), range.variation().mayDiffer()));
    Storage counter = names.cellOf(loop.index().root());
    frame.written.add(counter);
    frame.sharing.put(counter, Sharing.implicit(Copy.Kind.PRIVATE, frame));
    share(frame, frame.parallelism.copies());
    names.access(Use.Mode.COUNT, loop.index(), index, false, null);
    return true;
  }

  private void enterKernel(Kernel kernel) {
    Construct construct = kernel.construct();
    Formula gangs = construct.gangs() == null ? null : names.value(construct.gangs());
    Frame frame = out.open(names.procedure, code.site(kernel.anchor()), false);
    frame.kernel = kernel;

    frame.gangs = gangs;
    frame.onDevice = true;
    frame.repeated = !cycles.isEmpty();
    out.budget = Operations.BUDGET;
    share(frame, construct.copies());
    kernel
        .implicit()
        .forEach(
            (path, implicit) -> {
              Storage cell = path.size() == 1 ? names.cellOf(path) : null;
              if (cell != null && cell.isScalar()) {
                frame.implicit.put(cell, Sharing.of(implicit, frame));
              }
            });
  }

  private void share(Frame frame, List<Copy> copies) {
    for (Copy copy : copies) {
      Storage cell = names.cellOf(copy.place().root());
      Sharing earlier = frame.sharing.get(cell);
      if (earlier == null || earlier.named() == null || copy.kind() == Copy.Kind.REDUCTION) {
        frame.sharing.put(
            cell, new Sharing(copy.kind(), frame, copy.place(), copy.operator(), false));
      }
      if (copy.place().root().isDynamic() && frame.region().isPresent()) {
        View view = names.quietly(out.state, () -> names.locate(copy.place()));
        out.bounds
            .ofCopies
            .computeIfAbsent(frame.region().get(), region -> new HashMap<>())
            .put(view.storage(), view.spans());
      }
    }
  }
}
