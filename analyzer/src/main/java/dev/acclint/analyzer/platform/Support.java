package dev.acclint.analyzer.platform;

/** What is known about a compiler and a feature. */
public enum Support {
  ACCEPTS,
  /** It compiles, and has crashed or given wrong results. */
  FAULTY,
  REJECTS,
  UNKNOWN
}
