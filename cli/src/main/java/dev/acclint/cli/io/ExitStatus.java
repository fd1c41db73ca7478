package dev.acclint.cli.io;

/** The statuses that scripts depend on. */
public final class ExitStatus {
  public static final int CLEAN = 0;
  public static final int FINDINGS = 1;
  public static final int FAILURE = 2;

  private ExitStatus() {}
}
