package dev.acclint.analyzer.flow;

import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.types.Sizes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What a call of a procedure does to data that outlives it: one access for each datum and mode. A
 * read stands here only if it can see the caller's value.
 *
 * @param outside the accesses to module and common variables, and to those of its host
 */
record Summary(Map<Variable, List<Access>> byDummy, List<Access> outside) {
  /** Past this many, the data that is no argument is left out; it would drown every caller. */
  private static final int MAX_OUTSIDE = 200;

  private static final List<PerScope<Procedure, Summary>> BY_DEPTH =
      IntStream.range(0, Accesses.CALL_DEPTH)
          .mapToObj(depth -> PerScope.lasting((Procedure procedure) -> compute(procedure, depth)))
          .toList();

  private record Key(Datum datum, Access.Mode mode) {}

  /**
   * Bounding the depth ends recursion, and makes each summary the same in whatever order they are
   * asked for.
   */
  static Summary of(Procedure procedure, int depth) {
    return BY_DEPTH.get(depth).of(procedure);
  }

  List<Access> on(Variable dummy) {
    return byDummy.getOrDefault(dummy, List.of());
  }

  private static Summary compute(Procedure procedure, int depth) {
    Summary summary = new Summary(new HashMap<>(), new ArrayList<>());
    for (Access access : firstOfEachKind(procedure, depth)) {
      Variable root = access.root();
      if (root.isDummy()) {
        summary.byDummy.computeIfAbsent(root, dummy -> new ArrayList<>(2)).add(access);
      }
      if ((!procedure.owns(root) || root.isGlobal()) && summary.outside.size() < MAX_OUTSIDE) {
        summary.outside.add(access);
      }
    }
    return summary;
  }

  private static Collection<Access> firstOfEachKind(Procedure procedure, int depth) {
    Map<Key, Access> first = new LinkedHashMap<>();
    Map<Datum, List<Datum>> writtenByRoot = new HashMap<>();
    for (Node node : procedure.body().nodes()) {
      for (Access access : Accesses.at(node, depth)) {
        if (access.mode() == Access.Mode.INQUIRE || procedure.keepsToItself(access.root())) {
          continue;
        }
        Datum datum = access.datum();
        List<Datum> written =
            writtenByRoot.computeIfAbsent(datum.root(), root -> new ArrayList<>());
        if (!access.reads() || !datum.overlapsAny(written)) {
          Key key = new Key(datum, access.mode());
          Access earlier = first.get(key);
          boolean always = access.certain() && node.branch().isEmpty();
          if (earlier == null || (always && !earlier.certain())) {
            first.put(key, always ? access : access.uncertain());
          }
        }
        if (access.mayWrite() && !written.contains(datum)) {
          written.add(datum);
        }
      }
    }
    Node root = procedure.body().root();
    for (Variable dummy : root.isReadable() ? List.<Variable>of() : procedure.dummies()) {
      first.putIfAbsent(
          new Key(Datum.of(dummy), Access.Mode.UNKNOWN),
          Access.of(root, Sizes.whole(dummy), Access.Mode.UNKNOWN));
    }
    return first.values();
  }
}
