package dev.acclint.grammar;

/**
 * Text that is no statement or directive. The offsets enclose the token at which reading stopped.
 */
public final class SyntaxError extends Exception {
  private static final long serialVersionUID = 1;
  private final int start;
  private final int end;

  public SyntaxError(String reason, int start, int end) {
    super(reason, null, false, false);
    this.start = start;
    this.end = end;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }
}
