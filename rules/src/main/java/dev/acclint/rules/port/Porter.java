package dev.acclint.rules.port;

import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Location;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Plans a port. Data that it cannot keep current on the device is pinned to the host, where each
 * kernel copies it, and the plan is made anew.
 */
public final class Porter {
  private final Facts facts;
  private final TimeLoops timeLoops;
  private final Managed managed;
  private final KernelChoice choice;
  private final UnreadCode unreadCode;
  private final Set<Node> wanted;

  private final Concessions concessions;
  private Concessions.Draft draft = new Concessions.Draft(List.of(), Set.of(), List.of());

  /**
   * @param files all of the project, each in its likeliest build
   * @param unread the text of its sources that cannot be analysed, such as templates
   */
  public Porter(List<Translation> files, List<String> unread, Request request) {
    this.facts = new Facts(files, request);
    this.timeLoops = new TimeLoops(facts);

    List<Node> roots =
        facts.isAskedByLine()
            ? request.lines().stream().flatMap(this::loopAt).toList()
            : timeLoops.scopes();
    this.wanted = new HashSet<>(facts.calls.runBy(roots));
    List<Node> running =
        Stream.concat(timeLoops.scopes().stream(), roots.stream()).distinct().toList();
    this.managed = new Managed(facts, running);
    this.concessions = new Concessions(facts);
    this.choice = new KernelChoice(facts, timeLoops, managed, roots, concessions.refused);
    this.unreadCode = new UnreadCode(facts);
    concessions.pin(
        unreadCode.usedByOtherUnits(files, unread), "code that is not analysed may use it");
  }

  /** The outermost parallel loop around a line, or else the innermost loop. */
  private Stream<Node> loopAt(Location line) {
    List<Loop> around =
        facts.calls.procedures().stream()
            .flatMap(procedure -> procedure.body().loops().stream())
            .filter(loop -> loop.spans(line))
            .toList();
    return around.stream()
        .filter(loop -> facts.parallel(loop).isPresent())
        .findFirst()
        .or(() -> around.stream().reduce((outer, inner) -> inner))
        .<Node>map(loop -> loop)
        .stream();
  }

  public Port plan() {
    while (true) {
      List<Kernel> kernels = Edges.joined(choice.choose(), facts);
      kernels.stream().filter(Kernel::isNew).forEach(this::pinReduced);
      int before = concessions.count();
      Homes homes =
          new Homes(
              facts, timeLoops.scopes(), managed, kernels, Set.copyOf(concessions.pinned.keySet()));
      homes.unfit.forEach(concessions.pinned::putIfAbsent);
      HostUses uses = new HostUses(facts, homes, kernels, concessions::pin);
      unreadCode.pinInProcedures(uses);
      List<Addition> additions = Updates.of(facts, homes, uses);
      kernels.stream().filter(Kernel::isNew).forEach(this::leaveIfPinned);
      if (concessions.count() == before) {
        concessions.directions.beginPlan();
        additions.addAll(Wording.of(facts, homes, kernels, concessions.directions));
        additions.sort(Comparator.comparing(Addition::at).thenComparing(Addition::role));
        Set<String> housed = new HashSet<>(homes.resident);
        housed.removeAll(managed.mapped);
        draft = new Concessions.Draft(kernels, housed, additions);
        return port(kernels, homes, additions);
      }
    }
  }

  /** A kernel cannot copy what the program has mapped, nor what a routine knows by name. */
  private void leaveIfPinned(Kernel kernel) {
    Map<String, String> pinned = concessions.pinned;
    for (Kernel.Touch touch : kernel.data()) {
      facts.origins.of(touch.datum()).stream()
          .filter(key -> pinned.containsKey(key) && managed.mapped.contains(key))
          .findFirst()
          .ifPresent(
              key ->
                  concessions.refuse(
                      kernel.nodes(),
                      "`" + touch.datum().text() + "` is mapped, and " + pinned.get(key)));
    }
    for (Variable global : Globals.readBy(kernel, facts)) {
      if (pinned.containsKey(global.key())) {
        concessions.refuse(
            kernel.nodes(),
            "a routine that it calls uses `"
                + global.name()
                + "`, and "
                + pinned.get(global.key()));
      }
    }
  }

  /** A reduction would leave its result in the declared copy. */
  private void pinReduced(Kernel kernel) {
    kernel.nodes().stream()
        .flatMap(node -> Lowered.usesIn(node).stream())
        .filter(
            use ->
                use.place().isScalar()
                    && use.place().root().isGlobal()
                    && facts.changes.writes(use))
        .forEach(
            use ->
                concessions.pin(
                    Set.of(use.place().root().key()),
                    "the kernel at " + Facts.placeOf(kernel.first()) + " sets it"));
  }

  /** The next plan has less of what may have brought this about. False if nothing is suspect. */
  public boolean avoid(Harm harm) {
    return concessions.avoid(harm, draft);
  }

  /** The next plan is empty. */
  public void giveUp(String why) {
    concessions.close(facts.calls.procedures(), why);
  }

  private Port port(List<Kernel> kernels, Homes homes, List<Addition> additions) {
    List<Kernel> added = kernels.stream().filter(Kernel::isNew).toList();
    Set<Node> onDevice =
        new HashSet<>(
            facts.calls.runBy(
                kernels.stream().flatMap(kernel -> kernel.nodes().stream()).toList()));
    Map<Location, String> left = new TreeMap<>();
    for (Procedure procedure : facts.calls.procedures()) {
      for (Loop loop : procedure.body().loops()) {
        if (!onDevice.contains(loop)
            && facts.parallel(loop).filter(plan -> !plan.inParallel()).isPresent()) {
          reasonFor(loop).ifPresent(why -> left.put(loop.location(), why));
        }
      }
    }
    return new Port(
        additions,
        added.stream().map(Kernel::span).toList(),
        left,
        copied(kernels, homes),
        (int)
            added.stream()
                .filter(kernel -> facts.slots(kernel.first()).hasHostThreads(kernel.first()))
                .count());
  }

  private Map<Location, String> copied(List<Kernel> kernels, Homes homes) {
    Set<Node> repeated =
        new HashSet<>(
            facts.calls.runBy(timeLoops.scopes().stream().filter(Loop.class::isInstance).toList()));
    Map<Location, String> copied = new TreeMap<>();
    for (Kernel kernel : kernels) {
      for (String key : kernel.keys()) {
        Variable variable = facts.origins.variable(key).orElseThrow();
        String why = concessions.pinned.get(key);
        if (why == null && repeated.contains(kernel.first()) && homes.lacksHome(key, kernel)) {
          why =
              facts.changes.bindersOf(key).stream()
                  .filter(repeated::contains)
                  .findFirst()
                  .map(node -> "at " + Facts.placeOf(node) + " it may be allocated anew")
                  .orElse("no data region can stand around its kernels and name it");
        }
        if (why != null && !variable.isDummy() && !managed.mapped.contains(key)) {
          copied.put(variable.location(), "each kernel copies `" + variable.name() + "`: " + why);
        }
      }
    }
    return copied;
  }

  private Optional<String> reasonFor(Loop loop) {
    if (wanted.contains(loop)) {
      return Optional.of(concessions.refused.getOrDefault(loop, "it uses no array"));
    }
    if (facts.isAskedByLine()) {
      return Optional.empty();
    }
    return Optional.of(
        facts.passedOver.contains(loop.procedure().translation().path())
            ? "the calls go to another variant of its file"
            : Port.OUTSIDE);
  }
}
