package dev.twiddle.internal.backend;

/** There is no device, or it cannot take a piece of work, or it failed at it. */
public class DeviceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public DeviceException(String reason) {
    super(reason);
  }

  public DeviceException(String reason, Throwable cause) {
    super(reason, cause);
  }

  /** Less work at once may still succeed. */
  public static final class OutOfMemory extends DeviceException {
    private static final long serialVersionUID = 1;

    public OutOfMemory(String reason) {
      super(reason);
    }
  }
}
