package dev.twiddle.internal.opencl;

import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.NativeMemory;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.ring.Factors;

/** Host memory that a device can copy: pinned while the budget lasts, and plain native after. */
final class TransferMemory {
  /** A buffer has room for a batch's last row, and is then rounded up to its size class. */
  private static final double SLACK = 1.5;

  private final Pool<Request, HostMemory> pinned;
  private final long pinnedBudget;

  private record Request(Device device, int bytes) {}

  TransferMemory(long pinnedBudget) {
    this.pinnedBudget = pinnedBudget;
    pinned =
        new Pool<>(
            pinnedBudget,
            Request::bytes,
            request -> request.device().pin(request.bytes()),
            HostMemory::close);
  }

  HostMemory allocate(Device device, int bytes) {
    long rounded = Math.min(sizeClass(bytes), HostMemory.MAX_BYTES);
    try {
      return pinned
          .tryLease(new Request(device, (int) rounded))
          .map(lease -> new HostMemory(lease.get(0).buffer(), lease::close))
          .orElseGet(() -> unpinned(bytes));
    } catch (DeviceException systemWillNotPinMore) {
      return unpinned(bytes);
    }
  }

  /** The largest batch of a program whose operands and results a task on each core can pin. */
  long pinnableBatchBytes(Program program) {
    double operands = program.inputs().stream().mapToLong(Node::bytes).sum();
    double results = program.graph().outputs().stream().mapToLong(Node::bytes).sum();
    // A batch counts only the larger of the two.
    double perCountedByte = SLACK * (operands + results) / Math.max(operands, results);
    return (long) (pinnedBudget / perCountedByte / Runtime.getRuntime().availableProcessors());
  }

  /** The next of four sizes in each octave, so that buffers serve again and waste under a fifth. */
  private static long sizeClass(int bytes) {
    long step = Math.max(1, Integer.highestOneBit(bytes) / 4);
    return Factors.ceilDiv(bytes, step) * step;
  }

  void releaseIdle() {
    pinned.releaseIdle();
  }

  /** Unlike a direct buffer's, this memory is freed on closing and not by a later collection. */
  static HostMemory unpinned(int bytes) {
    NativeMemory memory = new NativeMemory((long) bytes + HostMemory.ALIGNMENT);
    return new HostMemory(memory.align(HostMemory.ALIGNMENT).getByteBuffer(0, bytes), memory::free);
  }
}
