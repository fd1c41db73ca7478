package dev.acclint.analyzer.source;

/**
 * A file that is left out on purpose. The message says what kind of files it is among, in the
 * plural.
 */
public final class SkippedException extends InputException {
  private static final long serialVersionUID = 1;

  public SkippedException(String kind) {
    super(kind);
  }
}
