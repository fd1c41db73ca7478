package dev.acclint.analyzer.flow;

import dev.acclint.analyzer.model.Memo;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.types.Sizes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a call of a procedure does to data that outlives it. A read stands here only if it can see
 * the caller's value.
 *
 * @param accesses one for each datum and mode
 */
public record Summary(Procedure procedure, List<Access> accesses) {
  /** Past this many, the data that is no argument is left out; it would drown every caller. */
  private static final int MAX_OUTSIDE = 200;

  private record Known(Memo<Integer, Summary> byDepth) {}

  private record Key(Datum datum, Access.Mode mode) {}

  /**
   * Bounding the depth ends recursion, and makes each summary the same in whatever order they are
   * asked for.
   */
  static Summary of(Procedure procedure, int depth) {
    return procedure
        .analysis(Known.class, () -> new Known(new Memo<>()))
        .byDepth()
        .get(depth, key -> compute(procedure, depth));
  }

  List<Access> on(Variable dummy) {
    return accesses.stream().filter(access -> access.root() == dummy).toList();
  }

  /** On module and common variables, and on those of its host. */
  List<Access> outside() {
    return accesses.stream()
        .filter(access -> !procedure.owns(access.root()) || access.root().isGlobal())
        .limit(MAX_OUTSIDE)
        .toList();
  }

  private static Summary compute(Procedure procedure, int depth) {
    Map<Key, Access> first = new LinkedHashMap<>();
    Map<String, List<Access>> writes = new HashMap<>();
    for (Node node : procedure.body().nodes()) {
      for (Access access : Accesses.at(node, depth)) {
        if (access.mode() == Access.Mode.INQUIRE
            || (procedure.owns(access.root())
                && !access.root().isDummy()
                && !access.root().isGlobal())) {
          continue;
        }
        List<Access> earlier =
            writes.computeIfAbsent(access.datum().rootId(), id -> new ArrayList<>());
        if (!access.reads()
            || earlier.stream().noneMatch(write -> write.datum().overlaps(access.datum()))) {
          boolean always = access.certain() && node.ancestors(Node.Branch.class).isEmpty();
          first.merge(
              new Key(access.datum(), access.mode()),
              new Access(
                  node,
                  access.reference(),
                  access.root(),
                  access.datum(),
                  access.mode(),
                  always,
                  access.inner()),
              (a, b) -> a.certain() || !b.certain() ? a : b);
        }
        if (access.mayWrite()
            && earlier.stream().noneMatch(write -> write.datum().equals(access.datum()))) {
          earlier.add(access);
        }
      }
    }
    if (!procedure.body().root().isReadable()) {
      Node root = procedure.body().root();
      procedure
          .dummies()
          .forEach(
              dummy ->
                  first.putIfAbsent(
                      new Key(Datum.of(dummy), Access.Mode.UNKNOWN),
                      Access.of(root, Sizes.whole(dummy), Access.Mode.UNKNOWN)));
    }
    return new Summary(procedure, List.copyOf(first.values()));
  }
}
