package dev.acclint.cli.run;

import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.SourceFile;
import dev.acclint.rules.port.Addition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The files with the new directives in them. */
final class PortedText {
  private static final int FREE_WIDTH = 100;
  private static final Pattern PLACE = Pattern.compile("(?<=at )([^\\s:`\\x00]+):(\\d{1,9})\\b");

  private final Map<Path, SourceFile> originals = new TreeMap<>();
  private final Map<Path, SourceFile> files = new TreeMap<>();

  /** For each line of a new file, the old line that it is or stands above. */
  private final Map<Path, List<Integer>> oldLines = new HashMap<>();

  PortedText(List<Addition> additions, Function<Path, SourceFile> read) {
    additions.stream()
        .collect(Collectors.groupingBy(addition -> addition.at().file()))
        .forEach((path, own) -> add(read.apply(path), own));
  }

  private void add(SourceFile file, List<Addition> additions) {
    String end = file.text().contains("\r\n") ? "\r\n" : "\n";
    StringBuilder text = new StringBuilder();
    List<Integer> lines = new ArrayList<>();
    int copied = 0;
    for (Addition addition : additions) {
      int offset = file.offset(addition.at().line(), 1);
      text.append(file.text(), copied, offset);
      copied = offset;
      for (String line :
          Wrapping.ofDirective(addition.line(), addition.model().form(), FREE_WIDTH)
              .lines()
              .toList()) {
        text.append(line).append(end);
        lines.add(addition.at().line());
      }
    }
    text.append(file.text(), copied, file.text().length());
    IntStream.rangeClosed(1, file.lineCount()).forEach(lines::add);
    Collections.sort(lines);
    originals.put(file.path(), file);
    files.put(file.path(), SourceFile.decode(file.path(), file.encode(text.toString())));
    oldLines.put(file.path(), lines);
  }

  Map<Path, SourceFile> originals() {
    return originals;
  }

  Map<Path, SourceFile> files() {
    return files;
  }

  /** Where a place of the old text is. */
  Location now(Location before) {
    int line = oldLines.getOrDefault(before.file(), List.of()).lastIndexOf(before.line()) + 1;
    return line == 0
        ? before
        : new Location(
            before.file(),
            line,
            before.column(),
            before.endLine() + line - before.line(),
            before.endColumn());
  }

  /** With the new line in each `name:line` whose name is that of just one of the sources. */
  String renumbered(String words, List<Path> sources) {
    return PLACE
        .matcher(words)
        .replaceAll(
            place -> {
              List<Path> named =
                  sources.stream().filter(file -> file.endsWith(place.group(1))).toList();
              int line = Integer.parseInt(place.group(2));
              return "$1:"
                  + (named.size() == 1
                      ? now(Location.onLine(named.get(0), line, 1, 0)).line()
                      : line);
            });
  }

  /** Where a place of the new text was. */
  Location before(Location now) {
    List<Integer> lines = oldLines.getOrDefault(now.file(), List.of());
    return now.line() < 1 || now.line() > lines.size()
        ? now
        : Location.onLine(now.file(), lines.get(now.line() - 1), 1, 0);
  }
}
