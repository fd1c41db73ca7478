package dev.acclint.analyzer.source;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A line as the preprocessor hands it on, with the way back to the original columns. */
public final class Line {
  private final Path file;
  private final int number;
  private final String text;
  private final int @Nullable [] columns;

  /**
   * Makes a line.
   *
   * @param columns the original column of each character, negated where a macro at that column
   *     produced it; null if nothing was expanded
   */
  public Line(Path file, int number, String text, int @Nullable [] columns) {
    this.file = file;
    this.number = number;
    this.text = text;
    this.columns = columns;
  }

  Path file() {
    return file;
  }

  int number() {
    return number;
  }

  String text() {
    return text;
  }

  boolean isVerbatim() {
    return columns == null;
  }

  int column(int index) {
    return columns == null ? index + 1 : columns[index];
  }
}
