package dev.acclint.validate;

/** An observation as the probe that asked for it understands it. */
public record Reading(Kind kind, String text) {
  /** How it bears on the prediction. */
  public enum Kind {
    PASSED,
    FAILED_AS_PREDICTED,
    UNCLEAR
  }

  public static Reading passed(String text) {
    return new Reading(Kind.PASSED, text);
  }

  public static Reading failed(String text) {
    return new Reading(Kind.FAILED_AS_PREDICTED, text);
  }

  public static Reading unclear(String text) {
    return new Reading(Kind.UNCLEAR, text);
  }
}
