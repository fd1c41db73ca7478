package dev.acclint.rules.fixes;

import dev.acclint.analyzer.data.Hazard;
import dev.acclint.analyzer.finding.Vocabulary;
import dev.acclint.analyzer.loops.Kills;
import dev.acclint.analyzer.model.AccDirective;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Ranks;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Types;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The `update` or `wait` that belongs between the cause of a hazard and its use. */
public final class Synchronization {
  private static final String NO_PLACE = ", at a place where a directive may stand";

  private static final Set<String> EXISTENCE = Set.of("allocated", "associated", "present");

  private Synchronization() {}

  public static Repair waiting(Hazard hazard, String wait, Vocabulary words) {
    Optional<Insertion> place = placeBefore(hazard.location(), hazard, words);
    return new Repair(
        "add `"
            + wait
            + "` before it"
            + (place.isPresent() ? "" : NO_PLACE)
            + ", or "
            + words.ordering(),
        place.flatMap(at -> at.inBuildOf(words, wait, hazard.procedure())));
  }

  /** The side is {@code SELF} or {@code DEVICE}. */
  public static Repair updating(Hazard hazard, ClauseKind side, Vocabulary words) {
    boolean freed = hazard.overlaps().stream().anyMatch(Hazard.Overlap::freed);
    Optional<Insertion> place =
        (freed ? release(hazard) : Optional.of(hazard.location()))
            .flatMap(at -> placeBefore(at, hazard, words));
    if (place.isEmpty() && (freed || hazard.kind() == Hazard.Kind.UNDEFINED)) {
      return Repair.byHand(
          "map it with %s, or with %s; %s"
              .formatted(
                  words.quoted(ClauseKind.COPY),
                  words.quoted(freed ? ClauseKind.COPYOUT : ClauseKind.COPYIN),
                  words.noSecondCopy()));
    }
    String holder = side == ClauseKind.SELF ? "host" : "device";
    if (hazard.overlaps().stream().anyMatch(Synchronization::splitsElements)) {
      return Repair.byHand(
          "update just the section that was written: the "
              + holder
              + " may hold newer values of other elements");
    }
    if (place.isPresent() && overwritesOnAnotherPath(hazard, place.get())) {
      return Repair.byHand(
          "update it right after the write: on another path, the "
              + holder
              + " holds the newer values");
    }
    List<String> items =
        hazard.names().stream()
            .filter(
                name -> place.map(at -> canName(name, at.node(hazard.procedure()))).orElse(true))
            .flatMap(name -> asMapped(name, hazard).stream())
            .toList();
    if (items.size() < hazard.names().size()) {
      return Repair.byHand(
          (words == Vocabulary.OPENACC ? "add an `" : "add a `")
              + words.name(DirectiveKind.UPDATE)
              + " "
              + words.name(side)
              + "` between the two, where its name and bounds are known");
    }
    String update = words.update(side, String.join(", ", items));
    return new Repair(
        "add `"
            + update
            + (freed ? "` before the device copy is freed" : "` between the two")
            + (place.isPresent() ? "" : NO_PLACE)
            + ", or map it with "
            + words.quoted(ClauseKind.COPY)
            + "; "
            + words.noSecondCopy(),
        place.flatMap(at -> at.inBuildOf(words, update, hazard.procedure())));
  }

  private static Optional<Insertion> placeBefore(Location use, Hazard hazard, Vocabulary words) {
    return Insertion.between(causeOf(hazard), use, hazard.procedure(), words);
  }

  private static Location causeOf(Hazard hazard) {
    return hazard
        .cause()
        .map(chain -> chain.calls().isEmpty() ? chain.location() : chain.calls().get(0).location())
        .orElse(hazard.location());
  }

  /** The first directive between the cause and the use that may free the device copies. */
  private static Optional<Location> release(Hazard hazard) {
    Location cause = causeOf(hazard);
    return hazard.procedure().body().withDirectives().stream()
        .filter(
            node ->
                node.ownDirective()
                    .filter(directive -> frees(directive, hazard.names()))
                    .isPresent())
        .filter(node -> !(node instanceof Region) || node.spans(cause))
        .map(node -> node.lastStatement().location())
        .filter(end -> cause.compareTo(end) < 0 && end.compareTo(hazard.location()) < 0)
        .min(Comparator.naturalOrder());
  }

  private static boolean frees(AccDirective directive, List<String> names) {
    return (directive.kind() == DirectiveKind.DATA || directive.kind() == DirectiveKind.EXIT_DATA)
        && names.stream()
            .allMatch(name -> Text.hasWord(directive.statement().text(), name.split("%", -1)[0]));
  }

  /** One side wrote some elements while the other had newer ones. */
  private static boolean splitsElements(Hazard.Overlap overlap) {
    return overlap.cause().stream().noneMatch(Synchronization::setsAll)
        && !overlap.staleWrites().stream().allMatch(Synchronization::setsAll);
  }

  private static boolean setsAll(Hazard.Write write) {
    return write.storage().declared().rank() == 0
        || Kills.writesAt(write.flow().procedure(), write.site(), write.storage())
            .anyMatch(
                access ->
                    IntStream.rangeClosed(0, access.frame().depth())
                        .anyMatch(held -> Kills.setsAll(access, held)));
  }

  /** What is written inside the construct that the update goes before comes after the update. */
  private static boolean overwritesOnAnotherPath(Hazard hazard, Insertion place) {
    Node construct = place.node(hazard.procedure());
    return hazard.overlaps().stream()
        .flatMap(overlap -> overlap.unsent().stream())
        .anyMatch(write -> !construct.spans(write));
  }

  /** An update may name no more than was mapped. Empty if those bounds are another procedure's. */
  private static Optional<String> asMapped(String name, Hazard hazard) {
    List<Hazard.Write> sections =
        hazard.overlaps().stream()
            .flatMap(overlap -> overlap.mapping().stream())
            .filter(
                clause ->
                    !clause.site().reference().isEmpty()
                        && clause.site().text().matches(".*\\(.*\\w.*"))
            .toList();
    Predicate<Hazard.Write> isOwn =
        clause -> clause.flow().head.id().equals(hazard.home().head.id());
    return sections.stream().allMatch(isOwn)
        ? sections.stream()
            .map(clause -> clause.site().text())
            .filter(text -> text.startsWith(name + "("))
            .findFirst()
            .or(() -> Optional.of(name))
        : Optional.empty();
  }

  /** Whether an `update` may name it here: not ahead of a test like `allocated(a)`. */
  private static boolean canName(String name, Node place) {
    String root = name.split("%", -1)[0];
    Predicate<Expr> asksIfItExists =
        part ->
            part instanceof Expr.Apply call
                && EXISTENCE.contains(call.base().text())
                && Text.hasWord(call.text(), root);
    return isWhole(name, place.scope())
        && place.subtree(Node.Branch.class).stream()
            .flatMap(branch -> branch.condition().stream())
            .noneMatch(test -> test.anyMatch(asksIfItExists));
  }

  /** Whether it is numeric or logical data of known bounds, and no component of an array. */
  private static boolean isWhole(String name, Scope scope) {
    List<String> parts = List.of(name.split("%", -1));
    Optional<Variable> found = scope.variable(parts.get(0)).filter(one -> one.selector().isEmpty());
    for (String part : parts.subList(1, parts.size())) {
      found =
          found
              .filter(parent -> Ranks.of(parent) == 0)
              .map(Types::of)
              .flatMap(Type::definition)
              .flatMap(type -> type.component(part));
    }
    return found
        .filter(variable -> Types.of(variable).isNumericOrLogical() && !variable.isAssumedSize())
        .isPresent();
  }
}
