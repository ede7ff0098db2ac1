package dev.twiddle.internal.batch;

import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.backend.DeviceProvider;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.settings.BackendChoice;
import dev.twiddle.internal.settings.Setting;
import dev.twiddle.internal.settings.Settings;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of one partition's rows go to the device. It looks at the data and the settings,
 * never at timing, so a retried task decides the same way.
 */
final class Router {
  private static final System.Logger LOG = System.getLogger(Router.class.getName());

  /** Reasons can name a length, so a job could otherwise log one for each row. */
  private static final int MOST_LOGGED_REASONS = 20;

  private static final Set<String> LOGGED_REASONS = ConcurrentHashMap.newKeySet();

  private final Settings settings;
  private final DeviceProvider devices;
  private final Metrics metrics;

  private @Nullable Backend device;
  private boolean deviceFailed;
  private boolean couldNotOpen;
  private long worthwhileBytes;

  Router(Settings settings, DeviceProvider devices, Metrics metrics) {
    this.settings = settings;
    this.devices = devices;
    this.metrics = metrics;
  }

  /** The backend for a program, prepared to run it. */
  Backend route(Program program, Workload.Tally tally) {
    if (settings.backend() == BackendChoice.JVM) {
      refuseWithoutJvmForm(program, () -> new DeviceException(Setting.BACKEND.key() + " is jvm"));
      return JvmBackend.INSTANCE;
    }
    if (!wantsDevice(program, tally)) {
      return JvmBackend.INSTANCE;
    }
    try {
      device = device == null ? devices.open(settings.executor()) : device;
      device.prepare(program, settings.strategy());
      worthwhileBytes =
          Math.max(worthwhileBytes, device.worthwhileBytes(program, settings.strategy()));
      tally.settle(true);
      return device;
    } catch (DeviceException refusal) {
      couldNotOpen = device == null;
      fallBack(List.of(program), refusal);
      tally.settle(false);
      return JvmBackend.INSTANCE;
    }
  }

  /** The bytes that should fill a batch, given the programs that have gone to the device. */
  long batchBytes() {
    return settings.fixedBatchBytes().orElse(Math.max(settings.batchBytes(), worthwhileBytes));
  }

  /** Whether the rest of the partition will run on the JVM, however much work it has. */
  boolean hasGivenUpDevices() {
    return settings.backend() == BackendChoice.JVM || deviceFailed || couldNotOpen;
  }

  /** Sends the rest of the partition to the JVM, or rethrows if that cannot take these programs. */
  void abandonDevice(List<Program> programs, DeviceException failure) {
    fallBack(programs, failure);
    deviceFailed = true;
  }

  private boolean wantsDevice(Program program, Workload.Tally tally) {
    return settings.backend() == BackendChoice.OPENCL
        || program.calls().stepWithoutJvmForm().isPresent()
        || (!deviceFailed && tally.repaysADevice(program.graph()));
  }

  private void fallBack(List<Program> programs, DeviceException cause) {
    programs.forEach(program -> refuseWithoutJvmForm(program, () -> cause));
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

  private static void refuseWithoutJvmForm(Program program, Supplier<DeviceException> why) {
    program
        .calls()
        .stepWithoutJvmForm()
        .ifPresent(
            name -> {
              DeviceException cause = why.get();
              throw new DeviceException(
                  name + " has no JVM form, and cannot run on a device: " + cause.getMessage(),
                  cause);
            });
  }
}
