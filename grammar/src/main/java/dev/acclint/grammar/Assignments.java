package dev.acclint.grammar;

/** Tells assignments from other statements, which keywords alone cannot: `if(1) = 2` is one. */
final class Assignments {
  private Assignments() {}

  /**
   * Inserts the ASSIGNMENT token where the statement, or the one that it guards, is an assignment.
   */
  static void mark(Lexemes tokens) {
    int start = 0;
    while (start < tokens.size() && isWord(tokens.first(start))) {
      int after = tokens.type(designatorEnd(tokens, start));
      if (after == Lexicon.EQUALS || after == Lexicon.ARROW) {
        tokens.insert(start, FortranParser.ASSIGNMENT);
        return;
      }
      int first = tokens.type(start);
      boolean guards = first == Lexicon.IF || first == Lexicon.WHERE || first == Lexicon.FORALL;
      if (!guards || tokens.type(start + 1) != Lexicon.OPEN) {
        return;
      }
      start = groupEnd(tokens, start + 1);
    }
  }

  private static int designatorEnd(Lexemes tokens, int start) {
    int at = start + 1;
    while (true) {
      int type = tokens.type(at);
      if (type == Lexicon.PERCENT) {
        at += 2;
      } else if (type == Lexicon.OPEN || type == Lexicon.OPEN_BRACKET) {
        at = groupEnd(tokens, at);
      } else {
        return at;
      }
    }
  }

  private static int groupEnd(Lexemes tokens, int open) {
    int depth = 0;
    int at = open;
    do {
      depth += nesting(tokens.type(at++));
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

  private static boolean isWord(char first) {
    return Tokenizer.isLetter(first) || first == '_';
  }
}
