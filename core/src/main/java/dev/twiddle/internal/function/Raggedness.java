package dev.twiddle.internal.function;

/** Whether one graph of a function serves every length of an operand, and what then follows. */
public enum Raggedness {
  /** Its graph depends on the operand's length, as a transform of the whole row does. */
  NEEDS_THE_LENGTH,
  /**
   * It takes any length, and gives an array whose length or count of lines follows from that, as a
   * filter does.
   */
  RAGGED_RESULT,
  /**
   * It takes any length, and passes on none: its result has one length for all rows, as a spectrum
   * has, or the host finishes it.
   */
  FIXED_RESULT
}
