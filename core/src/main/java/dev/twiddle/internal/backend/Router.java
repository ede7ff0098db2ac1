package dev.twiddle.internal.backend;

import dev.twiddle.internal.function.Program;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.settings.BackendChoice;
import dev.twiddle.internal.settings.Setting;
import dev.twiddle.internal.settings.Settings;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Decides which of one partition's rows go to the device. It looks at the data and the settings,
 * never at timing, so a retried task decides the same way.
 */
public final class Router {
  private static final System.Logger LOG = System.getLogger(Router.class.getName());

  /** Reasons can name a length, so a job could otherwise log one for each row. */
  private static final int MOST_LOGGED_REASONS = 20;

  private static final Set<String> LOGGED_REASONS = ConcurrentHashMap.newKeySet();

  private final Settings settings;
  private final DeviceProvider devices;
  private final Set<Program.KernelFamily> onDevice = new HashSet<>();
  private boolean deviceFailed;

  public Router(Settings settings, DeviceProvider devices) {
    this.settings = settings;
    this.devices = devices;
  }

  /**
   * The backend for a program, prepared to run it.
   *
   * @param familyBytes the batch's operand bytes for all programs that share its kernels
   */
  public Backend route(Program program, long familyBytes) {
    if (!wantsDevice(program, familyBytes)) {
      return JvmBackend.INSTANCE;
    }
    try {
      Backend device = devices.open(settings.executor());
      device.prepare(program, settings.strategy());
      onDevice.add(program.kernels());
      return device;
    } catch (DeviceException refusal) {
      fallBack(refusal);
      return JvmBackend.INSTANCE;
    }
  }

  /** Sends the rest of the partition to the JVM, or rethrows if the settings forbid that. */
  public void abandonDevice(DeviceException failure) {
    fallBack(failure);
    deviceFailed = true;
  }

  private boolean wantsDevice(Program program, long familyBytes) {
    return switch (settings.backend()) {
      case JVM -> false;
      case OPENCL -> true;
      case AUTO ->
          !deviceFailed
              && !program.isCheaperOnTheJvm()
              && (familyBytes >= settings.minDeviceBytes() || onDevice.contains(program.kernels()));
    };
  }

  private void fallBack(DeviceException cause) {
    String reason = String.valueOf(cause.getMessage());
    if (settings.backend() == BackendChoice.OPENCL) {
      throw new DeviceException(
          Setting.BACKEND.key() + " is opencl, but these rows cannot run on a device: " + reason,
          cause);
    }
    if (LOGGED_REASONS.size() < MOST_LOGGED_REASONS && LOGGED_REASONS.add(reason)) {
      LOG.log(
          System.Logger.Level.WARNING, "Twiddle is using the JVM instead of a device: " + reason);
    }
  }
}
