package dev.acclint.analyzer.acc;

import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.model.AccDirective;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.syntax.ClauseKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A variable in a `private` clause, with every access to it under that clause. */
public record PrivateCopy(
    Node owner, AccDirective directive, Sharing.Listed listed, String name, List<Access> accesses) {
  /** Of the constructs that were read in full. */
  public static List<PrivateCopy> in(Procedure procedure) {
    List<PrivateCopy> copies = new ArrayList<>();
    for (Node node : procedure.body().nodes()) {
      List<Sharing.Listed> privates =
          Sharing.listedOn(node).stream()
              .filter(
                  item ->
                      item.clause().kind() == ClauseKind.PRIVATE && item.reference().isPresent())
              .toList();
      if (!privates.isEmpty()
          && node.computeRegion().map(Node.class::cast).orElse(node).isReadable()) {
        Map<String, List<Access>> byRoot =
            Accesses.within(node).stream()
                .filter(access -> access.node() != node || access.writes())
                .collect(Collectors.groupingBy(access -> access.datum().rootId()));
        AccDirective directive =
            (node instanceof Loop loop ? loop.directive() : node.ownDirective()).orElseThrow();
        privates.forEach(
            item ->
                copies.add(
                    new PrivateCopy(
                        node,
                        directive,
                        item,
                        String.join("%", item.reference().orElseThrow().syntax().path()),
                        byRoot.getOrDefault(item.datum().rootId(), List.of()).stream()
                            .filter(access -> access.datum().overlaps(item.datum()))
                            .toList())));
      }
    }
    return copies;
  }
}
