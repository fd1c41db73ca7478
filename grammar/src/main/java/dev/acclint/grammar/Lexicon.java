package dev.acclint.grammar;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;

/** The token types of the grammar's keywords and punctuation, by spelling. */
final class Lexicon {
  private static final Map<String, Integer> TYPES = literals();

  static final int OPEN = type("(");
  static final int CLOSE = type(")");
  static final int OPEN_ARRAY = type("(/");
  static final int CLOSE_ARRAY = type("/)");
  static final int OPEN_BRACKET = type("[");
  static final int CLOSE_BRACKET = type("]");
  static final int EQUALS = type("=");
  static final int ARROW = type("=>");
  static final int PERCENT = type("%");
  static final int STAR = type("*");
  static final int IF = type("if");
  static final int WHERE = type("where");
  static final int FORALL = type("forall");
  static final int FORMAT = type("format");

  private Lexicon() {}

  /** The type of a lower-case word or operator, or {@code otherwise} if the grammar has none. */
  static int type(String spelling, int otherwise) {
    Integer type = TYPES.get(spelling);
    return type == null ? otherwise : type;
  }

  private static int type(String spelling) {
    return requireNonNull(TYPES.get(spelling), spelling);
  }

  private static Map<String, Integer> literals() {
    Map<String, Integer> types = new HashMap<>();
    for (int type = 1; type <= FortranParser.VOCABULARY.getMaxTokenType(); type++) {
      String quoted = FortranParser.VOCABULARY.getLiteralName(type);
      if (quoted != null) {
        types.put(quoted.substring(1, quoted.length() - 1), type);
      }
    }
    return types;
  }
}
