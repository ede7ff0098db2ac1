package dev.twiddle.internal.opencl;

import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.opencl.runtime.Commands;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.DeviceBuffer;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Finds out whether a device really has an amount of local memory. */
final class LocalMemoryProbe {
  private static final int ITEMS = 128;

  /** Numbers every cell, then has each item check cells that other items wrote. */
  private static final String SOURCE =
      """
      __kernel void probe(__global int *right) {
        __local int cells[CELLS];
        const int item = get_local_id(0), items = get_local_size(0);
        for (int i = item; i < CELLS; i += items) cells[i] = i;
        barrier(CLK_LOCAL_MEM_FENCE);
        int count = 0;
        for (int i = CELLS - 1 - item; i >= 0; i -= items) count += cells[i] == i;
        right[item] = count;
      }
      """;

  private LocalMemoryProbe() {}

  static boolean confirms(Device device, int bytes) {
    int cells = bytes / Integer.BYTES;
    ByteBuffer counts =
        ByteBuffer.allocateDirect(ITEMS * Integer.BYTES).order(ByteOrder.nativeOrder());
    try (DeviceBuffer right = device.allocate(counts.capacity());
        Commands commands = device.begin()) {
      commands.launch(
          device.kernel("#define CELLS " + cells + "\n" + SOURCE, "probe"),
          List.of(right),
          new long[] {ITEMS},
          new long[] {ITEMS});
      commands.download(right, counts);
      commands.finish();
    } catch (DeviceException refused) {
      return false;
    }
    return Arrays.stream(Values.read(Word.INT, counts).words()).sum() == cells;
  }
}
