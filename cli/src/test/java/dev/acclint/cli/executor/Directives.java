package dev.acclint.cli.executor;

import dev.acclint.cli.executor.Names.Entity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Does what the specifications of OpenACC and OpenMP say of a directive, and no more. */
final class Directives {
  private static final Pattern WORD = Pattern.compile("(\\w+)( *\\()?");
  private static final Set<String> TO_DEVICE = Set.of("copy", "copyin", "to", "tofrom", "device");
  private static final Set<String> TO_HOST =
      Set.of("copy", "copyout", "from", "tofrom", "self", "host");
  private static final Set<String> WITHOUT_TRANSFER =
      Set.of("create", "alloc", "present", "delete", "release", "attach", "detach");
  private static final Set<String> OTHERS =
      Set.of(
          ("acc omp parallel serial kernels loop target teams distribute do simd data enter exit"
                  + " update routine declare seq gang worker vector independent collapse private"
                  + " firstprivate reduction if if_present finalize num_gangs vector_length")
              .split(" "));

  /** A word of a directive. The type of a `map` stands for its name. */
  private record Clause(String name, String operator, List<Expression> items) {
    boolean isData() {
      return TO_DEVICE.contains(name) || TO_HOST.contains(name) || WITHOUT_TRANSFER.contains(name);
    }
  }

  /** One variable of a data clause; the descriptor is that of a component, or null. */
  private record Item(String clause, View data, View descriptor) {}

  int launches;
  private final Executor executor;

  Directives(Executor executor) {
    this.executor = executor;
  }

  static boolean marksRoutine(Statement statement) {
    return statement.text().matches("!\\$(acc routine|omp declare target).*");
  }

  String run(Statement directive, Names names) {
    List<Clause> clauses = clausesOf(directive);
    if (marksRoutine(directive)) {
      return Executor.ON;
    }
    if (executor.memories.onDevice) {
      Fault.unless(
          directive.isOnLoop() && !startsKernel(clauses), "a host's directive in a kernel");
      return body(directive, clauses, names);
    }
    if (itemsOf(clauses, "if").anyMatch(condition -> names.index(condition) == 0)) {
      return executor.all(directive.body(), names);
    }
    List<Item> items = dataOf(clauses, names);
    if (has(clauses, "update")) {
      items.forEach(item -> update(item, has(clauses, "if_present")));
    } else if (has(clauses, "enter")) {
      items.forEach(item -> enter(item, false));
    } else if (has(clauses, "exit")) {
      items.forEach(item -> exit(item, false, has(clauses, "finalize")));
    } else {
      region(directive, clauses, items, names);
    }
    return Executor.ON;
  }

  private void region(Statement directive, List<Clause> clauses, List<Item> items, Names names) {
    boolean isKernel = !has(clauses, "data");
    Fault.unless(startsKernel(clauses) || !isKernel, "a loop directive outside a kernel");
    Fault.unless(
        directive.isOnLoop()
            || !has(clauses, "parallel")
            || itemsOf(clauses, "num_gangs").anyMatch(count -> count.is("1")),
        "several gangs run the same statements");
    List<String> named =
        clauses.stream()
            .filter(Clause::isData)
            .flatMap(clause -> clause.items.stream())
            .map(Expression::root)
            .toList();
    Names inner = isKernel ? capture(directive, clauses, named, items, names) : names;
    items.forEach(item -> enter(item, true));
    names.inDataClauses.addAll(named);
    launches += isKernel ? 1 : 0;
    executor.memories.onDevice = isKernel;
    String end = body(directive, clauses, inner);
    Fault.unless(end.equals(Executor.ON), "a jump out of a region");
    executor.memories.onDevice = false;
    named.forEach(names.inDataClauses::remove);
    for (int i = items.size() - 1; i >= 0; i--) {
      exit(items.get(i), true, false);
    }
  }

  /** Gives each variable that a kernel names its data attribute, and adds the implicit maps. */
  private Names capture(
      Statement kernel, List<Clause> clauses, List<String> named, List<Item> items, Names names) {
    Names inner = new Names(executor, names);
    List<String> used =
        kernel
            .all()
            .filter(one -> !one.isDirective())
            .flatMap(Statement::words)
            .distinct()
            .toList();
    for (String name : used) {
      Entity entity = names.find(name);
      View view =
          entity == null || entity.declared().has("parameter") ? null : names.target(entity);
      if (view == null) {
        continue;
      }
      boolean mapped =
          !view.isScalar()
              || named.contains(name)
              || lists(clauses, "reduction", name)
              || has(clauses, "kernels")
              || (!executor.memories.openMp && names.inDataClauses.contains(name));
      if (lists(clauses, "private", name)) {
        view = view.copy(true);
      } else if (!mapped || lists(clauses, "firstprivate", name)) {
        List<Long> values = new Evaluator(names).load(view);
        view = view.copy(true);
        new Evaluator(names).store(view, values);
      } else if (!named.contains(name)) {
        items.add(0, new Item("copy", view, null));
      }
      inner.bind(name, view);
    }
    return inner;
  }

  private String body(Statement directive, List<Clause> clauses, Names names) {
    if (!directive.isOnLoop() || has(clauses, "seq") || has(clauses, "serial")) {
      return executor.all(directive.body(), names);
    }
    Map<String, List<Long>> partial = new HashMap<>();
    int depth = itemsOf(clauses, "collapse").mapToInt(names::index).findFirst().orElse(1);
    share(directive.body().get(0), depth, clauses, names, partial);
    for (Clause clause : clauses.stream().filter(one -> one.name.equals("reduction")).toList()) {
      for (Expression variable : clause.items) {
        Long all = new Evaluator(names).scalar(variable);
        for (Long value : partial.getOrDefault(variable.head(), List.of())) {
          all = Evaluator.apply(clause.operator, all, value);
        }
        new Evaluator(names).store(names.view(variable), Collections.singletonList(all));
      }
    }
    return Executor.ON;
  }

  /** Runs the iterations backwards, each with private copies of its own. */
  private void share(
      Statement loop,
      int depth,
      List<Clause> clauses,
      Names names,
      Map<String, List<Long>> partial) {
    Fault.unless(
        depth == 1 || (loop.body().size() == 1 && loop.body().get(0).text().startsWith("do ")),
        "the collapsed loops are not tightly nested");
    List<Long> indices = executor.indicesOf(loop, names);
    Memories.Watch watch = new Memories.Watch();
    executor.memories.watches.push(watch);
    for (watch.iteration = indices.size() - 2; watch.iteration >= 0; watch.iteration--) {
      Names own = new Names(executor, names);
      Stream.concat(
              itemsOf(clauses, "private"),
              loop.all().filter(one -> one.text().matches("do \\w+ =.*")).map(executor::indexOf))
          .forEach(variable -> own.bind(variable.head(), names.view(variable).copy(true)));
      new Evaluator(own)
          .store(own.view(executor.indexOf(loop)), List.of(indices.get(watch.iteration)));
      if (depth > 1) {
        share(loop.body().get(0), depth - 1, clauses, own, partial);
      } else {
        iterate(loop, clauses, own, partial);
      }
    }
    executor.memories.watches.pop();
  }

  private void iterate(
      Statement loop, List<Clause> clauses, Names own, Map<String, List<Long>> partial) {
    for (Clause clause : clauses.stream().filter(one -> one.name.equals("reduction")).toList()) {
      long neutral =
          switch (clause.operator) {
            case "max" -> Integer.MIN_VALUE;
            case "min" -> Integer.MAX_VALUE;
            case "*", ".and." -> 1;
            default -> 0;
          };
      for (Expression variable : clause.items) {
        own.bind(variable.head(), own.view(variable).copy(true));
        new Evaluator(own).store(own.view(variable), List.of(neutral));
      }
    }
    String end = executor.all(loop.body(), own);
    Fault.unless(end.equals(Executor.ON) || end.equals("cycle"), "a jump out of a parallel loop");
    itemsOf(clauses, "reduction")
        .forEach(
            variable ->
                partial
                    .computeIfAbsent(variable.head(), key -> new ArrayList<>())
                    .add(new Evaluator(own).scalar(variable)));
  }

  private void update(Item item, boolean ifPresent) {
    if (executor.memories.isPresent(item.data)) {
      executor.memories.transfer(item.data, TO_DEVICE.contains(item.clause));
    } else {
      Fault.unless(
          ifPresent || executor.memories.openMp,
          "an update of absent data: " + item.data.block().name);
    }
  }

  private void enter(Item item, boolean structured) {
    Memories memories = executor.memories;
    Fault.unless(
        !item.clause.equals("present") || memories.isPresent(item.data),
        "not present: " + item.data.block().name);
    if (item.clause.equals("attach")) {
      memories.attach(item.descriptor, 1);
    } else {
      memories.map(item.data, item.descriptor, structured, TO_DEVICE.contains(item.clause));
    }
  }

  private void exit(Item item, boolean structured, boolean finalize) {
    Memories memories = executor.memories;
    boolean all = finalize || (memories.openMp && item.clause.equals("delete"));
    if (item.clause.endsWith("tach")) {
      memories.attach(item.descriptor, -1);
    } else {
      memories.unmap(item.data, item.descriptor, structured, TO_HOST.contains(item.clause), all);
    }
  }

  /** A clause does nothing for a variable without memory. */
  private static List<Item> dataOf(List<Clause> clauses, Names names) {
    List<Item> items = new ArrayList<>();
    for (Clause clause : clauses.stream().filter(Clause::isData).toList()) {
      for (Expression item : clause.items) {
        Expression whole = item.is("(") ? item.operand(0) : item;
        Entity entity = names.entity(whole);
        if (item.is("(") || names.target(entity) != null) {
          View descriptor = whole.is("%") && entity.dynamic() ? entity.view() : null;
          items.add(new Item(clause.name, names.view(item), descriptor));
        }
      }
    }
    return items;
  }

  private List<Clause> clausesOf(Statement directive) {
    List<Clause> clauses = new ArrayList<>();
    Matcher word = WORD.matcher(directive.text());
    for (int at = 0; word.find(at); ) {
      String name = word.group(1);
      boolean hasList = word.group(2) != null;
      String list = hasList ? directive.inParentheses(word.start()) : "";
      at = hasList ? directive.behindParentheses(word.start()) : word.end();
      int colon = name.equals("map") || name.equals("reduction") ? list.indexOf(':') : -1;
      String prefix = list.substring(0, Math.max(0, colon)).strip();
      Clause clause =
          new Clause(
              name.equals("map") ? prefix : name,
              prefix,
              executor.parse(list.substring(colon + 1)));
      Fault.unless(clause.isData() || OTHERS.contains(name), "cannot run the clause " + name);
      clauses.add(clause);
    }
    return clauses;
  }

  private static boolean startsKernel(List<Clause> clauses) {
    return has(clauses, "target")
        || (has(clauses, "acc")
            && Stream.of("parallel", "serial", "kernels").anyMatch(name -> has(clauses, name)));
  }

  private static boolean has(List<Clause> clauses, String name) {
    return clauses.stream().anyMatch(clause -> clause.name.equals(name));
  }

  private static boolean lists(List<Clause> clauses, String clause, String variable) {
    return itemsOf(clauses, clause).anyMatch(item -> item.is(variable));
  }

  private static Stream<Expression> itemsOf(List<Clause> clauses, String name) {
    return clauses.stream().filter(one -> one.name.equals(name)).flatMap(one -> one.items.stream());
  }
}
