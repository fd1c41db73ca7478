package dev.acclint.analyzer.loops;

import dev.acclint.analyzer.ir.Spot;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.symbolic.Access;
import dev.acclint.analyzer.symbolic.Frame;
import dev.acclint.analyzer.symbolic.Trace;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.values.Algebra;
import dev.acclint.analyzer.values.Formula;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Proves that some writes set every element that a read takes, before it does. */
public final class Kills {
  /** How many combinations of conditions are tried, for writes in the branches of an `if`. */
  private static final int MAX_CASES = 128;

  /**
   * @param solid whether it counts as having at least one element
   */
  private record Range(Formula low, Formula high, boolean solid) {
    Range(Formula low, Formula high) {
      this(low, high, true);
    }

    boolean holds(Range other) {
      return (atMost(low, other.low) && atMost(other.high, high))
          || (solid
              && other.low.equals(other.high)
              && (low.equals(other.low) || high.equals(other.low)));
    }

    boolean mayStartAt(Formula value) {
      return high.equals(value) || (atMost(low, value) && !atMost(high, value));
    }
  }

  /** The elements that a write sets, if its conditions hold. */
  private record Box(List<Range> ranges, List<Formula> conditions) {}

  private Kills() {}

  /** Whether it sees only what the writes among these stored within one turn of the frame. */
  public static boolean cover(List<Access> accesses, Access read, Frame within) {
    return cover(accesses, read, within, false);
  }

  /** The same if each loop has an iteration. That is no proof, and only explains a doubt. */
  static boolean coverIfLoopsRun(List<Access> accesses, Access read, Frame within) {
    return cover(accesses, read, within, true);
  }

  private static boolean cover(List<Access> accesses, Access read, Frame within, boolean loopsRun) {
    List<Access> writes =
        accesses.stream().filter(one -> sets(one) && one.storage().holds(read.storage())).toList();
    List<Frame> loops = read.frame().loops();
    Predicate<Formula> counts =
        length ->
            loopsRun || (!length.mayDifferIn(within.bitsInward()) && holdsNoValue(accesses, read));
    // With each loop around it held at one index in turn, innermost first.
    for (int held = loops.size(); held >= within.depth(); held--) {
      List<Box> boxes = new ArrayList<>();
      for (Access write : writes) {
        int common = commonDepth(write, read);
        if ((common <= held ? write.order() < read.order() : runsAhead(write, read, held, common))
            && (loopsRun
                || write.frame().loops().stream().noneMatch(loop -> maySkip(loop, write, read)))) {
          boxOf(write, Math.min(common, held), read.subscripts(), counts).ifPresent(boxes::add);
        }
      }
      long free = -2L << held;
      List<Range> wanted =
          read.subscripts().stream().map(one -> rangeOf(one, free, length -> true)).toList();
      Set<Formula> known = new HashSet<>(read.guard().conditions());
      if (widened(wanted, writes).anyMatch(all -> inEachCase(boxes, all, known))) {
        return true;
      }
    }
    return false;
  }

  /** The writes of one statement to a variable. */
  public static Stream<Access> writesAt(Procedure procedure, Spot statement, Storage written) {
    return Trace.of(procedure).accesses().stream()
        .filter(
            access ->
                access.writes()
                    && !access.isInCallee()
                    && access.origin().site().node() == statement.node()
                    && access.storage().declared().key.equals(written.declared().key));
  }

  /** Whether it sets every element of its array, in the loops that are deeper than these. */
  public static boolean setsAll(Access write, int held) {
    List<Frame> loops = write.frame().loops();
    List<Range> all = boundsOf(write);
    return !all.isEmpty()
        && all.size() == write.subscripts().size()
        && (held == loops.size() || write.guard().since(loops.get(held).guard()).isEmpty())
        && boxOf(write, held, List.of(), length -> true)
            .filter(box -> fill(List.of(box), all, 0))
            .isPresent();
  }

  /**
   * Whether only these accesses give it values. If a loop of theirs then never runs, the program
   * reads garbage as it is, and any copy will do.
   */
  private static boolean holdsNoValue(List<Access> accesses, Access read) {
    Variable variable = read.storage().root().variable();
    Set<Integer> own = accesses.stream().map(Access::order).collect(Collectors.toSet());
    return !variable.isDummy()
        && !variable.isStatic()
        && read.frame().trace().to(read.storage()).stream()
            .noneMatch(other -> other.mayWrite() && !own.contains(other.order()));
  }

  /** A subscript is in bounds, so it lies in the whole array, and in its part to either end. */
  private static Stream<List<Range>> widened(List<Range> wanted, List<Access> writes) {
    List<Range> bounds =
        writes.stream()
            .map(Kills::boundsOf)
            .filter(all -> all.size() == wanted.size())
            .findFirst()
            .orElse(wanted);
    Stream<BinaryOperator<Range>> ways =
        Stream.of(
            (one, all) -> one,
            (one, all) -> all,
            (one, all) -> one.low.equals(one.high) ? new Range(all.low, one.high) : one,
            (one, all) -> one.low.equals(one.high) ? new Range(one.low, all.high) : one);
    return ways.map(
            way ->
                IntStream.range(0, wanted.size())
                    .mapToObj(d -> way.apply(wanted.get(d), bounds.get(d)))
                    .toList())
        .distinct();
  }

  private static List<Range> boundsOf(Access write) {
    return write.frame().trace().assignedBounds().getOrDefault(write.order(), List.of()).stream()
        .map(span -> new Range(span.operands().get(0), span.operands().get(1)))
        .toList();
  }

  /** Whether the loop may have no iteration, where no subscript of the write tells so. */
  private static boolean maySkip(Frame loop, Access write, Access read) {
    return !loop.holds(read.frame())
        && write.subscripts().stream().allMatch(one -> one.factor(loop.index()) == 0)
        && !isPositive(Algebra.extreme(loop.trips(), false, -1L))
        && read.frame().loops().stream().noneMatch(own -> own.trips().equals(loop.trips()));
  }

  private static boolean isPositive(Formula value) {
    return value.isNumber() && value.number() > 0;
  }

  private static boolean sets(Access access) {
    return (access.writes() && access.origin().place().complete())
        || (access.mode() == Use.Mode.UNKNOWN
            && access.origin().dummy() != null
            && access.origin().dummy().has(Attribute.INTENT_OUT));
  }

  private static int commonDepth(Access one, Access other) {
    return (int) one.frame().loops().stream().filter(loop -> loop.holds(other.frame())).count();
  }

  /** As in a recurrence: in the loops that they share, the write comes to each element first. */
  private static boolean runsAhead(Access write, Access read, int held, int common) {
    if (write.subscripts().size() != read.subscripts().size()) {
      return false;
    }
    for (Frame loop : read.frame().loops().subList(held, common)) {
      long ahead = 0;
      for (int d = 0; d < write.subscripts().size(); d++) {
        Formula written = write.subscripts().get(d);
        Formula gap = Algebra.minus(written, read.subscripts().get(d));
        if (written.factor(loop.index()) != 0 && !gap.isNumber()) {
          return false;
        }
        ahead += written.factor(loop.index()) * gap.number() * loop.step().number();
      }
      if (ahead != 0) {
        return ahead > 0;
      }
    }
    return write.order() < read.order();
  }

  /**
   * Empty unless it sets a block, in the loops that are deeper than these. The block may have gaps
   * into which the wanted subscripts never fall.
   *
   * @param counts whether a length that is not a number counts as positive
   */
  private static Optional<Box> boxOf(
      Access write, int held, List<Formula> wanted, Predicate<Formula> counts) {
    long free = -2L << held;
    List<Frame> loops = write.frame().loops();
    Set<Formula> moving = new HashSet<>();
    for (int d = 0; d < write.subscripts().size(); d++) {
      Formula subscript = write.subscripts().get(d);
      int count = 0;
      for (Formula term : subscript.terms()) {
        boolean isIndex = term.kind() == Formula.Kind.INDEX && (Frame.of(term).bit() & free) != 0;
        if (isIndex || term.kind() == Formula.Kind.SPAN) {
          List<Formula> range = (isIndex ? Frame.of(term).range() : term).operands();
          long stride = Math.abs(range.get(2).number() * subscript.factor(term));
          if (++count > 1
              || (isIndex && !moving.add(term))
              || !range.get(2).isNumber()
              || (stride != 1
                  && (d >= wanted.size()
                      || !isMultiple(Algebra.minus(wanted.get(d), subscript), stride)))
              || range.stream().anyMatch(end -> end.mayDifferIn(free))) {
            return Optional.empty();
          }
        } else if (term.mayDifferIn(free)) {
          return Optional.empty();
        }
      }
    }
    List<Formula> conditions = write.guard().conditions();
    return loops.stream().skip(held).anyMatch(Frame::isLeftEarly)
        ? Optional.empty()
        : Optional.of(
            new Box(
                write.subscripts().stream().map(one -> rangeOf(one, free, counts)).toList(),
                conditions));
  }

  /** Whether it is one in each iteration of its loops, and for each element of its spans. */
  private static boolean isMultiple(Formula value, long divisor) {
    if (divisor == 0) {
      return false;
    }
    for (Formula term : value.terms()) {
      long factor = value.factor(term);
      if (factor % divisor != 0) {
        Formula range = term.kind() == Formula.Kind.INDEX ? Frame.of(term).range() : term;
        return range.kind() == Formula.Kind.SPAN
            && range.operand(2).isNumber()
            && factor * range.operand(2).number() % divisor == 0
            && isMultiple(
                Algebra.combine(value, Algebra.minus(range.operand(0), term), factor), divisor);
      }
    }
    return value.number() % divisor == 0;
  }

  private static Range rangeOf(Formula subscript, long loops, Predicate<Formula> counts) {
    Formula low = Algebra.extreme(subscript, false, loops);
    Formula high = Algebra.extreme(subscript, true, loops);
    Formula least = Algebra.extreme(Algebra.minus(high, low), false, -1L);
    return new Range(
        low, high, least.isNumber() ? least.number() >= 0 : counts.test(Algebra.minus(high, low)));
  }

  /** Splits on the conditions of the writes, the latest first, until each case is filled. */
  private static boolean inEachCase(List<Box> boxes, List<Range> wanted, Set<Formula> given) {
    Deque<Set<Formula>> open = new ArrayDeque<>(List.of(given));
    for (int cases = 0; !open.isEmpty(); cases++) {
      Set<Formula> known = open.pop();
      if (fill(
          boxes.stream().filter(box -> known.containsAll(box.conditions)).toList(), wanted, 0)) {
        continue;
      }
      List<Box> possible =
          boxes.stream()
              .filter(box -> box.conditions.stream().map(Formula::not).noneMatch(known::contains))
              .toList();
      Optional<Formula> test =
          possible.stream()
              .flatMap(box -> box.conditions.stream().filter(one -> !known.contains(one)).limit(1))
              .reduce((earlier, later) -> later);
      if (test.isEmpty() || cases >= MAX_CASES || !fill(possible, wanted, 0)) {
        return false;
      }
      open.push(with(known, test.get()));
      open.push(with(known, test.get().not()));
    }
    return true;
  }

  private static Set<Formula> with(Set<Formula> known, Formula test) {
    Set<Formula> more = new HashSet<>(known);
    more.add(test);
    return more;
  }

  /** Cuts one dimension where boxes end, and asks the same of each slice. */
  private static boolean fill(List<Box> boxes, List<Range> wanted, int dimension) {
    if (boxes.stream().anyMatch(box -> box.ranges.size() <= dimension)) {
      return true;
    }
    if (dimension == wanted.size()) {
      return false;
    }
    Range all = wanted.get(dimension);
    Formula next = all.low;
    Set<Formula> tried = new HashSet<>();
    while (tried.add(next)) {
      Formula from = next;
      List<Box> here =
          boxes.stream().filter(box -> box.ranges.get(dimension).mayStartAt(from)).toList();
      if (fill(reaching(here, dimension, new Range(from, all.high)), wanted, dimension + 1)) {
        return true;
      }
      next =
          here.stream()
              .map(box -> box.ranges.get(dimension).high)
              .distinct()
              .filter(
                  end ->
                      fill(reaching(here, dimension, new Range(from, end)), wanted, dimension + 1))
              .reduce((one, other) -> atMost(other, one) || other.equals(from) ? one : other)
              .map(end -> Algebra.plus(end, Formula.ONE))
              .orElse(from);
    }
    return false;
  }

  private static List<Box> reaching(List<Box> boxes, int dimension, Range range) {
    return boxes.stream().filter(box -> box.ranges.get(dimension).holds(range)).toList();
  }

  private static boolean atMost(Formula a, Formula b) {
    Formula gap = Algebra.minus(b, a);
    return gap.isNumber() && gap.number() >= 0;
  }
}
