package dev.twiddle.internal.function;

import dev.twiddle.BadRowException;

/** A bad row, with the verdict of the call that found it: NULL for a twin, else an error. */
public final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String reason;
  private final boolean lenient;

  Rejection(String reason, boolean lenient) {
    super(reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    this.reason = reason;
    this.lenient = lenient;
  }

  /** Returns only if the row's result is to be NULL. */
  public void raiseUnlessLenient() {
    if (!lenient) {
      throw new BadRowException(reason);
    }
  }
}
