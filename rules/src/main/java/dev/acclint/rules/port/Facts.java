package dev.acclint.rules.port;

import dev.acclint.analyzer.finding.Vocabulary;
import dev.acclint.analyzer.loops.LoopVerdict;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.plan.PlannedLoop;
import dev.acclint.analyzer.syntax.LoopControl;
import dev.acclint.analyzer.types.Folder;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** What the parts of the planner share. */
final class Facts {
  final CallTree calls;
  final Origins origins;
  final Changes changes;
  final Vocabulary model;
  final Set<Path> passedOver;

  /** The main programs and all that they run. */
  final Set<Procedure> inPrograms = new HashSet<>();

  private final Request request;
  private final Map<Datum, List<Datum>> names = new HashMap<>();
  private final Map<Procedure, Slots> slots = new HashMap<>();

  Facts(List<Translation> files, Request request) {
    this.request = request;
    this.model = Vocabulary.of(request.dialect());
    this.calls = new CallTree(files);
    this.passedOver = calls.passedOver();
    List<Procedure> programs = calls.procedures().stream().filter(Procedure::isProgram).toList();
    inPrograms.addAll(programs);
    inPrograms.addAll(calls.reachedFrom(roots(programs)));
    this.origins = new Origins(calls);
    this.changes = new Changes(calls, origins);
  }

  /** The programs, and what only code outside the project can call. */
  List<Procedure> entries() {
    return calls.procedures().stream()
        .filter(calls::isEntry)
        .filter(entry -> !passedOver.contains(entry.translation().path()))
        .toList();
  }

  /** Whether the user has picked the loops, whatever they are worth. */
  boolean isAskedByLine() {
    return !request.lines().isEmpty();
  }

  /** A compiler that is not named may be any. */
  boolean mayGetGfortran(Node node) {
    String compiler = request.compilers().apply(node.procedure().translation().path()).name();
    return compiler.isEmpty() || compiler.equals("gfortran");
  }

  boolean isOpenMp() {
    return model == Vocabulary.OPENMP;
  }

  Slots slots(Node node) {
    return slots(node.procedure());
  }

  Slots slots(Procedure procedure) {
    return slots.computeIfAbsent(
        procedure, key -> new Slots(key, model, isEditable(key.translation().path())));
  }

  boolean isEditable(Path file) {
    return request.editable().test(file);
  }

  /** It, its parents and its components, as far as they need no subscript. */
  List<Datum> namesAround(Datum datum) {
    return names.computeIfAbsent(
        datum,
        key ->
            Stream.concat(
                    key.parents().stream(),
                    key.subscripts().isEmpty() ? key.withComponents().stream() : Stream.empty())
                .filter(name -> name.subscripts().isEmpty())
                .toList());
  }

  /** Empty unless the node is a host loop that is proven parallel. */
  Optional<PlannedLoop> parallel(Node node) {
    return Optional.ofNullable(node instanceof Loop ? request.loops().get(node.location()) : null)
        .filter(loop -> loop.verdict().kind() == LoopVerdict.Kind.PARALLEL);
  }

  static boolean isCompute(Node node) {
    return node instanceof Region region && region.kind().isCompute();
  }

  /** Under one that holds whole loops, and not under a test of single elements. */
  static boolean isUnderCondition(Node node, Node within) {
    return node.branches().stream()
        .anyMatch(
            branch ->
                within.contains(branch)
                    && branch
                        .loop()
                        .filter(loop -> loop != within && within.contains(loop))
                        .isEmpty());
  }

  /** False unless its bounds are constants. */
  static boolean hasFewerTrips(Loop loop, int limit) {
    LoopControl control = loop.control().orElse(null);
    if (control == null) {
      return false;
    }
    OptionalLong first = Folder.integer(control.first(), loop.scope());
    OptionalLong last = Folder.integer(control.last(), loop.scope());
    return first.isPresent()
        && last.isPresent()
        && Math.abs(last.getAsLong() - first.getAsLong()) + 1 < limit;
  }

  static String placeOf(Node node) {
    return node.location().file().getFileName() + ":" + node.location().line();
  }

  static List<Node> roots(Collection<Procedure> procedures) {
    return procedures.stream().map(procedure -> procedure.body().root()).toList();
  }
}
