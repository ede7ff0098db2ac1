package dev.twiddle.internal.settings;

/** The values of {@code spark.twiddle.backend}. */
public enum BackendChoice {
  AUTO,
  OPENCL,
  JVM
}
