package dev.acclint.cli;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A program on integers with a time loop, as one would be given to port. Each has a few of the
 * features, so that none hides the faults of another. Some are not valid: a run tells.
 */
final class RandomCpuProgram {
  private enum Feature {
    CALLS,
    SECTIONS,
    ALLOCATABLES,
    LATE_ALLOCATION,
    POINTERS,
    COMPONENTS,
    TILES,
    JUMPS,
    FUNCTIONS,
    CONTAINED,
    ASSOCIATE,
    PRIVATE_DATA,
    RECURSION,
    HALF_PORTED,
    MAPPED
  }

  /**
   * A row of {@code n} numbers.
   *
   * @param element with a hole for the subscript
   * @param memory equal for those that a call must not get twice
   */
  private record Row(String whole, String element, String memory) {
    static Row of(String name) {
      return new Row(name, name + "(%s)", name);
    }

    String at(String subscript) {
      return element.replace("%s", subscript);
    }
  }

  /** A subroutine, with the memory that it reaches without an argument. */
  private record Callee(
      String name, int rows, boolean explicitShape, boolean takesGrid, Set<String> reach) {}

  private final Random random;
  private final boolean openMp;
  private final Set<Feature> features = EnumSet.noneOf(Feature.class);
  private final List<Row> globals = new ArrayList<>();
  private final List<Callee> callees = new ArrayList<>();
  private final List<String> lines = new ArrayList<>();
  private List<Row> rows = List.of();
  private Set<String> reach = new HashSet<>();
  private boolean inMain;
  private int labels;
  private int regions;

  private RandomCpuProgram(Random random, boolean openMp) {
    this.random = random;
    this.openMp = openMp;
    for (Feature feature : Feature.values()) {
      if (random.nextInt(feature == Feature.CALLS ? 3 : 8) < 2) {
        features.add(feature);
      }
    }
  }

  static String next(Random random, boolean openMp) {
    RandomCpuProgram program = new RandomCpuProgram(random, openMp);
    program.module();
    program.main();
    return indented(program.lines);
  }

  private void module() {
    add("module fields", "implicit none", "integer, parameter :: n = 6");
    if (has(Feature.COMPONENTS) || has(Feature.TILES)) {
      add("type grid", "integer :: s", "integer :: f(n)");
      String how = has(Feature.POINTERS) ? "pointer" : "allocatable";
      add("integer, " + how + " :: d(:)", "integer, " + how + " :: e(:)", "end type");
    }
    add("integer :: turn", "integer :: total", "integer :: calls = 0");
    declare("integer :: %s(n)", "a");
    String access = has(Feature.PRIVATE_DATA) ? ", private" : "";
    declare("integer" + access + " :: %s(n)", "b");
    if (has(Feature.SECTIONS)) {
      add("integer :: m(n, n)", "integer :: long(2*n)");
      globals.add(new Row("m(:, 2)", "m(%s, 2)", "m"));
      globals.add(new Row("m(3, :)", "m(3, %s)", "m"));
      globals.add(new Row("long(1:n)", "long(%s)", "long"));
      globals.add(new Row("long(n+1:2*n)", "long(n+%s)", "long"));
    }
    if (has(Feature.ALLOCATABLES)) {
      declare("integer, allocatable" + access + " :: %s(:)", "c", "h");
    }
    if (has(Feature.LATE_ALLOCATION)) {
      add("integer, allocatable :: late(:)", "integer, allocatable :: spare(:)");
    }
    if (has(Feature.POINTERS)) {
      add("integer, target :: t1(n)", "integer, target :: t2(2*n)");
      declare("integer, pointer :: %s(:)", "p", "q");
    }
    if (has(Feature.COMPONENTS)) {
      add("type(grid) :: g");
      Stream.of("d", "e", "f").forEach(name -> globals.add(component("g", name, "g")));
    }
    if (has(Feature.TILES)) {
      add("type(grid), allocatable :: tiles(:)");
      globals.add(component("tiles(1)", "d", "tiles"));
      globals.add(component("tiles(2)", "d", "tiles"));
    }
    add("contains");
    helpers();
    for (int i = has(Feature.CALLS) || has(Feature.PRIVATE_DATA) ? 1 + random.nextInt(3) : 0;
        i > 0;
        i--) {
      subroutine("work" + i, globals);
    }
    add("subroutine setup", "integer :: i", "total = 0", "turn = 0");
    giveMemory();
    add("do i = 1, n");
    globals.forEach(row -> add(row.at("i") + " = " + random.nextInt(9) + " * i + 1"));
    add("end do", "end subroutine", "end module");
  }

  private void declare(String form, String... names) {
    for (String name : names) {
      add(form.formatted(name));
      globals.add(Row.of(name));
    }
  }

  private static Row component(String object, String name, String memory) {
    return new Row(object + "%" + name, object + "%" + name + "(%s)", memory);
  }

  private void helpers() {
    if (has(Feature.FUNCTIONS)) {
      add("integer function twice(x)", "integer, intent(in) :: x", "twice = 2 * x", "end function");
      add("integer function ends(x)", "integer :: x(n)", "ends = x(1) + x(n)", "end function");
      add("integer function norm(x)", "integer :: x(:)", "integer :: i", "norm = 0");
      add("do i = 1, n", "norm = norm + x(i)", "end do", "end function");
      add("subroutine bump(x)", "integer :: x", "x = mod(x + 7, 101)", "end subroutine");
    }
    if (has(Feature.POINTERS)) {
      add("subroutine swap(x, y)", "integer, pointer :: x(:), y(:), z(:)");
      add("z => x", "x => y", "y => z", "end subroutine");
    }
  }

  private void giveMemory() {
    if (has(Feature.SECTIONS)) {
      add("m = 3");
    }
    if (has(Feature.ALLOCATABLES)) {
      add("allocate(c(n), h(n))");
    }
    if (has(Feature.POINTERS)) {
      add(pick("p => t1", "p => t2(1:n)", "allocate(p(n))"));
      add(pick("q => t2(n+1:2*n)", "allocate(q(n))"), "t2 = 0");
    }
    if (has(Feature.COMPONENTS)) {
      add("allocate(g%d(n), g%e(n))", "g%s = 2");
    }
    if (has(Feature.TILES)) {
      add("allocate(tiles(2))", "do i = 1, 2", "allocate(tiles(i)%d(n), tiles(i)%e(n))");
      add("tiles(i)%e = i", "tiles(i)%f = 5", "tiles(i)%s = i", "end do");
    }
  }

  private void subroutine(String name, List<Row> visible) {
    inMain = false;
    reach = new HashSet<>();
    rows = new ArrayList<>(visible.stream().filter(row -> chance(3)).toList());
    List<String> dummies = new ArrayList<>(List.of("x", "y").subList(0, random.nextInt(3)));
    String shape = pick("n", "n", "n", ":", ":", "*");
    dummies.forEach(
        dummy ->
            rows.add(new Row(shape.equals("*") ? dummy + "(1:n)" : dummy, dummy + "(%s)", dummy)));
    boolean recursive = has(Feature.RECURSION) && chance(2);
    int count = dummies.size();
    boolean takesGrid = (has(Feature.COMPONENTS) || has(Feature.TILES)) && chance(3);
    String head = name + "(" + String.join(", ", takesGrid ? with(dummies, "o") : dummies) + ")";
    add((recursive ? "recursive " : "") + "subroutine " + head);
    dummies.forEach(dummy -> add("integer :: " + dummy + "(" + shape + ")"));
    if (takesGrid) {
      add("type(grid) :: o");
      Stream.of("d", "e", "f").forEach(part -> rows.add(component("o", part, "o")));
    }
    scalars();
    if (rows.isEmpty()) {
      rows.add(visible.get(0));
    }
    int work = random.nextInt(has(Feature.LATE_ALLOCATION) ? 6 : 4);
    switch (work) {
      case 0 -> add("integer :: w(n)");
      case 1 -> add("integer, save :: w(n)");
      case 4 -> add("integer, allocatable :: w(:)", "allocate(w(n))");
      case 5 -> add("integer, allocatable, save :: w(:)", "if (.not. allocated(w)) allocate(w(n))");
      default -> {}
    }
    add("s = 1");
    if (work != 2 && work != 3) {
      if (work % 4 == 1) {
        add("if (turn <= 1) w = 0");
      } else {
        fill(Row.of("w"));
      }
      rows.add(Row.of("w"));
    }
    block(1 + random.nextInt(4), 1, false);
    if (recursive) {
      add("calls = calls + 1", "if (mod(calls, 2) == 1) call " + head);
      block(random.nextInt(2), 1, false);
    }
    if (work == 4 && chance(2)) {
      add("deallocate(w)");
    }
    add("end subroutine");
    reach.removeAll(Set.of("x", "y", "o", "w"));
    callees.add(new Callee(name, count, !shape.equals(":"), takesGrid, reach));
  }

  private void scalars() {
    Stream.of("i", "j", "k", "s", "t").forEach(name -> add("integer :: " + name));
    if (has(Feature.POINTERS)) {
      add("integer, pointer :: held(:)");
    }
  }

  private void main() {
    List<Row> visible = new ArrayList<>(with(with(globals, Row.of("u")), Row.of("v")));
    visible.removeIf(row -> has(Feature.PRIVATE_DATA) && row.whole.matches("[bch]"));
    int start = lines.size();
    if (has(Feature.CONTAINED)) {
      add("contains");
      subroutine("inner", visible);
    }
    List<String> contained = List.copyOf(lines.subList(start, lines.size()));
    lines.subList(start, lines.size()).clear();
    inMain = true;
    reach = new HashSet<>();
    rows = visible;
    add("program main", "use fields", "implicit none", "integer :: u(n)", "integer :: v(n)");
    scalars();
    add("call setup", "u = 1", "v = 2", "s = 0");
    boolean mapped = has(Feature.MAPPED) && chance(2);
    if (has(Feature.MAPPED) && chance(2)) {
      add(
          (openMp ? "!$omp target" : "!$acc")
              + " enter data "
              + clause(pick("copyin", "copyin", "create")));
    }
    if (mapped) {
      openRegion();
    }
    block(random.nextInt(2), 1, false);
    for (int loops = chance(6) ? 2 : 1; loops > 0; loops--) {
      add(
          chance(5)
              ? new String[] {"turn = 0", "do while (turn < 4)", "turn = turn + 1"}
              : new String[] {"do turn = 1, 4"});
      parallelLoop();
      block(1 + random.nextInt(6), 0, true);
      add("end do");
      block(random.nextInt(2), 1, false);
    }
    if (mapped) {
      closeRegion();
    }
    visible.stream().filter(row -> chance(2)).forEach(row -> add("print *, " + row.whole));
    add("print *, s, total");
    lines.addAll(contained);
    add("end program");
  }

  private void block(int count, int depth, boolean inLoop) {
    for (int i = 0; i < count; i++) {
      switch (random.nextInt(depth < 3 ? 12 : 9)) {
        case 0, 1, 2 -> parallelLoop();
        case 3 -> otherLoop();
        case 4 -> add(simple());
        case 5 -> add(chance(2) ? "if (" + condition() + ") " + simple() : simple());
        case 6, 7 -> call();
        case 8, 9 -> special(depth, inLoop);
        case 10 -> {
          add("if (" + condition() + ") then");
          block(1 + random.nextInt(2), depth + 1, inLoop);
          if (chance(2)) {
            add("else");
            block(1 + random.nextInt(2), depth + 1, inLoop);
          }
          add("end if");
        }
        default -> repeat(depth);
      }
    }
  }

  private void repeat(int depth) {
    if (lines.lastIndexOf("do k = 1, 2") > lines.lastIndexOf("end do ! k")) {
      parallelLoop();
      return;
    }
    List<Row> outer = rows;
    if (has(Feature.TILES)) {
      rows =
          with(
              with(rows, component("tiles(k)", "d", "tiles")), component("tiles(k)", "e", "tiles"));
    }
    add("do k = 1, 2");
    block(1 + random.nextInt(3), depth + 1, true);
    add("end do ! k");
    rows = outer;
  }

  private void fill(Row target) {
    add("do i = 1, n", target.at("i") + " = " + value("i"), "end do");
  }

  private void parallelLoop() {
    Row target = row();
    Row source = row();
    boolean ported =
        has(Feature.HALF_PORTED) && chance(2) && !(target.whole + source.whole).contains("%");
    boolean inRegion = ported && chance(3);
    if (inRegion) {
      openRegion();
    }
    int form = random.nextInt(ported ? 3 : 9);
    if (ported) {
      add(
          (openMp ? "!$omp target teams distribute parallel do" : "!$acc parallel loop")
              + (chance(2) || source.memory.equals(target.memory)
                  ? ""
                  : (openMp ? " map(to: " : " copyin(") + source.whole + ")"));
    }
    String head =
        "do i = "
            + (chance(8)
                ? "1, mod(" + row().at(place()) + ", n) + 1"
                : pick("1, n", "1, n", "2, n - 1", "n, 1, -1", "1, n, 2", "1, turn"));
    String store = target.at("i") + " = ";
    switch (form) {
      case 0 -> add(head, store + source.at("i") + " + 1");
      case 1 -> add(head, store + "mod(" + target.at("i") + " * 3 + " + source.at("i") + ", 101)");
      case 2 -> add(head, "if (" + source.at("i") + " > 20) " + store + "i + turn");
      case 3 -> add(head, "t = " + value("i"), store + "mod(t * t, 101)");
      case 4 ->
          add(
              head,
              pick("s = s + #", "s = max(s, #)", "total = total + #").replace("#", source.at("i")));
      case 5 ->
          add(
              "do i = 2, n - 1",
              store + "mod(" + source.at("i - 1") + " + " + source.at("i + 1") + ", 101)");
      case 6 -> {
        boolean plane = has(Feature.SECTIONS);
        reach.add("m");
        add(head, "do j = 1, n", plane ? "m(j, i) = " + value("j") : store + value("j"), "end do");
      }
      case 7 ->
          add(head, has(Feature.FUNCTIONS) ? "call bump(" + target.at("i") + ")" : store + "s");
      default -> add(head, store + value("i"));
    }
    add("end do");
    if (inRegion) {
      closeRegion();
    }
  }

  private void otherLoop() {
    Row target = row();
    if (chance(6)) {
      add("do while (" + target.at("1") + " < 30)");
      add("do i = 1, n", target.at("i") + " = " + target.at("i") + " + 16", "end do", "end do");
      return;
    }
    add("do i = 2, n");
    switch (random.nextInt(4)) {
      case 0 -> add("if (" + target.at("i") + " > 40) exit", target.at("i") + " = " + value("i"));
      case 1 -> add("print *, " + target.at("i"));
      case 2 -> add(target.at("mod(" + row().at("i") + ", n) + 1") + " = i");
      default ->
          add(target.at("i") + " = mod(" + target.at("i - 1") + " + " + value("i") + ", 101)");
    }
    add("end do");
  }

  private String simple() {
    Row target = row();
    return switch (random.nextInt(11)) {
      case 0, 1 -> target.at(place()) + " = " + value(place());
      case 2 ->
          target.whole
              + " = "
              + pick(
                  "turn",
                  "mod(s, 101)",
                  row().whole,
                  "mod(" + row().whole + " + " + target.whole + ", 101)");
      case 3 -> target.at("2:3") + " = " + pick("7", row().at("4:5")).replace("n+4:5", "4:5");
      case 4 -> "s = " + value(place());
      case 5 ->
          "s = "
              + pick("sum(", "maxval(", has(Feature.FUNCTIONS) ? "norm(" : "size(")
              + target.whole
              + ")";
      case 6 -> "print *, " + target.whole;
      case 7 -> "print *, " + target.at(place()) + ", s";
      case 8 ->
          has(Feature.FUNCTIONS) ? "call bump(" + target.at(place()) + ")" : "total = total + 1";
      case 9 -> "where (" + row().whole + " > 30) " + target.whole + " = turn";
      default -> has(Feature.COMPONENTS) && reaches("g") ? "g%s = " + value(place()) : "s = s + 1";
    };
  }

  private void call() {
    Callee callee = callees.isEmpty() ? null : callees.get(random.nextInt(callees.size()));
    List<String> actuals = new ArrayList<>();
    Set<String> taken = new HashSet<>(callee == null ? Set.of() : callee.reach);
    String grid = has(Feature.COMPONENTS) ? "g" : "tiles(2)";
    boolean possible = callee != null && (!callee.takesGrid || taken.add(grid.replace("(2)", "")));
    for (int tries = 0; possible && actuals.size() < callee.rows && tries < 9; tries++) {
      Row row = row();
      // Fortran forbids a callee to change what it also reaches by another name.
      if (taken.add(row.memory)) {
        boolean byElement = callee.explicitShape && row.memory.equals("long") && chance(2);
        actuals.add(byElement ? row.at("1") : row.whole);
      }
    }
    if (!possible || actuals.size() < callee.rows) {
      add(simple());
      return;
    }
    reach.addAll(taken);
    add(
        (chance(5) ? "if (" + condition() + ") " : "")
            + "call "
            + callee.name
            + "("
            + String.join(", ", callee.takesGrid ? with(actuals, grid) : actuals)
            + ")");
  }

  /** A statement that only one of the features has. */
  private void special(int depth, boolean inLoop) {
    List<Feature> own = List.copyOf(features);
    switch (own.isEmpty() ? Feature.CALLS : own.get(random.nextInt(own.size()))) {
      case COMPONENTS -> {
        if (has(Feature.POINTERS) && reaches("g")) {
          add("held => g%d", "g%d => g%e", "g%e => held");
        } else if (reaches("g")) {
          renew(component("g", "d", "g"));
        }
      }
      case POINTERS -> {
        reach.addAll(Set.of("p", "q"));
        add(
            chance(2)
                ? new String[] {"call swap(p, q)"}
                : new String[] {"held => p", "p => q", "q => held"});
      }
      case MAPPED -> {
        if (chance(3)) {
          add(
              openMp
                  ? "!$omp target update " + pick("to", "from") + "(" + plainRow() + ")"
                  : "!$acc update " + pick("device", "self") + "(" + plainRow() + ") if_present");
        } else {
          openRegion();
          block(1 + random.nextInt(3), depth + 1, false);
          closeRegion();
        }
      }
      case SECTIONS -> edges();
      case JUMPS -> jump(depth, inLoop);
      case LATE_ALLOCATION -> allocateLate(depth);
      case ASSOCIATE -> {
        Row named = row();
        List<Row> outer = rows;
        String name = "z" + depth;
        add("associate (" + name + " => " + named.whole + ")");
        rows = with(rows, new Row(name, name + "(%s)", named.memory));
        parallelLoop();
        add(simple(), "end associate");
        rows = outer;
      }
      case ALLOCATABLES -> {
        if (!rows.contains(Row.of("c"))) {
          call();
        } else if (has(Feature.LATE_ALLOCATION) && chance(2)) {
          reach.addAll(Set.of("c", "h"));
          add("call move_alloc(c, spare)", "call move_alloc(h, c)", "call move_alloc(spare, h)");
        } else {
          renew(Row.of("c"));
        }
      }
      default -> call();
    }
  }

  private void renew(Row row) {
    reach.add(row.memory);
    add("deallocate(" + row.whole + ")", "allocate(" + row.at("n") + ")");
    add(
        chance(2)
            ? new String[] {row.whole + " = 9"}
            : new String[] {"do i = 1, n", row.at("i") + " = i", "end do"});
  }

  /** A nest over a plane, and then its edges and a corner. */
  private void edges() {
    reach.add("m");
    add(
        "do j = 2, n",
        "do i = 2, n",
        "m(i, j) = mod(m(i, j) + " + pick("turn", row().at("j")) + ", 101)",
        "end do",
        "end do");
    for (int i = random.nextInt(3); i >= 0; i--) {
      add(
          "do j = 2, n",
          pick(
              "m(1, j) = m(n, j)", "m(j, 1) = m(j, n)", "m(j, 1) = m(1, j) + s", "s = s + m(1, j)"),
          "end do");
    }
    add(pick("m(1, 1) = m(1, n)", "m(1, 1) = m(n, 1) + j", simple()));
  }

  private void openRegion() {
    regions++;
    add((openMp ? "!$omp target data " : "!$acc data ") + clause(pick("copy", "copyin", "create")));
  }

  private void closeRegion() {
    regions--;
    add(openMp ? "!$omp end target data" : "!$acc end data");
  }

  private String clause(String kind) {
    String type = Map.of("copy", "tofrom", "copyin", "to", "create", "alloc").get(kind);
    return (openMp ? "map(" + type + ": " : kind + "(") + plainRow() + ")";
  }

  /** The name of an array that is no component. */
  private String plainRow() {
    String whole = row().whole;
    return whole.matches("\\w+") ? whole : rows.contains(Row.of("a")) || inMain ? "a" : "total";
  }

  private void jump(int depth, boolean inLoop) {
    if (regions > 0) {
      return;
    }
    String test = "if (" + condition() + ") ";
    if (chance(3)) {
      int label = ++labels * 10;
      add(test + "goto " + label);
      block(1 + random.nextInt(2), depth + 1, inLoop);
      add(label + " continue");
      return;
    }
    String how = inLoop && !chance(4) ? pick("exit", "cycle") : inMain ? "stop" : "return";
    add(
        chance(3)
            ? new String[] {test + "then", simple(), how, "end if"}
            : new String[] {test + how});
  }

  private void allocateLate(int depth) {
    if (rows.contains(Row.of("late"))) {
      return;
    }
    List<Row> outer = rows;
    reach.add("late");
    if (chance(4)) {
      add("late = " + row().whole + " + 1");
    } else {
      add("if (.not. allocated(late)) then", "allocate(late(n))", "late = 4", "end if");
    }
    rows = with(with(rows, Row.of("late")), Row.of("late"));
    parallelLoop();
    block(1 + random.nextInt(2), depth + 1, false);
    rows = outer;
    if (chance(3)) {
      add(pick("", "if (turn == 2) ") + "deallocate(late)");
    }
  }

  private String condition() {
    return pick(
        "mod(turn, 2) == 0",
        "turn == 3",
        "turn > 1",
        "mod(s, 3) == 0",
        "mod(" + row().at(place()) + ", 2) == 0");
  }

  private String value(String index) {
    String first = row().at(index);
    String second =
        switch (random.nextInt(7)) {
          case 0 -> "s";
          case 1 -> "turn";
          case 2 -> has(Feature.COMPONENTS) && reaches("g") ? "g%s" : "total";
          case 3 -> row().at(place());
          case 4 ->
              has(Feature.FUNCTIONS)
                  ? pick("twice(" + first + ")", "ends(" + row().whole + ")")
                  : "3";
          default -> row().at(index);
        };
    return "mod(" + first + " + " + second + " + " + random.nextInt(50) + ", 101)";
  }

  private String place() {
    return pick("1", "2", "n");
  }

  private Row row() {
    // Few rows get most of the uses, so that the statements depend on each other.
    Row row = rows.get(Math.max(random.nextInt(rows.size()), random.nextInt(rows.size())));
    reach.add(row.memory);
    return row;
  }

  private boolean reaches(String memory) {
    return inMain || reach.contains(memory);
  }

  private boolean has(Feature feature) {
    return features.contains(feature);
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private void add(String... more) {
    lines.addAll(List.of(more));
  }

  private static <T> List<T> with(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }

  static String indented(List<String> lines) {
    StringBuilder text = new StringBuilder();
    int depth = 0;
    for (String line : lines) {
      depth -= line.matches("end .*|else|contains") ? 1 : 0;
      text.append("  ".repeat(depth)).append(line).append('\n');
      depth +=
          line.matches(
                  "(module|program|recursive|subroutine|integer function|type|do|associate) .*|.*"
                      + " then|else|contains")
              ? 1
              : 0;
    }
    return text.toString();
  }
}
