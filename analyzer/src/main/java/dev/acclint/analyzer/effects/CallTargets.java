package dev.acclint.analyzer.effects;

import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.ir.Callee;
import dev.acclint.analyzer.model.DerivedType;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Symbol;
import dev.acclint.analyzer.project.GpuBuild;
import dev.acclint.analyzer.syntax.Attribute;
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
  private final Program program;
  private final GpuBuild build;
  private final Map<String, Set<Callee>> bound = new HashMap<>();
  private final Map<List<Object>, List<Procedure>> overrides = new HashMap<>();

  CallTargets(Program program, GpuBuild build) {
    this.program = program;
    this.build = build;
  }

  /** Builds their flows. An indirect call has none until {@link #behind} is asked. */
  List<Flow> of(Callee callee, Flow caller) {
    List<Procedure> bodies =
        callee instanceof Callee.Named named
            ? named.bodies()
            : callee instanceof Callee.Bound binding ? overriding(binding) : List.of();
    if (bodies.size() == 1) {
      return List.of(flowOf(bodies.get(0), caller));
    }
    return bodies.isEmpty()
        ? List.of()
        : bodies.stream().map(body -> flowOf(body, caller)).distinct().toList();
  }

  void bind(String holder, Callee target) {
    bound.computeIfAbsent(holder, key -> new LinkedHashSet<>()).add(target);
  }

  void pass(List<Flow> callees, int position, Callee argument) {
    for (Flow callee : callees) {
      List<String> dummies = callee.procedure.dummyNames();
      if (position < dummies.size()) {
        bind(Callee.Indirect.holder(callee.procedure, dummies.get(position)), argument);
      }
    }
  }

  /** All that has so far been assigned or passed to a pointer or a dummy, anywhere. */
  List<Flow> behind(Callee.Indirect callee, Flow caller) {
    Set<Flow> found = new LinkedHashSet<>();
    Set<String> seen = new HashSet<>(Set.of(callee.holder()));
    Deque<String> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      for (Callee target : List.copyOf(bound.getOrDefault(pending.pop(), Set.of()))) {
        found.addAll(of(target, caller));
        if (target instanceof Callee.Indirect further && seen.add(further.holder())) {
          pending.add(further.holder());
        }
      }
    }
    return List.copyOf(found);
  }

  private Flow flowOf(Procedure body, Flow caller) {
    Procedure usual = build.version(body);
    boolean differs =
        caller.variant && usual != body && !usual.statements().equals(body.statements());
    Flow flow = program.flowOf(differs ? body : usual, differs);
    flow.called |= !caller.variant && flow != caller;
    return flow;
  }

  private List<Procedure> overriding(Callee.Bound callee) {
    return overrides.computeIfAbsent(
        List.of(callee.type(), callee.name(), callee.bodies()),
        key -> {
          Set<Procedure> bodies = new LinkedHashSet<>(callee.bodies());
          for (DerivedType extension : build.extensions()) {
            if (extension.lineage().stream()
                .anyMatch(type -> type.name().equals(callee.type().name()))) {
              extension.bindings(callee.name()).stream()
                  .filter(binding -> !binding.attributes().contains(Attribute.DEFERRED))
                  .flatMap(
                      binding ->
                          new Symbol.Specific(binding.procedure(), binding.scope())
                              .procedure().stream())
                  .forEach(face -> bodies.addAll(CallGraph.definitionsOf(face)));
            }
          }
          return List.copyOf(bodies);
        });
  }
}
