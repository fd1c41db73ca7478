package dev.acclint.rules.port;

import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Exec;
import java.util.List;
import java.util.stream.Stream;

/** The test of an `if` with its statement on one line, as the clause of a directive beside it. */
final class Conditions {
  private Conditions() {}

  /**
   * Empty unless it can be tested again, before and after the statement.
   *
   * @param mayInquire whether a test such as `allocated(a)` counts as repeatable
   */
  static String of(Node node, boolean mayInquire, Facts facts) {
    if (!(node instanceof Node.Choice
        && node.syntax() instanceof Exec.Guard guard
        && guard.keyword().equals("if"))) {
      return "";
    }
    Node branch = node.children().get(0);
    String text = node.statement().text();
    int open = text.indexOf('(');
    int end = open + 1;
    while (Text.openParentheses(text.substring(0, end)) > 0 && end < text.length()) {
      end++;
    }
    boolean repeatable =
        facts.calls.operationsAt(branch).isEmpty()
            && facts.calls.operationsAt(node).isEmpty()
            && Stream.concat(Lowered.usesAt(node).stream(), Lowered.usesAt(branch).stream())
                .allMatch(
                    use ->
                        use.mode() == Use.Mode.INQUIRE
                            ? mayInquire
                            : facts.changes.keepsValues(node, List.of(use.place())))
            && node.statement().isVerbatim(open, end)
            && text.substring(open, end).chars().noneMatch(c -> Text.isQuote((char) c));
    return repeatable ? " if" + Text.lower(text.substring(open, end)).replaceAll("\\s+", " ") : "";
  }
}
