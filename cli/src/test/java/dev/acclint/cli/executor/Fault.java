package dev.acclint.cli.executor;

/** What ends a run: the program is not valid, or its directives are wrong. */
public final class Fault extends RuntimeException {
  private static final long serialVersionUID = 1;

  Fault(String message) {
    super(message, null, false, false);
  }

  static void unless(boolean holds, String message) {
    if (!holds) {
      throw new Fault(message);
    }
  }
}
