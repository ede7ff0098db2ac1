package dev.twiddle.internal.backend;

/** There is no device, or it cannot take a piece of work, or it failed at it. */
public final class DeviceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public DeviceException(String reason) {
    super(reason);
  }

  public DeviceException(String reason, Throwable cause) {
    super(reason, cause);
  }
}
