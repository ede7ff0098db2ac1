package dev.twiddle.internal.opencl.runtime;

/** An argument of a kernel: a buffer or a number. */
public sealed interface KernelValue permits DeviceBuffer, KernelValue.Bits {
  /** A number of four or eight bytes, of any type. */
  record Bits(long bits, int bytes) implements KernelValue {}
}
