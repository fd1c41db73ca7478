package dev.acclint.analyzer.lower;

import dev.acclint.analyzer.ir.Anchor;
import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.Code;
import dev.acclint.analyzer.ir.DoLoop;
import dev.acclint.analyzer.ir.Exit;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Parallelism;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.model.Body;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.model.StructureFault;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.syntax.LoopControl;
import dev.acclint.analyzer.syntax.Stmt;
import dev.acclint.analyzer.types.Jump;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the constructs of a body into basic blocks. */
public final class Lowering {
  private static final PerScope<Procedure, Code> KEPT =
      new PerScope<>(procedure -> lower(procedure, procedure.body()));

  private final Body body;
  private final Emitter out;
  private final Terms terms;
  private final Statements statements;
  private final DirectiveLowering directives;
  private final Block returning = new Block();
  private final Map<Node, Block> labelled = new HashMap<>(2);
  private final Map<Node, Block> behind = new HashMap<>();
  private final Map<Node, Block> nextTurn = new HashMap<>();

  private Lowering(Body body) {
    this.body = body;
    this.out = new Emitter(body.root());
    this.terms = new Terms(out);
    this.statements = new Statements(out, terms);
    this.directives = new DirectiveLowering(out, terms);
  }

  /** Kept with the procedure's other answers. */
  public static Code of(Procedure procedure) {
    return KEPT.of(procedure);
  }

  /** For one use: nothing is kept, so that a whole program fits in memory. */
  public static Code once(Procedure procedure) {
    // Schedules are kept by node, so directives need the body that stays.
    return procedure.hasDirectives()
        ? lower(procedure, procedure.body())
        : procedure.withBody(body -> lower(procedure, body));
  }

  private static Code lower(Procedure procedure, Body body) {
    Lowering lowering = new Lowering(body);
    Emitter out = lowering.out;
    List<Op> releases = lowering.directives.declares(procedure);
    lowering.children(body.root());
    out.fallInto(lowering.returning);
    out.node = body.root();
    releases.forEach(out::add);
    if (!procedure.isProgram()) {
      lowering.statements.finalizeLocals(procedure);
    }

    boolean sound =
        body.malformedAt().isEmpty()
            && Mismatch.metadirectiveIn(procedure).isEmpty()
            && body.faults().stream().allMatch(StructureFault.MismatchedEnd.class::isInstance);
    return new Code(procedure, out.blocks, sound, out.undeclaredSet, out.sourceMap);
  }

  private void children(Node parent) {
    List<Node> children = parent.children();
    for (int i = 0; i < children.size(); i++) {
      lower(children.get(i));
    }
  }

  private void lower(Node node) {
    out.node = node;
    int label = node.statement().label();
    if (label != 0 && body.labelled(label).orElse(null) == node) {
      out.fallInto(blockOf(labelled, node));
    }
    if (node instanceof Node.Action) {
      action(node);
    } else if (node instanceof Node.Standalone alone) {
      directives.standalone(alone.directive());
    } else if (node instanceof Region region) {
      directives.region(region, () -> children(region));
    } else if (node instanceof Loop loop) {
      loop(loop);
    } else if (node instanceof Node.Choice choice) {
      choice(choice);
    } else if (node instanceof Node.Block block) {
      out.declare(block.innerScope());
      statements.associate(block.innerScope());
      children(block);
      statements.finalizeLocals(block.innerScope());
      arriveBehind(node);
    }
  }

  private void action(Node node) {
    Stmt syntax = node.syntax();
    statements.lower(syntax);
    if (syntax instanceof Exec.Assignment) {
      return;
    }
    if (syntax instanceof Exec.Stop) {
      out.end(new Exit.Stop(), new Block());
      return;
    }
    List<Block> targets = new ArrayList<>(0);
    for (Jump jump : Jump.at(node, body)) {
      targets.add(
          jump instanceof Jump.Exit exit
              ? blockOf(behind, exit.target())
              : jump instanceof Jump.Cycle cycle
                  ? blockOf(nextTurn, cycle.target())
                  : jump instanceof Jump.ToLabel to ? blockOf(labelled, to.target()) : returning);
    }
    if (!targets.isEmpty()) {
      Block next = new Block();
      if (syntax instanceof Exec.InputOutput
          || syntax instanceof Exec.Call
          || (syntax instanceof Exec.GoTo goTo && goTo.selector() != null)) {
        targets.add(next);
      }
      out.end(new Exit.Jump(targets), next);
    }
  }

  private void loop(Loop loop) {
    Exec.Do head = loop.head();
    Runnable inside =
        () -> {
          children(loop);
          arriveAt(nextTurn, loop);
        };
    if (!head.controls().isEmpty()) {
      counted(
          head.controls(),
          head.concurrent() ? DoLoop.Form.CONCURRENT : DoLoop.Form.PLAIN,
          directives.parallelism(loop),
          () -> masked(head.condition(), inside));
    } else {
      Block top = new Block();
      Block after = new Block();
      top.startLoop(out.anchor());
      out.fallInto(top);
      if (head.condition() != null) {
        Block turn = new Block();
        out.end(new Exit.Branch(terms.of(head.condition()), turn, after, out.anchor()), turn);
      }
      inside.run();
      out.jump(top, after);
    }
    arriveBehind(loop);
  }

  private void counted(
      List<LoopControl> controls, DoLoop.Form form, Parallelism parallelism, Runnable inside) {
    if (controls.isEmpty()) {
      inside.run();
      return;
    }
    LoopControl control = controls.get(0);
    Anchor anchor = out.anchor();
    Place index =
        terms.place(control.variable()).orElseGet(() -> undeclared(control.variable().name()));
    DoLoop loop =
        new DoLoop(
            index,
            terms.of(control.first()),
            terms.of(control.last()),
            control.step() == null ? Term.integer(1) : terms.of(control.step()),
            form,
            parallelism,
            new ArrayList<>(0),
            anchor,
            out.loop);
    Block turn = new Block();
    Block after = new Block();
    out.loop = loop;
    out.end(new Exit.Iterate(loop, true, turn, after), turn);
    counted(controls.subList(1, controls.size()), form, parallelism.ofJoinedLoop(), inside);
    out.loop = loop.outer();
    out.end(new Exit.Iterate(loop, false, turn, after), after);
  }

  private Place undeclared(String index) {
    out.undeclaredSet.add(index);
    return Place.of(out.node.scope().undeclared(index), out.anchor());
  }

  private void masked(@Nullable Expr mask, Runnable inside) {
    out.when(mask == null ? null : terms.of(mask), inside);
  }

  private void choice(Node.Choice choice) {
    if (choice.opener() instanceof Exec.Guard guard && guard.keyword().equals("forall")) {
      forall(choice, guard);
    } else if (choice.opener().keyword().equals("where")) {
      where(choice);
    } else {
      alternatives(choice);
    }
    arriveBehind(choice);
  }

  private void forall(Node.Choice choice, Exec.Guard head) {
    int bounds = head.controls().stream().mapToInt(control -> control.bounds().size()).sum();
    Expr mask = head.expressions().size() > bounds ? head.expressions().get(0) : null;
    Runnable body =
        () -> {
          for (Node branch : choice.children()) {
            out.node = branch;
            children(branch);
          }
        };
    counted(head.controls(), DoLoop.Form.FORALL, Parallelism.SERIAL, () -> masked(mask, body));
  }

  private void where(Node.Choice choice) {
    Term outer = statements.mask;
    Term left = outer;
    for (Node branch : choice.children()) {
      out.node = branch;
      Term own =
          branch.expressions().isEmpty()
              ? Term.Constant.TRUE
              : terms.of(branch.expressions().get(0));
      if (!branch.expressions().isEmpty()) {
        out.add(new Op.Mask(own, left, out.anchor()));
      }
      statements.mask = left == null ? own : Terms.logical(".and.", left, own);
      children(branch);
      Term others = Terms.logical(".not.", own);
      left = left == null ? others : Terms.logical(".and.", left, others);
    }
    statements.mask = outer;
  }

  /**
   * Each test has a block where its two ways meet again, so that a chain nests like plain `if`s.
   */
  private void alternatives(Node.Choice choice) {
    Term selector =
        choice.opener() instanceof Exec.Select select ? terms.value(select.selector()) : null;
    List<Block> joins = new ArrayList<>(1);
    Node otherwise = null;
    for (Node child : choice.children()) {
      if (!(child instanceof Node.Branch branch)) {
        continue;
      }
      if (branch.isOtherwise()) {
        otherwise = branch;
        continue;
      }
      out.node = branch;
      Term test =
          selector == null ? terms.of(branch.expressions().get(0)) : matches(selector, branch);
      Block taken = new Block();
      Block untaken = new Block();
      joins.add(new Block());
      out.end(new Exit.Branch(test, taken, untaken, out.anchor()), taken);
      children(branch);
      out.jump(joins.get(joins.size() - 1), untaken);
    }
    if (otherwise != null) {
      out.node = otherwise;
      children(otherwise);
    }
    for (int i = joins.size() - 1; i >= 0; i--) {
      out.fallInto(joins.get(i));
    }
  }

  private Term matches(Term selector, Node.Branch branch) {
    if (branch.syntax() instanceof Exec.Alternative guard && guard.type() != null) {
      Term name =
          new Term.Constant(new Value.Str(guard.type().name()), Type.of(Type.Family.CHARACTER, 1));
      return Terms.logical(
          "==", new Term.Operation("typeof", List.of(selector), name.type(), 0), name);
    }
    Term any = null;
    for (Expr label : branch.expressions()) {
      Term value = terms.of(label);
      Term test =
          value instanceof Term.Range range
              ? Terms.logical(
                  ".and.",
                  range.low() == null
                      ? Term.Constant.TRUE
                      : Terms.logical(">=", selector, range.low()),
                  range.high() == null
                      ? Term.Constant.TRUE
                      : Terms.logical("<=", selector, range.high()))
              : Terms.logical("==", selector, value);
      any = any == null ? test : Terms.logical(".or.", any, test);
    }
    return any == null ? new Term.Unknown("", List.of()) : any;
  }

  private void arriveBehind(Node construct) {
    arriveAt(behind, construct);
  }

  private void arriveAt(Map<Node, Block> targets, Node node) {
    Block target = targets.isEmpty() ? null : targets.remove(node);
    if (target != null) {
      out.fallInto(target);
    }
  }

  private static Block blockOf(Map<Node, Block> targets, Node node) {
    return targets.computeIfAbsent(node, key -> new Block());
  }
}
