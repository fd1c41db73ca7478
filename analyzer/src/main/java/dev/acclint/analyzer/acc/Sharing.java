package dev.acclint.analyzer.acc;

import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.model.AccDirective;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Memo;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.Clause;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Ranks;
import dev.acclint.analyzer.types.Reference;
import dev.acclint.analyzer.types.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Who shares a variable at a place in device code, by the explicit and implicit rules of the
 * specification.
 *
 * @param owner the loop, region or block whose iterations, gangs or executions each have a copy;
 *     for shared data, the region that maps it
 * @param named where a clause names it; empty if it is implicit
 */
public record Sharing(Kind kind, Optional<Node> owner, Optional<Location> named) {
  /** The data attributes. */
  public enum Kind {
    PRIVATE,
    FIRSTPRIVATE,
    REDUCTION,
    SHARED
  }

  /** One variable of a clause, with the storage that it means. */
  public record Listed(
      Clause clause, Datum datum, Optional<Reference> reference, Location location) {}

  private record Known(Memo<Node, List<Listed>> byNode) {}

  /** The items that give a data attribute, the strongest first. */
  private record ByRoot(Memo<Node, Map<String, List<Listed>>> byNode) {}

  /**
   * What the clauses of a node's directive name. Of a combined one, the loop has `private` and
   * `reduction`, and the region the rest.
   */
  public static List<Listed> listedOn(Node node) {
    return node.procedure()
        .analysis(Known.class, () -> new Known(new Memo<>()))
        .byNode()
        .get(node, Sharing::list);
  }

  public static Sharing of(Access access) {
    return of(access.datum(), access.root(), access.node());
  }

  /** As the statements inside {@code from}, or {@code from} itself, see it. */
  public static Sharing of(Datum datum, Variable root, Node from) {
    Optional<Region> region =
        from instanceof Region own && own.kind().isCompute()
            ? Optional.of(own)
            : from.computeRegion();
    ByRoot known = from.procedure().analysis(ByRoot.class, () -> new ByRoot(new Memo<>()));
    for (Node node = from; node != null; node = node.parent().orElse(null)) {
      boolean onDevice = region.isEmpty() || region.get().contains(node);
      if (onDevice && node.parent().isPresent() && declares(node, root)) {
        return new Sharing(Kind.PRIVATE, Optional.of(node), Optional.empty());
      }
      if (node instanceof Loop || node.ownDirective().isPresent()) {
        for (Listed item :
            known.byNode().get(node, Sharing::byRoot).getOrDefault(datum.rootId(), List.of())) {
          if (item.datum().overlaps(datum)) {
            return new Sharing(
                kind(item.clause().kind()).orElseThrow(),
                Optional.of(node),
                Optional.of(item.location()));
          }
        }
      }
    }
    boolean scalar =
        datum.components().isEmpty()
            && Ranks.of(root) == 0
            && Types.of(root).isNumericOrLogical()
            && !root.isDynamic()
            && !root.isOnDevice()
            && !Declares.visibly(root, from.scope());
    boolean copied =
        region.isPresent()
            ? scalar && region.get().kind().construct() != DirectiveKind.KERNELS
            : from.procedure().owns(root) && (root.isLocal() || root.has(Attribute.VALUE));
    return copied
        ? new Sharing(
            Kind.FIRSTPRIVATE,
            region.map(Node.class::cast).or(() -> Optional.of(from.procedure().body().root())),
            Optional.empty())
        : new Sharing(Kind.SHARED, Optional.empty(), Optional.empty());
  }

  /** Whether each iteration of the loop has a copy of its own, or its own partial result. */
  public boolean isSeparateIn(Loop loop) {
    return kind != Kind.SHARED && owner.filter(loop::contains).isPresent();
  }

  private static Map<String, List<Listed>> byRoot(Node node) {
    return listedOn(node).stream()
        .filter(item -> kind(item.clause().kind()).isPresent())
        .sorted(Comparator.comparing(item -> kind(item.clause().kind()).orElseThrow()))
        .collect(Collectors.groupingBy(item -> item.datum().rootId()));
  }

  private static boolean declares(Node node, Variable root) {
    return (node instanceof Node.Block block
            && block.innerScope() == root.scope()
            && root.isLocal())
        || (node instanceof Loop loop
            && (loop.indexNames().contains(root.name())
                || loop.head().locals().stream().anyMatch(local -> local.isName(root.name()))));
  }

  private static Optional<Kind> kind(ClauseKind clause) {
    return switch (clause) {
      case PRIVATE -> Optional.of(Kind.PRIVATE);
      case FIRSTPRIVATE -> Optional.of(Kind.FIRSTPRIVATE);
      case REDUCTION -> Optional.of(Kind.REDUCTION);
      default -> clause.mapsData() ? Optional.of(Kind.SHARED) : Optional.empty();
    };
  }

  private static List<Listed> list(Node node) {
    AccDirective directive =
        (node instanceof Loop loop ? loop.directive() : node.ownDirective()).orElse(null);
    List<Listed> items = new ArrayList<>();
    for (Clause clause : directive == null ? List.<Clause>of() : directive.clauses()) {
      boolean ofLoop = clause.kind() == ClauseKind.PRIVATE || clause.kind() == ClauseKind.REDUCTION;
      if (directive == null
          || !clause.kind().listsVariables()
          || (directive.kind().isCombined() && ofLoop != node instanceof Loop)) {
        continue;
      }
      for (Expr argument : clause.arguments()) {
        if (argument instanceof Expr.CommonBlock block) {
          node.scope()
              .commonBlock(block.name())
              .forEach(
                  member ->
                      items.add(
                          new Listed(
                              clause,
                              Datum.of(member),
                              Optional.empty(),
                              directive.locate(clause))));
        }
        Reference.of(argument, node.scope())
            .ifPresent(
                reference ->
                    items.add(
                        new Listed(
                            clause,
                            Datum.of(reference),
                            Optional.of(reference),
                            directive.locate(reference.syntax()))));
      }
    }
    return List.copyOf(items);
  }
}
