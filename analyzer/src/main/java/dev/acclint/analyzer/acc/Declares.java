package dev.acclint.analyzer.acc;

import dev.acclint.analyzer.model.AccDirective;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.syntax.Expr;
import java.util.stream.Stream;

/** Finds the `declare` directives that give a variable a lasting device copy. */
public final class Declares {
  private Declares() {}

  /** In the variable's own scope, or in the user's and its hosts. */
  public static boolean visibly(Variable variable, Scope user) {
    for (Scope scope = user; scope != null; scope = scope.enclosing().orElse(null)) {
      if (declares(scope, variable)) {
        return true;
      }
    }
    return declares(variable.scope(), variable);
  }

  /** In any scope of the project, in any configuration. */
  public static boolean anywhere(Variable variable, Scope user) {
    return visibly(variable, user)
        || Stream.concat(Stream.of(variable.name()), variable.commonBlock().stream())
            .flatMap(user.translation().linker()::namingInDirective)
            .flatMap(translation -> translation.scopes().stream())
            .anyMatch(scope -> declares(scope, variable));
  }

  private static boolean declares(Scope scope, Variable variable) {
    for (AccDirective directive : scope.directives(DirectiveKind.DECLARE)) {
      if (!directive.isReadable()
          ? Text.hasWord(directive.statement().text(), variable.name())
          : directive.clauses().stream()
              .flatMap(clause -> clause.arguments().stream())
              .anyMatch(argument -> names(argument, scope, variable))) {
        return true;
      }
    }
    return false;
  }

  private static boolean names(Expr argument, Scope scope, Variable variable) {
    return argument instanceof Expr.CommonBlock block
        ? variable.commonBlock().filter(block.name()::equals).isPresent()
        : argument instanceof Expr.Designator named
            && named.root().name().equals(variable.name())
            && scope.variable(variable.name()).map(variable::isSameAs).orElse(true);
  }
}
