package dev.twiddle;

import dev.twiddle.internal.array.Facade;
import dev.twiddle.internal.user.UserStep;
import java.io.Serializable;
import java.nio.ByteBuffer;

/** A step of your own in a chain: a {@code UserKernel} or a {@code HostStep}. */
public abstract class Step extends Facade<UserStep> {
  private static final long serialVersionUID = 1;

  /** Not for other subclasses. */
  protected Step(UserStep inside) {
    super(inside);
  }

  /** The length of a row's result, given that of the row. */
  @FunctionalInterface
  public interface LengthRule extends Serializable {
    int of(int inLength);
  }

  /**
   * Java code over some rows. It may be called from several threads, and again for the same rows
   * after a fault. An exception in it fails the task, with that exception as the cause.
   */
  @FunctionalInterface
  public interface HostCode extends Serializable {
    void run(Batch batch) throws Exception;
  }

  /**
   * Equally long rows, back to back, in buffers of the machine's byte order. A complex element is
   * its real part and then its imaginary part.
   *
   * <p>The buffers may be a device's memory. They and their views are valid only until the call
   * returns, and using one later can crash the JVM.
   */
  public interface Batch {
    int rows();

    /** It is read-only. */
    ByteBuffer in();

    /** It starts as zeros. */
    ByteBuffer out();

    /** The elements in a row of the input. */
    int inLength();

    /** The elements in a row of the output. */
    int outLength();

    /** Where a row of the input starts, in bytes. */
    int inOffset(int row);

    /** Where a row of the output starts, in bytes. */
    int outOffset(int row);

    /** Whether the numbers are doubles, not floats. */
    boolean isDouble();

    boolean isComplex();
  }
}
