package dev.acclint.rules.port;

import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the loops that run the kernels again and again. It goes by all loops that could be kernels,
 * so the answer is the same before and after they are ported.
 */
final class TimeLoops {
  private static final int MINOR_SHARE = 10;

  private final Facts facts;
  private final Map<Loop, Long> nests = new HashMap<>();
  private final Set<Procedure> working;
  private final Set<Loop> found = new LinkedHashSet<>();
  private final List<Node> scopes = new ArrayList<>();
  private final Map<Procedure, List<Loop>> byProcedure = new HashMap<>();

  TimeLoops(Facts facts) {
    this.facts = facts;
    this.working =
        facts.calls.leadingTo(
            facts.calls.procedures().stream()
                .filter(procedure -> procedure.body().loops().stream().anyMatch(this::isNest))
                .toList());
    List<Procedure> entries = facts.entries().stream().filter(working::contains).toList();
    entries.forEach(entry -> found.addAll(chief(in(entry))));
    // Beside a program with a time loop, what nothing calls is no library.
    boolean application =
        entries.stream().anyMatch(entry -> entry.isProgram() && !in(entry).isEmpty());
    entries.stream()
        .filter(entry -> in(entry).isEmpty() && (entry.isProgram() || !application))
        .forEach(entry -> scopes.add(entry.body().root()));
    Set<Procedure> inside = facts.calls.reachedFrom(List.copyOf(found));
    found.removeIf(
        loop ->
            inside.contains(loop.procedure())
                && !facts.calls.reachedFrom(List.of(loop)).contains(loop.procedure()));
    scopes.addAll(0, found);
  }

  /** The time loops, and then the whole bodies of the entries that have none. */
  List<Node> scopes() {
    return scopes;
  }

  private boolean isNest(Node node) {
    return node instanceof Loop
        && (node.computeRegion().isPresent() || facts.parallel(node).isPresent());
  }

  /** A loop that sets up a solver or each tracer runs a small share of the program's nests. */
  private List<Loop> chief(List<Loop> loops) {
    long most = loops.stream().mapToLong(this::nestsIn).max().orElse(0);
    return loops.stream().filter(loop -> nestsIn(loop) * MINOR_SHARE > most).toList();
  }

  private long nestsIn(Loop loop) {
    return nests.computeIfAbsent(
        loop, key -> facts.calls.runBy(List.of(key)).stream().filter(this::isNest).count());
  }

  private List<Loop> in(Procedure procedure) {
    if (!byProcedure.containsKey(procedure)) {
      byProcedure.put(procedure, List.of());
      byProcedure.put(procedure, in(procedure.body().root()));
    }
    return byProcedure.get(procedure);
  }

  private List<Loop> in(Node node) {
    if (isNest(node)) {
      return List.of();
    }
    if (node instanceof Loop loop) {
      return work(loop).isEmpty() || isSweep(loop) || picksBlocks(loop) ? List.of() : List.of(loop);
    }
    Set<Loop> loops = new LinkedHashSet<>();
    facts.calls.calleesAt(node).stream()
        .filter(working::contains)
        .forEach(callee -> loops.addAll(in(callee)));
    node.children().forEach(child -> loops.addAll(in(child)));
    return List.copyOf(loops);
  }

  /** The nests in a node, and its statements that call some. */
  private List<Node> work(Node node) {
    List<Node> work = new ArrayList<>();
    for (Node child : node.children()) {
      if (isNest(child) || !Collections.disjoint(working, facts.calls.calleesAt(child))) {
        work.add(child);
      } else {
        work.addAll(work(child));
      }
    }
    return work;
  }

  /** Whether each turn works on another part of the arrays, as one level or one column. */
  boolean isSweep(Loop loop) {
    return indexOf(loop).filter(index -> isPickedBy(loop, index, new HashSet<>())).isPresent();
  }

  /** Whether its index picks a slice of any array, which may only be read. */
  boolean picksSlices(Loop loop) {
    return indexOf(loop).filter(index -> picksSlice(loop, index, new HashSet<>())).isPresent();
  }

  private boolean picksSlice(Node node, Variable index, Set<Variable> followed) {
    if (!followed.add(index)) {
      return false;
    }
    for (Use use : Lowered.usesIn(node)) {
      List<Term> subscripts = use.place().last().subscripts();
      if ((subscripts.size() > 1 && names(subscripts, index))
          || dummiesFor(use, index).anyMatch(dummy -> picksSlice(bodyOf(dummy), dummy, followed))) {
        return true;
      }
    }
    return false;
  }

  /** Whether each turn works on another block of a grid, as in `tiles(t)%u`. */
  private boolean picksBlocks(Loop loop) {
    return indexOf(loop).filter(index -> picksParent(loop, index, new HashSet<>())).isPresent();
  }

  private boolean picksParent(Node node, Variable index, Set<Variable> followed) {
    return followed.add(index)
        && work(node).stream()
            .flatMap(part -> Lowered.usesIn(part).stream())
            .anyMatch(
                use ->
                    (use.mode().mayWrite() && names(Datum.holding(use.place()).subscripts(), index))
                        || dummiesFor(use, index)
                            .anyMatch(dummy -> picksParent(bodyOf(dummy), dummy, followed)));
  }

  /** What takes the index, if the use hands it to a procedure. */
  private Stream<Variable> dummiesFor(Use use, Variable index) {
    Op.Call call = use.call();
    return call == null || use.place().root() != index
        ? Stream.empty()
        : facts.calls.targets(call).stream()
            .flatMap(callee -> Stream.ofNullable(callee.dummyAt(use.position())));
  }

  private static Node bodyOf(Variable dummy) {
    return ((Procedure) dummy.scope()).body().root();
  }

  private static Optional<Variable> indexOf(Loop loop) {
    return loop.control().flatMap(control -> loop.scope().variable(control.variable().name()));
  }

  private static boolean names(List<Term> subscripts, Variable index) {
    return subscripts.stream()
        .flatMap(subscript -> Use.of(subscript).stream())
        .anyMatch(inner -> inner.place().root() == index);
  }

  private boolean isPickedBy(Node node, Variable index, Set<Variable> followed) {
    List<Node> work = work(node);
    return followed.add(index)
        && !work.isEmpty()
        && work.stream()
            .allMatch(
                part ->
                    Lowered.usesIn(part).stream()
                        .anyMatch(use -> picks(use, index, new HashSet<>(followed))));
  }

  private boolean picks(Use use, Variable index, Set<Variable> followed) {
    return (use.mode().mayWrite() && names(use.place().last().subscripts(), index))
        || dummiesFor(use, index).anyMatch(dummy -> isPickedBy(bodyOf(dummy), dummy, followed));
  }
}
