package dev.acclint.cli.executor;

import dev.acclint.cli.executor.Names.Entity;
import dev.acclint.cli.executor.View.Axis;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Runs the text of a program on integers, with a memory for the host and one for the device. It
 * knows the Fortran that the random programs are written in, and shares no code with acclint.
 */
public final class Executor {
  /** How a statement ends if the next one follows. Any other end is a keyword or a label. */
  static final String ON = "";

  private static final int MAX_STEPS = 20_000;

  /**
   * What a program did.
   *
   * @param printed the values of each `print`, with its text
   * @param stored a checksum of all that is assigned to arrays, in whatever order
   */
  public record Result(List<String> printed, long stored, int launches) {}

  private record Procedure(Statement unit, Names host, Map<String, Entity> saved) {}

  private static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  final Memories memories = new Memories();
  private final Directives directives = new Directives(this);
  private final Map<String, Procedure> procedures = new HashMap<>();
  private final Map<String, List<Declaration>> types = new HashMap<>();
  private final Map<String, List<Expression>> parsed = new HashMap<>();
  private final List<String> printed = new ArrayList<>();
  private long stored;
  private int steps;
  private int line;

  private Executor() {}

  /** All modules and the main program share their names. Throws a {@link Fault}. */
  public static Result run(String source) {
    Executor executor = new Executor();
    executor.memories.openMp = source.toLowerCase(Locale.ROOT).contains("!$omp");
    Names names = new Names(executor, null);
    try {
      for (Statement unit : Statement.allOf(source)) {
        names = executor.open(unit, names);
        executor.all(unit.text().startsWith("program") ? unit.body() : List.of(), names);
      }
    } catch (Stop stop) {
      executor.printed.add("stop");
    } catch (Fault fault) {
      throw new Fault(fault.getMessage() + ", at line " + executor.line);
    }
    return new Result(executor.printed, executor.stored, executor.directives.launches);
  }

  private Names open(Statement unit, Names outer) {
    Names names = new Names(this, outer);
    for (Statement inner : unit.body()) {
      if (inner.text().startsWith("type ")) {
        types.put(inner.text().substring("type ".length()), Declaration.in(inner));
      } else if (!inner.body().isEmpty() || inner.text().startsWith("subroutine")) {
        procedures.put(headOf(inner), new Procedure(inner, names, new HashMap<>()));
      }
    }
    Declaration.in(unit).forEach(one -> names.own.put(one.name(), names.create(one)));
    return names;
  }

  private static String headOf(Statement procedure) {
    return procedure.text().replaceFirst("^.*(subroutine|function) (\\w+).*", "$2");
  }

  List<Declaration> componentsOf(String type) {
    return types.getOrDefault(type, List.of());
  }

  List<Expression> parse(String text) {
    return parsed.computeIfAbsent(text, Expression::listOf);
  }

  /** Up to `else` or `contains`. */
  String all(List<Statement> block, Names names) {
    for (int at = 0; at < block.size(); at++) {
      String text = block.get(at).text();
      if (text.equals("else") || text.equals("contains")) {
        break;
      }
      String end = one(block.get(at), names);
      if (!end.equals(ON)) {
        at = block.stream().map(Statement::text).toList().indexOf(end + " continue");
        if (at < 0) {
          return end;
        }
      }
    }
    return ON;
  }

  private String one(Statement statement, Names names) {
    line = statement.line();
    Fault.unless(++steps < MAX_STEPS, "it does not end");
    String text = statement.text();
    if (statement.isDirective()) {
      return directives.run(statement, names);
    }
    String keyword = text.contains(" :: ") ? "use" : text.split("[ (]", 2)[0];
    String rest = text.substring(Math.min(text.length(), keyword.length())).strip();
    switch (keyword) {
      case "use", "implicit" -> {}
      case "exit", "cycle", "return" -> {
        return keyword;
      }
      case "goto" -> {
        return rest;
      }
      case "if" -> {
        return branch(statement, names);
      }
      case "do" -> {
        return loop(statement, names);
      }
      case "associate" -> {
        Names inner = new Names(this, names);
        inner.inDataClauses.addAll(names.inDataClauses);
        parse(statement.inParentheses(0))
            .forEach(pair -> inner.bind(pair.operand(0).head(), names.view(pair.operand(1))));
        return all(statement.body(), inner);
      }
      case "where" -> where(statement, names);
      case "stop" -> throw new Stop();
      case "print" -> {
        Fault.unless(!memories.onDevice, "output on the device");
        List<Long> values = new ArrayList<>();
        parse(rest.substring("*,".length()))
            .forEach(item -> values.addAll(new Evaluator(names).values(item)));
        printed.add(text + ": " + values);
      }
      case "call" -> {
        Expression call = parse(rest).get(0);
        call(call.root(), call.is("(") ? call.arguments() : List.of(), names);
      }
      case "allocate" -> parse(statement.inParentheses(0)).forEach(one -> allocate(one, names));
      case "deallocate" ->
          parse(statement.inParentheses(0)).forEach(one -> free(names.entity(one), names));
      default -> {
        if (!rest.equals("continue")) {
          assign(parse(text).get(0), names);
        }
      }
    }
    return ON;
  }

  private String branch(Statement statement, Names names) {
    boolean holds = holds(statement, names);
    String action = statement.text().substring(statement.behindParentheses(0)).strip();
    List<Statement> body = statement.body();
    if (!action.equals("then")) {
      return holds ? one(new Statement(statement.line(), 0, action, body), names) : ON;
    }
    int other = body.stream().map(Statement::text).toList().indexOf("else");
    return holds || other >= 0 ? all(body.subList(holds ? 0 : other + 1, body.size()), names) : ON;
  }

  private boolean holds(Statement statement, Names names) {
    return names.index(parse(statement.inParentheses(0)).get(0)) != 0;
  }

  private String loop(Statement loop, Names names) {
    boolean counted = !loop.text().startsWith("do while");
    List<Long> indices = counted ? indicesOf(loop, names) : List.of();
    for (int turn = 0; counted || holds(loop, names); turn++) {
      if (counted) {
        new Evaluator(names).store(names.view(indexOf(loop)), List.of(indices.get(turn)));
        if (turn == indices.size() - 1) {
          break;
        }
      }
      Fault.unless(++steps < MAX_STEPS, "it does not end");
      String end = all(loop.body(), names);
      if (!end.equals(ON) && !end.equals("cycle")) {
        return end.equals("exit") ? ON : end;
      }
    }
    return ON;
  }

  Expression indexOf(Statement loop) {
    return parse(loop.text().substring("do ".length())).get(0).operand(0);
  }

  /** The value of each iteration, and then the one that the loop leaves. */
  List<Long> indicesOf(Statement loop, Names names) {
    List<Expression> control = parse(loop.text().substring("do ".length()));
    long first = names.index(control.get(0).operand(1));
    long step = control.size() > 2 ? names.index(control.get(2)) : 1;
    long count = Math.max(0, (names.index(control.get(1)) - first + step) / step);
    return Stream.iterate(first, index -> index + step).limit(count + 1).toList();
  }

  private void where(Statement statement, Names names) {
    Evaluator evaluator = new Evaluator(names);
    Expression assignment =
        parse(statement.text().substring(statement.behindParentheses(0))).get(0);
    List<Long> mask = evaluator.values(parse(statement.inParentheses(0)).get(0));
    List<Long> values = evaluator.values(assignment.operand(1));
    View target = names.view(assignment.operand(0));
    Fault.unless(mask.stream().allMatch(Objects::nonNull), "garbage decides a mask");
    for (int i = 0; i < mask.size(); i++) {
      if (mask.get(i) != 0) {
        memories.write(target.block(), target.elements().get(i), values.get(i % values.size()));
      }
    }
  }

  private void assign(Expression assignment, Names names) {
    Fault.unless(assignment.head().startsWith("="), "cannot run this statement");
    Entity target = names.entity(assignment.operand(0));
    Expression value = assignment.operand(1);
    if (assignment.is("=>")) {
      names.setTarget(target, value.root().equals("null") ? null : names.view(value));
      return;
    }
    List<Long> values = new Evaluator(names).values(value);
    if (target.dynamic() && target.declared().has("allocatable") && values.size() > 1) {
      if (names.target(target) != null && names.target(target).size() != values.size()) {
        free(target, names);
      }
      if (names.target(target) == null) {
        allocate(target, List.of(new Axis(1, values.size(), 0)), names);
      }
    }
    View view = names.view(assignment.operand(0));
    new Evaluator(names).store(view, values);
    stored += view.isScalar() && !assignment.operand(0).is("(") ? 0 : values.hashCode();
  }

  private void allocate(Expression item, Names names) {
    allocate(names.entity(item.operand(0)), names.axes(item.arguments()), names);
  }

  private void allocate(Entity entity, List<Axis> shape, Names names) {
    Fault.unless(!memories.onDevice, "an allocation on the device");
    Fault.unless(
        entity.declared().has("pointer") || names.target(entity) == null, "allocated twice");
    names.setTarget(entity, names.allocate(entity.declared(), shape));
  }

  private void free(Entity entity, Names names) {
    Fault.unless(names.target(entity) != null, "freed twice");
    free(names.target(entity), names);
    names.setTarget(entity, null);
  }

  private void free(View view, Names names) {
    for (int at : names.descriptorsIn(view)) {
      if (view.block().cells[at].value instanceof View component) {
        free(component, names);
      }
    }
    memories.free(view.block());
  }

  /** The result, if it is a function. */
  Long call(String name, List<Expression> arguments, Names caller) {
    if (name.equals("move_alloc")) {
      Entity to = caller.entity(arguments.get(1));
      if (caller.target(to) != null) {
        free(to, caller);
      }
      caller.setTarget(to, caller.target(caller.entity(arguments.get(0))));
      caller.setTarget(caller.entity(arguments.get(0)), null);
      return null;
    }
    Procedure procedure = procedures.get(name);
    Fault.unless(procedure != null, "no procedure: " + name);
    Statement unit = procedure.unit;
    Fault.unless(
        !memories.onDevice || unit.body().stream().anyMatch(Directives::marksRoutine),
        "no device code for " + name);
    Names names = new Names(this, procedure.host);
    names.isDeviceRoutine = memories.onDevice;
    List<String> dummies =
        unit.text().endsWith(")")
            ? parse(unit.inParentheses(0)).stream().map(Expression::head).toList()
            : List.of();
    List<Declaration> declarations = new ArrayList<>(Declaration.in(unit));
    boolean isFunction = unit.text().contains("function ");
    if (isFunction) {
      declarations.add(new Declaration(name, "", "", List.of(), null));
    }
    List<Runnable> atReturn = new ArrayList<>();
    for (Declaration declared : declarations) {
      int position = dummies.indexOf(declared.name());
      names.own.put(
          declared.name(),
          position >= 0
              ? pass(arguments.get(position), caller, declared, names, atReturn)
              : declared.has("save") || declared.value() != null
                  ? procedure.saved.computeIfAbsent(declared.name(), key -> names.create(declared))
                  : local(declared, names, atReturn));
    }
    int from = line;
    String end = all(unit.body(), names);
    Fault.unless(end.equals(ON) || end.equals("return"), "a jump into a region");
    Long result = isFunction ? new Evaluator(names).scalar(parse(name).get(0)) : null;
    atReturn.forEach(Runnable::run);
    line = from;
    return result;
  }

  private Entity local(Declaration declared, Names names, List<Runnable> atReturn) {
    Entity entity = names.create(declared);
    atReturn.add(
        () -> {
          if (!declared.has("pointer") && names.target(entity) != null) {
            free(names.target(entity), names);
          }
        });
    return entity;
  }

  private Entity pass(
      Expression actual, Names caller, Declaration dummy, Names callee, List<Runnable> atReturn) {
    if (dummy.isDynamic()) {
      return new Entity(dummy, caller.entity(actual).view(), true);
    }
    Evaluator evaluator = new Evaluator(caller);
    boolean assumedShape = !dummy.shape().isEmpty() && dummy.shape().get(0).is(":");
    View view = caller.isData(actual) ? caller.view(actual) : null;
    if (view == null || (!assumedShape && !view.isContiguous())) {
      // The caller makes a temporary.
      List<Long> values = evaluator.values(actual);
      View original = view;
      View temporary =
          caller.allocate(
              dummy, dummy.shape().isEmpty() ? List.of() : List.of(new Axis(1, values.size(), 0)));
      evaluator.store(temporary, values);
      atReturn.add(
          () -> {
            if (original != null && !dummy.has("intent(in)")) {
              evaluator.store(original, evaluator.load(temporary));
            }
            memories.free(temporary.block());
          });
      view = temporary;
    }
    List<Axis> shape =
        assumedShape
            ? view.axes().stream().map(axis -> new Axis(1, axis.extent(), axis.stride())).toList()
            : dummy.shape().stream().anyMatch(bound -> bound.is("*"))
                ? List.of(new Axis(1, view.block().cells.length - view.offset(), 1))
                : View.packed(callee.axes(dummy.shape()), view.width());
    View bound = view.with(view.offset(), shape);
    if (dummy.has("intent(out)")) {
      evaluator.store(bound, Collections.singletonList(null));
    }
    return new Entity(dummy, bound, false);
  }
}
