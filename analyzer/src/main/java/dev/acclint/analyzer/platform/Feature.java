package dev.acclint.analyzer.platform;

/** Things that some compilers or versions do not support. */
public enum Feature {
  OPTIONAL_IN_ROUTINE,
  ARRAY_REDUCTION,
  LARGE_GANG_PRIVATE,
  EXIT_FROM_SEQ_LOOP,
  SHORT_END,
  DEVICE_IO,
  IMPLIED_SCALARS_UNDER_DEFAULT_NONE,
  IMPLIED_REDUCTION,
  NONCONTIGUOUS_DATA
}
