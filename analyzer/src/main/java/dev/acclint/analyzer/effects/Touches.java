package dev.acclint.analyzer.effects;

import dev.acclint.analyzer.dataflow.Dominators;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.platform.Library;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a procedure reads and writes of its dummies and of declared variables, calls included. It
 * stands in for the body where the order does not matter: in a kernel, and under `host_data`.
 */
final class Touches {
  /** Before any write. */
  static final int READ = 1;

  /** The read is under no condition. */
  static final int SURE = 2;

  static final int WRITE = 4;
  static final int MAYBE = 8;

  /** It need not be on the device, for the callee may not come to it. */
  static final int OPTIONAL = 16;

  private final Program program;
  private final Map<Flow, Map<Storage, Integer>> known = new HashMap<>();

  Touches(Program program) {
    this.program = program;
  }

  Map<Storage, Integer> of(Flow flow) {
    Map<Storage, Integer> touched = known.get(flow);
    if (touched == null) {
      touched = new LinkedHashMap<>();
      known.put(flow, touched);
      collect(flow, touched);
    }
    return touched;
  }

  /** Null if it is handed on to unseen code. */
  Library.@Nullable Use useOf(Flow flow, int position) {
    Storage dummy = position < flow.dummies.size() ? flow.dummies.get(position) : null;
    int how =
        dummy == null || flow.results == null || dummy.hasComponents()
            ? MAYBE
            : of(flow).getOrDefault(dummy, 0);
    return (how & MAYBE) != 0 || how == 0
        ? null
        : (how & WRITE) == 0
            ? Library.Use.IN
            : (how & READ) == 0 ? Library.Use.OUT : Library.Use.INOUT;
  }

  private void collect(Flow flow, Map<Storage, Integer> touched) {
    if (flow.graph == null) {
      return;
    }
    Dominators dominators =
        new Dominators(flow.graph.edges, Dominators.reversed(flow.graph.edges), 0);
    for (Step step : flow.steps) {
      int unsure = dominators.dominates(step.position().block(), flow.graph.exit) ? 0 : SURE;
      if (step instanceof Event event) {
        int how =
            switch (event.action) {
              case HOST_READ, DEVICE_READ -> READ | SURE;
              case HOST_WRITE, DEVICE_WRITE -> WRITE;
              case HOST_MAYBE, DEVICE_MAYBE, EXPOSE -> MAYBE;
              default -> 0;
            };
        add(flow, event.storage, how & ~unsure, touched);
      } else if (step instanceof Call call) {
        if (call.targets.size() != 1 || call.targets.get(0).results == null) {
          call.actuals.forEach(actual -> add(flow, actual.storage(), MAYBE, touched));
        } else {
          addCallee(flow, call, unsure, touched);
        }
      }
    }
  }

  private void addCallee(Flow flow, Call call, int unsure, Map<Storage, Integer> touched) {
    Flow callee = call.targets.get(0);
    new LinkedHashMap<>(of(callee))
        .forEach(
            (storage, how) -> {
              int position = callee.dummies.indexOf(storage.root());
              if (position < 0) {
                add(flow, storage, how & ~unsure, touched);
              }
              for (Call.Actual actual : call.actuals) {
                Storage own =
                    actual.position() == position
                        ? storage.rebased(storage.root(), actual.storage())
                        : null;
                if (own != null) {
                  add(flow, own, how & ~unsure, touched);
                }
              }
            });
  }

  private void add(Flow flow, Storage storage, int how, Map<Storage, Integer> touched) {
    if (how != 0
        && (flow.isDummy(storage) || (storage.isStatic() && program.isDeclared(storage.root())))) {
      touched.merge(
          storage,
          how,
          (before, next) ->
              before | ((before & (WRITE | MAYBE)) == 0 ? next : next & (WRITE | MAYBE)));
    }
  }
}
