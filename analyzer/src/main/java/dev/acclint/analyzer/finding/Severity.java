package dev.acclint.analyzer.finding;

import dev.acclint.analyzer.source.Text;

/** How sure and how grave a finding is, gravest first. */
public enum Severity {
  /** Will fail to compile, crash, or give a wrong result on the target. */
  ERROR,
  /** Probably will, or does with some sizes, inputs or compilers. */
  WARNING,
  NOTE;

  public String spelling() {
    return Text.lower(name());
  }

  public boolean isAtLeast(Severity other) {
    return compareTo(other) <= 0;
  }
}
