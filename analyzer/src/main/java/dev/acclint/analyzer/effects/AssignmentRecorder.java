package dev.acclint.analyzer.effects;

import dev.acclint.analyzer.effects.Assignments.Assignment;
import dev.acclint.analyzer.effects.Assignments.Source;
import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.Code;
import dev.acclint.analyzer.ir.Exit;
import dev.acclint.analyzer.ir.LibraryArguments;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.platform.Routine;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.values.Algebra;
import dev.acclint.analyzer.values.Fields;
import dev.acclint.analyzer.values.Formula;
import dev.acclint.analyzer.values.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Notes where one procedure sets the variables that can be options. */
final class AssignmentRecorder {
  private static final int MAX_SIZE = 24;

  private final Program program;

  private final Flow flow;
  private final Values values;
  private final HostGraph graph;
  private int block;
  private boolean inKernel;
  private @Nullable Formula guard;

  AssignmentRecorder(Program program, Flow flow, Values values, HostGraph graph) {
    this.program = program;

    this.flow = flow;
    this.values = values;
    this.graph = graph;
  }

  void record(Code code) {
    for (Block next : code.blocks()) {
      block = next.number();
      inKernel = next.kernel() != null;
      guard = null;
      if (!flow.variant && (inKernel || graph.isLive(block))) {
        next.ops().forEach(this::record);
        if (next.exit() instanceof Exit.Iterate iterate && iterate.first()) {
          set(iterate.loop().index(), null, Source.CODE);
        }
      }
    }
    if (code.procedure().nested().isEmpty()) {
      dropComputedLocals();
    }
  }

  private void record(Op op) {
    if (op instanceof Op.Assign assign) {
      if (isTracked(assign.target())) {
        set(
            assign.target(),
            inKernel || assign.mask() != null ? null : formula(assign.value()),
            Source.CODE);
      } else if (!(assign.value() instanceof Place || assign.value() instanceof Term.Result)) {
        // A copy or a function's result has components whose values are already counted.
        set(assign.target(), null, Source.CODE);
      }
    } else if (op instanceof Op.InputOutput io) {
      io.members().forEach((name, member) -> readMember(io.group(), name, member));
      io.given().stream()
          .filter(place -> !io.members().containsValue(place))
          .forEach(place -> set(place, null, Source.READ));
    } else if (op instanceof Op.Call call) {
      call(call);
    } else if (op instanceof Op.Point point && isTracked(point.pointer())) {
      set(point.pointer(), point.target() == null ? null : formula(point.target()), Source.CODE);
    } else if (op instanceof Op.Unreadable unreadable && !unreadable.directive()) {
      unreadable.named().forEach(place -> set(place, null, Source.CODE));
    }
  }

  private void readMember(String group, String name, Place member) {
    flow.notes.groups().computeIfAbsent(group, key -> new TreeSet<>()).add(name);
    BiConsumer<String, Assignment> read =
        (path, assignment) -> {
          assignment.source = Source.NAMELIST;
          assignment.group = group;
          assignment.path = path;
        };
    if (isTracked(member)) {
      read.accept(name, add(member, keyOf(member)));
    }
    Fields.of(member.last().variable())
        .forEach(
            (path, field) ->
                read.accept(name + "%" + path, add(member, program.storages.ofField(field))));
  }

  private void call(Op.Call call) {
    List<Flow> targets = program.targets.of(call.callee(), flow);
    for (int i = 0; i < call.arguments().size(); i++) {
      Term actual = call.arguments().get(i);
      for (Flow target : targets) {
        Storage dummy = dummyOf(target, i);
        if (actual != null && dummy != null) {
          note(dummy, true).value = inKernel ? null : formula(actual);
        }
      }
    }
    if (!targets.isEmpty()) {
      note(null, false).callees = targets;
      targets.stream()
          .filter(target -> target.head.isContained() && target.results != null)
          .forEach(
              target ->
                  target.notes.assigned().stream()
                      .filter(dummy -> !target.isDummy(dummy))
                      .forEach(flow.notes.assigned()::add));
    }
    for (int i = 0; i < call.arguments().size(); i++) {
      if (call.arguments().get(i) instanceof Place actual
          && isTracked(actual)
          && !(actual.isWholeVariable() && actual.root().has(Attribute.INTENT_IN))) {
        handBack(call, targets, i, actual);
      }
    }
  }

  private void handBack(Op.Call call, List<Flow> targets, int position, Place actual) {
    String name = call.callee().name();
    // Wrappers of a broadcast go through buffers, so only their names tell that the value stays.
    if (name.contains("bcast") || name.contains("broadcast")) {
      flow.notes.broadcast().add(keyOf(actual));
    } else if (targets.isEmpty()
        && call.modeOf(position).mayWrite()
        && !isLeftAlone(call, position)) {
      set(actual, null, call.readsCommandLine() ? Source.READ : Source.CODE);
    } else {
      for (Flow target : targets) {
        Storage dummy = dummyOf(target, position);
        if (dummy == null || target.results == null) {
          set(actual, null, Source.CODE);
        } else if (target.notes.assigned().contains(dummy)
            && !dummy.declared().has(Attribute.VALUE)) {
          set(actual, Formula.about(Formula.Kind.VARIABLE, dummy), Source.CODE);
        } else if (target.notes.broadcast().contains(dummy)) {
          flow.notes.broadcast().add(keyOf(actual));
        }
      }
    }
  }

  /** Whether a library's model says that an argument keeps its value, as a count does. */
  private boolean isLeftAlone(Op.Call call, int position) {
    Routine routine =
        program.library.routine(call.callee().name(), call.arguments().size(), flow.procedure());
    List<Routine.Effect> effects =
        routine == null ? null : LibraryArguments.effects(routine, call, position);
    return effects != null && effects.stream().allMatch(effect -> effect.role() == Routine.Role.IN);
  }

  private static @Nullable Storage dummyOf(Flow target, int position) {
    Storage dummy = position < target.dummies.size() ? target.dummies.get(position) : null;
    return dummy != null && Fields.canBeOption(dummy.declared().form().family()) ? dummy : null;
  }

  private void set(Place place, @Nullable Formula value, Source source) {
    if (isTracked(place)) {
      Assignment assignment = add(place, keyOf(place));
      assignment.value = value;
      assignment.source = source;
    } else if (place.type().is(Type.Family.DERIVED)) {
      for (Variable field : Fields.of(place.last().variable()).values()) {
        add(place, program.storages.ofField(field)).source = source;
      }
    }
  }

  private Assignment add(Place place, Storage variable) {
    Assignment assignment = note(variable, false);
    if (variable.declared().isDummy()) {
      flow.notes.assigned().add(variable);
    }
    assignment.partial =
        place.operands().stream().anyMatch(subscript -> !subscript.equals(Term.Range.WHOLE));
    boolean isComponent = place.parts().size() > 1 || variable != keyOf(place);
    assignment.object =
        isComponent && !place.root().isDummy() ? program.storages.of(place.root()) : null;
    assignment.guard = guard();
    return assignment;
  }

  private Assignment note(@Nullable Storage variable, boolean isArgument) {
    Assignment assignment = new Assignment(flow, variable, isArgument);
    flow.assignments.add(assignment);
    return assignment;
  }

  /** Most places set a local, such as an index, that can have any value and takes no option. */
  private void dropComputedLocals() {
    Set<Storage> any = new HashSet<>();
    Set<Storage> copies = new HashSet<>();
    for (Assignment place : flow.assignments) {
      if (place.variable != null && flow.isLocal(place.variable)) {
        if (place.source != Source.CODE || !Options.sources(place).isEmpty()) {
          copies.add(place.variable);
        } else if (place.value == null) {
          any.add(place.variable);
        }
      }
    }
    flow.assignments.removeIf(
        place -> any.contains(place.variable) && !copies.contains(place.variable));
  }

  private Formula guard() {
    if (guard == null) {
      Formula all = Formula.TRUE;
      for (Formula around :
          inKernel ? List.of(Algebra.inexact("kernel")) : values.guards(block, 0)) {
        // That an earlier abort was passed goes without saying.
        all = graph.fatalArms.containsValue(around.not()) ? all : all.and(around);
      }
      guard = all;
    }
    return guard;
  }

  private static boolean isTracked(Place place) {
    return Fields.canBeOption(place.type());
  }

  private Storage keyOf(Place place) {
    return place.parts().size() == 1
        ? program.storages.of(place.root())
        : program.storages.ofField(place.last().variable());
  }

  /** An array stands for any of its elements. */
  private @Nullable Formula formula(Term term) {
    if (term instanceof Term.Constant constant) {
      return Formula.of(constant.value());
    }
    if (term instanceof Place place) {
      return isTracked(place) ? Formula.about(Formula.Kind.VARIABLE, keyOf(place)) : null;
    }
    if (term instanceof Term.Conversion conversion) {
      return Fields.canBeOption(conversion.type()) ? formula(conversion.operand()) : null;
    }
    if (!(term instanceof Term.Operation operation)
        || operation.isInquiry()
        || operation.operands().isEmpty()) {
      return null;
    }
    List<Formula> operands = new ArrayList<>(2);
    for (Term operand : operation.operands()) {
      Formula formula = operand.rank() == 0 ? formula(operand) : null;
      if (formula == null) {
        return null;
      }
      operands.add(formula);
    }
    Formula value =
        Algebra.apply(operation.name(), operands, operation.type().is(Type.Family.LOGICAL));
    return value.size() > MAX_SIZE ? null : value;
  }
}
