package dev.acclint.rules.fixes;

import dev.acclint.analyzer.acc.DeviceCode;
import dev.acclint.analyzer.finding.Fix;
import dev.acclint.analyzer.finding.Vocabulary;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Regex;
import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.Directive;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.syntax.Exec;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A place where Fortran, OpenACC and OpenMP all allow a new directive. Every fix that adds a line
 * gets its place here.
 *
 * @param line that of the statement, or of the first directive that belongs to it
 */
public record Insertion(Statement before, int line) {
  private static final Regex OPENACC_ATOMIC = new Regex("(?i)\\s*[!c*]\\$acc\\s+atomic.*");

  /** For `routine` and `declare`. */
  public static Optional<Insertion> amongDeclarations(Statement before, Scope scope) {
    int line =
        scope instanceof Procedure procedure && before.file().equals(scope.translation().path())
            ? new Lines(procedure).startOf(before.line()).orElse(0)
            : before.line();
    return line == 0 ? Optional.empty() : above(before, scope, line);
  }

  /** Whether a comment may become a directive, other than `routine`, where it stands. */
  public static boolean isPossibleAt(Location comment, Procedure procedure) {
    Lines lines = new Lines(procedure);
    int line = comment.line();
    return isEditable(procedure.body().root())
        && comment.file().equals(procedure.head().file())
        && lines.startOf(line).orElse(0) == line
        && lines.constructsAround(line).stream()
            .allMatch(
                construct -> inside(construct, procedure).stream().anyMatch(Statement::isDirective))
        && procedure.body().nodes().stream()
            .filter(node -> node.statement().line() < line && node.spans(comment))
            .noneMatch(node -> forbidsDirectiveAt(line, node, lines));
  }

  private static boolean forbidsDirectiveAt(int line, Node around, Lines lines) {
    boolean inOpenMpLoop =
        around instanceof Loop
            && around.computeRegion().isEmpty()
            && lines.isSharedLoop(around.statement().line());
    boolean beforeFirstCase =
        around instanceof Node.Choice
            && around.children().stream().allMatch(branch -> branch.statement().line() > line);
    return takesNoDirective(around) || inOpenMpLoop || beforeFirstCase;
  }

  /** For `atomic`, which nothing but its twin may part from its statement. */
  public static Optional<Insertion> rightBefore(Node node, Vocabulary model) {
    int line = node.statement().line();
    if (!isEditable(node)
        || node.statement().label() != 0
        || node.ancestors().stream().anyMatch(Insertion::takesNoDirective)) {
      return Optional.empty();
    }
    Translation file = node.procedure().translation();
    int start = new Lines(node.procedure(), model).startOf(line).orElse(0);
    boolean behindTwin =
        start == line - 1
            && Vocabulary.of(file) == Vocabulary.OPENMP
            && OPENACC_ATOMIC.matches(file.file().line(start));
    return start == line || behindTwin
        ? above(node.statement(), node.procedure(), line)
        : Optional.empty();
  }

  /**
   * For `update` and `wait`: the last place on the host before a use. It lies outside the loops
   * that do not hold the cause, since there it could overwrite what an earlier iteration stored.
   */
  public static Optional<Insertion> between(
      Location cause, Location use, Procedure procedure, Vocabulary model) {
    Node node = nodeAt(use, procedure).filter(Insertion::isEditable).orElse(null);
    if (node == null || DeviceCode.reach(procedure).isPresent()) {
      return Optional.empty();
    }
    Lines lines = new Lines(procedure, model);
    Node place = node instanceof Node.Branch ? node.parent().orElseThrow() : node;
    for (Node around : place.ancestors()) {
      if (takesNoDirective(around)
          || (around instanceof Region region
              && (region.kind() != DirectiveKind.DATA
                  || region.directive().has(ClauseKind.USE_DEVICE)))
          || (around instanceof Loop loop && (!loop.spans(cause) || isShared(loop, lines)))) {
        place = around;
      }
    }
    boolean atEnd =
        place == node
            && node instanceof Region region
            && region.kind() == DirectiveKind.DATA
            && endsAt(node, use);
    return place != node && place.spans(cause)
        ? Optional.empty()
        : outsideOpenMp(
            atEnd ? place.lastStatement() : place.statement(), procedure, cause, lines, model);
  }

  /**
   * An OpenMP construct takes OpenACC only if the two are never compiled together, and one of the
   * host takes no transfer of OpenMP's.
   */
  private static Optional<Insertion> outsideOpenMp(
      Statement use, Procedure procedure, Location cause, Lines lines, Vocabulary model) {
    Statement statement = use;
    int head = use.line();
    boolean threaded = false;
    for (Lines.Construct construct : lines.constructsAround(use.line())) {
      List<Statement> inside = inside(construct, procedure);
      if (model == Vocabulary.OPENMP || inside.stream().noneMatch(Statement::isDirective)) {
        if (threaded || construct.holds(cause.line())) {
          return Optional.empty();
        }
        statement =
            inside.stream()
                .filter(one -> nodeAt(one.location(), procedure).isPresent())
                .findFirst()
                .orElse(use);
        head = construct.first();
        break;
      }
      threaded |= !construct.name().startsWith("target");
    }
    int line = lines.startOf(statement.line(), head).orElse(0);
    boolean declares =
        statement.syntax() instanceof Directive.Begin directive
            && (directive.kind() == DirectiveKind.DECLARE
                || directive.kind() == DirectiveKind.ROUTINE);
    // A jump to a label would pass the directive by, and above `master` all threads would meet it.
    return line == 0
            || declares
            || statement.label() != 0
            || (threaded && line != statement.line())
            || !statement.file().equals(procedure.translation().path())
        ? Optional.empty()
        : above(statement, procedure, line);
  }

  private static List<Statement> inside(Lines.Construct construct, Procedure procedure) {
    return procedure.statements().stream()
        .filter(one -> one.file().equals(procedure.head().file()) && construct.holds(one.line()))
        .toList();
  }

  /** The outermost that starts on the line, or else the region that ends there. */
  private static Optional<Node> nodeAt(Location at, Procedure procedure) {
    List<Node> nodes = procedure.body().nodes();
    return Stream.concat(
            nodes.stream().skip(1).filter(node -> isOn(node.statement(), at)),
            nodes.stream().filter(node -> node instanceof Region && endsAt(node, at)))
        .findFirst();
  }

  private static boolean endsAt(Node node, Location at) {
    return isOn(node.lastStatement(), at);
  }

  private static boolean isOn(Statement statement, Location at) {
    return statement.file().equals(at.file())
        && statement.line() <= at.line()
        && at.line() <= statement.lastLine();
  }

  /** Not in an include file, which other procedures may include too. */
  private static boolean isEditable(Node node) {
    Procedure procedure = node.procedure();
    return node.statement().file().equals(procedure.translation().path())
        && procedure.head().file().equals(node.statement().file())
        && procedure.body().malformedAt().isEmpty()
        && !isPure(procedure);
  }

  public static boolean isPure(Procedure procedure) {
    return procedure.has(Attribute.PURE) || procedure.has(Attribute.ELEMENTAL);
  }

  public static boolean takesNoDirective(Node around) {
    return (around instanceof Node.Choice choice
            && choice.opener() instanceof Exec.Guard guard
            && (!guard.keyword().equals("if") || guard.action() != null))
        || (around instanceof Loop loop && loop.head().concurrent())
        || (around instanceof Region region && region.kind() == DirectiveKind.ATOMIC);
  }

  private static boolean isShared(Loop loop, Lines lines) {
    return loop.directive().isPresent() || lines.isSharedLoop(loop.statement().line());
  }

  private static Optional<Insertion> above(Statement before, Scope scope, int line) {
    boolean sharesLine =
        scope.head().lastLine() == before.line()
            || scope.statements().stream()
                .takeWhile(other -> other != before)
                .anyMatch(
                    other ->
                        other.lastLine() == before.line() && other.file().equals(before.file()));
    return sharesLine || !before.isVerbatim(0, 1)
        ? Optional.empty()
        : Optional.of(new Insertion(before, line));
  }

  /** The outermost that starts with its statement. */
  Node node(Procedure procedure) {
    return nodeAt(before.location(), procedure).orElseThrow();
  }

  public Fix of(String directive) {
    int margin = before.location().column() - 1 - (before.isDirective() ? "!$acc ".length() : 0);
    return new Fix(
        "add `" + directive + "`",
        false,
        Location.onLine(before.file(), line, 1, 0),
        " ".repeat(before.form().isFixed() ? 0 : Math.max(0, margin))
            + Fix.inCaseOf(before, directive)
            + "\n");
  }

  /**
   * Builds for CPUs read OpenMP too, so its directive needs the `#if` that the file's others have.
   * Empty if that cannot be written.
   */
  public Optional<Fix> inBuildOf(Vocabulary model, String directive, Procedure procedure) {
    Fix plain = of(directive);
    return model != Vocabulary.OPENMP
        ? Optional.of(plain)
        : OffloadGuard.at(plain.range(), procedure.translation())
            .map(
                guard ->
                    guard.isEmpty()
                        ? plain
                        : new Fix(
                            plain.description(),
                            false,
                            plain.range(),
                            guard + "\n" + plain.replacement() + "#endif\n"));
  }
}
