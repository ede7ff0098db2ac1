package dev.twiddle.internal.backend;

import dev.twiddle.internal.settings.Settings;
import java.util.ServiceLoader;

/** Opens the backend for a device. Core finds the OpenCL one through {@link ServiceLoader}. */
public interface DeviceProvider {
  DeviceProvider INSTALLED =
      ServiceLoader.load(DeviceProvider.class, DeviceProvider.class.getClassLoader())
          .findFirst()
          .orElse(
              settings -> {
                throw new DeviceException("twiddle-kernels is not on the class path");
              });

  /**
   * The one backend of this JVM for these settings.
   *
   * @throws DeviceException if there is no usable device, with the reason
   */
  Backend open(Settings.PerExecutor settings);
}
