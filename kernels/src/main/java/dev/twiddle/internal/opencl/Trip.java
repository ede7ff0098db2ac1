package dev.twiddle.internal.opencl;

import com.sun.jna.Native;
import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.backend.Job;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.RowLengths;
import dev.twiddle.internal.memory.Box;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.opencl.runtime.Commands;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.DeviceBuffer;
import dev.twiddle.internal.opencl.runtime.Kernel;
import dev.twiddle.internal.opencl.runtime.KernelValue;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.settings.Strategy;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One visit to the device: reserve its memory, enqueue copies and kernels, and wait once. */
final class Trip implements AutoCloseable {
  final DeviceMemory.Reservation memory;
  final Commands commands;
  private final Device device;
  private final Metrics metrics;
  private final List<HostMemory> offsetTables = new ArrayList<>();

  private final List<DeviceBuffer> allWrapped = new ArrayList<>();

  /** By slot, the operands and results of the current job that kernels use where they lie. */
  private final Map<Integer, DeviceBuffer> wrapped = new HashMap<>();

  Trip(Device device, DeviceMemory deviceMemory, Footprint footprint, Metrics metrics) {
    long start = System.nanoTime();
    this.memory = deviceMemory.reserve(device, footprint);
    metrics.add(Metric.WAIT_TIME, System.nanoTime() - start);
    this.device = device;
    this.metrics = metrics;
    try {
      this.commands = device.begin();
    } catch (DeviceException failure) {
      memory.close();
      throw failure;
    }
  }

  /** Enqueues a job whose rows all fit the footprint. */
  void compute(CompiledPlan compiled, Job job) {
    ResidentPlan plan = compiled.plan();
    wrapped.clear();
    if (device.info().isPocl() && plan.shape() instanceof KernelShape.Lanes) {
      wrap(plan, job);
    }
    for (int slot = 0; slot < job.operands().size(); slot++) {
      ByteBuffer operand = job.operands().get(slot);
      commands.upload(operand, buffer(plan, slot));
      metrics.add(Metric.BYTES_TO_DEVICE, operand.capacity());
    }
    if (plan.axes().stream().anyMatch(axis -> job.lengths().commonExtent(axis) == 0)) {
      uploadOffsets(plan, job.lengths());
    }
    launch(compiled, job.lengths(), 0);
    for (int output = 0; output < job.results().size(); output++) {
      ByteBuffer result = job.results().get(output);
      commands.download(buffer(plan, plan.results().get(output).slot()), result);
      metrics.add(Metric.BYTES_FROM_DEVICE, result.capacity());
    }
  }

  /** Enqueues one slab of a larger row. */
  void compute(
      CompiledPlan compiled, long offset, ByteBuffer source, Box from, ByteBuffer target, Box to) {
    ResidentPlan plan = compiled.plan();
    commands.upload(source, from, memory.buffer(plan, 0));
    metrics.add(Metric.BYTES_TO_DEVICE, from.bytes());
    launch(compiled, RowLengths.equal(1), offset);
    commands.download(memory.buffer(plan, plan.result().slot()), target, to);
    metrics.add(Metric.BYTES_FROM_DEVICE, to.bytes());
  }

  void finish() {
    long start = System.nanoTime();
    commands.finish();
    metrics.add(Metric.WAIT_TIME, System.nanoTime() - start);
    metrics.add(Metric.KERNEL_TIME, commands.kernelTime());
    metrics.add(Metric.TRANSFER_TIME, commands.transferTime());
  }

  /** The memory goes back only once no command can still touch it. */
  @Override
  public void close() {
    try (memory) {
      commands.close();
    } finally {
      allWrapped.forEach(DeviceBuffer::close);
      offsetTables.forEach(HostMemory::close);
    }
  }

  DeviceBuffer buffer(ResidentPlan plan, int slot) {
    return wrapped.getOrDefault(slot, memory.buffer(plan, slot));
  }

  void launch(Kernel kernel, List<KernelValue> arguments, long[] global, long @Nullable [] local) {
    commands.launch(kernel, arguments, global, local);
    metrics.add(Metric.LAUNCHES, 1);
  }

  /** Shows the host some rows of a buffer, once the earlier commands have filled it. */
  void read(ResidentPlan plan, Node.Input buffer, RowLengths rows, Consumer<ByteBuffer> reader) {
    commands.mapped(
        buffer(plan, buffer.slot()), rows.bytes(buffer), /* overwrites= */ false, reader);
    metrics.add(Metric.BYTES_FROM_DEVICE, rows.bytes(buffer));
  }

  /** Has the host fill some rows of a buffer, which start as zeros. */
  void fill(ResidentPlan plan, Node.Input buffer, RowLengths rows, Consumer<ByteBuffer> writer) {
    Consumer<ByteBuffer> clear =
        mapped -> Native.getDirectBufferPointer(mapped).clear(mapped.capacity());
    commands.mapped(
        buffer(plan, buffer.slot()),
        rows.bytes(buffer),
        /* overwrites= */ true,
        clear.andThen(writer));
    metrics.add(Metric.BYTES_TO_DEVICE, rows.bytes(buffer));
  }

  /**
   * No pass writes to an operand, so a job that fails can still run again. A lone row of a long
   * transform is copied all the same. A CPU's vector loads of its padding point past its end, and
   * though they read nothing there, they are slower than the copy if no memory is mapped.
   */
  private void wrap(ResidentPlan plan, Job job) {
    boolean copiesOperands = job.rows() == 1 && plan.strategy() == Strategy.SIX_STEP;
    for (int slot = 0; slot < job.operands().size() && !copiesOperands; slot++) {
      wrap(slot, job.operands().get(slot));
    }
    for (int output = 0; output < job.results().size(); output++) {
      Node.Input buffer = plan.results().get(output);
      ByteBuffer result = job.results().get(output);
      if (result.capacity() == job.lengths().bytes(buffer)) {
        wrap(buffer.slot(), result);
      }
    }
  }

  /** Rows from the middle of a buffer may not be aligned, and are then copied. */
  private void wrap(int slot, ByteBuffer host) {
    if (!wrapped.containsKey(slot) && host.alignmentOffset(0, HostMemory.ALIGNMENT) == 0) {
      DeviceBuffer buffer = device.wrap(host);
      allWrapped.add(buffer);
      wrapped.put(slot, buffer);
    }
  }

  private void uploadOffsets(ResidentPlan plan, RowLengths rows) {
    int bytes = Integer.BYTES * plan.axes().size() * (rows.rows() + 1);
    HostMemory table = TransferMemory.unpinned(bytes);
    offsetTables.add(table);
    IntBuffer numbers = table.slice(0, bytes).asIntBuffer();
    plan.axes().forEach(axis -> numbers.put(rows.offsets(axis)));
    commands.upload(table.slice(0, bytes), memory.offsets(plan));
  }

  private void launch(CompiledPlan compiled, RowLengths rows, long offset) {
    compiled.launches().forEach(launch -> launch.enqueue(this, compiled.plan(), rows, offset));
  }
}
