package dev.acclint.grammar;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/**
 * Splits one logical statement into tokens. Words come out in lower case and old operator spellings
 * as the modern ones; offsets refer to the given text.
 */
final class Tokenizer {
  private static final Map<String, String> OLD_OPERATORS =
      Map.of(
          ".eq.", "==", ".ne.", "/=", ".lt.", "<", ".le.", "<=", ".gt.", ">", ".ge.", ">=", ".xor.",
          ".neqv.");
  private static final Set<String> LOGICALS = Set.of(".true.", ".false.", ".t.", ".f.");
  private static final List<String> LONG_PUNCTUATION =
      List.of("<<<", ">>>", "**", "//", "==", "/=", "<=", ">=", "=>", "::", "..");
  private static final String[] CHARACTERS =
      IntStream.range(0, 128).mapToObj(Character::toString).toArray(String[]::new);

  private final String text;
  private final List<Token> tokens = new ArrayList<>();

  /** Which of the open parentheses, by depth, are array constructors. */
  private final BitSet constructors = new BitSet();

  private int depth;
  private int at;

  private Tokenizer(String text) {
    this.text = text;
  }

  static List<Token> tokenize(String text) {
    Tokenizer tokenizer = new Tokenizer(text);
    while (tokenizer.at < text.length()) {
      tokenizer.next();
    }
    return tokenizer.tokens;
  }

  static Token token(int type, String spelling, int start, int end) {
    CommonToken token = new CommonToken(type, spelling);
    token.setStartIndex(start);
    token.setStopIndex(end - 1);
    return token;
  }

  private void next() {
    char c = text.charAt(at);
    if (c <= ' ') {
      at++;
    } else if (isLetter(c) || c == '_') {
      word();
    } else if (isDigit(c) || (c == '.' && isDigit(peek(at + 1)))) {
      number();
    } else if (isQuote(c)) {
      string(FortranParser.STRING, at);
    } else if (c == '.' && dottedEnd(at) > 0) {
      dotted();
    } else {
      punctuation(c);
    }
  }

  private void word() {
    int end = wordEnd(at);
    String word = lower(at, end);
    if (isQuote(peek(end)) && word.length() == 1 && "bozx".contains(word)) {
      string(FortranParser.BOZ, end);
    } else if (isQuote(peek(end)) && word.endsWith("_")) {
      string(FortranParser.STRING, end);
    } else {
      int type = Lexicon.type(word, FortranParser.NAME);
      add(type, word, end);
      if (type == Lexicon.FORMAT && tokens.size() == 1) {
        formatSpecification();
      }
    }
  }

  /** Edit descriptors have their own lexical rules, and no analysis looks into them. */
  private void formatSpecification() {
    String rest = text.substring(at).strip();
    if (rest.startsWith("(")
        && rest.endsWith(")")
        && !rest.matches("(?s)\\([^'\"]*\\)\\s*(%[^'\"]*)?=.*")) {
      add(FortranParser.FORMAT_SPEC, rest, text.length());
    }
  }

  private void number() {
    int end = digitsEnd(at);
    if (followsTypeAndStar()) {
      // In `real*8 d1` the digits are a length even when a name follows at once.
      add(FortranParser.INT, text.substring(at, end), end);
      return;
    }
    if (hollerith(end)) {
      return;
    }
    int type = FortranParser.INT;
    if (peek(end) == '.' && dottedEnd(end) < 0) {
      type = FortranParser.REAL;
      end = digitsEnd(end + 1);
    }
    int exponent = peek(end + 1) == '+' || peek(end + 1) == '-' ? end + 2 : end + 1;
    if ("eEdDqQ".indexOf(peek(end)) >= 0 && isDigit(peek(exponent))) {
      type = FortranParser.REAL;
      end = digitsEnd(exponent);
    }
    if (peek(end) == '_' && isQuote(peek(end + 1))) {
      string(FortranParser.STRING, end + 1);
      return;
    }
    end = peek(end) == '_' ? wordEnd(end) : end;
    add(type, lower(at, end), end);
  }

  private boolean followsTypeAndStar() {
    return tokens.size() == 2
        && tokens.get(1).getType() == Lexicon.STAR
        && tokens.get(0).getText().matches("real|integer|complex|logical|character");
  }

  private boolean hollerith(int digitsEnd) {
    if ((peek(digitsEnd) | 0x20) != 'h'
        || digitsEnd - at > 3
        || digitsEnd == at
        || tokens.isEmpty()) {
      return false;
    }
    int end = digitsEnd + 1 + Integer.parseInt(text, at, digitsEnd, 10);
    if (end > text.length() || isLetter(tokens.get(tokens.size() - 1).getText().charAt(0))) {
      return false;
    }
    add(FortranParser.STRING, "'" + text.substring(digitsEnd + 1, end) + "'", end);
    return true;
  }

  private void string(int type, int quoteAt) {
    char quote = text.charAt(quoteAt);
    int end = text.indexOf(quote, quoteAt + 1);
    while (end >= 0 && peek(end + 1) == quote) {
      end = text.indexOf(quote, end + 2);
    }
    if (end < 0) {
      add(FortranParser.INVALID, text.substring(at), text.length());
    } else {
      add(type, text.substring(quoteAt, end + 1), end + 1);
    }
  }

  private void dotted() {
    int end = dottedEnd(at);
    String spelling = lower(at, end);
    if (LOGICALS.contains(spelling)) {
      add(FortranParser.LOGICAL, spelling, peek(end) == '_' ? wordEnd(end) : end);
    } else {
      String modern = OLD_OPERATORS.getOrDefault(spelling, spelling);
      add(Lexicon.type(modern, FortranParser.DEFINED_OP), modern, end);
    }
  }

  private void punctuation(char c) {
    String spelling = c < CHARACTERS.length ? CHARACTERS[c] : String.valueOf(c);
    if (c == '(') {
      boolean constructor = peek(at + 1) == '/' && !opensOperatorOrBlockName();
      constructors.set(++depth, constructor);
      spelling = constructor ? "(/" : "(";
    } else if (c == '/' && peek(at + 1) == ')' && constructors.get(depth)) {
      depth--;
      spelling = "/)";
    } else if (c == ')') {
      depth = Math.max(0, depth - 1);
    } else if (c != ',' && "<>*/=:.".indexOf(peek(at + 1)) >= 0) {
      spelling =
          LONG_PUNCTUATION.stream()
              .filter(p -> text.startsWith(p, at))
              .findFirst()
              .orElse(spelling);
    }
    add(Lexicon.type(spelling, FortranParser.INVALID), spelling, at + spelling.length());
  }

  /** After a name, as in `operator(/)` and `copyin(/block/)`, a constructor cannot start. */
  private boolean opensOperatorOrBlockName() {
    return !tokens.isEmpty() && isLetter(tokens.get(tokens.size() - 1).getText().charAt(0));
  }

  /** The end of the `.word.` that starts at {@code dot}, or -1. */
  private int dottedEnd(int dot) {
    int end = dot + 1;
    while (isLetter(peek(end))) {
      end++;
    }
    return end > dot + 1 && peek(end) == '.' ? end + 1 : -1;
  }

  private int wordEnd(int from) {
    int end = from;
    for (char c = peek(end); isLetter(c) || isDigit(c) || c == '_' || c == '$'; c = peek(end)) {
      end++;
    }
    return end;
  }

  private int digitsEnd(int from) {
    int end = from;
    while (isDigit(peek(end))) {
      end++;
    }
    return end;
  }

  private void add(int type, String spelling, int end) {
    tokens.add(token(type, spelling, at, end));
    at = end;
  }

  private String lower(int start, int end) {
    return text.substring(start, end).toLowerCase(Locale.ROOT);
  }

  private char peek(int index) {
    return index < text.length() ? text.charAt(index) : '\0';
  }

  static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isQuote(char c) {
    return c == '\'' || c == '"';
  }
}
