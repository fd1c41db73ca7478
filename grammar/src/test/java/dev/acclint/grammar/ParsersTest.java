package dev.acclint.grammar;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParsersTest {
  private static String tree(ParserRuleContext root) {
    return dump(root)
        .replaceAll("\\(expr \\(primary \\(designator \\(name (\\w+)\\)\\)\\)\\)", "$1");
  }

  private static String dump(ParseTree node) {
    if (!(node instanceof ParserRuleContext rule)) {
      return node.getText();
    }
    String children =
        rule.children == null
            ? rule.getText()
            : rule.children.stream().map(ParsersTest::dump).collect(Collectors.joining(" "));
    return "(" + FortranParser.ruleNames[rule.getRuleIndex()] + " " + children + ")";
  }

  @Test
  void operatorsBindAsTheStandardSays() throws SyntaxError {
    assertEquals(
        "(statement (action  (designator (name x)) = (expr (expr - (expr a ** (expr b ** c))) +"
            + " (expr d * e))) )",
        tree(Parsers.statement("X = -a**b**c + d*e", false)));
  }

  @Test
  void aRepeatedShapeGivesEachStatementItsOwnText() throws SyntaxError {
    for (int i = 0; i < 10; i++) {
      String name = "v".repeat(i + 1);
      FortranParser.StatementContext tree = Parsers.statement(name + " = " + i + " + w", false);
      assertEquals(name + "=" + i + "+w", tree.getText());
      assertEquals(name.length() + 7, tree.action().stop.getStartIndex());
      assertTrue(Parsers.isPlainStatement(name + " = 1 + w"));
      assertFalse(Parsers.isPlainStatement(name + " = 1 + +"));
    }
  }

  @Test
  void aClauseGivesItsParts() throws SyntaxError {
    assertEquals(
        "(directive (directiveName parallel loop) (clauses (clause gang ( (size static : *) )) ,"
            + " (clause copyin ( (modifiers (modifier readonly) :) (variables (variable (blockName"
            + " / (name c) /))) ))) )",
        tree(Parsers.directive("PARALLEL LOOP gang(static:*), copyin(readonly: /c/)")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          if(1) = 2                                    | Assignment
          real(i)%x => null()                          | Assignment
          format(3) = 1.e0 + 2.eq.n                    | Assignment
          x = (/ (i, i = 1, 3) /) // [real(8) :: 1]    | Assignment
          if (a) then = 1                              | IfStatement
          if (a) 10, 20, 30                            | IfStatement
          call k<<<n, 128, 0, s>>>(a(::2), *10)        | Call
          do 10, i = 1, n                              | Loop
          do concurrent (i = 1:n) local(t) reduce(+:s) | Loop
          real*8 d1, x(0:*)                            | Declaration
          character(len=:), allocatable :: s*(n)       | Declaration
          real(8), device, dimension(..) :: a          | Declaration
          attributes(global) subroutine k(a) bind(c)   | ProcedureHeader
          pure real(kind(1d0)) function f(x) result(y) | ProcedureHeader
          interface operator(/)                        | InterfaceHeader
          use m, only: operator(==), a => b            | Use
          data a, (b(i), i = 1, 2) /3*0./ c /4hab,d/   | Data
          common /a/ x(3), y // z                      | Common
          format (1x, 'a = ', 3(f8.2, /))              | Format
          write (*, '(a)', err=9) (a(i), i = 1, n)     | InputOutput
          type is (real(8))                            | TypeGuard
          sync images (*)                              | ImageControl
          """)
  void tellsStatementsApart(String text, String kind) throws SyntaxError {
    assertEquals(
        kind + "Context", Parsers.statement(text, false).getChild(0).getClass().getSimpleName());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "DO10I=1,N|Loop",
        "DO 10 I = 1.5|Assignment",
        "CALLF OO(X)|Call",
        "IF(X)GOTO10|IfStatement",
        "DOUBLEPRECISIONX|Declaration",
        "N = 1 000|Assignment"
      })
  void blanksMeanNothingInFixedForm(String text, String kind) throws SyntaxError {
    assertEquals(
        kind + "Context", Parsers.statement(text, true).getChild(0).getClass().getSimpleName());
  }

  @ParameterizedTest
  @ValueSource(strings = {"x = (1", "call", "x = 1 2", "if (a) then b", "real :: 1x", "x = 'open"})
  void swallowsNothing(String text) {
    assertThrows(SyntaxError.class, () -> Parsers.statement(text, false));
  }

  @Test
  void anErrorPointsAtItsToken() {
    SyntaxError error =
        assertThrows(SyntaxError.class, () -> Parsers.directive("kernels defaul(present)"));
    assertEquals(
        List.of("unexpected `defaul`", 8, 14), List.of(error.reason(), error.start(), error.end()));
  }
}
