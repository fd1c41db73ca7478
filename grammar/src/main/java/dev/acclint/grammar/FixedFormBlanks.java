package dev.acclint.grammar;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Blanks mean nothing in fixed form: this reads `DO10I=1,N` and `CALL F OO` as they are meant. */
final class FixedFormBlanks {
  private static final String TYPE =
      "(?:integer|real|complex|logical|character|doubleprecision|doublecomplex)";
  private static final String LENGTH = "(?:\\*\\d+|\\*?\\([^()]*\\))?";

  /** A blank belongs after each group. */
  private static final List<Pattern> STARTS =
      Stream.of(
              "((?:\\w+:)?do)(\\d*),?(?:[a-z]\\w*=|while\\().*",
              "(assign)(\\d+)(to)\\w+",
              "(implicit)(?:none|" + TYPE + ").*",
              "(recursive|pure|)(" + TYPE + LENGTH + "|)(function|subroutine)\\w+\\([\\w,*]*\\).*",
              "(end)(subroutine|function|program|module|do|if|select|interface|type|).*",
              "(case)default",
              "("
                  + TYPE
                  + LENGTH
                  + "|call|goto|common|dimension|data|equivalence|external|intrinsic|save|subroutine|program|blockdata|entry|return|stop|pause|print|read|rewind|backspace|use|module|exit|cycle).*")
          .map(regex -> Pattern.compile(regex, Pattern.CASE_INSENSITIVE))
          .toList();

  private final String original;
  private final StringBuilder text = new StringBuilder();
  private final List<Integer> offsets = new ArrayList<>();

  private FixedFormBlanks(String original) {
    this.original = original;
    char quote = 0;
    for (int i = 0; i < original.length(); i++) {
      char c = original.charAt(i);
      if (c == quote) {
        quote = 0;
      } else if (quote == 0 && (c == '\'' || c == '"')) {
        quote = c;
      }
      if (c > ' ' || quote != 0) {
        text.append(c);
        offsets.add(i);
      }
    }
  }

  /** The readings to try in turn, with offsets into the original text. */
  static List<Lexemes> readings(String original) {
    FixedFormBlanks statement = new FixedFormBlanks(original);
    Lexemes squeezed = statement.tokens();
    statement.separateKeywords(statement.guardEnd());
    return List.of(squeezed, statement.tokens());
  }

  /** Where the statement behind a leading `if (...)` starts. */
  private int guardEnd() {
    if (!text.toString().regionMatches(true, 0, "if(", 0, 3)) {
      return 0;
    }
    int depth = 0;
    for (int i = 2; i < text.length(); i++) {
      if (text.charAt(i) == '(') {
        depth++;
      } else if (text.charAt(i) == ')' && --depth == 0) {
        return i + 1;
      }
    }
    return 0;
  }

  private void separateKeywords(int from) {
    for (Pattern start : STARTS) {
      Matcher match = start.matcher(text.toString()).region(from, text.length());
      if (match.matches()) {
        for (int group = match.groupCount(); group >= 1; group--) {
          int at = match.end(group);
          text.insert(at, ' ');
          offsets.add(at, offsets.get(Math.max(0, at - 1)));
        }
        return;
      }
    }
  }

  private Lexemes tokens() {
    Lexemes squeezed = Tokenizer.tokenize(text.toString(), new Lexemes());
    Lexemes tokens = new Lexemes();
    tokens.restart(original);
    for (int i = 0; i < squeezed.size(); i++) {
      tokens.add(
          squeezed.type(i),
          offsets.get(squeezed.start(i)),
          offsets.get(squeezed.end(i) - 1) + 1,
          0,
          squeezed.text(i));
    }
    return tokens;
  }
}
