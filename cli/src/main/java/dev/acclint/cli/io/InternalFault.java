package dev.acclint.cli.io;

import java.util.Arrays;

/** Words a bug of acclint itself. */
public final class InternalFault {
  private InternalFault() {}

  /** One line that is enough for a bug report. */
  public static String describe(Throwable fault) {
    String place =
        Arrays.stream(fault.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("dev.acclint"))
            .findFirst()
            .map(frame -> " in " + frame.getFileName() + ":" + frame.getLineNumber())
            .orElse("");
    return "internal fault of acclint, please report it ("
        + fault.getClass().getSimpleName()
        + place
        + ")";
  }
}
