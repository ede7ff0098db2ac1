package dev.twiddle.internal.opencl;

import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.plan.DeviceLimits;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.settings.Settings;
import java.util.List;
import java.util.Map;

/**
 * The device that {@code auto} takes: POCL in CI, or a GPU where there is one. None is a failure.
 */
final class TestDevice {
  static final long PLENTY = 1L << 30;

  /** Both kernel shapes run on any device, so that CI covers the GPU's. */
  enum Shape {
    REGISTERS,
    LANES;

    /** The device's own shape or, on a CPU, that of a modest GPU. */
    KernelShape onDevice() {
      return this == REGISTERS && !get().info().isGpu()
          ? new KernelShape.Registers(48 << 10, 256)
          : SelfTest.of(get()).shape();
    }
  }

  private TestDevice() {}

  static Device get() {
    return OpenClProvider.choose("");
  }

  /** A GPU has too little local memory for the lane shape. */
  static List<Shape> shapes() {
    return get().info().isGpu() ? List.of(Shape.REGISTERS) : List.of(Shape.values());
  }

  static OpenClBackend backend(KernelShape shape, long memoryBytes) {
    return new OpenClBackend(get(), new DeviceLimits(shape, memoryBytes, memoryBytes), 0);
  }

  static OpenClBackend backend() {
    return new OpenClProvider().open(Settings.of(Map.of()).executor());
  }
}
