package dev.acclint.rules.port;

import dev.acclint.analyzer.acc.Routines;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Site;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.types.Ranks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Keeps each device copy current for as long as it exists. The host fetches what it is going to use
 * before each run of its statements, and sends what it changed after it. So a kernel is right
 * wherever it is called from, and with data that is not mapped at all.
 */
final class Updates {
  private final Facts facts;
  private final Homes homes;
  private final HostUses uses;
  private final Transfers transfers;
  private final Set<Node> firstInRegion = new HashSet<>();
  private final Set<Node> lastInRegion = new HashSet<>();

  private Updates(Facts facts, Homes homes, HostUses uses, List<Addition> additions) {
    this.facts = facts;
    this.homes = homes;
    this.uses = uses;
    this.transfers = new Transfers(facts, homes, uses, additions);
    for (Homes.Home home : homes.regions) {
      firstInRegion.add(home.span().get(0));
      lastInRegion.add(home.span().get(home.span().size() - 1));
    }
  }

  static List<Addition> of(Facts facts, Homes homes, HostUses uses) {
    List<Addition> additions = new ArrayList<>();
    Updates updates = new Updates(facts, homes, uses, additions);
    for (Procedure procedure : facts.calls.procedures()) {
      if (uses.updatesItself(procedure) && Routines.of(procedure).isEmpty()) {
        Node root = procedure.body().root();
        updates.refuse(uses.at(root), "is used in a declaration");
        updates.inBlock(root);
      }
    }
    return additions;
  }

  private void inBlock(Node block) {
    Slots slots = facts.slots(block);
    List<Node> run = new ArrayList<>();
    for (Node node : block.children()) {
      boolean alone = !isPlain(node) || slots.isLeftByJump(node) || slots.isJumpedTo(node);
      if (alone || firstInRegion.contains(node) || !canJoin(run, node)) {
        bracket(run);
        run = new ArrayList<>();
      }
      if (alone) {
        alone(node);
        continue;
      }
      run.add(node);
      if (lastInRegion.contains(node)) {
        bracket(run);
        run = new ArrayList<>();
      }
    }
    bracket(run);
  }

  /** Whether its updates can stand outside it, and need no condition. */
  private boolean isPlain(Node node) {
    List<HostUses.Touch> touches = uses.in(node);
    return node.subtree().stream()
            .noneMatch(
                inner ->
                    uses.needsDevice(inner)
                        || !uses.bound(inner, false).isEmpty()
                        || (inner != node && (uses.binds(inner) || firstInRegion.contains(inner))))
        && (!(node instanceof Node.Choice) || touches.isEmpty() || isMask(node))
        && !(node instanceof Node.Block && !touches.isEmpty())
        && (node instanceof Node.Action
            || touches.stream().allMatch(touch -> isValid(touch.datum(), node)));
  }

  private static boolean isMask(Node node) {
    return node.syntax() instanceof Exec.Guard guard && !guard.keyword().equals("if");
  }

  private boolean isValid(Datum datum, Node node) {
    return datum.isNameableIn(node.scope()) && facts.changes.keeps(node, datum);
  }

  /** All names of a run must mean the same at its start and at its end. */
  private boolean canJoin(List<Node> run, Node next) {
    if (run.isEmpty()) {
      return true;
    }
    List<Datum> earlier = new ArrayList<>();
    List<Datum> made = new ArrayList<>();
    for (Node node : run) {
      uses.in(node).forEach(touch -> earlier.add(touch.datum()));
      made.addAll(uses.bound(node, true));
    }
    earlier.addAll(made);
    return facts.slots(next).isPlainBetween(run.get(run.size() - 1), next)
        && earlier.stream().distinct().allMatch(datum -> facts.changes.keeps(next, datum))
        && uses.in(next).stream()
            .map(HostUses.Touch::datum)
            .distinct()
            .allMatch(
                datum ->
                    isAmong(datum, made)
                        || run.stream().allMatch(node -> facts.changes.keeps(node, datum)));
  }

  private static boolean isAmong(Datum datum, List<Datum> made) {
    return made.stream().anyMatch(one -> one.text().equals(datum.text()));
  }

  /** A node that no run can hold gets its updates inside if it can, and else around itself. */
  private void alone(Node node) {
    Slots slots = facts.slots(node);
    if (uses.isKernel(node) || node.children().isEmpty() || slots.isClosed(node)) {
      statement(node);
    } else if (node instanceof Loop && isPlain(node)) {
      statement(node);
    } else {
      head(node);
      (node instanceof Node.Choice ? node.children() : List.of(node)).forEach(this::inBlock);
    }
  }

  private static boolean writes(List<HostUses.Touch> touches) {
    return touches.stream().anyMatch(HostUses.Touch::writes);
  }

  /** The bounds of a loop, and all tests of a choice, are evaluated before anything in it runs. */
  private void head(Node node) {
    List<HostUses.Touch> touches = new ArrayList<>(uses.at(node));
    if (node instanceof Node.Choice) {
      node.children().forEach(branch -> touches.addAll(uses.at(branch)));
    }
    if (writes(touches) || (node instanceof Loop loop && loop.head().condition() != null)) {
      refuse(touches, "is set by a test or a loop, or tested by `do while`");
    } else {
      update(List.of(node), touches, List.of(), "");
    }
  }

  /** One statement, which may be under the condition of an `if` on its line. */
  private void statement(Node node) {
    List<HostUses.Touch> touches = uses.in(node);
    List<Datum> made = new ArrayList<>();
    List<Datum> freed = new ArrayList<>();
    for (Node inner : node.subtree()) {
      made.addAll(uses.bound(inner, true));
      freed.addAll(uses.bound(inner, false));
    }
    if (writes(touches) && facts.slots(node).isLeftByJump(node)) {
      refuse(touches, "is set where a jump may pass an update by");
    }
    if (!touches.isEmpty()
        && !uses.isKernel(node)
        && node.subtree().stream().anyMatch(uses::needsDevice)) {
      refuseShared(node, touches);
    }
    String condition = Conditions.of(node, touches.isEmpty(), facts);
    update(List.of(node), touches, made, condition);
    if (!freed.isEmpty()) {
      transfers.exit(node, freed, condition);
    }
  }

  /**
   * The statement and its callees must not both change one array, nor use a scalar that it sets.
   */
  private void refuseShared(Node node, List<HostUses.Touch> touches) {
    Set<String> changed = new HashSet<>();
    Set<String> read = new HashSet<>();
    for (Procedure callee : facts.calls.reachedFrom(List.of(node))) {
      changed.addAll(facts.changes.arraysOf(callee, true));
      read.addAll(facts.changes.arraysOf(callee, false));
    }
    boolean once = node instanceof Node.Action && facts.calls.callsAt(node).size() == 1;
    refuse(
        touches.stream()
            .filter(
                touch ->
                    (touch.writes() && !touch.datum().isAggregate())
                        || ((touch.writes() || !once)
                            && facts.origins.mayBe(touch.datum(), changed))
                        || (touch.writes() && !once && facts.origins.mayBe(touch.datum(), read)))
            .toList(),
        "is used both by a statement and by what that calls");
  }

  private void bracket(List<Node> run) {
    List<HostUses.Touch> touches = new ArrayList<>();
    List<Datum> made = new ArrayList<>();
    for (Node node : run) {
      made.addAll(uses.bound(node, true));
      uses.in(node).stream().filter(touch -> !isAmong(touch.datum(), made)).forEach(touches::add);
    }
    update(run, touches, made, "");
  }

  private void update(
      List<Node> run, List<HostUses.Touch> all, List<Datum> made, String condition) {
    List<HostUses.Touch> touches =
        all.stream().filter(touch -> !isAmong(touch.datum(), made)).toList();
    Map<String, Datum> fetched = new LinkedHashMap<>();
    Map<String, Datum> sent = new LinkedHashMap<>();
    int first = run.size();
    int last = -1;
    for (HostUses.Touch touch : touches) {
      int at = Spans.indexAround(run, touch.node());
      if (!canBeUpdated(touch.datum(), run.get(at))) {
        refuse(List.of(touch), "cannot be named in an update");
        continue;
      }
      if (homes.mayBeNeglected(facts.origins.of(touch.datum()), touch.node())) {
        refuse(List.of(touch), "may be data whose device copy is the program's own affair");
        continue;
      }
      boolean skipped =
          homes.isDeclared(touch.datum())
              && touch.datum().parts().size() == 1
              && !facts.isOpenMp()
              && facts.mayGetGfortran(touch.node());
      if (skipped && Ranks.of(touch.datum().root()) == 0) {
        refuse(
            List.of(touch),
            "is set, and gfortran 12 would skip its update; name another compiler with --compiler");
        continue;
      }
      Optional<String> exact = exactText(touch, run, touches);
      String text = exact.orElse(skipped ? touch.datum().asSection() : touch.datum().text());
      boolean whole =
          touch.exact() != null
              && touch.exact().operands().isEmpty()
              && touch.exact().parts().size() == touch.datum().parts().size();
      boolean replaced =
          touch.replaces() && touch.node() == run.get(at) && (exact.isPresent() || whole);
      if (!replaced && facts.origins.mayBe(touch.datum(), homes.writtenOnDevice)) {
        fetched.put(text, touch.datum());
      }
      first = Math.min(first, at);
      if (touch.writes()) {
        sent.put(text, touch.datum());
        last = at;
      }
    }
    transfers.update(before(run, first), ClauseKind.SELF, fetched, run, condition);
    transfers.update(after(run, last), ClauseKind.DEVICE, sent, run, condition);
    if (!made.isEmpty()) {
      transfers.enter(run, made);
    }
  }

  private boolean canBeUpdated(Datum datum, Node node) {
    return isValid(datum, node)
        && datum.isFlat()
        && !facts.origins.mayHaveGaps(datum.block())
        && !(facts.isOpenMp() && datum.parts().size() > 1);
  }

  /**
   * The elements alone, if they are the same all through the run, as are its others of the array.
   */
  private Optional<String> exactText(
      HostUses.Touch touch, List<Node> run, List<HostUses.Touch> all) {
    Place place = touch.exact();
    return place != null
            && all.stream()
                .filter(other -> other.datum().key().equals(touch.datum().key()))
                .allMatch(other -> isExact(other, run))
        ? Optional.of(Text.lower(Lowered.site(place, touch.node().procedure()).text()))
        : Optional.empty();
  }

  private boolean isExact(HostUses.Touch touch, List<Node> run) {
    Place place = touch.exact();
    if (place == null
        || place.associated()
        || place.root().has(Attribute.OPTIONAL)
        || Datum.hasGaps(place)
        || place.last().subscripts().isEmpty()) {
      return false;
    }
    Site site = Lowered.site(place, touch.node().procedure());
    // Under a condition, the subscripts may be out of bounds when it does not hold.
    boolean certain =
        run.contains(touch.node())
            || place.operands().stream().allMatch(one -> one.asLong().isPresent())
            || (run.size() == 1
                && touch.node().statement() == run.get(0).statement()
                && touch.node() instanceof Node.Branch);
    return certain
        && place.parts().size() == touch.datum().parts().size()
        && site.start() >= 0
        && site.statement().isVerbatim(site.start(), site.end())
        && run.stream().allMatch(node -> facts.changes.keepsValues(node, place.operands()));
  }

  /** Statements that share a line with it, or end a loop, push a directive further out. */
  private Optional<Slots.Slot> before(List<Node> run, int first) {
    return IntStream.iterate(Math.min(first, run.size() - 1), at -> at >= 0, at -> at - 1)
        .mapToObj(at -> facts.slots(run.get(at)).before(run.get(at)))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private Optional<Slots.Slot> after(List<Node> run, int last) {
    return run.stream()
        .skip(Math.max(0, last))
        .flatMap(node -> facts.slots(node).after(node).stream())
        .findFirst();
  }

  private void refuse(List<HostUses.Touch> touches, String what) {
    touches.forEach(touch -> uses.pin(facts.origins.of(touch.datum()), touch.node(), what));
  }
}
