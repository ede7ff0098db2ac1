package dev.twiddle.internal.opencl.runtime;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/**
 * An ordered series of copies and launches, for one thread. They run in the background, so their
 * buffers must stay as they are until this is finished or closed. Host buffers must be direct.
 */
public final class Commands implements AutoCloseable {
  private final cl_command_queue queue;
  private final boolean blocking;
  private final Runnable returnQueue;
  private final List<cl_event> launches = new ArrayList<>();
  private final List<cl_event> downloads = new ArrayList<>();
  private boolean finished;

  Commands(cl_command_queue queue, DeviceInfo device, Runnable returnQueue) {
    this.queue = queue;
    // JOCL waits for each background copy on a thread of its own, and Oclgrind allows only one.
    this.blocking = device.isOclgrind();
    this.returnQueue = returnQueue;
  }

  /** Copies all of a host buffer to the start of a device buffer. */
  public void upload(ByteBuffer from, DeviceBuffer to) {
    long bytes = from.capacity();
    checkFits(bytes, to.bytes);
    Calls.check(
        "clEnqueueWriteBuffer",
        CL.clEnqueueWriteBuffer(
            queue, to.memory, blocking, 0, bytes, Pointer.to(from), 0, null, null));
  }

  /** Fills a host buffer from the start of a device buffer. */
  public void download(DeviceBuffer from, ByteBuffer to) {
    long bytes = to.capacity();
    checkFits(bytes, from.bytes);
    cl_event event = new cl_event();
    Calls.check(
        "clEnqueueReadBuffer",
        CL.clEnqueueReadBuffer(
            queue, from.memory, blocking, 0, bytes, Pointer.to(to), 0, null, event));
    downloads.add(event);
  }

  /** Copies a region of a host buffer to the start of a device buffer, where it lies dense. */
  public void upload(ByteBuffer from, Region region, DeviceBuffer to) {
    Calls.check(
        "clEnqueueWriteBufferRect", copy(CL::clEnqueueWriteBufferRect, from, region, to, null));
  }

  /** The reverse of {@link #upload(ByteBuffer, Region, DeviceBuffer)}. */
  public void download(DeviceBuffer from, ByteBuffer to, Region region) {
    cl_event event = new cl_event();
    Calls.check(
        "clEnqueueReadBufferRect", copy(CL::clEnqueueReadBufferRect, to, region, from, event));
    downloads.add(event);
  }

  public void launch(Kernel kernel, List<KernelValue> arguments, long groups, int groupSize) {
    cl_event event = new cl_event();
    kernel.enqueue(queue, arguments, groups, groupSize, event);
    launches.add(event);
  }

  /**
   * Waits for the series, whose last command must be a download. Other tasks' later commands on a
   * shared queue are not waited for.
   *
   * @return the nanoseconds that the device spent in the kernels
   */
  public long finish() {
    // NVIDIA can report a download as complete before it has the earlier kernels' times.
    cl_event[] events =
        Stream.concat(downloads.stream(), launches.stream()).toArray(cl_event[]::new);
    Calls.check("clWaitForEvents", CL.clWaitForEvents(events.length, events));
    finished = true;
    return launches.stream()
        .mapToLong(
            e -> time(e, CL.CL_PROFILING_COMMAND_END) - time(e, CL.CL_PROFILING_COMMAND_START))
        .sum();
  }

  @Override
  public void close() {
    if (!finished) {
      CL.clFinish(queue);
    }
    launches.forEach(CL::clReleaseEvent);
    downloads.forEach(CL::clReleaseEvent);
    returnQueue.run();
  }

  ByteBuffer map(DeviceBuffer buffer) {
    long access = CL.CL_MAP_READ | CL.CL_MAP_WRITE;
    return Calls.create(
        "clEnqueueMapBuffer",
        status ->
            CL.clEnqueueMapBuffer(
                queue, buffer.memory, true, access, 0, buffer.bytes, 0, null, null, status));
  }

  void unmap(DeviceBuffer buffer, ByteBuffer mapped) {
    CL.clEnqueueUnmapMemObject(queue, buffer.memory, mapped, 0, null, null);
  }

  /** The signature that OpenCL's two rectangular copies share. */
  @FunctionalInterface
  private interface RectangularCopy {
    int enqueue(
        cl_command_queue queue,
        cl_mem buffer,
        boolean blocking,
        long[] bufferOrigin,
        long[] hostOrigin,
        long[] size,
        long bufferRowPitch,
        long bufferSlicePitch,
        long hostRowPitch,
        long hostSlicePitch,
        Pointer host,
        int waitCount,
        cl_event @Nullable [] waitList,
        @Nullable cl_event event);
  }

  private int copy(
      RectangularCopy copy,
      ByteBuffer host,
      Region region,
      DeviceBuffer device,
      @Nullable cl_event event) {
    checkFits(region.end(), host.capacity());
    checkFits(region.bytes(), device.bytes);
    long[] corner = new long[3];
    long[] size = {region.width(), region.height(), region.depth()};
    Pointer start = Pointer.to(host).withByteOffset(region.origin());
    return copy.enqueue(
        queue,
        device.memory,
        blocking,
        corner,
        corner,
        size,
        region.width(),
        region.width() * region.height(),
        region.rowPitch(),
        region.slicePitch(),
        start,
        0,
        null,
        event);
  }

  private static void checkFits(long needed, long available) {
    if (needed > available) {
      throw new IllegalArgumentException(
          "a copy needs " + needed + " bytes of a buffer that has " + available);
    }
  }

  private static long time(cl_event event, int moment) {
    long[] nanoseconds = new long[1];
    Calls.check(
        "clGetEventProfilingInfo",
        CL.clGetEventProfilingInfo(event, moment, Long.BYTES, Pointer.to(nanoseconds), null));
    return nanoseconds[0];
  }
}
