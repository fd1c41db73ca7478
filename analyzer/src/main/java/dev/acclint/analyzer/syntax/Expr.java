package dev.acclint.analyzer.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An expression, or another form that can stand in an argument list. Names are in lower case. */
public sealed interface Expr {
  /** A name followed by any number of argument lists and components. */
  sealed interface Designator extends Expr, Span {
    Name root();

    /** The names from the root to the last component: `a(i)%b(j)` gives a, b. */
    default List<String> path() {
      List<String> names = new ArrayList<>(2);
      Designator part = this;
      while (!(part instanceof Name)) {
        if (part instanceof Component component) {
          names.add(0, component.name());
          part = component.base();
        } else {
          part = ((Apply) part).base();
        }
      }
      names.add(0, root().name());
      return names;
    }
  }

  record Name(String name, int start) implements Designator {
    @Override
    public Name root() {
      return this;
    }

    @Override
    public int end() {
      return start + name.length();
    }
  }

  /** An element, a section, a substring or a function reference: only symbols can tell. */
  record Apply(Designator base, List<Expr> arguments, int end) implements Designator {
    @Override
    public Name root() {
      return base.root();
    }

    @Override
    public int start() {
      return base.start();
    }
  }

  record Component(Designator base, String name, int end) implements Designator {
    @Override
    public Name root() {
      return base.root();
    }

    @Override
    public int start() {
      return base.start();
    }
  }

  record Literal(TypeSpec.Base type, String text) implements Expr {}

  record Complex(Expr real, Expr imaginary) implements Expr {}

  record Unary(String operator, Expr operand) implements Expr {}

  record Binary(String operator, Expr left, Expr right) implements Expr {}

  record Paren(Expr inner) implements Expr {}

  record ArrayConstructor(List<Expr> items) implements Expr {}

  record ImpliedDo(List<Expr> items, LoopControl control) implements Expr {}

  record Range(@Nullable Expr low, @Nullable Expr high, @Nullable Expr step) implements Expr {
    public static final Range WHOLE = new Range(null, null, null);
  }

  record Keyword(String name, Expr value) implements Expr {}

  /** A `*`; with a label, an alternate return. */
  record Star(int label) implements Expr {}

  /** `/name/` in a clause or a `save` statement. */
  record CommonBlock(String name) implements Expr {}

  /** The expression without its keyword, if it is a keyword argument. */
  default Expr value() {
    return this;
  }

  default Expr withoutParentheses() {
    return this instanceof Paren paren ? paren.inner().withoutParentheses() : this;
  }

  default boolean isName(String name) {
    return this instanceof Name own && own.name().equals(name);
  }

  default List<Expr> children() {
    if (this instanceof Name || this instanceof Literal) {
      return List.of();
    }
    if (this instanceof Binary binary) {
      return List.of(binary.left(), binary.right());
    }
    if (this instanceof Apply apply) {
      return join(List.of(apply.base()), apply.arguments());
    }
    if (this instanceof Component component) {
      return List.of(component.base());
    }
    if (this instanceof Paren paren) {
      return List.of(paren.inner());
    }
    if (this instanceof Unary unary) {
      return List.of(unary.operand());
    }
    if (this instanceof Keyword keyword) {
      return List.of(keyword.value());
    }
    if (this instanceof Range range) {
      return present(range.low(), range.high(), range.step());
    }
    if (this instanceof Complex complex) {
      return List.of(complex.real(), complex.imaginary());
    }
    if (this instanceof ArrayConstructor constructor) {
      return constructor.items();
    }
    return this instanceof ImpliedDo loop ? join(loop.items(), loop.control().bounds()) : List.of();
  }

  /** Visits this expression and all below it, parents first. */
  default void walk(Consumer<Expr> visitor) {
    anyMatch(
        part -> {
          visitor.accept(part);
          return false;
        });
  }

  default boolean anyMatch(Predicate<Expr> test) {
    return ExprSearch.anyMatch(this, test);
  }

  static boolean anyMatch(List<Expr> all, Predicate<Expr> test) {
    return ExprSearch.anyMatch(all, test);
  }

  static boolean anyApply(List<Expr> all, Predicate<Apply> test) {
    return ExprSearch.anyApply(all, test);
  }

  default boolean mentions(String name) {
    return anyMatch(part -> part instanceof Name own && own.name().equals(name));
  }

  /** A normal spelling: equal for expressions that differ only in blanks and letter case. */
  default String text() {
    return ExprPrinter.print(this);
  }

  /** The argument with this keyword, or else the one without a keyword at this position. */
  static Optional<Expr> argument(List<Expr> arguments, String keyword, int position) {
    for (int i = 0; i < arguments.size(); i++) {
      Expr argument = arguments.get(i);
      if (argument instanceof Keyword named ? named.name().equals(keyword) : i == position) {
        return Optional.of(argument.value());
      }
    }
    return Optional.empty();
  }

  static List<Expr> present(@Nullable Expr... candidates) {
    List<Expr> found = new ArrayList<>(candidates.length);
    for (Expr candidate : candidates) {
      if (candidate != null) {
        found.add(candidate);
      }
    }
    return found;
  }

  static List<Expr> join(List<? extends Expr> first, List<? extends Expr> second) {
    List<Expr> both = new ArrayList<>(first.size() + second.size());
    both.addAll(first);
    both.addAll(second);
    return both;
  }
}
