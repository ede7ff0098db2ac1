package dev.twiddle.internal.opencl.runtime;

import org.jocl.CL;
import org.jocl.cl_mem;

/** A buffer or an image on a device. */
public final class DeviceBuffer implements KernelValue, AutoCloseable {
  final cl_mem memory;
  final long bytes;

  DeviceBuffer(cl_mem memory, long bytes) {
    this.memory = Calls.owned(memory);
    this.bytes = bytes;
  }

  @Override
  public void close() {
    Calls.release(memory, CL::clReleaseMemObject);
  }
}
