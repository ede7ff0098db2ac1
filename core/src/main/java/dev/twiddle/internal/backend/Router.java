package dev.twiddle.internal.backend;

import dev.twiddle.internal.function.Program;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.settings.BackendChoice;
import dev.twiddle.internal.settings.Setting;
import dev.twiddle.internal.settings.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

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
  private final Metrics metrics;

  /** Whether the device took each family that it was offered. */
  private final Map<Program.KernelFamily, Boolean> onDevice = new HashMap<>();

  private @Nullable Backend device;
  private boolean deviceFailed;

  public Router(Settings settings, DeviceProvider devices, Metrics metrics) {
    this.settings = settings;
    this.devices = devices;
    this.metrics = metrics;
  }

  /**
   * The backend for a program, prepared to run it.
   *
   * @param familyBytes the batch's operand bytes for all programs that share its kernels
   */
  public Backend route(Program program, long familyBytes) {
    if (settings.backend() == BackendChoice.JVM) {
      refuseWithoutJvmForm(program, new DeviceException(Setting.BACKEND.key() + " is jvm"));
      return JvmBackend.INSTANCE;
    }
    if (!wantsDevice(program, familyBytes)) {
      return JvmBackend.INSTANCE;
    }
    try {
      device = device == null ? devices.open(settings.executor()) : device;
      device.prepare(program, settings.strategy());
      onDevice.put(program.kernels(), true);
      return device;
    } catch (DeviceException refusal) {
      fallBack(List.of(program), refusal);
      onDevice.put(program.kernels(), false);
      return JvmBackend.INSTANCE;
    }
  }

  /** Sends the rest of the partition to the JVM, or rethrows if that cannot take these programs. */
  public void abandonDevice(List<Program> programs, DeviceException failure) {
    fallBack(programs, failure);
    deviceFailed = true;
  }

  private boolean wantsDevice(Program program, long familyBytes) {
    return settings.backend() == BackendChoice.OPENCL
        || program.stepWithoutJvmForm().isPresent()
        || (!deviceFailed
            && !program.isCheaperOnTheJvm()
            && onDevice.getOrDefault(program.kernels(), familyBytes >= settings.minDeviceBytes()));
  }

  private void fallBack(List<Program> programs, DeviceException cause) {
    programs.forEach(program -> refuseWithoutJvmForm(program, cause));
    String reason = String.valueOf(cause.getMessage());
    if (settings.backend() == BackendChoice.OPENCL) {
      throw new DeviceException(
          Setting.BACKEND.key() + " is opencl, but these rows cannot run on a device: " + reason,
          cause);
    }
    metrics.add(Metric.FALLBACKS, 1);
    if (LOGGED_REASONS.size() < MOST_LOGGED_REASONS && LOGGED_REASONS.add(reason)) {
      LOG.log(
          System.Logger.Level.WARNING, "Twiddle is using the JVM instead of a device: " + reason);
    }
  }

  private static void refuseWithoutJvmForm(Program program, DeviceException cause) {
    program
        .stepWithoutJvmForm()
        .ifPresent(
            name -> {
              throw new DeviceException(
                  name + " has no JVM form, and cannot run on a device: " + cause.getMessage(),
                  cause);
            });
  }
}
