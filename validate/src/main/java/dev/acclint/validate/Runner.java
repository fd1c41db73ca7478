package dev.acclint.validate;

/** Runs kernels somewhere. */
public interface Runner {
  Observation run(Kernel kernel);
}
