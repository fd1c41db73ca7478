package dev.acclint.analyzer.acc;

import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.model.AccDirective;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.syntax.ClauseKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A variable in a `private` clause, with every access to it under that clause. */
public record PrivateCopy(
    Node owner, AccDirective directive, Sharing.Listed listed, String name, List<Access> accesses) {
  private static final PerScope<Procedure, List<PrivateCopy>> KNOWN =
      new PerScope<>(PrivateCopy::find);

  /** Of the constructs that were read in full. */
  public static List<PrivateCopy> in(Procedure procedure) {
    return KNOWN.of(procedure);
  }

  private static List<PrivateCopy> find(Procedure procedure) {
    List<PrivateCopy> copies = new ArrayList<>();
    for (Node node : procedure.body().withDirectives()) {
      AccDirective directive =
          (node instanceof Loop loop ? loop.directive() : node.ownDirective()).orElseThrow();
      if (directive.has(ClauseKind.PRIVATE)
          && node.computeRegion().map(Node.class::cast).orElse(node).isReadable()) {
        copies.addAll(on(node, directive));
      }
    }
    return copies;
  }

  private static List<PrivateCopy> on(Node node, AccDirective directive) {
    List<PrivateCopy> copies = new ArrayList<>();
    Map<Datum, List<PrivateCopy>> byRoot = new HashMap<>();
    for (Sharing.Listed item : Sharing.listedOn(node)) {
      if (item.clause().kind() == ClauseKind.PRIVATE && item.reference().isPresent()) {
        PrivateCopy copy =
            new PrivateCopy(
                node,
                directive,
                item,
                String.join("%", item.reference().get().syntax().path()),
                new ArrayList<>());
        copies.add(copy);
        byRoot.computeIfAbsent(item.datum().root(), root -> new ArrayList<>(1)).add(copy);
      }
    }
    for (Access access : copies.isEmpty() ? List.<Access>of() : Accesses.within(node)) {
      for (PrivateCopy copy : byRoot.getOrDefault(access.datum().root(), List.of())) {
        if ((access.node() != node || access.writes())
            && access.datum().overlaps(copy.listed.datum())) {
          copy.accesses.add(access);
        }
      }
    }
    return copies;
  }
}
