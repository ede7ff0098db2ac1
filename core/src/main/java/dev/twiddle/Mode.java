package dev.twiddle;

/** Which part of a convolution or a correlation is kept, as in {@code scipy.signal}. */
public enum Mode {
  /** All of it. This is the default. */
  FULL,
  /** Its middle, as long as the first operand. */
  SAME,
  /** Where the shorter operand lies wholly within the longer. */
  VALID
}
