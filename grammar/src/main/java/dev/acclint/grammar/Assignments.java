package dev.acclint.grammar;

import java.util.List;
import org.antlr.v4.runtime.Token;

/** Tells assignments from other statements, which keywords alone cannot: `if(1) = 2` is one. */
final class Assignments {
  private Assignments() {}

  /**
   * Inserts the ASSIGNMENT token where the statement, or the one that it guards, is an assignment.
   */
  static void mark(List<Token> tokens) {
    int start = 0;
    while (start < tokens.size() && isWord(tokens.get(start))) {
      int after = type(tokens, designatorEnd(tokens, start));
      if (after == Lexicon.EQUALS || after == Lexicon.ARROW) {
        int offset = tokens.get(start).getStartIndex();
        tokens.add(start, Tokenizer.token(FortranParser.ASSIGNMENT, "", offset, offset));
        return;
      }
      int first = type(tokens, start);
      boolean guards = first == Lexicon.IF || first == Lexicon.WHERE || first == Lexicon.FORALL;
      if (!guards || type(tokens, start + 1) != Lexicon.OPEN) {
        return;
      }
      start = groupEnd(tokens, start + 1);
    }
  }

  private static int designatorEnd(List<Token> tokens, int start) {
    int at = start + 1;
    while (true) {
      int type = type(tokens, at);
      if (type == Lexicon.PERCENT) {
        at += 2;
      } else if (type == Lexicon.OPEN || type == Lexicon.OPEN_BRACKET) {
        at = groupEnd(tokens, at);
      } else {
        return at;
      }
    }
  }

  private static int groupEnd(List<Token> tokens, int open) {
    int depth = 0;
    int at = open;
    do {
      depth += nesting(type(tokens, at++));
    } while (depth > 0 && at < tokens.size());
    return at;
  }

  /** 1 for an opening bracket of any kind, -1 for a closing one. */
  static int nesting(int type) {
    if (type == Lexicon.OPEN || type == Lexicon.OPEN_BRACKET || type == Lexicon.OPEN_ARRAY) {
      return 1;
    }
    return type == Lexicon.CLOSE || type == Lexicon.CLOSE_BRACKET || type == Lexicon.CLOSE_ARRAY
        ? -1
        : 0;
  }

  private static boolean isWord(Token token) {
    char first = token.getText().charAt(0);
    return Tokenizer.isLetter(first) || first == '_';
  }

  private static int type(List<Token> tokens, int index) {
    return index < tokens.size() ? tokens.get(index).getType() : Token.EOF;
  }
}
