package dev.acclint.rules.port;

import dev.acclint.analyzer.finding.Vocabulary;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.source.Text;
import java.util.Locale;

/**
 * A new directive.
 *
 * @param at the line above which it goes
 * @param text without its margin, in lower case
 * @param model the statement whose margin it takes
 */
public record Addition(Location at, Role role, String text, Statement model, Scope scope) {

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

  /** In the margin and the letter case of its file. */
  public String line() {
    String beside = scope.translation().file().line(model.line());
    int margin = model.form().isFixed() ? 0 : Math.min(Text.skipBlanks(beside, 0), MAX_MARGIN);
    return beside.substring(0, margin) + inCaseOf(scope.head().text());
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
