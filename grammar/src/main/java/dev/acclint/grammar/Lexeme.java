package dev.acclint.grammar;

import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.jspecify.annotations.Nullable;

/** A token with only what the parser needs. It lies between two offsets of its statement. */
final class Lexeme implements Token {
  private static final char[] NO_SOURCE = {};

  final int type;
  private final char[] source;
  private final int start;
  private final int end;
  private final int hash;

  /** Most tokens are never asked for their text. */
  private @Nullable String text;

  /** A token whose text is that of the source in lower case. */
  Lexeme(int type, char[] source, int start, int end, int hash) {
    this.hash = hash;
    this.type = type;
    this.source = source;
    this.start = start;
    this.end = end;
  }

  Lexeme(int type, String text, int start, int end) {
    this(type, NO_SOURCE, start, end, 0);
    this.text = text;
  }

  char first() {
    return text == null ? source[start] : text.charAt(0);
  }

  @Override
  public String getText() {
    return text != null ? text : Lexicon.text(source, start, end, hash);
  }

  @Override
  public int getType() {
    return type;
  }

  @Override
  public int getStartIndex() {
    return start;
  }

  @Override
  public int getStopIndex() {
    return end - 1;
  }

  @Override
  public int getLine() {
    return 1;
  }

  @Override
  public int getCharPositionInLine() {
    return start;
  }

  @Override
  public int getChannel() {
    return DEFAULT_CHANNEL;
  }

  @Override
  public int getTokenIndex() {
    return -1;
  }

  @Override
  public @Nullable TokenSource getTokenSource() {
    return null;
  }

  @Override
  public @Nullable CharStream getInputStream() {
    return null;
  }
}
