package dev.twiddle.internal.opencl.runtime;

import dev.twiddle.internal.backend.DeviceException;
import java.lang.ref.Cleaner;
import java.util.List;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_program;

/**
 * A compiled kernel. A task may still be launching one that the cache has dropped, so it is freed
 * when it becomes unreachable.
 */
public final class Kernel {
  private static final Cleaner CLEANER = Cleaner.create();

  private final cl_kernel kernel;

  private Kernel(cl_kernel kernel) {
    this.kernel = kernel;
    CLEANER.register(this, () -> CL.clReleaseKernel(kernel));
  }

  static Kernel build(Device device, String source, String entryPoint) {
    String[] sources = {source};
    cl_program program =
        Calls.create(
            "clCreateProgramWithSource",
            status -> CL.clCreateProgramWithSource(device.context(), 1, sources, null, status));
    try {
      // Some drivers print their warnings to the executor's console.
      int built = CL.clBuildProgram(program, 1, new cl_device_id[] {device.id()}, "-w", null, null);
      if (built != CL.CL_SUCCESS) {
        throw new DeviceException(
            "clBuildProgram failed with "
                + CL.stringFor_errorCode(built)
                + ":\n"
                + buildLog(device, program));
      }
      return new Kernel(
          Calls.create("clCreateKernel", status -> CL.clCreateKernel(program, entryPoint, status)));
    } finally {
      CL.clReleaseProgram(program);
    }
  }

  /** Synchronised because a kernel's arguments are shared state until it is enqueued. */
  synchronized void enqueue(
      cl_command_queue queue,
      List<KernelValue> arguments,
      long groups,
      int groupSize,
      cl_event event) {
    for (int i = 0; i < arguments.size(); i++) {
      Calls.check("clSetKernelArg", set(i, arguments.get(i)));
    }
    long[] global = {groups * groupSize};
    long[] local = {groupSize};
    Calls.check(
        "clEnqueueNDRangeKernel",
        CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, global, local, 0, null, event));
  }

  private int set(int index, KernelValue argument) {
    if (argument instanceof KernelValue.Bits number) {
      Pointer value =
          number.bytes() == Integer.BYTES
              ? Pointer.to(new int[] {(int) number.bits()})
              : Pointer.to(new long[] {number.bits()});
      return CL.clSetKernelArg(kernel, index, number.bytes(), value);
    }
    return CL.clSetKernelArg(
        kernel, index, Sizeof.cl_mem, Pointer.to(((DeviceBuffer) argument).memory));
  }

  private static String buildLog(Device device, cl_program program) {
    return Calls.text(
        "clGetProgramBuildInfo",
        (size, value, actual) ->
            CL.clGetProgramBuildInfo(
                program, device.id(), CL.CL_PROGRAM_BUILD_LOG, size, value, actual));
  }
}
