package dev.acclint.analyzer.traffic;

import dev.acclint.analyzer.effects.Flow;
import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.DoLoop;
import dev.acclint.analyzer.ir.Exit;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.types.Type;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tells whether each turn of a loop takes another piece of an array, as a loop over blocks does.
 */
final class Pieces {
  private final Bodies bodies;

  /** The loop's index, its counters, and what is computed from them. */
  private final Set<Variable> advancing = new HashSet<>();

  Pieces(Walk.Cycle loop, Bodies bodies) {
    this.bodies = bodies;
    Flow flow = loop.visit().flow();
    DoLoop counted = bodies.loopAt(flow, loop.header());
    if (counted != null) {
      advancing.add(counted.index().root());
    }
    for (Block block : bodies.of(flow).blocks()) {
      if (flow.structure().cycles().contains(loop.header(), block.number())) {
        block.ops().forEach(this::follow);
        if (block.exit() instanceof Exit.Iterate inner
            && mentions(inner.loop().first(), advancing::contains)) {
          advancing.add(inner.loop().index().root());
        }
      }
    }
  }

  /** Of a place in a visit that the loop leads to. */
  boolean advances(Place place, Visit visit) {
    if (place.operands().stream().anyMatch(subscript -> advances(subscript, visit))) {
      return true;
    }
    return advancing.contains(place.root())
        || (bodies.actual(visit, place.root()) instanceof Place actual
            && advances(actual, Objects.requireNonNull(visit.caller())));
  }

  /** A callee's own scalars are taken to follow its arguments. */
  private boolean advances(Term term, Visit visit) {
    Visit caller = visit.caller();
    return mentions(
        term,
        variable ->
            advancing.contains(variable)
                || (caller != null
                    && !variable.isStatic()
                    && !variable.isConstant()
                    && (variable.isDummy()
                            ? Stream.of(variable)
                            : visit.flow().procedure().variables().stream())
                        .flatMap(dummy -> Stream.ofNullable(bodies.actual(visit, dummy)))
                        .anyMatch(actual -> advances(actual, caller))));
  }

  private void follow(Op op) {
    if (op instanceof Op.Assign assign
        && assign.target().isScalar()
        && assign.target().type().is(Type.Family.INTEGER)
        && mentions(
            assign.value(),
            variable -> variable == assign.target().root() || advancing.contains(variable))) {
      advancing.add(assign.target().root());
    } else if (op instanceof Op.Point point
        && point.pointer().parts().size() == 1
        && point.target() != null
        && mentions(point.target(), advancing::contains)) {
      advancing.add(point.pointer().root());
    }
  }

  private static boolean mentions(Term term, Predicate<Variable> test) {
    return Use.of(term).stream().anyMatch(use -> test.test(use.place().root()));
  }
}
