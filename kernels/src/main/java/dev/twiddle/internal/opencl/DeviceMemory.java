package dev.twiddle.internal.opencl;

import dev.twiddle.internal.backend.HostMemory;
import dev.twiddle.internal.graph.Table;
import dev.twiddle.internal.opencl.generator.KernelSource;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.DeviceBuffer;
import dev.twiddle.internal.plan.DeviceLimits;
import dev.twiddle.internal.plan.ResidentPlan;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An executor's share of a device's memory. Tables stay uploaded for as long as there is room. */
final class DeviceMemory {
  private final Device device;
  private final DeviceLimits limits;
  private final Pool<Request, DeviceBuffer> pool;

  private record Request(long bytes, @Nullable Table contents) {}

  DeviceMemory(Device device, DeviceLimits limits) {
    this.device = device;
    this.limits = limits;
    this.pool = new Pool<>(limits.memoryBytes(), Request::bytes, this::create, DeviceBuffer::close);
  }

  /** Waits until all of a footprint is free. */
  Reservation reserve(Footprint footprint) {
    List<Request> requests = new ArrayList<>();
    footprint
        .roundedWithin(limits)
        .allocations()
        .forEach(bytes -> requests.add(new Request(bytes, null)));
    footprint.tables().forEach(table -> requests.add(new Request(table.bytes(), table)));
    return new Reservation(footprint, pool.lease(requests));
  }

  void releaseIdle() {
    pool.releaseIdle();
  }

  private DeviceBuffer create(Request request) {
    Table table = request.contents();
    if (table == null) {
      return device.allocate(request.bytes());
    }
    try (HostMemory staging = TransferMemory.unpinned((int) request.bytes())) {
      ByteBuffer contents = staging.slice(0, request.bytes());
      KernelSource.writeTable(table, contents);
      return device.copyOf(contents);
    }
  }

  /** The buffers of one footprint. */
  static final class Reservation implements AutoCloseable {
    private final Footprint footprint;
    private final Pool<Request, DeviceBuffer>.Lease lease;

    private Reservation(Footprint footprint, Pool<Request, DeviceBuffer>.Lease lease) {
      this.footprint = footprint;
      this.lease = lease;
    }

    DeviceBuffer buffer(ResidentPlan plan, int slot) {
      return lease.get(plan.buffers().get(slot).allocation());
    }

    DeviceBuffer table(Table table) {
      return lease.get(footprint.allocations().size() + footprint.tables().indexOf(table));
    }

    @Override
    public void close() {
      lease.close();
    }
  }
}
