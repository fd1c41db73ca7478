package dev.acclint.analyzer.platform;

/** Things that some compilers or versions do not support. */
public enum Feature {
  OPTIONAL_IN_ROUTINE,
  ARRAY_REDUCTION,
  LARGE_GANG_PRIVATE,
  EXIT_FROM_SEQ_LOOP
}
