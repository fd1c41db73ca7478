package dev.acclint.analyzer.effects;

import dev.acclint.analyzer.ir.Callee;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.project.GpuBuild;
import dev.acclint.analyzer.project.Head;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Every procedure that a call can reach: overriding bindings, dummies and pointers included. */
final class CallTargets {
  /** A procedure pointer or a dummy gets some procedures, or else what a further one holds. */
  record Binding(String holder, List<Head> targets, String further) {}

  private final GpuBuild build;
  private final Flows flows;
  private final Map<List<Object>, List<Procedure>> overrides = new HashMap<>();

  CallTargets(GpuBuild build, Flows flows) {
    this.build = build;
    this.flows = flows;
  }

  /** Builds their flows. An indirect call has none until {@link #behind} is asked. */
  List<Flow> of(Callee callee, Flow caller) {
    List<Procedure> bodies = bodies(callee, caller);
    if (bodies.size() == 1) {
      return List.of(flowOf(bodies.get(0), caller));
    }
    return bodies.isEmpty()
        ? List.of()
        : bodies.stream().map(body -> flowOf(body, caller)).distinct().toList();
  }

  void bind(Flow flow, String holder, Callee target) {
    flow.notes
        .bindings()
        .add(
            new Binding(
                holder,
                bodies(target, flow).stream().map(build::version).map(build::headOf).toList(),
                target instanceof Callee.Indirect further ? further.holder() : ""));
  }

  void pass(Flow caller, List<Flow> callees, int position, Callee argument) {
    for (Flow callee : callees) {
      List<String> dummies = callee.procedure().dummyNames();
      if (position < dummies.size()) {
        bind(caller, Callee.Indirect.holder(callee.procedure(), dummies.get(position)), argument);
      }
    }
  }

  /** All that these bindings give a pointer or a dummy. */
  List<Flow> behind(String holder, Flow caller, Map<String, Set<Binding>> bound) {
    Set<Flow> found = new LinkedHashSet<>();
    Set<String> seen = new HashSet<>(Set.of(holder, ""));
    Deque<String> pending = new ArrayDeque<>(List.of(holder));
    while (!pending.isEmpty()) {
      for (Binding binding : bound.getOrDefault(pending.pop(), Set.of())) {
        binding.targets().forEach(target -> found.add(flows.called(target, false, caller)));
        if (seen.add(binding.further())) {
          pending.add(binding.further());
        }
      }
    }
    return List.copyOf(found);
  }

  private List<Procedure> bodies(Callee callee, Flow caller) {
    caller.dispatches |= callee instanceof Callee.Bound;
    return callee instanceof Callee.Named named
        ? named.bodies()
        : callee instanceof Callee.Bound binding ? overriding(binding) : List.of();
  }

  private Flow flowOf(Procedure body, Flow caller) {
    Procedure usual = build.version(body);
    boolean differs =
        caller.variant && usual != body && !usual.statements().equals(body.statements());
    return flows.called(build.headOf(differs ? body : usual), differs, caller);
  }

  private List<Procedure> overriding(Callee.Bound callee) {
    return overrides.computeIfAbsent(
        List.of(callee.type(), callee.name(), callee.bodies()),
        key -> callee.overriding(build.extensions()));
  }
}
