package dev.acclint.cli.run;

import dev.acclint.analyzer.finding.Fix;
import dev.acclint.analyzer.source.FormDetector;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Regex;
import dev.acclint.analyzer.source.SourceFile;
import dev.acclint.analyzer.source.SourceForm;
import dev.acclint.analyzer.source.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes fixes in the text of one file, within the columns that its form allows. */
final class Edits {
  private static final int FIXED_WIDTH = Wrapping.FIXED_WIDTH;
  private static final int FREE_WIDTH = 132;
  private static final int FIXED_MARGIN = 6;
  private static final Regex LOCALITY = new Regex("(?i) (local|reduce)\\(.*");

  final List<Fix> made = new ArrayList<>();
  final List<Fix> tooLong = new ArrayList<>();

  private final SourceFile file;
  private final SourceForm form;
  private final StringBuilder text;

  /** How many lines were put before each line's own code. */
  private final NavigableMap<Integer, Integer> inserted = new TreeMap<>();

  /** Takes one fix for each line, from the end, so that positions stay valid. */
  Edits(SourceFile file, List<Fix> fixes) {
    this.file = file;
    this.form = FormDetector.detect(file, include -> Optional.empty());
    this.text = new StringBuilder(file.text());
    Set<Integer> touched = new HashSet<>();
    fixes.stream()
        .sorted(Comparator.comparing(Fix::range).reversed())
        .filter(fix -> touched.add(fix.range().line()))
        .forEach(this::make);
  }

  SourceFile result() {
    return SourceFile.decode(file.path(), file.encode(text.toString()));
  }

  int lineNow(int before) {
    return before
        + inserted.headMap(before, true).values().stream().mapToInt(Integer::intValue).sum();
  }

  /** Whether a fix added this line of the result. */
  boolean isNew(int line) {
    return inserted.entrySet().stream()
        .anyMatch(
            added ->
                line < lineNow(added.getKey())
                    && line >= lineNow(added.getKey()) - added.getValue());
  }

  private void make(Fix fix) {
    Location at = fix.range();
    String line = file.line(at.line());
    boolean wholeLines = fix.replacement().endsWith("\n");
    Optional<String> changed =
        wholeLines
            ? Optional.of(
                    fix.replacement()
                        .lines()
                        .map(
                            added ->
                                added.startsWith("#")
                                    ? added
                                    : Wrapping.ofDirective(added, form, FREE_WIDTH))
                        .collect(Collectors.joining("\n")))
                .filter(added -> added.lines().allMatch(this::fits))
                .map(added -> added + "\n" + line)
            : withinLine(line, fix);
    boolean ofOpenAcc =
        Text.indexOf(wholeLines ? fix.replacement() : continuation(line, fix).orElse(""), "$acc", 0)
            >= 0;
    if (changed.isEmpty()
        || (ofOpenAcc
            && changed.get().lines().count() != (wholeLines ? 2 : 1)
            && followsOpenMp(at.line()))) {
      tooLong.add(fix);
      return;
    }
    String lines = changed.get();
    int offset = file.offset(at.line(), 1);
    text.replace(
        offset,
        offset + line.length(),
        lines.replace("\n", file.text().contains("\r\n") ? "\r\n" : "\n"));
    int added = (int) lines.chars().filter(c -> c == '\n').count();
    inserted.merge(at.line() + (wholeLines ? 0 : 1), added, Integer::sum);
    made.add(fix);
  }

  /** There, gfortran 12 misreads an OpenACC directive that is continued. */
  private boolean followsOpenMp(int line) {
    return IntStream.iterate(line - 1, above -> above > 0, above -> above - 1)
        .mapToObj(above -> Text.lower(file.line(above)).strip())
        .filter(above -> !above.matches("|#.*|![^$].*|!"))
        .limit(1)
        .anyMatch(above -> above.startsWith("$omp", 1));
  }

  /** A sequence number stays in its columns. */
  private Optional<String> withinLine(String line, Fix fix) {
    String number =
        form == SourceForm.FIXED_72 && line.length() > FIXED_WIDTH
            ? line.substring(FIXED_WIDTH)
            : "";
    String code = line.substring(0, line.length() - number.length());
    String head = code.substring(0, Math.min(fix.range().column() - 1, code.length()));
    String tail = code.substring(Math.min(fix.range().endColumn() - 1, code.length()));
    String plain =
        tail.isBlank() && (fix.replacement().isEmpty() || !number.isEmpty())
            ? (head + fix.replacement()).stripTrailing()
            : head + fix.replacement() + tail;
    List<String> forms = new ArrayList<>(List.of(plain));
    if (fix.replacement().matches(" \\w.*")) {
      continuation(line, fix)
          .ifPresent(
              lead ->
                  forms.add(
                      head
                          + Wrapping.lineEnd(form)
                          + Wrapping.of(lead + fix.replacement(), lead, form, FREE_WIDTH)
                          + tail));
    }
    int margin = Math.min(plain.length(), Math.max(FIXED_MARGIN, Text.skipBlanks(plain, 0)));
    if (plain.indexOf('\'') < 0 && plain.indexOf('"') < 0) {
      forms.add(plain.substring(0, margin) + plain.substring(margin).replaceAll(" {2,}", " "));
    }
    // Where the line is too long already, the project's compiler takes long lines.
    for (String lines : forms) {
      if (!fits(code) || lines.lines().allMatch(this::fits)) {
        int room = Math.max(0, FIXED_WIDTH - (lines.length() - lines.lastIndexOf('\n') - 1));
        return Optional.of(number.isEmpty() ? lines : lines + " ".repeat(room) + number);
      }
    }
    return Optional.empty();
  }

  /**
   * What begins a line that continues this one with an added clause. Empty behind a macro for
   * OpenMP's sentinel.
   */
  private Optional<String> continuation(String line, Fix fix) {
    String indent = " ".repeat(Text.skipBlanks(line, 0));
    if (LOCALITY.matches(fix.replacement())) {
      return Optional.of(form.isFixed() ? "     &" : indent + " ");
    }
    String first = Text.lower(line).strip().split("\\s", 2)[0];
    String sentinel = first.startsWith("$omp", 1) ? "!$omp" : "!$acc";
    return first.contains("omp") && !first.startsWith("$", 1)
        ? Optional.empty()
        : Optional.of(form.isFixed() ? sentinel + "&" : indent + sentinel);
  }

  private boolean fits(String line) {
    int code =
        Math.min(line.length(), form.isFixed() ? FIXED_MARGIN : Text.skipBlanks(line, 0) + 1);
    return Text.trimmedEnd(line, Text.commentStart(line, code))
        <= (form.isFixed() ? FIXED_WIDTH : FREE_WIDTH);
  }
}
