package dev.twiddle.internal.opencl;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.RowLengths;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.DeviceBuffer;
import dev.twiddle.internal.opencl.runtime.Kernel;
import dev.twiddle.internal.opencl.runtime.KernelValue;
import dev.twiddle.internal.plan.Pass;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.user.KernelArgument;
import dev.twiddle.internal.user.KernelCode;
import dev.twiddle.internal.user.Port;
import dev.twiddle.internal.user.UserStep;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A user's kernel, whose parameters have been checked. */
record UserLaunch(Pass.UserKernel pass, KernelCode code, Kernel kernel, Device device)
    implements Launch {
  /** POCL compiles again for each size of work-group, so there they are few powers of two. */
  private static final int LARGEST_POCL_GROUP = 64;

  /** A user's mistake is an {@link IllegalArgumentException}, which no fall back hides. */
  static UserLaunch of(Pass.UserKernel pass, KernelCode code, Device device) {
    pass.images().forEach(image -> device.images().check(image.pixels(), image.written()));
    try {
      // A macro leaves the line numbers as they were, and shows in the parameters' types.
      Kernel kernel =
          device.kernel(
              code.source(),
              code.name(),
              "-cl-kernel-arg-info -Delement=" + Signature.typeName(pass.call().element()));
      Signature.check(pass.call(), code, kernel.parameters(), device.constantBytes());
      return new UserLaunch(pass, code, kernel, device);
    } catch (Kernel.BadSource mistake) {
      throw new IllegalArgumentException(code.name() + ": " + mistake.getMessage(), mistake);
    }
  }

  @Override
  public void enqueue(Trip trip, ResidentPlan plan, RowLengths rows, long offset) {
    UserStep.Call call = pass.call();
    DeviceBuffer in = memory(trip, plan, call.step().in(), pass.source(), false);
    DeviceBuffer out = memory(trip, plan, call.step().out(), pass.target(), true);
    List<KernelValue> values =
        new ArrayList<>(
            List.of(
                in,
                out,
                new KernelValue.Bits(call.inLength(), Integer.BYTES),
                new KernelValue.Bits(call.outLength(), Integer.BYTES)));
    code.arguments().forEach(argument -> values.add(bind(argument, trip)));
    long[] global =
        call.step().out() instanceof Port.Pixels image
            ? image.extents().stream().mapToLong(Long::longValue).toArray()
            : new long[] {call.outLength(), rows.rows()};

    if (call.step().in() instanceof Port.Pixels image) {
      trip.read(
          plan, pass.source(), RowLengths.equal(1), row -> trip.commands.write(row, image, in));
    }
    trip.launch(kernel, values, global, device.info().isPocl() ? poclGroup(global) : null);
    if (call.step().out() instanceof Port.Pixels image) {
      trip.fill(
          plan, pass.target(), RowLengths.equal(1), row -> trip.commands.read(out, row, image));
    }
  }

  private static DeviceBuffer memory(
      Trip trip, ResidentPlan plan, Port port, Node.Input buffer, boolean written) {
    return port instanceof Port.Pixels image
        ? trip.memory.staticBuffer(new Pass.Canvas(image, written))
        : trip.buffer(plan, buffer.slot());
  }

  private KernelValue bind(KernelArgument argument, Trip trip) {
    if (argument instanceof KernelArgument.Scalar scalar) {
      return new KernelValue.Bits(scalar.bits(), scalar.bytes());
    }
    return argument instanceof KernelArgument.Sampling sampling
        ? device.images().sampler(sampling)
        : trip.memory.staticBuffer(((KernelArgument.Array) argument).table());
  }

  private long[] poclGroup(long[] global) {
    int largest = Math.min(LARGEST_POCL_GROUP, Integer.highestOneBit(kernel.maxGroupSize()));
    long[] group = new long[global.length];
    Arrays.setAll(group, axis -> axis == 0 ? Long.lowestOneBit(global[0] | largest) : 1);
    return group;
  }
}
