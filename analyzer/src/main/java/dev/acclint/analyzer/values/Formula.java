package dev.acclint.analyzer.values;

import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.types.Arithmetic;
import dev.acclint.analyzer.types.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The value of a scalar, in terms of what its procedure starts with. Truth is 1 and falsehood 0.
 * The factories fold what they can, so that equal conditions mostly have equal formulas.
 */
public final class Formula {
  /** The forms of a formula. */
  public enum Kind {
    NUMBER,
    /** A dummy on entry, or a static variable or a component at any time. */
    VARIABLE,
    /** A value that only the run knows: see {@link Version}. */
    VERSION,
    PRESENT,
    ALLOCATED,
    ON_DEVICE,
    /** A function or an operator that is not interpreted. */
    APPLY,
    NOT,
    AND,
    EQUALS,
    BELOW,
    CHOICE
  }

  /**
   * What a variable holds from one place on.
   *
   * @param input whether it comes from outside the program
   */
  public record Version(
      String procedure, int block, int position, @Nullable Storage variable, boolean input) {}

  public static final Formula TRUE = number(1);
  public static final Formula FALSE = number(0);

  private final Kind kind;
  private final long number;
  private final Object symbol;
  private final Formula[] operands;
  private final int hash;
  private final int size;

  /** A Bloom filter of its subjects. */
  private final long subjectBits;

  private final boolean hasVersion;
  private final boolean hasInquiry;
  private final boolean lasting;
  private @Nullable Formula negation;
  private @Nullable List<Formula> subjects;

  /** What {@link Satisfiability} has found of it, by the premises. */
  @Nullable Map<List<Formula>, Satisfiability.Verdict> verdicts;

  private Formula(Kind kind, long number, Object symbol, Formula... operands) {
    this.kind = kind;
    this.number = number;
    this.symbol = symbol;
    this.operands = operands;
    int ownHash = (kind.name().hashCode() * 31 + Long.hashCode(number)) * 31 + symbol.hashCode();
    int count = 1;
    long bits = 0;
    boolean version = kind == Kind.VERSION;
    boolean allStatic = !version && !(symbol instanceof Storage storage && !storage.isStatic());
    boolean inquiry = kind == Kind.PRESENT || kind == Kind.ALLOCATED || kind == Kind.ON_DEVICE;
    for (Formula operand : operands) {
      ownHash = ownHash * 37 + operand.hash;
      count += operand.size;
      bits |= operand.subjectBits;
      version |= operand.hasVersion;
      allStatic &= operand.lasting;
      inquiry |= operand.hasInquiry;
    }
    this.hash = ownHash;
    this.size = count;
    this.subjectBits = isTest() ? bits : bit();
    this.hasVersion = version;
    this.lasting = allStatic;
    this.hasInquiry = inquiry;
  }

  public static Formula number(long value) {
    return new Formula(Kind.NUMBER, value, "");
  }

  public static Formula truth(boolean holds) {
    return holds ? TRUE : FALSE;
  }

  /** A variable's value, or an inquiry about it. */
  public static Formula about(Kind kind, Storage storage) {
    return new Formula(kind, 0, storage);
  }

  public static Formula of(Version version) {
    return new Formula(Kind.VERSION, 0, version);
  }

  public static Formula apply(String name, Formula... operands) {
    if (operands.length == 2 && operands[0].isNumber() && operands[1].isNumber()) {
      if (name.equals("btest")) {
        return number((operands[0].number >> operands[1].number) & 1);
      }
      OptionalLong folded =
          Arithmetic.binary(
                  name, new Value.Int(operands[0].number), new Value.Int(operands[1].number))
              .asLong();
      if (folded.isPresent()) {
        return number(folded.getAsLong());
      }
    }
    return new Formula(Kind.APPLY, 0, name, operands);
  }

  public static Formula choice(Formula test, Formula chosen, Formula otherwise, boolean logical) {
    if (test.isNumber() || chosen.equals(otherwise)) {
      return test.isFalse() ? otherwise : chosen;
    }
    if (!logical) {
      return new Formula(Kind.CHOICE, 0, "", test, chosen, otherwise);
    }
    return chosen.isTrue()
        ? test.or(otherwise)
        : otherwise.isTrue()
            ? test.not().or(chosen)
            : test.and(chosen).or(test.not().and(otherwise));
  }

  public Formula not() {
    if (negation == null) {
      negation =
          isNumber()
              ? truth(isFalse())
              : kind == Kind.NOT ? operands[0] : new Formula(Kind.NOT, 0, "", this);
    }
    return negation;
  }

  public Formula and(Formula other) {
    if (isFalse() || other.isTrue() || equals(other)) {
      return this;
    }
    return isTrue() || other.isFalse()
        ? other
        : negates(other) ? FALSE : new Formula(Kind.AND, 0, "", this, other);
  }

  public Formula or(Formula other) {
    return not().and(other.not()).not();
  }

  public Formula equalTo(Formula other) {
    if (other.isNumber() || isNumber()) {
      return other.isNumber() ? test(Kind.EQUALS, other.number) : other.test(Kind.EQUALS, number);
    }
    return equals(other)
        ? TRUE
        : (hash < other.hash ? apply("-", this, other) : apply("-", other, this))
            .test(Kind.EQUALS, 0);
  }

  public Formula below(Formula other) {
    if (other.isNumber() || isNumber()) {
      return other.isNumber()
          ? test(Kind.BELOW, other.number)
          : other.test(Kind.BELOW, number + 1).not();
    }
    return equals(other)
        ? FALSE
        : hash < other.hash
            ? apply("-", this, other).test(Kind.BELOW, 0)
            : apply("-", other, this).test(Kind.BELOW, 1).not();
  }

  private Formula test(Kind how, long bound) {
    if (kind == Kind.CHOICE) {
      return choice(operands[0], operands[1].test(how, bound), operands[2].test(how, bound), true);
    }
    if (name().equals("-") && operands.length == 2 && operands[1].isNumber()) {
      return operands[0].test(how, bound + operands[1].number);
    }
    if (name().equals("-") && operands.length == 2 && operands[0].isNumber()) {
      return how == Kind.EQUALS
          ? operands[1].test(how, operands[0].number - bound)
          : operands[1].test(how, operands[0].number - bound + 1).not();
    }
    return isNumber()
        ? truth(how == Kind.EQUALS ? number == bound : number < bound)
        : new Formula(how, bound, "", this);
  }

  /** With each leaf replaced; itself if none changes. */
  public Formula with(UnaryOperator<Formula> leaf) {
    if (operands.length == 0) {
      return kind == Kind.NUMBER || kind == Kind.APPLY ? this : leaf.apply(this);
    }
    Formula[] replaced = operands;
    for (int i = 0; i < operands.length; i++) {
      Formula operand = operands[i].with(leaf);
      if (!operand.equals(operands[i])) {
        replaced = replaced == operands ? operands.clone() : replaced;
        replaced[i] = operand;
      }
    }
    return replaced == operands
        ? this
        : switch (kind) {
          case NOT -> replaced[0].not();
          case AND -> replaced[0].and(replaced[1]);
          case EQUALS, BELOW -> replaced[0].test(kind, number);
          case CHOICE -> choice(replaced[0], replaced[1], replaced[2], false);
          default -> apply(name(), replaced);
        };
  }

  /** Whether it or a formula below it passes the test. */
  public boolean has(Predicate<Formula> test) {
    if (test.test(this)) {
      return true;
    }
    for (Formula operand : operands) {
      if (operand.has(test)) {
        return true;
      }
    }
    return false;
  }

  public void forEachPart(Consumer<Formula> visitor) {
    visitor.accept(this);
    for (Formula operand : operands) {
      operand.forEachPart(visitor);
    }
  }

  /** The formulas that all hold when it does. */
  public List<Formula> conjuncts() {
    if (kind != Kind.AND) {
      return List.of(this);
    }
    List<Formula> all = new ArrayList<>(operands[0].conjuncts());
    all.addAll(operands[1].conjuncts());
    return all;
  }

  public Kind kind() {
    return kind;
  }

  public boolean isNumber() {
    return kind == Kind.NUMBER;
  }

  public boolean isTrue() {
    return isNumber() && number != 0;
  }

  public boolean isFalse() {
    return isNumber() && number == 0;
  }

  /** Its value, or the bound that it compares with. */
  public long number() {
    return number;
  }

  public Formula operand(int index) {
    return operands[index];
  }

  public int arity() {
    return operands.length;
  }

  public String name() {
    return symbol instanceof String name ? name : "";
  }

  /** What a leaf is about. */
  public @Nullable Storage storage() {
    return symbol instanceof Storage storage
        ? storage
        : symbol instanceof Version version ? version.variable() : null;
  }

  public @Nullable Version version() {
    return symbol instanceof Version version ? version : null;
  }

  public int size() {
    return size;
  }

  /** Whether it means the same in every procedure. */
  public boolean isLasting() {
    return lasting;
  }

  public boolean hasVersion() {
    return hasVersion;
  }

  /** Whether it asks if something is present, allocated or on the device. */
  public boolean hasInquiry() {
    return hasInquiry;
  }

  /** Whether both test one value. */
  public boolean relatesTo(Formula other) {
    List<Formula> own = (subjectBits & other.subjectBits) == 0 ? List.of() : subjects();
    for (int i = 0; i < own.size(); i++) {
      if ((own.get(i).subjectBits & other.subjectBits) != 0
          && other.subjects().contains(own.get(i))) {
        return true;
      }
    }
    return false;
  }

  /** A Bloom filter of the values that it tests. */
  public long subjectBits() {
    return subjectBits;
  }

  /** One of 64 bits, for filters of formulas. */
  public long bit() {
    return 1L << ((hash * 0x9E3779B9) >>> 26);
  }

  /** The values that it tests. */
  public List<Formula> subjects() {
    if (subjects == null) {
      subjects =
          !isTest()
              ? List.of(this)
              : operands.length == 1
                  ? operands[0].subjects()
                  : Arrays.stream(operands)
                      .flatMap(operand -> operand.subjects().stream())
                      .distinct()
                      .toList();
    }
    return subjects;
  }

  private boolean isTest() {
    return kind == Kind.NOT || kind == Kind.AND || kind == Kind.EQUALS || kind == Kind.BELOW;
  }

  public boolean negates(Formula other) {
    return kind == Kind.NOT
        ? operands[0].equals(other)
        : other.kind == Kind.NOT && equals(other.operands[0]);
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return this == object
        || (object instanceof Formula other
            && hash == other.hash
            && kind == other.kind
            && number == other.number
            && symbol.equals(other.symbol)
            && Arrays.equals(operands, other.operands));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return isNumber()
        ? Long.toString(number)
        : kind
            + " "
            + (symbol instanceof Version ? storage() : symbol)
            + (operands.length == 0 ? "" : number + Arrays.toString(operands));
  }
}
