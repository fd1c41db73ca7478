package dev.acclint.rules.races;

import dev.acclint.analyzer.acc.Launch;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Fix;
import dev.acclint.analyzer.finding.Prediction;
import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.loops.Conflict;
import dev.acclint.analyzer.loops.ParallelLoop;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.syntax.LoopControl;
import dev.acclint.analyzer.types.Folder;
import dev.acclint.rules.Check;
import java.util.Optional;
import java.util.OptionalLong;

/** What the findings about conflicts share. */
final class Races {
  static final String WRONG_NUMBERS = "wrong numbers that change from run to run, with no error";

  private Races() {}

  /** `iterations i = 1 and 2`, from the loop's own first bound. */
  static String iterations(ParallelLoop loop, long apart) {
    LoopControl control = loop.loop().head().controls().get(0);
    OptionalLong first = Folder.integer(control.first(), loop.loop().scope());
    String start = first.isPresent() ? Long.toString(first.getAsLong()) : control.first().text();
    return "iterations "
        + loop.index()
        + " = "
        + start
        + " and "
        + (first.isPresent()
            ? Long.toString(first.getAsLong() + apart)
            : start + (apart < 0 ? "" : "+") + apart);
  }

  static long step(ParallelLoop loop) {
    Expr step = loop.loop().head().controls().get(0).step();
    return step == null ? 1 : Folder.integer(step, loop.loop().scope()).orElse(1);
  }

  static String element(Access access) {
    return "`" + (access.isNamed() ? access.reference().syntax().text() : access.name()) + "`";
  }

  static Finding.Builder finding(
      Severity severity,
      Conflict conflict,
      String message,
      Prediction.Race.Kind kind,
      long distance,
      Check check) {

    Finding.Builder finding =
        Finding.of(severity, conflict.write().location(), message)
            .related(conflict.loop().directive().location(), "the parallel loop")
            .expect(WRONG_NUMBERS)
            .predict(
                new Prediction.Race(
                    kind, Launch.iterations(conflict.loop().loop(), check.target()), distance));
    conflict
        .write()
        .inner()
        .ifPresent(
            inner ->
                finding
                    .step(conflict.write().node().location(), "the call")
                    .step(inner.location(), "writes `" + inner.name() + "`"));
    return finding;
  }

  static Optional<Fix> addClause(ParallelLoop loop, String clause) {
    Statement directive = loop.directive().statement();
    return Fix.appending(
        directive, " " + Fix.inCaseOf(directive, clause), "add `" + clause + "`", false);
  }

  /** Only for a statement that has its line to itself. */
  static Optional<Fix> addAtomic(Access write, ParallelLoop loop) {
    Statement statement = write.node().statement();
    Location at = statement.location();
    if (statement.label() != 0
        || !statement.syntax().equals(write.node().syntax())
        || !write.isDirect()
        || write.reference().rank() != 0
        || !statement.isVerbatim(0, 1)
        || write.node().procedure().statements().stream()
            .filter(other -> other.lastLine() == at.line() && other != statement)
            .findAny()
            .isPresent()) {
      return Optional.empty();
    }
    String line =
        (statement.form().isFixed() ? "" : " ".repeat(at.column() - 1))
            + Fix.inCaseOf(loop.directive().statement(), "!$acc atomic update")
            + "\n";
    return Optional.of(
        new Fix(
            "add `!$acc atomic update`", false, Location.onLine(at.file(), at.line(), 1, 0), line));
  }
}
