package dev.acclint.rules.port;

import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.types.Intrinsics;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Types;
import dev.acclint.rules.directives.Miscompilations;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a GPU, or the project's compiler, cannot run in a kernel or in the routines that it calls.
 */
final class Unsupported {
  private static final int WIDEST_REAL = 8;

  private Unsupported() {}

  static Optional<String> in(Node kernel, Facts facts) {
    List<Node> code = new ArrayList<>(List.of(kernel));
    code.addAll(Facts.roots(facts.calls.reachedFrom(List.of(kernel))));
    for (Node body : code) {
      Optional<String> what =
          byGpus(body)
              .or(
                  () ->
                      byGfortran(body, body != kernel, facts)
                          .filter(fault -> facts.mayGetGfortran(kernel))
                          .map(
                              fault ->
                                  fault
                                      + ", on which gfortran 12 fails; name another compiler with"
                                      + " --compiler"));
      if (what.isPresent()) {
        return Optional.of(
            (body == kernel ? "it " : "`" + body.procedure().name() + "` ") + what.get());
      }
    }
    return Optional.empty();
  }

  private static Optional<String> byGpus(Node body) {
    for (Node node : body.subtree()) {
      if (node.evaluates(
          part -> Intrinsics.calledBy(part, node.scope()).filter("pack"::equals).isPresent())) {
        return Optional.of("allocates the result of `pack`");
      }
    }
    return Lowered.usesIn(body).stream()
        .map(Use::place)
        .filter(place -> isTooWide(place.type()))
        .findFirst()
        .map(place -> "uses `" + place.name() + "`, which has more precision than a GPU");
  }

  private static boolean isTooWide(Type type) {
    return (type.is(Type.Family.REAL) || type.is(Type.Family.COMPLEX)) && type.kind() > WIDEST_REAL;
  }

  private static Optional<String> byGfortran(Node body, boolean isRoutine, Facts facts) {
    Procedure procedure = body.procedure();
    if (isRoutine
        && procedure
            .result()
            .filter(result -> Types.of(result).is(Type.Family.DERIVED))
            .isPresent()) {
      return Optional.of("returns a structure");
    }
    return Miscompilations.constantArraysIn(body)
        .map(Place::root)
        .filter(constant -> isRoutine ? !procedure.owns(constant) : !facts.isOpenMp())
        .findFirst()
        .map(constant -> "uses the constant `" + constant.name() + "`");
  }
}
