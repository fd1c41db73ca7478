package dev.acclint.analyzer.flow;

import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.calls.CallSite;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.PerNode;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Symbol;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.syntax.LoopControl;
import dev.acclint.analyzer.syntax.Stmt;
import dev.acclint.analyzer.types.Intrinsics;
import dev.acclint.analyzer.types.Reference;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What each statement reads and writes, reads first. Calls are followed through {@link Summary}.
 */
public final class Accesses {
  /** How many levels of calls are followed; below that, `intent` stands in. */
  static final int CALL_DEPTH = 3;

  private static final Set<String> READ_SPECIFIERS =
      Set.of("unit", "fmt", "rec", "file", "advance", "status", "form", "source", "mold");

  private static final List<PerNode<Node, List<Access>>> BY_DEPTH =
      IntStream.rangeClosed(0, CALL_DEPTH)
          .mapToObj(
              depth -> new PerNode<Node, List<Access>>(node -> new Accesses(node, depth).collect()))
          .toList();
  private static final PerScope<Procedure, Map<Datum, List<Node>>> NAMING =
      new PerScope<>(Accesses::index);

  private static final List<Access> NONE = new ArrayList<>(0);

  private final Node node;
  private final int depth;
  private final List<Access> found = new ArrayList<>();
  private final List<Access> written = new ArrayList<>(1);
  private final List<String> impliedIndices = new ArrayList<>(0);

  private Accesses(Node node, int depth) {
    this.node = node;
    this.depth = depth;
  }

  public static List<Access> at(Node node) {
    return at(node, CALL_DEPTH);
  }

  /** Without looking into any callee. */
  public static List<Access> shallow(Node node) {
    return at(node, 0);
  }

  public static List<Access> within(Node node) {
    List<Access> all = new ArrayList<>();
    List<Node> nodes = node.procedure().body().nodes();
    for (int i = node.index(); i <= node.lastIndex(); i++) {
      List<Access> own = at(nodes.get(i));
      for (int j = 0; j < own.size(); j++) {
        all.add(own.get(j));
      }
    }
    return all;
  }

  /** In source order, a superset of the nodes of a procedure that access a variable. */
  public static List<Node> candidates(Procedure procedure, Variable root) {
    return procedure.hides(root) ? naming(procedure, root) : procedure.body().nodes();
  }

  /** Whether the procedure, or one that it calls, may write the variable. */
  public static boolean mayChange(Procedure procedure, Variable root) {
    return candidates(procedure, root).stream()
        .flatMap(node -> at(node).stream())
        .anyMatch(access -> access.root() == root && access.mayWrite());
  }

  /** The nodes whose own text accesses a variable, also through an associate name. */
  public static List<Node> naming(Procedure procedure, Variable root) {
    return NAMING.of(procedure).getOrDefault(Datum.of(root), List.of());
  }

  private static Map<Datum, List<Node>> index(Procedure procedure) {
    Map<Datum, List<Node>> byRoot = new HashMap<>();
    for (Node node : procedure.body().nodes()) {
      for (Access access : shallow(node)) {
        List<Node> nodes = byRoot.computeIfAbsent(access.datum().root(), root -> new ArrayList<>());
        if (nodes.isEmpty() || nodes.get(nodes.size() - 1) != node) {
          nodes.add(node);
        }
      }
    }
    return byRoot;
  }

  static List<Access> at(Node node, int depth) {
    return BY_DEPTH.get(depth > 0 && CallGraph.at(node).isEmpty() ? 0 : depth).of(node);
  }

  private List<Access> collect() {
    Stmt syntax = node.syntax();
    if (syntax instanceof Exec.Assignment assignment) {
      use(assignment.value(), assignment.pointer() ? Access.Mode.UNKNOWN : Access.Mode.READ);
      use(assignment.target(), assignment.pointer() ? Access.Mode.INQUIRE : Access.Mode.WRITE);
    } else if (syntax instanceof Exec.Call call) {
      call.launch().forEach(this::read);
      call(call.callee(), call.arguments());
    } else if (syntax instanceof Exec.InputOutput io) {
      inputOutput(io);
    } else if (syntax instanceof Exec.Allocation allocation) {
      boolean filled = Expr.argument(allocation.arguments(), "source", -1).isPresent();
      allocation
          .arguments()
          .forEach(
              argument ->
                  use(
                      argument,
                      argument instanceof Expr.Keyword key
                          ? specifier(key.name())
                          : filled ? Access.Mode.WRITE : Access.Mode.INQUIRE));
    } else if (syntax instanceof Exec.Block
        || (syntax instanceof Exec.Select select && select.alias() != null)) {
      node.expressions().forEach(selector -> use(selector, Access.Mode.INQUIRE));
    } else {
      node.expressions().forEach(this::read);
      List<LoopControl> controls =
          syntax instanceof Exec.Do loop
              ? loop.controls()
              : syntax instanceof Exec.Guard guard ? guard.controls() : List.of();
      controls.forEach(control -> use(control.variable(), Access.Mode.WRITE));
    }
    for (int i = 0; i < written.size(); i++) {
      found.add(written.get(i));
    }
    return found.isEmpty() ? NONE : found;
  }

  private void inputOutput(Exec.InputOutput io) {
    boolean reading = io.keyword().equals("read");
    for (int i = 0; i < io.control().size(); i++) {
      Expr control = io.control().get(i);
      boolean internalFile =
          i == 0
              && io.keyword().equals("write")
              && Types.of(control.value(), node.scope()).is(Type.Family.CHARACTER);
      use(
          control,
          internalFile
              ? Access.Mode.WRITE
              : control instanceof Expr.Keyword key ? specifier(key.name()) : Access.Mode.READ);
      if (control.value() instanceof Expr.Name name
          && node.scope().lookup(name.name()) instanceof Symbol.Namelist group) {
        group
            .members()
            .forEach(member -> use(new Expr.Name(member, name.start()), Access.Mode.UNKNOWN));
      }
    }
    io.items().forEach(item -> use(item, reading ? Access.Mode.WRITE : Access.Mode.READ));
  }

  private static Access.Mode specifier(String keyword) {
    return READ_SPECIFIERS.contains(keyword) ? Access.Mode.READ : Access.Mode.UNKNOWN;
  }

  private void read(Expr expr) {
    use(expr, Access.Mode.READ);
  }

  /** The mode applies if the expression names data; any other is evaluated. */
  private void use(Expr given, Access.Mode mode) {
    Expr expr = given instanceof Expr.Keyword keyword ? keyword.value() : given;
    if (expr instanceof Expr.Name name && impliedIndices.isEmpty()) {
      Reference.of(name, node.scope())
          .ifPresent(reference -> add(Access.of(node, reference, mode)));
    } else if (expr instanceof Expr.ImpliedDo loop) {
      loop.control().bounds().forEach(this::read);
      impliedIndices.add(loop.control().variable().name());
      loop.items().forEach(item -> use(item, mode));
      impliedIndices.remove(loop.control().variable().name());
    } else if (expr instanceof Expr.Literal) {
      return;
    } else if (expr instanceof Expr.Binary binary) {
      read(binary.left());
      read(binary.right());
    } else if (!(expr instanceof Expr.Designator designator)) {
      expr.children().forEach(this::read);
    } else if (impliedIndices.isEmpty() || !impliedIndices.contains(designator.root().name())) {
      Optional<Reference> reference = Reference.of(designator, node.scope());
      if (reference.isPresent()) {
        add(Access.of(node, reference.get(), mode));
        readSubscripts(designator);
      } else if (designator instanceof Expr.Apply apply) {
        call(apply.base(), apply.arguments());
      } else {
        readSubscripts(designator);
      }
    }
  }

  private void readSubscripts(Expr.Designator designator) {
    if (designator instanceof Expr.Apply apply) {
      for (int i = 0; i < apply.arguments().size(); i++) {
        read(apply.arguments().get(i));
      }
      readSubscripts(apply.base());
    } else if (designator instanceof Expr.Component component) {
      readSubscripts(component.base());
    }
  }

  private void call(Expr.Designator callee, List<Expr> arguments) {
    CallSite site = CallGraph.siteOf(node, callee).orElse(null);
    boolean isSubroutine = node.syntax() instanceof Exec.Call call && call.callee().equals(callee);
    // With more arguments than dummies, the build links another procedure of that name.
    if (site == null
        || site.target().isEmpty()
        || arguments.size() > site.bestKnown().orElseThrow().dummies().size()) {
      String name = callee.root().name();
      boolean inquires = site == null && Intrinsics.isInquiry(name);
      // A function rarely changes its arguments, and an unknown one may as well be an array.
      Access.Mode mode =
          isSubroutine || name.startsWith("atomic") || (name.endsWith("loc") && inquires)
              ? Access.Mode.UNKNOWN
              : Access.Mode.READ;
      for (int i = 0; i < arguments.size(); i++) {
        use(
            arguments.get(i),
            inquires && mode == Access.Mode.READ && (i == 0 || name.equals("associated"))
                ? Access.Mode.INQUIRE
                : mode);
      }
      if (callee instanceof Expr.Component bound) {
        use(bound.base(), Access.Mode.UNKNOWN);
      }
      return;
    }
    Procedure procedure = site.bestKnown().orElseThrow();
    Optional<Summary> summary =
        site.definition()
            .filter(definition -> depth > 0)
            .map(definition -> Summary.of(definition, depth - 1));
    for (Variable dummy : procedure.dummies()) {
      site.actualFor(procedure, dummy).ifPresent(actual -> pass(actual, dummy, summary));
    }
    summary.ifPresent(
        effects ->
            effects
                .outside()
                .forEach(
                    access ->
                        add(
                            new Access(
                                node,
                                access.reference(),
                                access.root(),
                                access.datum(),
                                access.mode(),
                                access.certain(),
                                Optional.of(access)))));
  }

  private void pass(Expr actual, Variable dummy, Optional<Summary> summary) {
    Reference reference = Reference.of(actual, node.scope()).orElse(null);
    if (reference == null
        || dummy.has(Attribute.VALUE)
        || impliedIndices.contains(reference.root().name())) {
      read(actual);
    } else if (summary.isEmpty()) {
      use(
          actual,
          dummy.has(Attribute.INTENT_IN)
              ? Access.Mode.READ
              : dummy.has(Attribute.INTENT_OUT) ? Access.Mode.WRITE : Access.Mode.UNKNOWN);
    } else if (dummy.has(Attribute.INTENT_OUT) && summary.get().on(dummy).isEmpty()) {
      // The code that sets it may be in another configuration of the callee's file.
      use(actual, Access.Mode.UNKNOWN);
    } else {
      use(actual, Access.Mode.INQUIRE);
      for (Access access : summary.get().on(dummy)) {
        Access.Mode mode =
            access.mode() == Access.Mode.UNKNOWN
                    && dummy.has(Attribute.INTENT_IN)
                    && access.datum().isRoot()
                ? Access.Mode.READ
                : access.mode();
        add(
            new Access(
                node,
                reference,
                Datum.rootOf(reference),
                Datum.of(reference).withComponentsOf(access.datum()),
                mode,
                access.certain(),
                Optional.of(access)));
      }
    }
  }

  private void add(Access access) {
    if (!access.root().isConstant()) {
      (access.writes() ? written : found).add(access);
    }
  }
}
