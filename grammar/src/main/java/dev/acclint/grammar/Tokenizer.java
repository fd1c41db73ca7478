package dev.acclint.grammar;

import java.util.BitSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
  private static final String[] LONG_PUNCTUATION = {
    "<<<", ">>>", "**", "//", "==", "/=", "<=", ">=", "=>", "::", ".."
  };

  private static final boolean[] IN_WORD = new boolean[128];

  static {
    for (char c = 0; c < IN_WORD.length; c++) {
      IN_WORD[c] = isLetter(c) || isDigit(c) || c == '_' || c == '$';
    }
  }

  private final String text;
  private final int length;
  private final char[] characters;
  private final Lexemes tokens;

  /** Which of the open parentheses, by depth, are array constructors. Few statements have one. */
  private @Nullable BitSet constructors;

  private int depth;
  private int at;

  private Tokenizer(String text, Lexemes tokens) {
    this.text = text;
    this.length = text.length();
    this.characters = tokens.restart(text);
    this.tokens = tokens;
  }

  /** Replaces what {@code into} holds, and returns it. */
  static Lexemes tokenize(String text, Lexemes into) {
    Tokenizer tokenizer = new Tokenizer(text, into);
    while (tokenizer.at < tokenizer.length) {
      tokenizer.next();
    }
    return tokenizer.tokens;
  }

  private void next() {
    char c = characters[at];
    if (c <= ' ') {
      do {
        at++;
      } while (at < length && characters[at] <= ' ');
    } else if (c == ',') {
      add(Lexicon.COMMA, ",", at + 1);
    } else if (c == '%') {
      add(Lexicon.PERCENT, "%", at + 1);
    } else if (c == ')') {
      depth = Math.max(0, depth - 1);
      add(Lexicon.CLOSE, ")", at + 1);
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
    int end = at;
    int hash = 0;
    while (inWord(characters[end])) {
      hash = Lexicon.extend(hash, characters[end++]);
    }
    boolean quoted = isQuote(peek(end));
    if (quoted && end == at + 1 && "bozxBOZX".indexOf(characters[at]) >= 0) {
      string(FortranParser.BOZ, end);
    } else if (quoted && characters[end - 1] == '_') {
      string(FortranParser.STRING, end);
    } else {
      int type = Lexicon.type(characters, at, end, hash, FortranParser.NAME);
      add(type, end, hash);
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
      add(FortranParser.INT, end);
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
    add(type, end);
  }

  private boolean followsTypeAndStar() {
    return tokens.size() == 2
        && tokens.type(1) == Lexicon.STAR
        && tokens.get(0).getText().matches("real|integer|complex|logical|character");
  }

  private boolean hollerith(int digitsEnd) {
    if ((peek(digitsEnd) | 0x20) != 'h'
        || digitsEnd - at > 3
        || digitsEnd == at
        || tokens.size() == 0) {
      return false;
    }
    int end = digitsEnd + 1 + Integer.parseInt(text, at, digitsEnd, 10);
    if (end > text.length() || followsWord()) {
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
    String spelling = Lexicon.text(characters, at, end, Lexicon.hash(characters, at, end));
    String modern = OLD_OPERATORS.get(spelling);
    if (LOGICALS.contains(spelling)) {
      add(FortranParser.LOGICAL, spelling, peek(end) == '_' ? wordEnd(end) : end);
    } else if (modern != null) {
      add(Lexicon.type(modern), modern, end);
    } else {
      addSymbol(end, FortranParser.DEFINED_OP);
    }
  }

  private void punctuation(char c) {
    int width = 1;
    if (c == '(') {
      // After a name, as in `operator(/)` and `copyin(/block/)`, a constructor cannot start.
      boolean constructor = peek(at + 1) == '/' && !followsWord();
      constructors = constructor && constructors == null ? new BitSet() : constructors;
      depth++;
      if (constructors != null) {
        constructors.set(depth, constructor);
      }
      width = constructor ? 2 : 1;
    } else if (c == '/' && peek(at + 1) == ')' && constructors != null && constructors.get(depth)) {
      depth--;
      width = 2;
    } else if (mayContinueSymbol(peek(at + 1))) {
      for (String symbol : LONG_PUNCTUATION) {
        width = symbol.charAt(0) == c && text.startsWith(symbol, at) ? symbol.length() : width;
      }
    }
    addSymbol(at + width, FortranParser.INVALID);
  }

  private void addSymbol(int end, int otherwise) {
    int hash = Lexicon.hash(characters, at, end);
    add(Lexicon.type(characters, at, end, hash, otherwise), end, hash);
  }

  private static boolean inWord(char c) {
    return c < 128 && IN_WORD[c];
  }

  private static boolean mayContinueSymbol(char c) {
    return c == '<' || c == '>' || c == '*' || c == '/' || c == '=' || c == ':' || c == '.';
  }

  private boolean followsWord() {
    return tokens.size() > 0 && isLetter(tokens.first(tokens.size() - 1));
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
    while (inWord(peek(end))) {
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
    tokens.add(type, at, end, 0, spelling);
    at = end;
  }

  private void add(int type, int end) {
    add(type, end, Lexicon.hash(characters, at, end));
  }

  private void add(int type, int end, int hash) {
    tokens.add(type, at, end, hash, null);
    at = end;
  }

  private char peek(int index) {
    return index < length ? characters[index] : '\0';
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
