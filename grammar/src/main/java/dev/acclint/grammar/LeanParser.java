package dev.acclint.grammar;

import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;

/** Takes each token without ANTLR's care for listeners and recovery, which are never used here. */
public abstract class LeanParser extends Parser {
  protected LeanParser(TokenStream input) {
    super(input);
  }

  @Override
  public final Token consume() {
    Lexemes tokens = (Lexemes) _input;
    Lexeme token = tokens.get(tokens.index());
    tokens.consume();
    if (_buildParseTrees && !(_ctx instanceof FortranParser.NameContext)) {
      _ctx.addChild(createTerminalNode(_ctx, token));
    }
    return token;
  }
}
