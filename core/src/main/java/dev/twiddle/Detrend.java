package dev.twiddle;

/** What is taken out of each segment before its transform. */
public enum Detrend {
  /** Its mean. This is the default. */
  CONSTANT,
  /** Its least-squares line. */
  LINEAR,
  NONE
}
