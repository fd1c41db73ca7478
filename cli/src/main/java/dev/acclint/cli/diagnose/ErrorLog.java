package dev.acclint.cli.diagnose;

import dev.acclint.analyzer.source.Text;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first error in a log that acclint knows, with what the log says about where it happened. */
public record ErrorLog(
    Symptom symptom,
    String message,
    Optional<String> file,
    OptionalInt line,
    Optional<String> routine,
    Optional<String> variable) {
  private static final int MAX_LINE = 2000;
  private static final String FILE =
      "(?<file>[\\w./+-]{1,300}\\.(?i:f|for|f90|f95|f03|f08|cuf|fpp|inc|h))";
  private static final List<Pattern> PLACES =
      Stream.of(
              "(?i)file: ?" + FILE + " +(?<routine>\\w+) +line: ?(?<line>\\d{1,9})",
              "\\(" + FILE + ": *(?<line>\\d{1,9})\\)(?<routine>)",
              "(?m)^" + FILE + ":(?<line>\\d{1,9}):(?<routine>)",
              "(?is)File: +"
                  + FILE
                  + "\\s+Function: +(?<routine>\\w+)\\S*\\s+Line: +(?<line>\\d{1,9})",
              "(?m)^\\s*"
                  + FILE
                  + "\\s+(?<routine>\\w+) +NVIDIA +devicenum[^$]{0,600}?(?<line>\\d{1,9}): compute"
                  + " region reached",
              "file="
                  + FILE
                  + ",? +function=(?<routine>\\w+),? +(?:line=\\d+:\\d+, +)?line=(?<line>\\d{1,9})")
          .map(Pattern::compile)
          .toList();
  private static final Pattern VARIABLE =
      Pattern.compile(
          "\\bname=([\\w%]+)|(?:need to be in [^-]*|default\\(none\\)|routine information)(?: - |:"
              + " )(\\w+)|(?:Symbol|[Aa]rray|variable|Error:) ['‘](\\w+)['’]|Symbol, (\\w+),");

  public static Optional<ErrorLog> read(String log) {
    List<String> lines =
        log.replaceAll("\033\\[[0-9;]*[mK]", "")
            .lines()
            .map(line -> line.substring(0, Math.min(line.length(), MAX_LINE)))
            .toList();
    for (Symptom symptom : Symptom.known()) {
      OptionalInt at =
          IntStream.range(0, lines.size())
              .filter(i -> symptom.pattern().matcher(lines.get(i)).find())
              .findFirst();
      if (at.isPresent()) {
        return Optional.of(around(symptom, lines, at.getAsInt()));
      }
    }
    return Optional.empty();
  }

  /** The place is looked for on the error's own line first, then ever further from it. */
  private static ErrorLog around(Symptom symptom, List<String> lines, int at) {
    String message = lines.get(at).strip();
    Optional<String> variable =
        VARIABLE
            .matcher(message)
            .results()
            .flatMap(match -> IntStream.rangeClosed(1, match.groupCount()).mapToObj(match::group))
            .filter(Objects::nonNull)
            .findFirst()
            .map(Text::lower);
    for (int reach : List.of(0, 1, 5, 200)) {
      String near =
          String.join(
              "\n", lines.subList(Math.max(0, at - reach), Math.min(lines.size(), at + reach + 1)));
      // Further off, a compiler's `file:line:` belongs to another message.
      for (Pattern pattern : reach > 5 ? PLACES.subList(3, PLACES.size()) : PLACES) {
        Matcher place = pattern.matcher(near);
        if (place.find()) {
          return new ErrorLog(
              symptom,
              message,
              Optional.of(place.group("file")),
              OptionalInt.of(Integer.parseInt(place.group("line"))),
              Optional.of(Text.lower(place.group("routine"))).filter(name -> !name.isEmpty()),
              variable);
        }
      }
    }
    return new ErrorLog(
        symptom, message, Optional.empty(), OptionalInt.empty(), Optional.empty(), variable);
  }

  /** What the log names, in words; empty if nothing. */
  public String clues() {
    return Stream.of(
            file.map(name -> name + ":" + line.orElse(0)),
            routine.map(name -> "routine " + name),
            variable.map(name -> "variable " + name))
        .flatMap(Optional::stream)
        .collect(Collectors.joining(", "));
  }
}
