package dev.twiddle;

/** The state that a filter starts in. */
public enum Initial {
  /** As if the signal had been zero before it began. This is the default. */
  ZERO,
  /** As if its first sample had always been there, so that an offset does not ring. */
  STEADY
}
