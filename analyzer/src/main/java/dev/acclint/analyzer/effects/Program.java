package dev.acclint.analyzer.effects;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.ir.Code;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.memory.Declaration;
import dev.acclint.analyzer.memory.Link;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.memory.Storages;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.platform.Library;
import dev.acclint.analyzer.project.GpuBuild;
import dev.acclint.analyzer.project.Head;
import dev.acclint.analyzer.project.Project;
import dev.acclint.analyzer.store.Hash;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.values.Formula;
import dev.acclint.analyzer.values.Values;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The flows of a project's GPU build, linked into one call graph. One thread makes it, and any may
 * ask.
 */
public final class Program {
  public final Archive archive;
  final Storages storages;
  final Library library;
  final CallTargets targets;
  final Set<Storage> declared = new HashSet<>();
  final ScalarUses scalarUses;
  final StoredPointers pointers;

  private final GpuBuild build;
  private final Options options;
  private final List<Flow> starts;
  private final List<Flow> roots;
  private final Flows flows;

  /** The one constant that each static variable is given; empty if it gets others too. */
  private final Map<Storage, Optional<Formula>> assigned = new HashMap<>();

  /**
   * The files that pass the test are read even if their flows are stored, so that their variables
   * are at hand.
   */
  public Program(Project project, Library library, Predicate<Path> live) {
    this.library = library;
    this.archive = new Archive(this, project.workspace(), library);
    this.build = new GpuBuild(project, archive.memory());
    this.storages = new Storages(build::version);
    this.flows = new Flows(this, build, live);
    this.targets = new CallTargets(build, flows);
    this.options = new Options(this, build.runs());
    this.scalarUses = new ScalarUses(options);
    List<Head> procedures = build.procedures();
    List<String> chosen = build.runs().programs();
    List<Head> mains =
        procedures.stream()
            .filter(one -> one.isProgram() && (chosen.isEmpty() || chosen.contains(one.name())))
            .toList();
    (chosen.isEmpty() ? procedures : mains).forEach(procedure -> flows.of(procedure, false));
    if (chosen.isEmpty()) {
      build.variants().forEach(procedure -> flows.of(procedure, true));
    }
    findIndirectTargets();
    link();
    gatherNotes();
    this.starts = build.compiled(mains).stream().map(main -> flows.of(main, false)).toList();
    this.roots =
        flows.all.stream()
            .filter(flow -> !flow.called && (flow.variant || !flow.head.isContained()))
            .sorted(Comparator.comparing(flow -> flow.head.key()))
            .toList();
    Streams.resolve(flows.all);
    pointers =
        project
            .workers()
            .beside(() -> options.settle(starts, flows.all), () -> StoredPointers.resolve(this));
    archive.debt.add(
        flows.all.size(),
        flows.all.stream()
            .filter(flow -> !flow.stored)
            .mapToLong(flow -> Hash.of(flow.head.key())));
    DeviceFlags.assign(flows.all, flag -> Optional.of(Formula.TRUE).equals(assigned.get(flag)));
  }

  public GpuBuild build() {
    return build;
  }

  /** Whether what an earlier run made of a file may no longer hold. */
  public boolean isEdited(Path file) {
    return build.edits().reach(file) || flows.wasRebuilt(file);
  }

  /** Whether one pointer assignment gives up the memory that another takes. */
  public boolean isHandedOver(Event giving, Event taking) {
    Flow flow = taking.position().flow();
    return giving.position().flow() == flow
        && flow.links.contains(new Link(taking.storage, giving.storage, false, false));
  }

  /** Callees first, recursion apart. */
  public List<Flow> flows() {
    return flows.all;
  }

  public Options options() {
    return options;
  }

  /** The main programs that the GPU build compiles, or that the user chose; none in a library. */
  public List<Flow> starts() {
    return starts;
  }

  /** The main programs, and the procedures that nothing calls. */
  public List<Flow> roots() {
    return roots;
  }

  public boolean isSetByInput(Formula condition) {
    return scalarUses.isSetByInput(condition);
  }

  /** Whether a condition tests a flag that statements set, and no input or argument. */
  public boolean isKeptByProgram(Formula condition) {
    return condition.has(
        leaf -> {
          Storage flag = leaf.kind() == Formula.Kind.VARIABLE ? leaf.storage() : null;
          return flag != null
              && assigned.containsKey(flag)
              && !options.isOption(flag)
              && !options.takesArgument(flag)
              && flag.declared().is(Type.Family.LOGICAL);
        });
  }

  public boolean defaultQueueVaries() {
    return flows.all.stream().anyMatch(flow -> flow.variesDefaultQueue);
  }

  /** Whether a `declare` directive gives a variable a device copy for as long as it exists. */
  public boolean isDeclared(Storage root) {
    return declared.contains(root) || (root.isStatic() && root.declared().form().resident());
  }

  /** With the variables replaced that have one value throughout, or in all described runs. */
  public Formula simplified(Formula formula) {
    return options.inGivenRuns(
        formula.with(
            leaf ->
                leaf.kind() == Formula.Kind.VARIABLE
                    ? Objects.requireNonNullElse(constant(requireNonNull(leaf.storage())), leaf)
                    : leaf));
  }

  /** The value of an integer that keeps one in each run; of several runs, the largest. */
  public OptionalLong valueOf(Place integer) {
    return options.valueOf(
        integer.parts().size() == 1
            ? storages.of(integer.root())
            : storages.ofField(integer.last().variable()));
  }

  /** Whether a statement or a callee sets an integer dummy. */
  public boolean isSet(Variable dummy) {
    return !options.assignments.of(storages.of(dummy)).isEmpty();
  }

  /** The value that a static variable has throughout, if there is one. */
  public @Nullable Formula constant(Storage variable) {
    Declaration declaration = variable.declared();
    if (!variable.isStatic()
        || declaration.is(Declaration.Mark.COMMON)
        || declaration.isComponent()
        || declaration.is(Declaration.Mark.IMPLICIT)) {
      return null;
    }
    List<Long> initial =
        declaration.isInitialized()
                && declaration.rank() == 0
                && !declaration.is(Type.Family.CHARACTER)
            ? declaration.form().initial()
            : null;
    Formula first = initial == null ? null : Formula.number(initial.get(0));
    Optional<Formula> later = assigned.get(variable);
    if (later == null) {
      return first == null
              || (declaration.isGlobal()
                  && (declaration.has(Attribute.TARGET)
                      || !options.assignments.of(variable).isEmpty()
                      || mayBeSetUnseen(declaration)))
          ? null
          : first;
    }
    return declaration.isGlobal()
            || (declaration.isInitialized() && !later.equals(Optional.ofNullable(first)))
        ? null
        : later.orElse(null);
  }

  /**
   * The subscripts of the accesses behind the steps. Few are asked for, so the procedure is lowered
   * again.
   */
  public Boxes boxes(Flow flow) {
    Supplier<Boxes> known = flow.boxes;
    return (known != null ? known : findBoxes(flow)).get();
  }

  /** An answer that takes a flow's file, and is kept with the flow. */
  public synchronized boolean answer(Flow flow, String question, Predicate<Procedure> test) {
    return flow.answers.computeIfAbsent(question, key -> test.test(flow.procedure()));
  }

  /** Whether a library's user, another language, or a routine that is not followed may set it. */
  boolean mayBeSetUnseen(Declaration shared) {
    return starts.isEmpty()
        || shared.has(Attribute.BIND)
        || shared.has(Attribute.VOLATILE)
        || shared.surroundings().inSkippedText()
        || shared.surroundings().users().stream().anyMatch(user -> flows.withKey(user) == null);
  }

  @Nullable Flow flowWithKey(String key) {
    return flows.withKey(key);
  }

  Values valuesOf(Code code, Flow flow) {
    return new Values(
        code,
        storages,
        call -> {
          List<Flow> callees = targets.of(call.callee(), flow);
          return callees.size() == 1 && flow.callees.getOrDefault(callees.get(0), false)
              ? callees.get(0).results
              : null;
        },
        variable -> flows.setting(variable, flow));
  }

  private synchronized Supplier<Boxes> findBoxes(Flow flow) {
    Supplier<Boxes> known = flow.boxes;
    if (known == null) {
      Code code = FlowBuilder.lower(flow.procedure());
      Boxes boxes = Boxes.of(flow, new References(flow, code, valuesOf(code, flow), storages));
      known = () -> boxes;
      flow.boxes = known;
    }
    return known;
  }

  /** What is bound anywhere counts, also in the procedures that this brings in. */
  private void findIndirectTargets() {
    Map<String, Set<CallTargets.Binding>> bound = new HashMap<>();
    for (int known = 0; known != flows.all.size(); ) {
      for (; known < flows.all.size(); known++) {
        for (CallTargets.Binding binding : flows.all.get(known).notes.bindings()) {
          List<Head> heads =
              binding.targets().stream().flatMap(head -> build.renewed(head).stream()).toList();
          bound
              .computeIfAbsent(binding.holder(), key -> new LinkedHashSet<>())
              .add(new CallTargets.Binding(binding.holder(), heads, binding.further()));
        }
      }
      for (Flow flow : List.copyOf(flows.all)) {
        for (Call call : flow.calls) {
          call.targets =
              call.isIndirect() ? targets.behind(call.holder, flow, bound) : call.targets;
        }
      }
    }
  }

  private void link() {
    for (Flow flow : flows.all) {
      for (Call call : flow.variant ? List.<Call>of() : flow.calls) {
        call.targets.forEach(target -> target.callers.add(call));
      }
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Flow flow : flows.all) {
        for (Call call : flow.calls) {
          for (Flow target : call.targets) {
            changed |=
                (target.hasDirectives && !flow.hasDirectives)
                    || (target.hasKernels && !flow.hasKernels)
                    || (target.waits && !flow.waits);
            flow.hasDirectives |= target.hasDirectives;
            flow.hasKernels |= target.hasKernels;
            flow.waits |= target.waits;
          }
        }
      }
    }
  }

  private void gatherNotes() {
    Map<Storage, Declaration> commons = new HashMap<>();
    for (Flow flow : flows.all) {
      declared.addAll(flow.notes.declared());
      scalarUses.extents.addAll(flow.notes.extents());
      flow.notes
          .commons()
          .forEach(
              own ->
                  commons.merge(
                      storages.of(own), own, (a, b) -> a.owner.compareTo(b.owner) <= 0 ? a : b));
      if (!flow.variant) {
        flow.notes
            .sharedValues()
            .forEach(
                (variable, value) ->
                    assigned.merge(variable, value, (a, b) -> a.equals(b) ? a : Optional.empty()));
      }
    }
    commons.forEach(Storage::redeclare);
  }
}
