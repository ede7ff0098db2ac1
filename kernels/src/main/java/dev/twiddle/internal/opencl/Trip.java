package dev.twiddle.internal.opencl;

import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.backend.Job;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.opencl.generator.Argument;
import dev.twiddle.internal.opencl.generator.KernelSource;
import dev.twiddle.internal.opencl.runtime.Commands;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.KernelValue;
import dev.twiddle.internal.opencl.runtime.Region;
import dev.twiddle.internal.plan.ResidentPlan;
import java.nio.ByteBuffer;
import java.util.List;

/** One visit to the device: reserve its memory, enqueue copies and kernels, and wait once. */
final class Trip implements AutoCloseable {
  private final DeviceMemory.Reservation memory;
  private final Commands commands;
  private final Metrics metrics;

  Trip(Device device, DeviceMemory deviceMemory, Footprint footprint, Metrics metrics) {
    long start = System.nanoTime();
    this.memory = deviceMemory.reserve(footprint);
    metrics.add(Metric.WAIT_TIME, System.nanoTime() - start);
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
    for (int slot = 0; slot < job.operands().size(); slot++) {
      ByteBuffer operand = job.operands().get(slot);
      commands.upload(operand, memory.buffer(plan, slot));
      metrics.add(Metric.BYTES_TO_DEVICE, operand.capacity());
    }
    launch(compiled, job.rows(), 0);
    commands.download(memory.buffer(plan, plan.result().slot()), job.result());
    metrics.add(Metric.BYTES_FROM_DEVICE, job.result().capacity());
  }

  /** Enqueues one slab of a larger row. */
  void compute(
      CompiledPlan compiled,
      long offset,
      ByteBuffer source,
      Region from,
      ByteBuffer target,
      Region to) {
    ResidentPlan plan = compiled.plan();
    commands.upload(source, from, memory.buffer(plan, 0));
    metrics.add(Metric.BYTES_TO_DEVICE, from.bytes());
    launch(compiled, 1, offset);
    commands.download(memory.buffer(plan, plan.result().slot()), target, to);
    metrics.add(Metric.BYTES_FROM_DEVICE, to.bytes());
  }

  void finish() {
    long start = System.nanoTime();
    metrics.add(Metric.KERNEL_TIME, commands.finish());
    metrics.add(Metric.WAIT_TIME, System.nanoTime() - start);
  }

  /** The memory goes back only once no command can still touch it. */
  @Override
  public void close() {
    try (memory) {
      commands.close();
    }
  }

  private void launch(CompiledPlan compiled, int rows, long offset) {
    for (CompiledPlan.Launch launch : compiled.launches()) {
      KernelSource source = launch.source();
      List<KernelValue> values =
          source.arguments().stream()
              .map(argument -> bind(argument, compiled.plan(), rows, offset))
              .toList();
      commands.launch(
          launch.kernel(), values, source.groups().applyAsLong(rows), source.groupSize());
    }
    metrics.add(Metric.LAUNCHES, compiled.launches().size());
  }

  private KernelValue bind(Argument argument, ResidentPlan plan, int rows, long offset) {
    if (argument instanceof Argument.Buffer buffer) {
      return memory.buffer(plan, buffer.slot());
    }
    if (argument instanceof Argument.Constants constants) {
      return memory.table(constants.table());
    }
    if (argument instanceof Argument.Value value) {
      return new KernelValue.Bits(value.bits(), value.bytes());
    }
    return switch ((Argument.PerLaunch) argument) {
      case ROWS -> new KernelValue.Bits(rows, Integer.BYTES);
      case OFFSET -> new KernelValue.Bits(offset, Long.BYTES);
    };
  }
}
