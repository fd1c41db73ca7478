package dev.acclint.grammar;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses one statement or directive at a time. Safe for use from many threads. */
public final class Parsers {
  /** Deeper nesting would exhaust the stack. */
  public static final int MAX_NESTING = 200;

  /** Bounds the depth of a chain of operators, for the same reason. */
  public static final int MAX_TOKENS = 100_000;

  private static final ThreadLocal<FortranParser> PARSER =
      ThreadLocal.withInitial(Parsers::newParser);

  private Parsers() {}

  /** Parses a Fortran statement, given without its label. */
  public static FortranParser.StatementContext statement(String text, boolean fixedForm)
      throws SyntaxError {
    try {
      FortranParser.StatementContext tree = statement(Tokenizer.tokenize(text), text);
      // `CALLF X` would pass as a declaration whose type is a macro.
      boolean doubtful =
          fixedForm && tree.specification() instanceof FortranParser.MacroDeclarationContext;
      return doubtful ? withoutBlanks(text).orElse(tree) : tree;
    } catch (SyntaxError error) {
      if (!fixedForm) {
        throw error;
      }
      return withoutBlanks(text).orElseThrow(() -> error);
    }
  }

  /** Parses an OpenACC directive, given without its sentinel. */
  public static FortranParser.DirectiveContext directive(String text) throws SyntaxError {
    return parse(Tokenizer.tokenize(text), text, FortranParser::directive);
  }

  private static FortranParser.StatementContext statement(List<Token> tokens, String text)
      throws SyntaxError {
    Assignments.mark(tokens);
    return parse(tokens, text, FortranParser::statement);
  }

  private static Optional<FortranParser.StatementContext> withoutBlanks(String text) {
    return FixedFormBlanks.readings(text).stream()
        .flatMap(reading -> attempt(reading, text).stream())
        .findFirst();
  }

  private static Optional<FortranParser.StatementContext> attempt(List<Token> tokens, String text) {
    try {
      return Optional.of(statement(tokens, text));
    } catch (SyntaxError wrongReading) {
      return Optional.empty();
    }
  }

  private static <T> T parse(List<Token> tokens, String text, Function<FortranParser, T> rule)
      throws SyntaxError {
    checkLimits(tokens);
    tokens.add(Tokenizer.token(Token.EOF, "", text.length(), text.length()));
    FortranParser parser = PARSER.get();
    parser.setTokenStream(
        new org.antlr.v4.runtime.BufferedTokenStream(new ListTokenSource(tokens)));
    try {
      return rule.apply(parser);
    } catch (ParseCancellationException failure) {
      Token token =
          failure.getCause() instanceof RecognitionException cause
              ? cause.getOffendingToken()
              : parser.getCurrentToken();
      String spelling = text.substring(token.getStartIndex(), token.getStopIndex() + 1);
      throw error(
          token.getType() == Token.EOF ? "it ends too early" : "unexpected `" + spelling + "`",
          token);
    }
  }

  private static void checkLimits(List<Token> tokens) throws SyntaxError {
    if (tokens.size() > MAX_TOKENS) {
      throw error("it has more than " + MAX_TOKENS + " tokens", tokens.get(0));
    }
    int depth = 0;
    for (Token token : tokens) {
      depth += Assignments.nesting(token.getType());
      if (depth > MAX_NESTING) {
        throw error("its brackets nest more than " + MAX_NESTING + " deep", token);
      }
    }
  }

  private static SyntaxError error(String reason, Token token) {
    return new SyntaxError(reason, token.getStartIndex(), token.getStopIndex() + 1);
  }

  private static FortranParser newParser() {
    FortranParser parser = new FortranParser(new CommonTokenStream(new ListTokenSource(List.of())));
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    return parser;
  }
}
