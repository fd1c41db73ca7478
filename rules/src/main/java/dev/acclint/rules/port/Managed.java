package dev.acclint.rules.port;

import dev.acclint.analyzer.acc.Declares;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.source.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the directives that are there already do with data. */
final class Managed {
  /**
   * One variable of a data region or an `enter data`.
   *
   * @param inside whether a time loop runs it
   */
  record Mapping(Node node, Op.Data data, Set<String> keys, boolean inside) {
    boolean isRegion() {
      return data.has(Op.Option.STRUCTURED);
    }
  }

  private final Origins origins;
  private final CallTree calls;
  private final Changes changes;

  /** Mapped for longer than a kernel, anywhere. */
  final Set<String> mapped = new HashSet<>();

  final List<Mapping> mappings = new ArrayList<>();

  /** The names that a directive takes to be present. */
  final Set<String> expected = new HashSet<>();

  /** Unmapped somewhere by an `exit data` that does not copy it back. */
  private final Set<String> deleted = new HashSet<>();

  /** Sent by an update, anywhere. */
  private final Set<String> sent = new HashSet<>();

  /** Which copy is current is then the program's own affair, as it is for work on a queue. */
  private final Map<String, Location> moved = new HashMap<>();

  /** Only fetched from the device, whose copy is thus always current. */
  private final Map<String, Location> fetched = new HashMap<>();

  /** Written by the program's own kernels. */
  private final Set<String> computed = new HashSet<>();

  /** The procedures that hold a time loop. */
  private final Set<Procedure> drivers = new HashSet<>();

  private final Map<List<Object>, Boolean> declared = new HashMap<>();

  Managed(Facts facts, List<Node> scopes) {
    this.changes = facts.changes;
    scopes.forEach(scope -> drivers.add(scope.procedure()));
    this.origins = facts.origins;
    this.calls = facts.calls;
    Set<Node> inside = new HashSet<>(facts.calls.runBy(scopes));
    for (Procedure procedure : facts.calls.procedures()) {
      for (Node node : procedure.body().nodes()) {
        Lowered.dataAt(node).stream()
            .filter(data -> !isConstant(data, node, facts))
            .forEach(data -> read(data, node, inside.contains(node)));
        if (node instanceof Region region && region.kind().isCompute()) {
          for (Use use : Lowered.usesIn(node)) {
            computed.addAll(changes.writes(use) ? origins.of(use.place()) : Set.of());
            if (region.directive().syntax().hasDefault("present")) {
              expected.add(Datum.holding(use.place()).key());
            }
          }
        }
        if (node instanceof Region region && inside.contains(node) && isQueued(region)) {
          Lowered.usesIn(node).stream()
              .filter(use -> !use.place().isScalar())
              .forEach(use -> note(use.place(), node, moved));
        }
      }
    }
  }

  /** Both copies of a scalar that is copied in and never set stay the same. */
  private static boolean isConstant(Op.Data data, Node node, Facts facts) {
    return node instanceof Region
        && data.has(Op.Option.COPIES)
        && data.place().isScalar()
        && facts.changes.keepsValues(node, List.of(data.place()));
  }

  private static boolean isQueued(Region region) {
    return Lowered.launchOf(region)
        .map(launch -> launch.kernel().issuing())
        .filter(issuing -> issuing.queue() != null || issuing.condition() != null)
        .isPresent();
  }

  private void read(Op.Data data, Node node, boolean inside) {
    boolean structured = data.has(Op.Option.STRUCTURED) || data.verb() == Op.Verb.REQUIRE;
    if (data.verb() == Op.Verb.MAP
        && !data.has(Op.Option.OF_KERNEL)
        && !data.has(Op.Option.PRESENT)) {
      mapped.addAll(origins.of(data.place()));
      mappings.add(new Mapping(node, data, origins.of(data.place()), inside));
    } else if (data.has(Op.Option.PRESENT)) {
      expected.add(Datum.holding(data.place()).key());
    } else if (data.verb() == Op.Verb.UNMAP && !structured && !data.has(Op.Option.COPIES)) {
      deleted.addAll(origins.of(data.place()));
    } else if (data.verb() == Op.Verb.UPDATE_DEVICE) {
      sent.addAll(origins.of(data.place()));
    }
    if (inside && data.verb() == Op.Verb.UPDATE_HOST && data.issuing().queue() == null) {
      note(data.place(), node, fetched);
    } else if (inside
        && (!structured || data.has(Op.Option.ALWAYS) || data.verb() == Op.Verb.BY_ADDRESS)) {
      note(data.place(), node, moved);
    }
  }

  private void note(Place place, Node node, Map<String, Location> into) {
    origins.of(place).forEach(key -> into.putIfAbsent(key, node.location()));
  }

  /** What may be mapped all through a time loop. */
  Set<String> mappedAround(Node scope) {
    Set<String> keys = new HashSet<>();
    for (Mapping mapping : mappings) {
      if (!mapping.isRegion()
          || (!mapping.inside
              && (mapping.node.contains(scope)
                  || calls.reachedFrom(List.of(mapping.node)).contains(scope.procedure())))) {
        keys.addAll(mapping.keys);
      }
    }
    return keys;
  }

  /** What it lacks for kernels that it was not written for. */
  Optional<String> lackOf(Mapping mapping, boolean written) {
    boolean copiesBack =
        mapping.isRegion()
            ? Lowered.dataAt(mapping.node).stream()
                .anyMatch(
                    end ->
                        end.verb() == Op.Verb.UNMAP
                            && end.has(Op.Option.COPIES)
                            && Place.areAlike(end.place(), mapping.data.place()))
            : Collections.disjoint(deleted, mapping.keys);
    if (!mapping.data.place().last().subscripts().stream().allMatch(Term.Range.WHOLE::equals)) {
      return Optional.of("may be mapped in part");
    }
    if (written && !Collections.disjoint(sent, mapping.keys)) {
      return Optional.of("gets a copy that an update may overwrite");
    }
    return !mapping.data.has(Op.Option.COPIES)
        ? Optional.of("is not copied in")
        : written && !copiesBack ? Optional.of("is not copied back") : Optional.empty();
  }

  /** Whether the program keeps the two copies in step by itself. */
  boolean isUpdated(String key) {
    return moved.containsKey(key) || fetched.containsKey(key);
  }

  /** Whether any directive of the program gives it a copy on the device, or sets it there. */
  boolean handles(String key, Node user) {
    return mapped.contains(key)
        || computed.contains(key)
        || sent.contains(key)
        || isUpdated(key)
        || isDeclared(key, user);
  }

  boolean hasUpdates() {
    return !moved.isEmpty() || !fetched.isEmpty();
  }

  /** Why a new kernel cannot use the data. */
  Optional<String> against(Datum datum, boolean writes, Node user) {
    for (String key : origins.of(datum)) {
      Location at = moved.getOrDefault(key, writes ? fetched.get(key) : null);
      if (at != null) {
        return Optional.of(decides(at, datum));
      }
      if (isDeclared(key, user)) {
        return Optional.of("`" + datum.text() + "` has a device copy by its declaration");
      }
    }
    return !datum.isAggregate() && mapped.contains(datum.key())
        ? Optional.of("the scalar `" + datum.text() + "` has a device copy, which may differ")
        : Optional.empty();
  }

  /**
   * Why a procedure that is all host code must stay so. It works between the program's own updates,
   * or else on old values, under an option that nobody has ported. Kernels would mend neither.
   */
  Optional<String> against(Procedure procedure) {
    if (procedure.hasDirectives() || drivers.contains(procedure)) {
      return Optional.empty();
    }
    for (Use use : Lowered.usesIn(procedure.body().root())) {
      Datum datum = Datum.holding(use.place());
      if (use.mode() == Use.Mode.INQUIRE || use.call() != null) {
        continue;
      }
      for (String key : origins.of(datum)) {
        Location at = moved.getOrDefault(key, fetched.get(key));
        if (at != null && (computed.contains(key) || changes.writes(use))) {
          return Optional.of(
              decides(at, datum) + ", and `" + procedure.name() + "` uses it on the host");
        }
      }
    }
    return Optional.empty();
  }

  private static String decides(Location directive, Datum datum) {
    return "the directive at %s:%s decides which copy of `%s` is current"
        .formatted(directive.file().getFileName(), directive.line(), datum.text());
  }

  boolean isDeclared(String key, Node user) {
    return declared.computeIfAbsent(
        List.of(key, user.scope()),
        asked ->
            origins
                .variable(key)
                .filter(
                    variable -> variable.isOnDevice() || Declares.anywhere(variable, user.scope()))
                .isPresent());
  }
}
