package dev.twiddle.examples.bench;

import dev.twiddle.internal.opencl.runtime.Commands;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.DeviceBuffer;
import dev.twiddle.internal.opencl.runtime.Kernel;
import java.nio.ByteBuffer;
import java.util.List;

/** The ceiling for a kernel: it can do no better than to read its data once and write it once. */
final class DeviceCopy {
  private static final String SOURCE =
      """
    __kernel void copy(__global const uint4 *from, __global uint4 *to) {
      to[get_global_id(0)] = from[get_global_id(0)];
    }
    """;
  private static final int ITEM_BYTES = 16;

  private DeviceCopy() {}

  static double millis(Device device, int mib) {
    int bytes = mib << 20;
    ByteBuffer firstItem = ByteBuffer.allocateDirect(ITEM_BYTES);
    try (DeviceBuffer from = device.allocate(bytes);
        DeviceBuffer to = device.allocate(bytes)) {
      Kernel copy = device.kernel(SOURCE, "copy");
      return Timing.medianMillis(
          () -> {
            try (Commands commands = device.begin()) {
              // There and back, since memory that was never written may not be there to read.
              commands.launch(copy, List.of(to, from), new long[] {bytes / ITEM_BYTES}, null);
              commands.launch(copy, List.of(from, to), new long[] {bytes / ITEM_BYTES}, null);
              commands.download(to, firstItem);
              commands.finish();
              return commands.kernelTime() / 2;
            }
          });
    }
  }
}
