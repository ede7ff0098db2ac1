package dev.twiddle;

/** How a signal is extended at its ends, before it is filtered forward and backward. */
public enum PadType {
  /** Turned about the end sample by half a circle, which keeps its slope. This is the default. */
  ODD,
  /** Mirrored about the end sample. */
  EVEN,
  /** The end sample, repeated. */
  CONSTANT,
  NONE
}
