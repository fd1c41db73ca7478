package dev.acclint.rules.port;

import dev.acclint.analyzer.acc.Declares;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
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

  /** Mapped for longer than a kernel, anywhere. */
  final Set<String> mapped = new HashSet<>();

  final List<Mapping> mappings = new ArrayList<>();

  /** Unmapped somewhere by an `exit data` that does not copy it back. */
  private final Set<String> deleted = new HashSet<>();

  /** Sent by an update, anywhere. */
  private final Set<String> sent = new HashSet<>();

  /** Which copy is current is then the program's own affair, as it is for work on a queue. */
  private final Map<String, Location> moved = new HashMap<>();

  /** Only fetched from the device, whose copy is thus always current. */
  private final Map<String, Location> fetched = new HashMap<>();

  Managed(Facts facts, List<Node> scopes) {
    this.origins = facts.origins;
    this.calls = facts.calls;
    Set<Node> inside = new HashSet<>(facts.calls.runBy(scopes));
    for (Procedure procedure : facts.calls.procedures()) {
      for (Node node : procedure.body().nodes()) {
        Lowered.dataAt(node).stream()
            .filter(data -> !isConstant(data, node, facts))
            .forEach(data -> read(data, node, inside.contains(node)));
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

  boolean hasUpdates() {
    return !moved.isEmpty() || !fetched.isEmpty();
  }

  /** Why a new kernel cannot use the data. */
  Optional<String> against(Datum datum, boolean writes, Node user) {
    for (String key : origins.of(datum)) {
      Location at = moved.getOrDefault(key, writes ? fetched.get(key) : null);
      if (at != null) {
        return Optional.of(
            "the directive at "
                + at.file().getFileName()
                + ":"
                + at.line()
                + " decides which copy of `"
                + datum.text()
                + "` is current");
      }
      if (isDeclared(key, user)) {
        return Optional.of("`" + datum.text() + "` has a device copy by its declaration");
      }
    }
    return !datum.isAggregate() && mapped.contains(datum.key())
        ? Optional.of("the scalar `" + datum.text() + "` has a device copy, which may differ")
        : Optional.empty();
  }

  boolean isDeclared(String key, Node user) {
    return origins
        .variable(key)
        .filter(variable -> variable.isOnDevice() || Declares.anywhere(variable, user.scope()))
        .isPresent();
  }
}
