package dev.acclint.grammar;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
  static final int COMMA = type(",");
  static final int STAR = type("*");
  static final int IF = type("if");
  static final int WHERE = type("where");
  static final int FORALL = type("forall");
  static final int FORMAT = type("format");

  /** The grammar's spellings by hash, with open addressing. */
  private static final char[] @Nullable [] KEYWORDS = new char[2048][];

  private static final int[] KEYWORD_TYPES = new int[KEYWORDS.length];

  /** Shared by all threads without a lock: a lost entry is made again. */
  private static final @Nullable String[] RECENT = new String[1 << 15];

  static {
    TYPES.forEach(
        (spelling, type) -> {
          char[] characters = spelling.toCharArray();
          int slot = keywordSlot(characters, 0, characters.length);
          KEYWORDS[slot] = characters;
          KEYWORD_TYPES[slot] = type;
        });
  }

  private Lexicon() {}

  /**
   * The type of a word or operator in any letter case, or {@code otherwise} if the grammar has
   * none.
   */
  static int type(char[] source, int start, int end, int otherwise) {
    int type = KEYWORD_TYPES[keywordSlot(source, start, end)];
    return type == 0 ? otherwise : type;
  }

  /** In lower case. Names repeat endlessly, so each is made once and shared by all syntax trees. */
  static String text(char[] source, int start, int end) {
    int slot = hash(source, start, end) & (RECENT.length - 1);
    String known = RECENT[slot];
    boolean same = known != null && known.length() == end - start;
    for (int i = start; known != null && same && i < end; i++) {
      same = known.charAt(i - start) == lower(source[i]);
    }
    if (known != null && same) {
      return known;
    }
    char[] characters = new char[end - start];
    for (int i = start; i < end; i++) {
      characters[i - start] = lower(source[i]);
    }
    String made = new String(characters);
    RECENT[slot] = made;
    return made;
  }

  /** The slot that holds this spelling, or the free one where it would be. */
  private static int keywordSlot(char[] source, int start, int end) {
    int slot = hash(source, start, end) & (KEYWORDS.length - 1);
    for (char[] held = KEYWORDS[slot];
        held != null && !standsAt(held, source, start, end);
        held = KEYWORDS[slot]) {
      slot = (slot + 1) & (KEYWORDS.length - 1);
    }
    return slot;
  }

  private static boolean standsAt(char[] keyword, char[] source, int start, int end) {
    boolean same = keyword.length == end - start;
    for (int i = start; same && i < end; i++) {
      same = keyword[i - start] == lower(source[i]);
    }
    return same;
  }

  private static int hash(char[] source, int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = 31 * hash + (source[i] | 0x20);
    }
    return hash ^ (hash >>> 15);
  }

  private static char lower(char c) {
    return c >= 'A' && c <= 'Z' ? (char) (c | 0x20) : c;
  }

  static int type(String spelling) {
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
