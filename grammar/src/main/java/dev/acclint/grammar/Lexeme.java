package dev.acclint.grammar;

import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.jspecify.annotations.Nullable;

/** Whichever token stands at one index of a {@link Lexemes} at the moment. */
final class Lexeme implements Token {
  private final Lexemes all;
  private final int index;

  Lexeme(Lexemes all, int index) {
    this.all = all;
    this.index = index;
  }

  @Override
  public String getText() {
    return all.text(index);
  }

  @Override
  public int getType() {
    return all.type(index);
  }

  @Override
  public int getStartIndex() {
    return all.start(index);
  }

  @Override
  public int getStopIndex() {
    return all.end(index) - 1;
  }

  @Override
  public int getLine() {
    return 1;
  }

  @Override
  public int getCharPositionInLine() {
    return getStartIndex();
  }

  @Override
  public int getChannel() {
    return DEFAULT_CHANNEL;
  }

  @Override
  public int getTokenIndex() {
    return index;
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
