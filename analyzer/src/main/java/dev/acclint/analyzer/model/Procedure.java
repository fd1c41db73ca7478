package dev.acclint.analyzer.model;

import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.Directive;
import dev.acclint.analyzer.syntax.Header;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A subroutine, a function, the main program, or an interface body. */
public final class Procedure extends Scope implements Symbol {
  /** How the procedure is written. */
  public enum Form {
    PROGRAM,
    DEFINITION,
    INTERFACE,
    /** An interface that only gives a shape, and names no procedure. */
    ABSTRACT,
    /** `module procedure name`, which takes its dummies from its interface. */
    SEPARATE
  }

  /** Whether its `end` statement was found. */
  boolean closed;

  int lastLine;

  private final Header.Procedure header;
  private final Form form;
  private final @Nullable String generic;
  private final Lazy<Body> body = new Lazy<>(() -> BodyBuilder.build(this));
  private volatile @Nullable List<Variable> dummies;

  Procedure(
      Translation translation,
      @Nullable Scope enclosing,
      Statement head,
      Header.Procedure header,
      Form form,
      @Nullable String generic) {
    super(translation, enclosing, head);
    this.header = header;
    this.form = form;
    this.generic = generic;
  }

  @Override
  public String name() {
    return header.name().name();
  }

  @Override
  public Location location() {
    return form == Form.PROGRAM || form == Form.SEPARATE
        ? head().location()
        : head().locate(header.name());
  }

  public Header.Procedure header() {
    return header;
  }

  public Body body() {
    return body.get();
  }

  /** For work that needs the body once: one that nobody has asked for yet is not kept. */
  public <T> T withBody(Function<Body, T> work) {
    Body known = body.peek();
    return work.apply(known != null ? known : BodyBuilder.build(this));
  }

  public int lastLine() {
    return lastLine;
  }

  public boolean isProgram() {
    return form == Form.PROGRAM;
  }

  /** A separate module procedure does not say what it is. */
  public boolean isCertainlySubroutine() {
    return !header.function() && form != Form.SEPARATE;
  }

  public boolean isInterface() {
    return form == Form.INTERFACE || form == Form.ABSTRACT;
  }

  /**
   * Whether it is an interface for a dummy procedure or a pointer, and so for no procedure of its
   * name.
   */
  public boolean isPlaceholder() {
    return form == Form.ABSTRACT
        || (form == Form.INTERFACE
            && enclosing().orElse(null) instanceof Procedure host
            && host.dummyNames().contains(name()));
  }

  public boolean has(Attribute prefix) {
    return header.prefixes().contains(prefix);
  }

  /**
   * Whether an unknown macro, a missing include or an unreadable directive may stand for a
   * `routine` directive.
   */
  public boolean mayHideDirectives() {
    return has(Attribute.UNKNOWN)
        || incomplete
        || !table().unreadable.isEmpty()
        || (hasDirectives
            && statements.stream()
                .anyMatch(s -> s.isDirective() && s.syntax() instanceof Directive.Unknown));
  }

  public static boolean callsOpenAcc(Statement statement) {
    String text = statement.text();
    return switch (text.charAt(0) | 0x20) {
      case 'c' ->
          Text.matches(text, 0, "call") && Text.matches(text, Text.skipBlanks(text, 4), "acc_");
      case 'i' -> Text.matches(text, 0, "if") && Text.indexOf(text, "call acc_", 0) >= 0;
      default -> false;
    };
  }

  /** Whether CUDA Fortran compiles it for the device. */
  public boolean isCuda() {
    return has(Attribute.GLOBAL) || has(Attribute.DEVICE);
  }

  /** The generic whose interface block holds this interface body. */
  public Optional<String> generic() {
    return Optional.ofNullable(generic);
  }

  /** Whether other files reach this definition by its name alone, or through an interface body. */
  public boolean isLinkedByName() {
    return form == Form.SEPARATE
        || (form == Form.DEFINITION && (enclosing().isEmpty() || has(Attribute.MODULE)));
  }

  /** The interface that a separate module procedure takes its dummies from. */
  Optional<Procedure> declaringInterface() {
    if (form != Form.SEPARATE) {
      return Optional.empty();
    }
    return enclosing().flatMap(host -> NameResolver.interfaceBody(host, name()));
  }

  public List<String> dummyNames() {
    return declaringInterface().orElse(this).header.dummies();
  }

  /** The dummy of this name, unless it is a procedure or an alternate return. */
  public Optional<Variable> dummy(String name) {
    return declaringInterface().orElse(this).table().symbols.get(name) instanceof Variable variable
            && variable.isDummy()
        ? Optional.of(variable)
        : Optional.empty();
  }

  public @Nullable Variable dummyAt(int position) {
    List<String> names = dummyNames();
    return position < names.size() ? dummy(names.get(position)).orElse(null) : null;
  }

  public List<Variable> dummies() {
    List<Variable> known = dummies;
    if (known == null) {
      known = new ArrayList<>();
      for (String name : dummyNames()) {
        dummy(name).ifPresent(known::add);
      }
      dummies = known;
    }
    return known;
  }

  /** Whether the variable is one of its dummies or locals, in a block or not. */
  public boolean owns(Variable variable) {
    Scope scope = variable.scope();
    while (scope instanceof BlockScope) {
      scope = scope.enclosing().orElseThrow();
    }
    return scope == this
        || (form == Form.SEPARATE && variable.isDummy() && dummies().contains(variable));
  }

  /** Whether no caller can see the variable. */
  public boolean keepsToItself(Variable variable) {
    return !variable.isDummy() && !variable.isGlobal() && owns(variable);
  }

  public Optional<Variable> result() {
    return header.function() ? variable(header.result()) : Optional.empty();
  }

  /** Whether the statement is compiled only with macros that the likeliest GPU build lacks. */
  public boolean needsUnusualMacros(Statement statement) {
    return versions().stream()
        .limit(1)
        .anyMatch(likeliest -> likeliest != this && !likeliest.statements.contains(statement));
  }

  /**
   * Whether this is not the likeliest GPU build's version, and has no directive that that one
   * lacks.
   */
  public boolean isVariantWithoutOwnDirectives() {
    Procedure likeliest = versions().get(0);
    return likeliest.translation() != translation()
        && new HashSet<>(likeliest.statements)
            .containsAll(statements.stream().filter(Statement::isDirective).toList());
  }

  /** Whether text of it that other macros would bring in has the word. */
  public boolean hasInOtherBuilds(String word) {
    return hasInOtherBuilds(word, head().line(), lastLine);
  }

  /** The same for the text between two of its lines. */
  public boolean hasInOtherBuilds(String word, int first, int last) {
    return translation().text().branches().stream()
        .filter(branch -> branch.skipped() != null && branch.file() == translation().file())
        .filter(branch -> branch.firstLine() > first && branch.lastLine() <= last)
        .anyMatch(
            branch -> !branch.reach().macros().isEmpty() && Text.hasWord(branch.text(), word));
  }

  /** This procedure in each analysed configuration of its file that has it. */
  public List<Procedure> versions() {
    List<Procedure> found =
        translation().linker().translations(translation().path()).stream()
            .flatMap(other -> other.procedures().stream())
            .filter(this::isSameAs)
            .toList();
    return found.isEmpty() ? List.of(this) : found;
  }

  public boolean isSameAs(Procedure other) {
    return this == other || (name().equals(other.name()) && id().equals(other.id()));
  }
}
