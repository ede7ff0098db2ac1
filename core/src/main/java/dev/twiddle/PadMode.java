package dev.twiddle;

/** What lies beyond a signal's ends, for the frames of a short-time transform that reach there. */
public enum PadMode {
  /** Zeros. This is the default. */
  CONSTANT,
  /** The signal, mirrored about its first and last samples. */
  REFLECT
}
