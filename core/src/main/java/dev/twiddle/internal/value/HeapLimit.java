package dev.twiddle.internal.value;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.ring.ElementType;

/** Refuses a result that a small input asks for, and that this JVM's heap could never hold. */
public final class HeapLimit {
  /**
   * A result is held as it is made, as Spark's array, and in a row whose buffer may be twice it.
   */
  private static final int COPIES = 4;

  private HeapLimit() {}

  /** The answer depends on the heap's size, and not on what it holds just now. */
  public static void check(String what, ElementType type, long length) {
    long heap = Runtime.getRuntime().maxMemory();
    if (length > heap / COPIES / type.bytes()) {
      throw new BadRowException(
          what
              + " of "
              + length
              + " samples is too much for a heap of "
              + (heap >> 20)
              + " MiB, which must hold it "
              + COPIES
              + " times over");
    }
  }
}
