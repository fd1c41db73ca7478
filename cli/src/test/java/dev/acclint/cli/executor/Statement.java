package dev.acclint.cli.executor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A line, with those of its construct. A program unit and a type are constructs too.
 *
 * @param last the line of its end
 */
record Statement(int line, int last, String text, List<Statement> body) {
  private static final Pattern OPENS =
      Pattern.compile(
          "(module|program|(recursive )?subroutine|integer function|type \\w|do |associate|if .*"
              + " then$|!\\$acc (data|serial|kernels|parallel)\\b|!\\$omp target(?!"
              + " (enter|exit|update))).*");
  private static final Pattern ON_LOOP = Pattern.compile("!\\$\\w+ [a-z ]*\\b(loop|do)\\b.*");
  private static final Pattern WORD = Pattern.compile("(?<![%\\w])[a-z]\\w*");

  static List<Statement> allOf(String source) {
    Deque<Statement> lines = new ArrayDeque<>();
    int number = 0;
    for (String line : source.lines().toList()) {
      String text = line.strip().toLowerCase(Locale.ROOT).replaceAll(" ! .*", "");
      number++;
      if (!lines.isEmpty() && lines.getLast().text.endsWith("&")) {
        Statement start = lines.removeLast();
        String joined = start.text.replace("&", "") + text.replaceFirst("^(!\\$\\w+)? *&?", "");
        lines.add(new Statement(start.line, number, joined, List.of()));
      } else if (!text.isEmpty() && !text.startsWith("! ")) {
        lines.add(new Statement(number, number, text, List.of()));
      }
    }
    List<Statement> units = new ArrayList<>();
    while (!lines.isEmpty()) {
      units.add(next(lines));
    }
    return units;
  }

  private static Statement next(Deque<Statement> lines) {
    Statement first = lines.remove();
    List<Statement> body = new ArrayList<>();
    if (first.isOnLoop()) {
      body.add(next(lines));
      Fault.unless(body.get(0).text.startsWith("do "), "no loop follows " + first.text);
      if (lines.element().isEnd() && lines.element().isOnLoop()) {
        lines.remove();
      }
      return new Statement(first.line, body.get(0).last, first.text, body);
    }
    if (!OPENS.matcher(first.text).matches()) {
      return first;
    }
    while (!lines.isEmpty() && !lines.element().isEnd()) {
      body.add(next(lines));
    }
    Statement end = lines.poll();
    Fault.unless(
        end != null && first.text.contains(end.text.replaceFirst("^(!\\$\\w+ )?end ", "")),
        "constructs do not nest at " + first.text);
    return new Statement(first.line, end.line, first.text, body);
  }

  boolean isDirective() {
    return text.startsWith("!$");
  }

  boolean isOnLoop() {
    return ON_LOOP.matcher(text).matches();
  }

  private boolean isEnd() {
    return text.startsWith("end ") || text.matches("!\\$\\w+ end .*");
  }

  /** It and all in it. */
  Stream<Statement> all() {
    return Stream.concat(Stream.of(this), body.stream().flatMap(Statement::all));
  }

  /** Its names and keywords, apart from those of components. */
  Stream<String> words() {
    return WORD.matcher(text).results().map(word -> word.group());
  }

  /** The position behind the parenthesis that closes the first one from a position on. */
  int behindParentheses(int from) {
    int at = text.indexOf('(', from) + 1;
    for (int depth = 1; depth > 0; at++) {
      depth += text.charAt(at) == '(' ? 1 : text.charAt(at) == ')' ? -1 : 0;
    }
    return at;
  }

  String inParentheses(int from) {
    return text.substring(text.indexOf('(', from) + 1, behindParentheses(from) - 1);
  }
}
