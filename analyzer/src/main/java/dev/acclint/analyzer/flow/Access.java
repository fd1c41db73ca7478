package dev.acclint.analyzer.flow;

import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.calls.CallSite;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Reference;
import java.util.List;
import java.util.Optional;

/**
 * One read or write of data by a statement.
 *
 * @param reference as it is written; for a global that a callee uses, as that callee writes it
 * @param root the declared variable behind it
 * @param certain false if a callee makes it on some paths only
 * @param inner the access in the callee, if a call makes it
 */
public record Access(
    Node node,
    Reference reference,
    Variable root,
    Datum datum,
    Mode mode,
    boolean certain,
    Optional<Access> inner) {
  /** What is done to the data. */
  public enum Mode {
    READ,
    WRITE,
    /** Handed to code that cannot be seen, or to a pointer: either or both. */
    UNKNOWN,
    /** Only its shape, status or address is used or set. */
    INQUIRE
  }

  static Access of(Node node, Reference reference, Mode mode) {
    return new Access(
        node,
        reference,
        Datum.rootOf(reference),
        Datum.of(reference),
        mode,
        true,
        Optional.empty());
  }

  Access uncertain() {
    return new Access(node, reference, root, datum, mode, false, inner);
  }

  public boolean reads() {
    return mode == Mode.READ;
  }

  public boolean writes() {
    return mode == Mode.WRITE;
  }

  public boolean mayWrite() {
    return mode == Mode.WRITE || mode == Mode.UNKNOWN;
  }

  public boolean mayRead() {
    return mode == Mode.READ || mode == Mode.UNKNOWN;
  }

  /** Whether the statement's own text names the data. */
  public boolean isNamed() {
    return reference.scope() == node.scope()
        && inner.map(access -> access.root.isDummy()).orElse(true);
  }

  /** Whether the statement itself does it, not a procedure that it calls. */
  public boolean isDirect() {
    List<CallSite> sites = CallGraph.at(node);
    return inner.isEmpty()
        && (sites.isEmpty()
            || sites.stream()
                .noneMatch(
                    site ->
                        site.arguments().stream()
                            .anyMatch(a -> a.value().equals(reference.syntax()))));
  }

  /** Those of all its parts. */
  public List<Expr> subscripts() {
    List<Expr> all = List.of();
    for (int i = 0; i < reference.parts().size(); i++) {
      List<Expr> own = reference.parts().get(i).subscripts();
      all = all.isEmpty() ? own : own.isEmpty() ? all : Expr.join(all, own);
    }
    return all;
  }

  /** The access at the end of the chain of calls. */
  public Access innermost() {
    return inner.map(Access::innermost).orElse(this);
  }

  public boolean isAtomic() {
    return node.isAtomic() || inner.filter(Access::isAtomic).isPresent();
  }

  public Location location() {
    return isNamed() ? node.locate(reference.syntax()) : node.location();
  }

  /** The variable with its components and without subscripts. */
  public String name() {
    return String.join("%", reference.syntax().path());
  }
}
