package dev.twiddle;

/** The unit of a spectrum's power, for a signal in volts. */
public enum Scaling {
  /** V²/Hz. This is the default. */
  DENSITY,
  /** V², so that a sine's bin reads its mean square. */
  SPECTRUM
}
