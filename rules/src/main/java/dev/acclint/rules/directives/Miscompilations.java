package dev.acclint.rules.directives;

import dev.acclint.analyzer.acc.Declares;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.ModuleScope;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.platform.Compiler;
import dev.acclint.analyzer.platform.Feature;
import dev.acclint.analyzer.syntax.ClauseKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Right OpenACC that a compiler accepts, and turns into a wrong program. */
public final class Miscompilations {
  private Miscompilations() {}

  static List<Finding.Builder> in(Procedure procedure, Compiler compiler) {
    boolean constants = compiler.isFaultyWith(Feature.CONSTANT_ARRAY_IN_REGION);
    boolean updates = compiler.isFaultyWith(Feature.UPDATE_OF_DECLARED);
    if (!procedure.hasDirectives() || !(constants || updates)) {
      return List.of();
    }
    List<Finding.Builder> found = new ArrayList<>();
    for (Node node : procedure.body().nodes()) {
      if (node.ownDirective().filter(directive -> directive.isOpenAcc()).isEmpty()) {
        continue;
      }
      if (constants && node instanceof Region region && region.kind().isCompute()) {
        constantArraysIn(node)
            .findFirst()
            .ifPresent(place -> found.add(constant(place, procedure, compiler)));
      }
      if (updates) {
        Lowered.dataAt(node).stream()
            .filter(data -> isUpdateOfDeclared(data, node))
            .forEach(data -> found.add(update(data.place(), procedure, compiler)));
      }
    }
    return found;
  }

  /** Those that need memory. A compiler puts in the value of an element that constants pick. */
  public static Stream<Place> constantArraysIn(Node node) {
    return Lowered.constantsIn(node).stream()
        .filter(use -> use.mode() != Use.Mode.INQUIRE)
        .map(Use::place)
        .filter(
            place ->
                place.rank() != 0
                    || place.operands().stream().anyMatch(one -> one.asLong().isEmpty()));
  }

  private static boolean isUpdateOfDeclared(Op.Data data, Node node) {
    Place place = data.place();
    return (data.verb() == Op.Verb.UPDATE_DEVICE || data.verb() == Op.Verb.UPDATE_HOST)
        && place.isWholeVariable()
        && !place.root().isDynamic()
        && place.root().scope() instanceof ModuleScope
        && Declares.clause(place.root(), node.scope())
            .filter(kind -> kind != ClauseKind.LINK)
            .isPresent();
  }

  private static Finding.Builder constant(Place place, Procedure procedure, Compiler compiler) {
    return Finding.warning(
            Lowered.site(place, procedure).location(),
            compiler.label()
                + " copies the constant `"
                + place.root().name()
                + "` back from the device")
        .expect("a segmentation fault at the end of the region, since that memory is read-only")
        .help("make it a variable with an initial value");
  }

  private static Finding.Builder update(Place place, Procedure procedure, Compiler compiler) {
    return Finding.warning(
            Lowered.site(place, procedure).location(),
            compiler.label()
                + " skips the `update` of `"
                + place.name()
                + "`, which a module declares for the device")
        .expect("the other side keeps its old value, with no error")
        .help(
            place.rank() == 0
                ? "call `acc_update_device` or `acc_update_self`"
                : "name it as a section, with a `:` for each dimension");
  }
}
