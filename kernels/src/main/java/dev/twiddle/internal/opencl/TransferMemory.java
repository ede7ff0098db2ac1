package dev.twiddle.internal.opencl;

import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.NativeMemory;
import dev.twiddle.internal.ring.Factors;

/** Host memory that a device can copy: pinned while the budget lasts, and plain native after. */
final class TransferMemory {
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
    long rounded = Math.min(Factors.friendlyLength(bytes), HostMemory.MAX_BYTES);
    try {
      return pinned
          .tryLease(new Request(device, (int) rounded))
          .map(lease -> new HostMemory(lease.get(0).buffer(), lease::close))
          .orElseGet(() -> unpinned(bytes));
    } catch (DeviceException systemWillNotPinMore) {
      return unpinned(bytes);
    }
  }

  /** The largest batch that a task on each core can pin, in buffers of up to twice its size. */
  long pinnableBatchBytes() {
    return pinnedBudget / 2 / Runtime.getRuntime().availableProcessors();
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
