package dev.twiddle.internal.opencl.runtime;

import org.jocl.CL;
import org.jocl.cl_mem;

/** Memory on a device. */
public final class DeviceBuffer implements KernelValue, AutoCloseable {
  final cl_mem memory;
  final long bytes;

  DeviceBuffer(cl_mem memory, long bytes) {
    this.memory = memory;
    this.bytes = bytes;
  }

  @Override
  public void close() {
    CL.clReleaseMemObject(memory);
  }
}
