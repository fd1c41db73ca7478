package dev.acclint.analyzer.data;

import dev.acclint.analyzer.acc.Declares;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Attribute;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The copies of all data at one point. A datum that nothing has touched yet is absent if it is a
 * plain local, and else unknown.
 */
public final class DataState {
  /** A variable and its components. It is never changed, so states share it. */
  private record Family(Variable root, Copies untouched, Map<Datum, Copies> members) {
    Copies of(Datum datum) {
      Copies own = members.get(datum);
      if (own != null) {
        return own;
      }
      Copies whole = datum.components().isEmpty() ? null : members.get(datum.root());
      return whole != null && whole.presence() != Copies.Presence.ABSENT
          ? Copies.UNKNOWN
          : untouched;
    }

    Family changed(BiFunction<Datum, Copies, Copies> change) {
      Map<Datum, Copies> next = new HashMap<>(members);
      next.replaceAll(change);
      return new Family(root, untouched, next);
    }

    Family join(Family other) {
      if (equals(other)) {
        return this;
      }
      Map<Datum, Copies> joined = new HashMap<>();
      members.forEach((datum, copies) -> joined.put(datum, copies.join(other.of(datum))));
      other.members.forEach(
          (datum, copies) -> joined.computeIfAbsent(datum, key -> of(key).join(copies)));
      return new Family(root, untouched, joined);
    }

    Family blank() {
      return new Family(root, untouched, Map.of());
    }

    boolean hasPendingWork() {
      return members.values().stream().anyMatch(copies -> !copies.pending().isEmpty());
    }
  }

  private final Procedure procedure;
  private final Map<String, Family> families;

  DataState(Procedure procedure) {
    this(procedure, new HashMap<>());
  }

  private DataState(Procedure procedure, Map<String, Family> families) {
    this.procedure = procedure;
    this.families = families;
  }

  DataState copy() {
    return new DataState(procedure, new HashMap<>(families));
  }

  public Copies of(Event.Subject subject) {
    return of(subject.datum(), subject.root());
  }

  public Copies of(Datum datum, Variable root) {
    return family(datum, root).of(datum);
  }

  /** The components of a datum that have a history. */
  public Stream<Copies> partsOf(Event.Subject whole) {
    return family(whole.datum(), whole.root()).members().entrySet().stream()
        .filter(
            entry ->
                whole.datum().contains(entry.getKey()) && !whole.datum().equals(entry.getKey()))
        .map(Map.Entry::getValue);
  }

  void apply(Event event) {
    if (event.subject().isPresent()) {
      apply(event, event.about());
      return;
    }
    boolean forgets = event.kind() == Event.Kind.FORGET;
    if (forgets) {
      families
          .values()
          .removeIf(
              family -> family.untouched().equals(Copies.UNKNOWN) && !isOutOfReach(family.root()));
    }
    families.replaceAll(
        (id, family) ->
            forgets && !isOutOfReach(family.root())
                ? family.changed((datum, copies) -> Copies.UNKNOWN)
                : !family.hasPendingWork()
                    ? family
                    : family.changed(
                        (datum, copies) ->
                            copies.waitingFor(
                                copies.pending().stream()
                                    .filter(
                                        work ->
                                            !forgets
                                                && !mayBeSameQueue(work.queue(), event.queue()))
                                    .toList())));
  }

  private void apply(Event event, Event.Subject subject) {
    Family family = family(subject.datum(), subject.root());
    Copies before = family.of(subject.datum());
    Copies after = before.after(event);
    boolean updatesParts =
        (event.kind() == Event.Kind.UPDATE_DEVICE
                || event.kind() == Event.Kind.UPDATE_HOST
                || event.kind() == Event.Kind.BLUR
                || event.kind() == Event.Kind.FORGET)
            && partsOf(subject).findAny().isPresent();
    if (after.equals(before) && !updatesParts) {
      return;
    }
    // What is done to a whole or to one of its parts may bring the other up to date.
    Family next =
        family.changed(
            (datum, copies) ->
                event.kind() == Event.Kind.REQUIRE
                        || event.kind() == Event.Kind.DEVICE_READ
                        || !datum.overlaps(subject.datum())
                    ? copies
                    : event.kind() == Event.Kind.FORGET
                        ? Copies.UNKNOWN
                        : copies.stale(Optional.empty(), Optional.empty()));
    next.members()
        .put(
            subject.datum(),
            event.certain()
                    || event.kind() == Event.Kind.DEVICE_READ
                    || event.kind() == Event.Kind.FORGET
                ? after
                : before.join(after));
    families.put(subject.datum().rootId(), next);
  }

  /**
   * Two spellings can be one queue, unless both are numbers. The default queue can be set to any.
   */
  public static boolean mayBeSameQueue(String a, String b) {
    return a.equals(b)
        || (!a.isEmpty()
            && !b.isEmpty()
            && !(Text.isDigit(a.charAt(0)) && Text.isDigit(b.charAt(0))));
  }

  DataState join(DataState other) {
    if (other == this) {
      return this;
    }
    DataState joined = copy();
    joined.families.replaceAll(
        (id, family) ->
            family.join(other.families.containsKey(id) ? other.families.get(id) : family.blank()));
    other.families.forEach(
        (id, family) -> joined.families.computeIfAbsent(id, key -> family.blank().join(family)));
    return joined;
  }

  private Family family(Datum datum, Variable root) {
    Family known = families.get(datum.rootId());
    if (known != null) {
      return known;
    }
    boolean plainLocal =
        procedure.owns(root)
            && (root.isLocal() || procedure.isProgram())
            && !root.isGlobal()
            && !root.isDummy()
            && !root.has(Attribute.POINTER)
            && !root.isOnDevice()
            && !root.has(Attribute.ALIASED);
    return new Family(
        root,
        Declares.visibly(root, procedure)
            ? Copies.fresh(Copies.Presence.PRESENT)
            : plainLocal ? Copies.fresh(Copies.Presence.ABSENT) : Copies.UNKNOWN,
        Map.of());
  }

  /** Whether a callee can get at it only as an argument. */
  private boolean isOutOfReach(Variable root) {
    return procedure.owns(root)
        && !root.isGlobal()
        && procedure.nested().isEmpty()
        && !root.has(Attribute.POINTER)
        && !root.has(Attribute.TARGET);
  }
}
