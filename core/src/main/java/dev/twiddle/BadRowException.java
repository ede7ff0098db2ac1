package dev.twiddle;

/**
 * A row that a function cannot take: an empty array, a NULL element, or a length that it does not
 * allow. The message names the function and the cause.
 */
public final class BadRowException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public BadRowException(String message) {
    super(message);
  }
}
