package dev.acclint.rules.port;

import dev.acclint.analyzer.finding.Vocabulary;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A new directive.
 *
 * @param at the line above which it goes
 * @param text without its margin, in lower case
 * @param model the statement whose margin it takes
 */
public record Addition(Location at, Role role, String text, Statement model, Scope scope) {
  private static final int SENTINEL = "!$acc ".length();
  private static final int FIXED_WIDTH = 72;
  private static final int FREE_WIDTH = 100;
  private static final int MAX_MARGIN = 40;

  /** In the order in which they stand above one line: the ends of what went before come first. */
  public enum Role {
    END_KERNEL,
    END_ATTACHMENT,
    UPDATE_DEVICE,
    ENTER,
    END_REGION,
    ROUTINE,
    DECLARE,
    REGION,
    UPDATE_HOST,
    EXIT,
    ATTACHMENT,
    KERNEL;

    /** Whether it belongs to the answer to "which data directives do I need?". */
    public boolean movesData() {
      return this != END_KERNEL
          && this != END_ATTACHMENT
          && this != END_REGION
          && this != ROUTINE
          && this != KERNEL;
    }
  }

  static Addition of(Slots.Slot slot, Role role, Vocabulary model, String words) {
    return new Addition(
        Location.onLine(slot.model().statement().file(), slot.line(), 1, 0),
        role,
        (model == Vocabulary.OPENMP ? "!$omp " : "!$acc ") + words,
        slot.model().statement(),
        slot.model().procedure());
  }

  /** As it stands in the file. A long one is continued on further lines. */
  public List<String> lines() {
    boolean fixed = model.form().isFixed();
    String beside = scope.translation().file().line(model.line());
    String indent =
        fixed ? "" : beside.substring(0, Math.min(Text.skipBlanks(beside, 0), MAX_MARGIN));
    String cased = inCaseOf(scope.head().text());
    List<String> lines = new ArrayList<>();
    String line = indent + cased.substring(0, SENTINEL - 1);
    for (String word : cased.substring(SENTINEL).split(" ", -1)) {
      if (line.length() + word.length() + " &".length() >= (fixed ? FIXED_WIDTH : FREE_WIDTH)) {
        lines.add(fixed ? line : line + " &");
        line = indent + cased.substring(0, SENTINEL - 1) + "&";
      }
      line += " " + word;
    }
    lines.add(line);
    return lines;
  }

  /** Keywords follow the procedure's first word, and names follow its name. */
  private String inCaseOf(String head) {
    String keyword = head.substring(0, Text.wordEnd(head, 0));
    if (!keyword.equals(keyword.toUpperCase(Locale.ROOT))) {
      return text;
    }
    boolean names = head.equals(head.toUpperCase(Locale.ROOT));
    StringBuilder cased = new StringBuilder();
    int depth = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      cased.append(names || depth == 0 ? Character.toUpperCase(c) : c);
    }
    return cased.toString();
  }
}
