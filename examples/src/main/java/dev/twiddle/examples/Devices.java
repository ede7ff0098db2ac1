package dev.twiddle.examples;

import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.opencl.OpenClProvider;
import dev.twiddle.internal.opencl.SelfTest;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.DeviceInfo;
import dev.twiddle.internal.opencl.runtime.OpenCl;
import dev.twiddle.internal.settings.AmbientSettings;
import dev.twiddle.internal.settings.Settings;
import java.util.Locale;
import picocli.CommandLine.Command;

/** Shows what Twiddle sees of this machine. */
@Command(name = "devices", description = "Lists each OpenCL device, its limits and its self-test.")
final class Devices implements Runnable {
  @Override
  public void run() {
    String wanted = Settings.of(AmbientSettings.INSTALLED.current()).executor().device();
    try {
      OpenCl.devices().forEach(Devices::describe);
      System.out.println("auto takes: " + OpenClProvider.choose(wanted).info().name());
    } catch (DeviceException none) {
      System.out.println("auto takes the JVM, because " + none.getMessage());
    }
  }

  private static void describe(Device device) {
    DeviceInfo info = device.info();
    SelfTest test = SelfTest.of(device);
    System.out.printf(
        Locale.ROOT,
        """
        %s
          kind          %s, %s
          driver        %s %s
          memory        %d MiB, at most %d MiB in one buffer
          local memory  %d KiB reported, %d KiB used
          work-group    up to %d items
          self-test     %s

        """,
        info.name(),
        info.isGpu() ? "GPU" : "CPU",
        info.hasDoubles() ? "float and double" : "float only",
        info.platform(),
        info.driverVersion(),
        info.globalBytes() >> 20,
        info.allocationBytes() >> 20,
        info.localBytes() >> 10,
        test.shape().localBytes() >> 10,
        info.maxGroupSize(),
        test.failure().map(cause -> "FAILED: " + cause).orElse("passed"));
  }
}
