package dev.acclint.analyzer.source;

import java.nio.file.Path;

/** A range of an original file. Lines and columns count from 1; the end column is exclusive. */
public record Location(Path file, int line, int column, int endLine, int endColumn)
    implements Comparable<Location> {
  public static Location onLine(Path file, int line, int column, int length) {
    return new Location(file, line, column, line, column + length);
  }

  public Location start() {
    return onLine(file, line, column, 0);
  }

  public Location end() {
    return onLine(file, endLine, endColumn, 0);
  }

  @Override
  public int compareTo(Location other) {
    int order = file.compareTo(other.file);
    order = order != 0 ? order : Integer.compare(line, other.line);
    order = order != 0 ? order : Integer.compare(column, other.column);
    order = order != 0 ? order : Integer.compare(endLine, other.endLine);
    return order != 0 ? order : Integer.compare(endColumn, other.endColumn);
  }
}
