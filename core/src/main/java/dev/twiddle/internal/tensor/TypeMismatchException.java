package dev.twiddle.internal.tensor;

/** An operand is of a kind, or has a count of axes, that an operation never takes. */
public final class TypeMismatchException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** The message is one or more sentences. */
  public TypeMismatchException(String message) {
    super(message);
  }
}
