package dev.acclint.rules.port;

import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.Callee;
import dev.acclint.analyzer.ir.Code;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.model.DerivedType;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.types.Intrinsics;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The procedures of a project, each in its likeliest build, and all that a call may run. */
final class CallTree {
  /** A call with the statement that makes it. */
  record Call(Node node, Op.Call op) {}

  private final Map<String, Procedure> procedures = new LinkedHashMap<>();
  private final Map<String, List<Procedure>> byName = new HashMap<>();
  private final List<DerivedType> types = new ArrayList<>();
  private final Map<Node, List<Op>> operations = new HashMap<>();
  private final Set<Procedure> handedOn = new LinkedHashSet<>();

  /** Those handed to a library, any of whose routines may call them. */
  private final Set<Procedure> callbacks = new LinkedHashSet<>();

  private final Map<List<Object>, List<Procedure>> targets = new HashMap<>();
  private final Map<Node, List<Procedure>> callees = new HashMap<>();
  private final Map<Procedure, List<Call>> callers = new HashMap<>();
  private final Map<List<Node>, Set<Procedure>> reached = new HashMap<>();

  CallTree(List<Translation> files) {
    for (Translation file : files) {
      file.scopes().forEach(scope -> types.addAll(scope.types()));
      for (Procedure procedure : file.procedures()) {
        if (!procedure.isInterface() && procedures.putIfAbsent(procedure.id(), procedure) == null) {
          byName.computeIfAbsent(procedure.name(), name -> new ArrayList<>()).add(procedure);
        }
      }
    }
    List<Call> calls = new ArrayList<>();
    procedures().forEach(procedure -> index(procedure, calls));
    for (Call call : calls) {
      boolean unseen =
          targets(call.op).isEmpty()
              && !Intrinsics.means(call.op.callee().name(), call.node.scope());
      for (Procedure target : unseen ? callbacks : targets(call.op)) {
        callers.computeIfAbsent(target, key -> new ArrayList<>()).add(call);
        callees.computeIfAbsent(call.node, key -> new ArrayList<>()).add(target);
      }
    }
  }

  private void index(Procedure procedure, List<Call> calls) {
    Code code = Lowering.of(procedure);
    for (Block block : code.blocks()) {
      for (Op op : block.ops()) {
        Node node = Lowered.nodeAt(code.site(op.anchor()), procedure);
        operations.computeIfAbsent(node, key -> new ArrayList<>(1)).add(op);
        if (op instanceof Op.Bind bind) {
          handedOn.addAll(named(bind.target()));
        } else if (op instanceof Op.Call call) {
          calls.add(new Call(node, call));
          for (Term argument : call.arguments()) {
            if (argument instanceof Term.ProcedureName name) {
              handedOn.addAll(named(name.callee()));
              callbacks.addAll(named(call.callee()).isEmpty() ? named(name.callee()) : List.of());
            }
          }
        }
      }
    }
  }

  /** A pointer or a dummy may call any procedure that was handed on. */
  private List<Procedure> resolve(Op.Call call) {
    Set<Procedure> found = new LinkedHashSet<>(named(call.callee()));
    if (call.callee() instanceof Callee.Indirect) {
      handedOn.stream()
          .filter(procedure -> procedure.dummyNames().size() >= call.arguments().size())
          .forEach(found::add);
    }
    return List.copyOf(found);
  }

  private List<Procedure> named(Callee callee) {
    List<Procedure> bodies = new ArrayList<>();
    if (callee instanceof Callee.Named named) {
      bodies.addAll(named.bodies());
    } else if (callee instanceof Callee.Bound bound) {
      bodies.addAll(bound.overriding(types));
    }
    return bodies.stream().flatMap(this::withTwins).distinct().toList();
  }

  /** A build may take either of two files that define one module. */
  private Stream<Procedure> withTwins(Procedure body) {
    return named(body.name()).stream()
        .filter(
            other ->
                other.isSameAs(body)
                    || (body.hasTwin()
                        && areInNamesakes(body, other)
                        && folderOf(other).equals(folderOf(body))));
  }

  private static boolean areInNamesakes(Procedure one, Procedure other) {
    return one.enclosing().map(Scope::name).equals(other.enclosing().map(Scope::name));
  }

  private static Path folderOf(Procedure procedure) {
    return procedure.translation().path().resolveSibling("");
  }

  Collection<Procedure> procedures() {
    return procedures.values();
  }

  List<Procedure> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  /** Those that code outside the project starts: programs, and the entries of a library. */
  boolean isEntry(Procedure procedure) {
    return callersOf(procedure).stream().allMatch(call -> call.node.procedure() == procedure);
  }

  /**
   * The files that a build leaves out for another variant: no other file calls into them, and a
   * namesake gets the calls.
   */
  Set<Path> passedOver() {
    Set<Path> used = new HashSet<>();
    for (Procedure procedure : procedures()) {
      Path file = procedure.translation().path();
      if (procedure.isProgram()
          || callersOf(procedure).stream()
              .anyMatch(call -> !call.node.procedure().translation().path().equals(file))) {
        used.add(file);
      }
    }
    return procedures().stream()
        .filter(one -> !used.contains(one.translation().path()))
        .filter(
            one ->
                named(one.name()).stream()
                    .anyMatch(
                        other ->
                            areInNamesakes(one, other)
                                && used.contains(other.translation().path())))
        .map(one -> one.translation().path())
        .collect(Collectors.toSet());
  }

  /** Whether it is passed as an argument or bound to a pointer, so that unseen code may call it. */
  boolean isHandedOn(Procedure procedure) {
    return handedOn.contains(procedure);
  }

  List<Op> operationsAt(Node node) {
    return operations.getOrDefault(node, List.of());
  }

  List<Op.Call> callsAt(Node node) {
    List<Op.Call> calls = new ArrayList<>(0);
    for (Op op : operationsAt(node)) {
      if (op instanceof Op.Call call) {
        calls.add(call);
      }
    }
    return calls;
  }

  /** Empty for code that is not seen. */
  List<Procedure> targets(Op.Call call) {
    return targets.computeIfAbsent(
        List.of(call.callee(), call.arguments().size()), key -> resolve(call));
  }

  List<Procedure> calleesAt(Node node) {
    return callees.getOrDefault(node, List.of());
  }

  List<Call> callersOf(Procedure procedure) {
    return callers.getOrDefault(procedure, List.of());
  }

  /** Whether it or a statement in it calls one of these. */
  boolean calls(Node node, Set<Procedure> any) {
    return node.subtree().stream().anyMatch(one -> !Collections.disjoint(any, calleesAt(one)));
  }

  /** All that these nodes may run through calls, callers before their callees. */
  Set<Procedure> reachedFrom(List<? extends Node> nodes) {
    return reached.computeIfAbsent(List.copyOf(nodes), this::search);
  }

  private Set<Procedure> search(List<Node> nodes) {
    List<Procedure> order = new ArrayList<>();
    Set<Procedure> seen = new HashSet<>();
    nodes.forEach(node -> descend(node, seen, order));
    Collections.reverse(order);
    return Collections.unmodifiableSet(new LinkedHashSet<>(order));
  }

  private void descend(Node node, Set<Procedure> seen, List<Procedure> order) {
    for (Node inner : node.subtree()) {
      for (Procedure callee : calleesAt(inner)) {
        if (seen.add(callee)) {
          descend(callee.body().root(), seen, order);
          order.add(callee);
        }
      }
    }
  }

  /** These nodes, those in them, and those of all that they may run. */
  List<Node> runBy(List<? extends Node> nodes) {
    List<Node> all = new ArrayList<>();
    nodes.forEach(node -> all.addAll(node.subtree()));
    reachedFrom(nodes).forEach(procedure -> all.addAll(procedure.body().nodes()));
    return all;
  }

  /** These procedures and all that may call them. */
  Set<Procedure> leadingTo(Collection<Procedure> ends) {
    Set<Procedure> found = new HashSet<>(ends);
    Deque<Procedure> pending = new ArrayDeque<>(found);
    while (!pending.isEmpty()) {
      for (Call call : callersOf(pending.pop())) {
        if (found.add(call.node.procedure())) {
          pending.push(call.node.procedure());
        }
      }
    }
    return found;
  }
}
