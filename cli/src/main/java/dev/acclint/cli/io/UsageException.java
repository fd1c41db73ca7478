package dev.acclint.cli.io;

import dev.acclint.analyzer.source.InputException;
import java.io.IOException;

/** Ends the run with one line and status 2. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UsageException(String message) {
    super(message, null, false, false);
  }

  public static UsageException about(String file, IOException cause) {
    return new UsageException(file + ": " + InputException.describe(cause));
  }
}
