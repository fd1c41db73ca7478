package dev.acclint.grammar;

import java.util.Arrays;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of one statement, as a stream for the parser. ANTLR's own stream checks on every step
 * whether it must fetch more, which takes a fifth of the parser's time.
 */
final class Lexemes implements TokenStream {
  private final String text;
  private final Lexeme end;
  private Lexeme[] tokens = new Lexeme[24];
  private int count;
  private int at;

  Lexemes(String text) {
    this.text = text;
    this.end = new Lexeme(EOF, "", text.length(), text.length());
  }

  void add(Lexeme token) {
    if (count == tokens.length) {
      tokens = Arrays.copyOf(tokens, 4 * count);
    }
    tokens[count++] = token;
  }

  void insert(int index, Lexeme token) {
    add(token);
    System.arraycopy(tokens, index, tokens, index + 1, count - index - 1);
    tokens[index] = token;
  }

  /** The end-of-text token beyond either end. */
  @Override
  public Lexeme get(int index) {
    return index >= 0 && index < count ? tokens[index] : end;
  }

  int type(int index) {
    return get(index).type;
  }

  @Override
  public int size() {
    return count;
  }

  @Override
  public Lexeme LT(int ahead) {
    return get(ahead > 0 ? at + ahead - 1 : at + ahead);
  }

  @Override
  public int LA(int ahead) {
    return LT(ahead).type;
  }

  @Override
  public void consume() {
    at = Math.min(at + 1, count);
  }

  @Override
  public int index() {
    return at;
  }

  @Override
  public void seek(int index) {
    at = index;
  }

  @Override
  public int mark() {
    return 0;
  }

  @Override
  public void release(int marker) {}

  @Override
  public String getText() {
    return text;
  }

  @Override
  public String getText(Token first, Token last) {
    return text.substring(first.getStartIndex(), last.getStopIndex() + 1);
  }

  @Override
  public String getText(Interval indices) {
    return getText(get(indices.a), get(indices.b));
  }

  @Override
  public String getText(RuleContext rule) {
    return rule.getText();
  }

  @Override
  public String getSourceName() {
    return UNKNOWN_SOURCE_NAME;
  }

  @Override
  public @Nullable TokenSource getTokenSource() {
    return null;
  }
}
