package dev.acclint.analyzer.parse;

import dev.acclint.analyzer.syntax.Directive;
import dev.acclint.analyzer.syntax.Stmt;
import dev.acclint.grammar.FortranParser.ActionContext;
import dev.acclint.grammar.FortranParser.ConstructContext;
import dev.acclint.grammar.FortranParser.EndContext;
import dev.acclint.grammar.FortranParser.SpecificationContext;
import dev.acclint.grammar.FortranParser.StatementContext;
import dev.acclint.grammar.FortranParser.UnitHeaderContext;
import dev.acclint.grammar.Parsers;
import dev.acclint.grammar.SyntaxError;
import org.antlr.v4.runtime.tree.ParseTree;

/** The way from text to syntax records. No parse tree outlives a call. */
public final class StatementParser {
  private StatementParser() {}

  public static Stmt statement(String text, boolean fixedForm) {
    try {
      StatementContext tree = Parsers.statement(text, fixedForm);
      String name = Expressions.optionalName(tree.constructName);
      ParseTree child = tree.getChild(tree.getChildCount() - 2);
      if (child instanceof ActionContext action) {
        return Actions.action(action, name);
      }
      if (child instanceof ConstructContext construct) {
        return Actions.construct(construct, name);
      }
      if (child instanceof EndContext end) {
        return new Stmt.End(end.what == null ? "" : end.what.getText().replaceFirst("^end", ""));
      }
      if (child instanceof UnitHeaderContext header) {
        return UnitHeaders.lower(header);
      }
      return Specifications.lower((SpecificationContext) child);
    } catch (SyntaxError error) {
      return unparsed(error);
    }
  }

  public static Directive directive(String text) {
    try {
      return Directives.lower(Parsers.directive(text));
    } catch (SyntaxError error) {
      return Directives.salvage(text, unparsed(error));
    }
  }

  private static Stmt.Unparsed unparsed(SyntaxError error) {
    return new Stmt.Unparsed(error.reason(), error.start(), error.end());
  }
}
