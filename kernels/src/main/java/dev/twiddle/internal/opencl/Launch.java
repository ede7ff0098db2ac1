package dev.twiddle.internal.opencl;

import static java.util.Objects.requireNonNull;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.RowLengths;
import dev.twiddle.internal.opencl.generator.Argument;
import dev.twiddle.internal.opencl.generator.KernelSource;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.Kernel;
import dev.twiddle.internal.opencl.runtime.KernelValue;
import dev.twiddle.internal.plan.Pass;
import dev.twiddle.internal.plan.ResidentPlan;
import java.nio.ByteBuffer;
import java.util.List;

/** One pass, ready for a device. */
interface Launch {
  static Launch of(Pass pass, ResidentPlan plan, Device device) {
    if (pass instanceof Pass.OnHost onHost) {
      return new OnHost(onHost);
    }
    if (pass instanceof Pass.UserKernel user) {
      return UserLaunch.of(user, requireNonNull(user.call().step().kernel()), device);
    }
    KernelSource source = KernelSource.of(pass, plan);
    Kernel kernel = device.kernel(source.text(), KernelSource.ENTRY_POINT);
    return new Generated(source, GroupLimit.require(kernel, source.groupSize(), device));
  }

  void enqueue(Trip trip, ResidentPlan plan, RowLengths rows, long offset);

  record Generated(KernelSource source, Kernel kernel) implements Launch {
    @Override
    public void enqueue(Trip trip, ResidentPlan plan, RowLengths rows, long offset) {
      List<KernelValue> values =
          source.arguments().stream()
              .map(argument -> bind(argument, trip, plan, rows, offset))
              .toList();
      trip.launch(
          kernel,
          values,
          new long[] {source.groups().applyAsLong(rows) * source.groupSize()},
          new long[] {source.groupSize()});
    }

    private static KernelValue bind(
        Argument argument, Trip trip, ResidentPlan plan, RowLengths rows, long offset) {
      if (argument instanceof Argument.Buffer buffer) {
        return trip.buffer(plan, buffer.slot());
      }
      if (argument instanceof Argument.Constants constants) {
        return trip.memory.staticBuffer(constants.table());
      }
      if (argument instanceof Argument.Value value) {
        return new KernelValue.Bits(value.bits(), value.bytes());
      }
      if (argument instanceof Argument.CommonExtent common) {
        return new KernelValue.Bits(rows.commonExtent(common.axis()), Integer.BYTES);
      }
      return switch ((Argument.PerLaunch) argument) {
        case ROWS -> new KernelValue.Bits(rows.rows(), Integer.BYTES);
        case ROW_OFFSETS -> trip.memory.offsets(plan);
        case OFFSET -> new KernelValue.Bits(offset, Long.BYTES);
      };
    }
  }

  /** Java code, on mapped buffers. OpenCL's own native kernels crash the JVM. */
  record OnHost(Pass.OnHost pass) implements Launch {
    @Override
    public void enqueue(Trip trip, ResidentPlan plan, RowLengths rows, long offset) {
      trip.read(
          plan,
          pass.source(),
          rows,
          in -> trip.fill(plan, pass.target(), rows, out -> run(rows, in, out)));
    }

    private void run(RowLengths rows, ByteBuffer in, ByteBuffer out) {
      Node.Opaque step = pass.step();
      if (!step.isAlongRaggedAxis()) {
        step.routine()
            .onHost((int) (rows.elementsBefore(rows.rows(), step) / step.resultBlock()), in, out);
        return;
      }
      for (int row = 0; row < rows.rows(); row++) {
        step.routine().onHost(1, rows.slice(in, row, step.source()), rows.slice(out, row, step));
      }
    }
  }
}
