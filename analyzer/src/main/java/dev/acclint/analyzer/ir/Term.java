package dev.acclint.analyzer.ir;

import dev.acclint.analyzer.types.Intrinsics;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** An expression with its type, kind and shape. It has no effects: calls are operations. */
public sealed interface Term
    permits Place,
        Term.Constant,
        Term.Operation,
        Term.Conversion,
        Term.Range,
        Term.Sequence,
        Term.Result,
        Term.ProcedureName,
        Term.Unknown {
  Type INDEX = Type.of(Type.Family.INTEGER, 4);
  Type TRUTH = Type.of(Type.Family.LOGICAL, 4);

  default Type type() {
    return Type.UNKNOWN;
  }

  /** -1 if unknown. */
  default int rank() {
    return 0;
  }

  /** The terms directly below it. */
  default List<Term> operands() {
    return List.of();
  }

  /** Its extent in a dimension from 0; an inquiry where only the run knows it. */
  default Term extent(int dimension) {
    return new Operation("size", List.of(this, integer(dimension + 1L)), INDEX, 0);
  }

  default OptionalLong asLong() {
    return OptionalLong.empty();
  }

  static Term integer(long value) {
    return new Constant(new Value.Int(value), INDEX);
  }

  /** Arithmetic on subscripts, folded where both are constants. */
  static Term index(String operator, Term left, Term right) {
    if (left.asLong().isPresent() && right.asLong().isPresent()) {
      long a = left.asLong().getAsLong();
      long b = right.asLong().getAsLong();
      if (!operator.equals("/") || b != 0) {
        return integer(
            switch (operator) {
              case "+" -> a + b;
              case "-" -> a - b;
              case "*" -> a * b;
              default -> a / b;
            });
      }
    }
    return new Operation(
        operator, List.of(left, right), INDEX, Math.max(left.rank(), right.rank()));
  }

  /** A scalar literal or named constant. */
  record Constant(Value value, Type type) implements Term {
    public static final Constant TRUE = new Constant(new Value.Bool(true), TRUTH);

    @Override
    public OptionalLong asLong() {
      return value.asLong();
    }
  }

  /** An intrinsic operator or function, by its spelling. Operands of an operator have one type. */
  record Operation(String name, List<Term> operands, Type type, int rank) implements Term {
    /** Whether it looks at its first operand's shape, status or address, and not at its values. */
    public boolean isInquiry() {
      return Intrinsics.isInquiry(name) || name.equals("acc_is_present");
    }
  }

  record Conversion(Term operand, Type type) implements Term {
    @Override
    public int rank() {
      return operand.rank();
    }

    @Override
    public List<Term> operands() {
      return List.of(operand);
    }
  }

  /** A subscript triplet; what is left out is the array's own bound, or 1. */
  record Range(@Nullable Term low, @Nullable Term high, @Nullable Term step) implements Term {
    public static final Range WHOLE = new Range(null, null, null);

    @Override
    public int rank() {
      return 1;
    }

    @Override
    public List<Term> operands() {
      List<Term> given = new ArrayList<>(3);
      for (Term part : new Term[] {low, high, step}) {
        if (part != null) {
          given.add(part);
        }
      }
      return given;
    }
  }

  /** An array constructor; with an index and its range, an implied loop. */
  record Sequence(List<Term> items, @Nullable Place index, Range range) implements Term {
    @Override
    public Type type() {
      return items.isEmpty() ? Type.UNKNOWN : items.get(0).type();
    }

    @Override
    public int rank() {
      return 1;
    }

    @Override
    public List<Term> operands() {
      List<Term> all = range.operands();
      all.addAll(items);
      return all;
    }
  }

  /** What an earlier call returned. */
  record Result(Op.Call call, Type type, int rank) implements Term {}

  /** A procedure as an argument, or as the target of a pointer. */
  record ProcedureName(Callee callee) implements Term {}

  /** What cannot be resolved, such as a name from a missing module, with the terms that it uses. */
  record Unknown(String name, List<Term> operands) implements Term {
    @Override
    public int rank() {
      return -1;
    }
  }

  /** Whether they are written alike, wherever they stand. */
  static boolean areAlike(List<Term> some, List<Term> others) {
    boolean alike = some.size() == others.size();
    for (int i = 0; alike && i < some.size(); i++) {
      Term a = some.get(i);
      Term b = others.get(i);
      alike =
          a.getClass() == b.getClass()
              && a.asLong().equals(b.asLong())
              && areAlike(a.operands(), b.operands())
              && !(a instanceof Place one && b instanceof Place other && !one.holds(other))
              && !(a instanceof Operation one
                  && b instanceof Operation other
                  && !one.name().equals(other.name()));
    }
    return alike;
  }
}
