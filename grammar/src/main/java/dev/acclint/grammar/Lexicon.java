package dev.acclint.grammar;

import org.jspecify.annotations.Nullable;

/** The token types of the grammar's keywords and punctuation, and the texts of tokens. */
final class Lexicon {
  /** A text in lower case, with its token type if the grammar has one for it. */
  private static final class Spelling {
    final int hash;
    final int type;
    final String text;
    private final char[] characters;

    Spelling(char[] characters, int type) {
      this.hash = hash(characters, 0, characters.length);
      this.type = type;
      this.text = new String(characters);
      this.characters = characters;
    }

    boolean standsAt(char[] source, int start, int end, int itsHash) {
      int difference = (hash ^ itsHash) | (characters.length ^ (end - start));
      for (int i = start; difference == 0 && i < end; i++) {
        difference = characters[i - start] ^ lower(source[i]);
      }
      return difference == 0;
    }
  }

  private static final char[] LOWER = lowerCase();

  /** By hash, with open addressing. */
  private static final @Nullable Spelling[] KEYWORDS = keywords();

  /** Shared by all threads without a lock: an entry never changes, and a lost one is made again. */
  private static final @Nullable Spelling[] RECENT = new Spelling[1 << 14];

  static final int OPEN = type("(");
  static final int CLOSE = type(")");
  static final int OPEN_ARRAY = type("(/");
  static final int CLOSE_ARRAY = type("/)");
  static final int OPEN_BRACKET = type("[");
  static final int CLOSE_BRACKET = type("]");
  static final int EQUALS = type("=");
  static final int ARROW = type("=>");
  static final int PERCENT = type("%");
  static final int COMMA = type(",");
  static final int STAR = type("*");
  static final int IF = type("if");
  static final int WHERE = type("where");
  static final int FORALL = type("forall");
  static final int FORMAT = type("format");

  private Lexicon() {}

  static int type(String spelling) {
    char[] source = spelling.toCharArray();
    int type =
        type(source, 0, source.length, hash(source, 0, source.length), FortranParser.INVALID);
    if (type == FortranParser.INVALID) {
      throw new IllegalArgumentException("the grammar has no token " + spelling);
    }
    return type;
  }

  /**
   * The type of a word or operator in any letter case, or {@code otherwise} if the grammar has
   * none.
   */
  static int type(char[] source, int start, int end, int hash, int otherwise) {
    for (int slot = hash; ; slot++) {
      Spelling held = KEYWORDS[slot & (KEYWORDS.length - 1)];
      if (held == null || held.standsAt(source, start, end, hash)) {
        return held == null ? otherwise : held.type;
      }
    }
  }

  /** In lower case. Names repeat endlessly, so each is made once and shared by all syntax trees. */
  static String text(char[] source, int start, int end, int hash) {
    Spelling known = RECENT[hash & (RECENT.length - 1)];
    if (known == null || !known.standsAt(source, start, end, hash)) {
      char[] characters = new char[end - start];
      for (int i = start; i < end; i++) {
        characters[i - start] = lower(source[i]);
      }
      known = new Spelling(characters, 0);
      RECENT[hash & (RECENT.length - 1)] = known;
    }
    return known.text;
  }

  /** The same in any letter case. */
  static int hash(char[] source, int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = extend(hash, source[i]);
    }
    return hash;
  }

  static int extend(int hash, char next) {
    return 31 * hash + (next | 0x20);
  }

  private static char lower(char c) {
    return c < 128 ? LOWER[c] : c;
  }

  private static char[] lowerCase() {
    char[] table = new char[128];
    for (char c = 0; c < table.length; c++) {
      table[c] = Character.toLowerCase(c);
    }
    return table;
  }

  private static @Nullable Spelling[] keywords() {
    @Nullable Spelling[] table = new Spelling[4096];
    for (int type = 1; type <= FortranParser.VOCABULARY.getMaxTokenType(); type++) {
      String quoted = FortranParser.VOCABULARY.getLiteralName(type);
      if (quoted != null) {
        Spelling keyword =
            new Spelling(quoted.substring(1, quoted.length() - 1).toCharArray(), type);
        int slot = keyword.hash;
        while (table[slot & (table.length - 1)] != null) {
          slot++;
        }
        table[slot & (table.length - 1)] = keyword;
      }
    }
    return table;
  }
}
