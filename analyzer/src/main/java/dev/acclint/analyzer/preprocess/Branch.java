package dev.acclint.analyzer.preprocess;

import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.SourceFile;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One branch of an `#if` in one pass over a file.
 *
 * @param reach the condition under which it is compiled, with those of the enclosing branches
 * @param words the words of its own test and of the earlier ones in its chain, settled macros
 *     included
 * @param position the index of the first statement at or after it
 * @param skipped what it holds if it was left out; null if it was compiled
 */
public record Branch(
    SourceFile file,
    int firstLine,
    int lastLine,
    Condition reach,
    Set<String> words,
    int position,
    @Nullable Skipped skipped) {
  /** A summary of text that was left out. */
  public record Skipped(int directives, boolean code, Set<String> definedMacros) {}

  /** The same in every pass. */
  public Location id() {
    return Location.onLine(file.path(), firstLine, 1, 0);
  }

  public boolean contains(Location place) {
    return place.line() >= firstLine
        && place.line() <= lastLine
        && place.file().equals(file.path());
  }

  public String text() {
    return file.text().substring(file.offset(firstLine, 1), file.offset(lastLine + 1, 1));
  }
}
