package dev.acclint.validate;

import dev.acclint.analyzer.source.Text;

/** What the hardware said about a finding. */
public enum Verdict {
  /** The probe failed as predicted, and every control passed. */
  CONFIRMED("confirmed"),
  NOT_REPRODUCED("not reproduced"),
  INCONCLUSIVE("inconclusive"),
  NOT_TESTABLE("not testable on hardware");

  private final String text;

  Verdict(String text) {
    this.text = text;
  }

  public String text() {
    return text;
  }

  /** The spelling in JSON and SARIF. */
  public String id() {
    return Text.lower(name()).replace('_', '-');
  }
}
