package dev.acclint.rules.port;

import dev.acclint.analyzer.acc.Routines;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.types.Folder;
import dev.acclint.analyzer.types.Types;
import dev.acclint.rules.fixes.Clauses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Why statements whose work is independent still cannot be a kernel. */
final class Obstacles {
  private final Facts facts;
  private final Managed managed;
  private final Map<Procedure, Optional<String>> inHostCode = new HashMap<>();

  Obstacles(Facts facts, Managed managed) {
    this.facts = facts;
    this.managed = managed;
  }

  /** For a parallel loop or an assignment. */
  Optional<String> of(Node node) {
    return inText(node)
        .or(() -> inData(node))
        .or(() -> inCalls(node))
        .or(() -> Unsupported.in(node, facts))
        .or(
            () ->
                facts.isAskedByLine()
                    ? Optional.empty()
                    : inHostCode.computeIfAbsent(node.procedure(), managed::against));
  }

  private Optional<String> inText(Node node) {
    Slots slots = facts.slots(node);
    if (node instanceof Loop loop && loop.head().concurrent()) {
      return Optional.of("`do concurrent` is offloaded by a flag of the compiler");
    }
    if (facts.parallel(node).filter(loop -> !loop.runs()).isPresent()) {
      return Optional.of("it never runs in this build");
    }
    if (facts.isOpenMp() && slots.hasHostThreads(node)) {
      return Optional.of("OpenMP shares it among the host's threads");
    }
    if (!slots.takesDirectives()) {
      return Optional.of(
          "its file cannot be edited, or its procedure is pure or meant for the device");
    }
    if (node instanceof Loop && (slots.rightBefore(node).isEmpty() || slots.endsLoop(node))) {
      return Optional.of("no directive can stand right before it");
    }
    if (node.subtree().stream().anyMatch(inner -> inner.statement().isDirective())
        || node.subtree(Loop.class).stream().anyMatch(loop -> loop.directive().isPresent())) {
      return Optional.of("it has directives inside");
    }
    return hasOtherBuilds(node)
        ? Optional.of("other macros bring more code into it")
        : Optional.empty();
  }

  private static boolean hasOtherBuilds(Node node) {
    int last =
        node.parent().isEmpty() ? node.procedure().lastLine() : node.lastStatement().lastLine();
    return !Slots.skippedIn(node.procedure(), node.statement().line(), last).isEmpty();
  }

  private Optional<String> inData(Node node) {
    List<String> privates =
        facts.parallel(node).map(loop -> loop.verdict().privates()).orElse(List.of());
    for (Use use : Lowered.usesIn(node)) {
      Datum datum = Datum.holding(use.place());
      if (Kernel.isDeclaredIn(node, datum.root()) || privates.contains(datum.root().name())) {
        if (!hasFixedSize(datum.root())) {
          return Optional.of(
              "each thread needs its own `"
                  + datum.root().name()
                  + "`, whose size is not constant");
        }
        continue;
      }

      Optional<String> why =
          against(use.place(), node)
              .map(what -> "`" + use.place().name() + "` " + what)
              .or(() -> managed.against(datum, facts.changes.writes(use), node));
      if (why.isPresent()) {
        return why;
      }
    }
    return Optional.empty();
  }

  private static boolean hasFixedSize(Variable variable) {
    return !variable.isDynamic()
        && Datum.of(variable).isFlat()
        && IntStream.range(0, variable.shape().size())
            .allMatch(
                d ->
                    Folder.constants().lowerBound(variable, d).asLong().isPresent()
                        && Folder.constants().upperBound(variable, d).stream()
                            .anyMatch(bound -> bound.asLong().isPresent()));
  }

  private Optional<String> against(Place place, Node node) {
    Datum datum = Datum.holding(place);
    if (!new Datum(place.parts()).isFlat() || !place.complete()) {
      return Optional.of("is not made of numbers alone");
    }
    if (place.path().stream().anyMatch(part -> Types.of(part).polymorphic())) {
      return Optional.of("is polymorphic");
    }
    if (place.associated()) {
      return Optional.of("goes by an associate name");
    }
    if (datum.root().isAssumedSize()) {
      return Optional.of("has no size to copy");
    }
    if (facts.origins.mayHaveGaps(datum)) {
      return Optional.of("may be a section with gaps");
    }
    if (!datum.isAggregate()
        && (datum.variable().isDynamic() || datum.root().has(Attribute.OPTIONAL))) {
      return Optional.of("is a scalar that may not exist");
    }
    if (facts.isOpenMp() && Clauses.mayBeThreadPrivate(datum.root())) {
      return Optional.of("may be `threadprivate`");
    }
    if (datum.parts().size() > 1 && facts.isOpenMp()) {
      return Optional.of("is a component, which compilers of OpenMP map in different ways");
    }
    return datum.parts().size() > 1
            && !(datum.isNameableIn(node.scope()) && facts.changes.keeps(node, datum))
        ? Optional.of("is another array in each iteration")
        : Optional.empty();
  }

  private Optional<String> inCalls(Node node) {
    for (Node inner : facts.calls.runBy(List.of(node))) {
      for (Op op : facts.calls.operationsAt(inner)) {
        if (op instanceof Op.Assign assign && facts.changes.shapes().mayReallocate(assign)) {
          return Optional.of("it may allocate `" + assign.target().name() + "` anew");
        }
        if (op instanceof Op.Call call && !canBeMarked(call, inner)) {
          return Optional.of("`" + call.callee().name() + "` cannot be declared for the device");
        }
      }
    }
    return facts.calls.reachedFrom(List.of(node)).stream()
        .filter(callee -> Routines.of(callee).isEmpty())
        .flatMap(
            callee ->
                inRoutine(callee, node).map(what -> "`" + callee.name() + "` " + what).stream())
        .findFirst();
  }

  /** The caller must see the directive, so it needs the definition, or a name to declare. */
  private boolean canBeMarked(Op.Call call, Node node) {
    List<Procedure> targets = facts.calls.targets(call);
    Procedure face = call.callee().face();
    return targets.size() == 1
        && face != null
        && (Routines.of(targets.get(0)).isPresent()
            || (!face.isInterface()
                && (face.enclosing().isPresent()
                    || facts.slots(node).amongDeclarations().isPresent())));
  }

  private Optional<String> inRoutine(Procedure callee, Node user) {
    Node body = callee.body().root();
    if (facts.slots(callee).amongDeclarations().isEmpty()
        || callee.hasDirectives()
        || hasOtherBuilds(body)) {
      return Optional.of("cannot be declared for the device");
    }

    if (callee.body().loops().stream()
        .anyMatch(loop -> facts.parallel(loop).filter(plan -> plan.collapse() > 1).isPresent())) {
      return Optional.of("has parallel nests of its own");
    }
    for (Use use : Lowered.usesIn(body)) {
      Variable variable = use.place().root();
      if (!callee.owns(variable) || variable.isStatic()) {
        Optional<String> why = Globals.against(use, user, facts, managed);
        if (why.isPresent()) {
          return Optional.of("uses `" + variable.name() + "`, " + why.get());
        }
      } else if (!variable.isDummy() && !hasFixedSize(variable)) {
        return Optional.of("has a local `" + variable.name() + "` whose size is not constant");
      }
    }
    return Optional.empty();
  }
}
