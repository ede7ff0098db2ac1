package dev.twiddle.internal.opencl;

import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.backend.DeviceProvider;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.DeviceInfo;
import dev.twiddle.internal.opencl.runtime.OpenCl;
import dev.twiddle.internal.plan.DeviceLimits;
import dev.twiddle.internal.settings.Setting;
import dev.twiddle.internal.settings.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Opens the device that the settings ask for, once for each JVM. */
public final class OpenClProvider implements DeviceProvider {
  private static final System.Logger LOG = System.getLogger(OpenClProvider.class.getName());

  /** An executor shares its device with others, and a CPU device shares the machine's memory. */
  private static final int DEFAULT_MEMORY_SHARE = 4;

  private static final Map<Settings.PerExecutor, OpenClBackend> BACKENDS =
      new ConcurrentHashMap<>();

  @Override
  public OpenClBackend open(Settings.PerExecutor settings) {
    OpenClBackend open = BACKENDS.get(settings);
    return open != null ? open : BACKENDS.computeIfAbsent(settings, OpenClProvider::create);
  }

  /** Frees the memory that backends keep for later batches. It does not load OpenCL. */
  public static void releaseIdleMemory() {
    BACKENDS.values().forEach(OpenClBackend::releaseIdleMemory);
  }

  /**
   * The first device with this in its name that passes its self-test, GPUs before others.
   *
   * @throws DeviceException if there is none, with the reason for each
   */
  public static Device choose(String namePart) {
    List<Device> devices = new ArrayList<>(OpenCl.devices());
    devices.sort(Comparator.comparing(device -> !device.info().isGpu()));
    List<String> refusals = new ArrayList<>();
    for (Device device : devices) {
      String name = device.info().name();
      Optional<String> refusal =
          name.toLowerCase(Locale.ROOT).contains(namePart)
              ? SelfTest.of(device).failure().map(cause -> "failed its self-test: " + cause)
              : Optional.of("does not match " + Setting.DEVICE.key() + "=" + namePart);
      if (refusal.isEmpty()) {
        return device;
      }
      refusals.add("'" + name + "' " + refusal.get());
    }
    throw new DeviceException("no OpenCL device is usable: " + String.join("; ", refusals));
  }

  private static OpenClBackend create(Settings.PerExecutor settings) {
    Device device = choose(settings.device());
    DeviceInfo info = device.info();
    long memory = settings.deviceMemory().orElse(info.globalBytes() / DEFAULT_MEMORY_SHARE);
    DeviceLimits limits =
        new DeviceLimits(
            SelfTest.of(device).shape(),
            Math.min(memory, info.globalBytes()),
            info.allocationBytes());
    LOG.log(System.Logger.Level.INFO, "Twiddle is using the OpenCL device " + info.name());
    return new OpenClBackend(device, limits, settings.pinnedMemory());
  }
}
