package dev.acclint.analyzer.data;

import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.Callee;
import dev.acclint.analyzer.ir.Exit;
import dev.acclint.analyzer.ir.Issuing;
import dev.acclint.analyzer.ir.Kernel;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Runs a program's ir on one input, with two memories and the counters of the specification. It
 * shares nothing with the analysis but the ir. A copy holds the number of the write that it is
 * from.
 */
final class ReferenceExecutor {
  /** What a run can meet. */
  enum Trouble {
    STALE,
    ABSENT,
    PENDING
  }

  private enum Work {
    READ,
    WRITE,
    UPLOAD,
    DOWNLOAD
  }

  private record Pending(Work work, long queue) {}

  private static final long AT_ONCE = Issuing.NO_QUEUE;
  private static final int GARBAGE = -1;

  private static final class Cell {
    boolean truth;
    int latest;
    int host;
    int device;
    int structured;
    int dynamic;
    final List<Pending> pending = new ArrayList<>();

    boolean isPresent() {
      return structured + dynamic > 0;
    }
  }

  private final Map<Variable, Cell> statics = new HashMap<>();
  private final List<Cell> cells = new ArrayList<>();
  private final List<Trouble> met = new ArrayList<>();
  private int input;

  private ReferenceExecutor(int input) {
    this.input = input;
  }

  /** The first trouble of a run; each flag that is read takes one bit of the input. */
  static Optional<Trouble> run(Procedure main, int input) {
    ReferenceExecutor executor = new ReferenceExecutor(input);
    executor.run(main, new HashMap<>());
    return executor.met.stream().findFirst();
  }

  private void run(Procedure procedure, Map<Variable, Cell> frame) {
    Block block = Lowering.of(procedure).blocks().get(0);
    while (true) {
      for (Op op : block.ops()) {
        perform(op, block.kernel(), frame);
      }
      List<Block> next = block.exit().successors();
      if (next.isEmpty()) {
        return;
      }
      block =
          next.get(
              block.exit() instanceof Exit.Branch branch && !truth(branch.condition(), frame)
                  ? 1
                  : 0);
    }
  }

  private void perform(Op op, Kernel kernel, Map<Variable, Cell> frame) {
    if (op instanceof Op.Assign assign) {
      read(assign.value(), kernel, frame);
      write(cell(assign.target(), frame), kernel);
    } else if (op instanceof Op.InputOutput io) {
      io.taken().forEach(term -> read(term, null, frame));
      for (Place flag : io.given()) {
        cell(flag, frame).truth = input % 2 == 1;
        input /= 2;
      }
    } else if (op instanceof Op.Point point) {
      frame.put(point.pointer().root(), cell((Place) point.target(), frame));
    } else if (op instanceof Op.Call call) {
      Procedure callee = ((Callee.Named) call.callee()).bodies().get(0);
      Map<Variable, Cell> inner = new HashMap<>();
      for (int i = 0; i < call.arguments().size(); i++) {
        Cell value = new Cell();
        value.truth = true;
        inner.put(
            callee.dummies().get(i),
            call.arguments().get(i) instanceof Place actual ? cell(actual, frame) : value);
      }
      run(callee, inner);
    } else if (op instanceof Op.Wait wait) {
      cells.forEach(
          cell ->
              cell.pending.removeIf(
                  work ->
                      wait.queues().isEmpty()
                          || wait.queues().get(0).asLong().getAsLong() == work.queue()));
    } else {
      data((Op.Data) op, cell(((Op.Data) op).place(), frame));
    }
  }

  private void data(Op.Data data, Cell cell) {
    int step = data.verb() == Op.Verb.MAP ? 1 : -1;
    boolean before = cell.isPresent();
    boolean updates = data.verb() == Op.Verb.UPDATE_HOST || data.verb() == Op.Verb.UPDATE_DEVICE;
    check(before || !(updates || data.has(Op.Option.PRESENT)), Trouble.ABSENT);
    if (!updates && data.has(Op.Option.STRUCTURED)) {
      cell.structured += step;
    } else if (!updates) {
      cell.dynamic = Math.max(0, cell.dynamic + step);
    }
    boolean made = !before && cell.isPresent();
    boolean freed = before && !cell.isPresent();
    long queue = queue(data.issuing());
    if (made) {

      cell.device = data.has(Op.Option.COPIES) ? cell.host : GARBAGE - 1;
    } else if (data.verb() == Op.Verb.UPDATE_DEVICE) {
      start(cell, Work.UPLOAD, queue);
      cell.device = cell.host;
    } else if (data.verb() == Op.Verb.UPDATE_HOST || (freed && data.has(Op.Option.COPIES))) {
      start(cell, Work.DOWNLOAD, queue);
      cell.host = Math.max(GARBAGE, cell.device);
    }
    check(!freed || cell.pending.isEmpty(), Trouble.PENDING);
  }

  private void read(Term term, Kernel kernel, Map<Variable, Cell> frame) {
    term.operands().forEach(operand -> read(operand, kernel, frame));
    if (term instanceof Place place) {
      Cell cell = cell(place, frame);
      if (kernel == null) {
        check(
            cell.pending.stream().noneMatch(other -> other.work() == Work.DOWNLOAD),
            Trouble.PENDING);
      } else {
        start(cell, Work.READ, queue(kernel.issuing()));
      }
      int copy = kernel == null ? cell.host : cell.device;
      // What is fetched from a copy that nothing has written is not followed.
      check(copy == cell.latest || copy == GARBAGE, Trouble.STALE);
    }
  }

  private void write(Cell cell, Kernel kernel) {
    if (kernel == null) {
      check(
          cell.pending.stream()
              .allMatch(other -> other.work() == Work.READ || other.work() == Work.WRITE),
          Trouble.PENDING);
      cell.host = ++cell.latest;
    } else {
      start(cell, Work.WRITE, queue(kernel.issuing()));
      cell.device = ++cell.latest;
    }
  }

  private void start(Cell cell, Work work, long queue) {
    check(
        cell.pending.stream()
            .allMatch(
                other ->
                    other.queue() == queue
                        || !(changesDevice(work) || changesDevice(other.work()))),
        Trouble.PENDING);
    if (queue != AT_ONCE) {
      cell.pending.add(new Pending(work, queue));
    }
  }

  private static boolean changesDevice(Work work) {
    return work == Work.WRITE || work == Work.UPLOAD;
  }

  private void check(boolean fine, Trouble otherwise) {
    if (!fine) {
      met.add(otherwise);
    }
  }

  private static long queue(Issuing issuing) {
    return issuing.queue() == null ? AT_ONCE : issuing.queue().asLong().getAsLong();
  }

  private boolean truth(Term term, Map<Variable, Cell> frame) {
    return term instanceof Place flag
        ? cell(flag, frame).truth
        : !truth(term.operands().get(0), frame);
  }

  private Cell cell(Place place, Map<Variable, Cell> frame) {
    return (place.root().isGlobal() ? statics : frame)
        .computeIfAbsent(
            place.root(),
            variable -> {
              cells.add(new Cell());
              return cells.get(cells.size() - 1);
            });
  }
}
