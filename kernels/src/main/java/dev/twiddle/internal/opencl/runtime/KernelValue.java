package dev.twiddle.internal.opencl.runtime;

import org.jocl.cl_sampler;

/** An argument of a kernel. */
public sealed interface KernelValue permits DeviceBuffer, KernelValue.Bits, KernelValue.Sampling {
  /** A number of four or eight bytes, of any type. */
  record Bits(long bits, int bytes) implements KernelValue {}

  record Sampling(cl_sampler sampler) implements KernelValue {}
}
