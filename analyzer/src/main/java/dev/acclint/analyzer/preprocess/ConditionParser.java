package dev.acclint.analyzer.preprocess;

import dev.acclint.analyzer.source.Regex;
import dev.acclint.analyzer.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;

/** Parses the C expression of an `#if` by precedence climbing. */
final class ConditionParser {
  private static final Regex TOKEN = new Regex("\\w+|\\.[a-zA-Z]+\\.|&&|\\|\\||[=!<>/]=|<<|>>|\\S");
  private static final Map<String, String> FORTRAN_SPELLINGS =
      Map.of(
          ".and.", "&&", ".or.", "||", ".not.", "!", ".eq.", "==", ".ne.", "!=", "/=", "!=", ".lt.",
          "<", ".le.", "<=", ".gt.", ">", ".ge.", ">=");
  private static final List<List<String>> LEVELS =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("|"),
          List.of("^"),
          List.of("&"),
          List.of("==", "!="),
          List.of("<", "<=", ">", ">="),
          List.of("<<", ">>"),
          List.of("+", "-"),
          List.of("*", "/", "%"));
  private static final int MAX_TOKENS = 1000;

  private final Macros macros;
  private final List<String> tokens = new ArrayList<>();
  private int at;

  private ConditionParser(Macros macros) {
    this.macros = macros;
  }

  /** The condition, or empty if the text is no expression. */
  static Optional<Condition> parse(String text, Macros macros) {
    ConditionParser parser = new ConditionParser(macros);
    Matcher token = TOKEN.matcher(new MacroExpander(macros).expandCondition(text));
    while (token.find()) {
      parser.tokens.add(FORTRAN_SPELLINGS.getOrDefault(Text.lower(token.group()), token.group()));
    }
    try {
      return parser.tokens.size() > MAX_TOKENS ? Optional.empty() : Optional.of(parser.whole());
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  static Condition defined(String macro, Macros macros) {
    return macros.isOpen(macro)
        ? new Condition.Defined(macro)
        : new Condition.Constant(macros.get(macro) == null ? 0 : 1);
  }

  private Condition whole() {
    Condition condition = choice();
    expect("");
    return condition;
  }

  private Condition choice() {
    Condition test = binary(0);
    if (!accept("?")) {
      return test;
    }
    Condition then = choice();
    expect(":");
    return new Condition.Choice(test, then, choice());
  }

  private Condition binary(int level) {
    if (level == LEVELS.size()) {
      return unary();
    }
    Condition left = binary(level + 1);
    while (LEVELS.get(level).contains(peek())) {
      left = new Condition.Binary(next(), left, binary(level + 1));
    }
    return left;
  }

  private Condition unary() {
    String token = next();
    return switch (token) {
      case "!" -> unary().not();
      case "+" -> unary();
      case "-" -> new Condition.Binary("-", new Condition.Constant(0), unary());
      case "~" -> new Condition.Binary("^", new Condition.Constant(-1), unary());
      case "(" -> closed(choice());
      case "defined" -> accept("(") ? closed(defined(next(), macros)) : defined(next(), macros);
      default ->
          Text.startsWord(token.charAt(0))
              ? name(token)
              : new Condition.Constant(Long.decode(token.replaceAll("[uUlL]+$", "")));
    };
  }

  private Condition closed(Condition inner) {
    expect(")");
    return inner;
  }

  /** A call of a macro from a missing header, such as a version test, is one unknown value. */
  private Condition name(String name) {
    StringBuilder call = new StringBuilder(name);
    int depth = 0;
    while (depth > 0 || peek().equals("(")) {
      String token = next();
      depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
      call.append(token);
    }
    return macros.isOpen(name) ? new Condition.ValueOf(call.toString()) : new Condition.Constant(0);
  }

  private String peek() {
    return at < tokens.size() ? tokens.get(at) : "";
  }

  private String next() {
    if (at >= tokens.size()) {
      throw new IllegalArgumentException("the expression ends too early");
    }
    return tokens.get(at++);
  }

  private boolean accept(String token) {
    boolean found = peek().equals(token);
    at += found ? 1 : 0;
    return found;
  }

  private void expect(String token) {
    if (!accept(token)) {
      throw new IllegalArgumentException("expected " + token);
    }
  }
}
