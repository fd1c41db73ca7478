package dev.acclint.cli.executor;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes lines out of a program for as long as it keeps a property. */
public final class Reducer {
  private Reducer() {}

  public static String reduce(String source, Predicate<String> keeps) {
    String small = source;
    for (String before = ""; !before.equals(small); ) {
      before = small;
      // From the end, so that a cut leaves the numbers of the lines that are still to be tried.
      for (int line = (int) small.lines().count(); line > 0; line--) {
        small = cutsAt(small, line).filter(keeps).findFirst().orElse(small);
      }
    }
    return small;
  }

  /** Without the statement or construct that starts there, and with its body alone. */
  private static Stream<String> cutsAt(String source, int line) {
    List<Statement> all =
        Statement.allOf(source).stream().flatMap(unit -> unit.all().skip(1)).toList();
    Statement cut = all.stream().filter(one -> one.line() == line).findFirst().orElse(null);
    if (cut == null || cut.text().matches("use .*|implicit none|contains|else")) {
      return Stream.empty();
    }
    String whole = without(source, at -> at >= line && at <= cut.last());
    List<String> defined = definedBy(cut);
    if (!defined.isEmpty()) {
      return Stream.of(whole)
          .filter(rest -> Arrays.stream(rest.split("\\W+")).noneMatch(defined::contains));
    }
    boolean unwraps =
        cut.text().matches("(do|if|!\\$).*")
            && cut.body().stream().noneMatch(one -> one.text().matches("else|.*(exit|cycle)"));
    return unwraps && !cut.body().isEmpty()
        ? Stream.of(
            whole, without(source, at -> at == line || (at == cut.last() && !cut.isOnLoop())))
        : Stream.of(whole);
  }

  private static List<String> definedBy(Statement statement) {
    String text = statement.text();
    Matcher head =
        Pattern.compile("(?:.*(?:subroutine|function)|type) (\\w+).*|(\\d+) continue")
            .matcher(text);
    return head.matches()
        ? List.of(head.group(1) != null ? head.group(1) : head.group(2))
        : Declaration.in(new Statement(0, 0, "", List.of(statement))).stream()
            .map(Declaration::name)
            .toList();
  }

  private static String without(String source, Predicate<Integer> cut) {
    List<String> lines = source.lines().toList();
    return IntStream.range(0, lines.size())
        .filter(at -> !cut.test(at + 1))
        .mapToObj(at -> lines.get(at) + "\n")
        .collect(Collectors.joining());
  }
}
