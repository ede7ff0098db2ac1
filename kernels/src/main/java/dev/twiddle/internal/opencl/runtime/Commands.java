package dev.twiddle.internal.opencl.runtime;

import dev.twiddle.internal.memory.Box;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.settings.Cancellation;
import dev.twiddle.internal.user.Port;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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
 *
 * <p>A cancelled task enqueues nothing more. OpenCL cannot take a command back, so little work is
 * allowed to queue up.
 */
public final class Commands implements AutoCloseable {
  /** JOCL waits for each background copy on a thread of its own, and Oclgrind allows only one. */
  private static final int MOST_PENDING_COPIES = 16;

  /** This many take far longer to copy than a wait costs, and little time to compute. */
  private static final long MOST_PENDING_BYTES = 64 << 20;

  private final cl_command_queue queue;
  private final boolean compilesAtFirstLaunch;
  private final int mostPendingCopies;
  private final Runnable returnQueue;
  private final List<cl_event> launches = new ArrayList<>();
  private final List<cl_event> copies = new ArrayList<>();
  private int pendingCopies;
  private long pendingBytes;
  private boolean finished;

  Commands(cl_command_queue queue, DeviceInfo device, Runnable returnQueue) {
    this.queue = queue;
    this.compilesAtFirstLaunch = device.isPocl();
    this.mostPendingCopies = device.isOclgrind() ? 1 : MOST_PENDING_COPIES;
    this.returnQueue = returnQueue;
  }

  /** Copies all of a host buffer to the start of a device buffer. */
  public void upload(ByteBuffer from, DeviceBuffer to) {
    long bytes = from.capacity();
    Box.checkFits(bytes, to.bytes);
    cl_event event = new cl_event();
    Calls.run(
        "clEnqueueWriteBuffer",
        () ->
            CL.clEnqueueWriteBuffer(
                queue,
                to.memory,
                nextCopyBlocks(bytes),
                0,
                bytes,
                Pointer.to(from),
                0,
                null,
                event));
    copies.add(Calls.owned(event));
  }

  /** Fills a host buffer from the start of a device buffer. */
  public void download(DeviceBuffer from, ByteBuffer to) {
    long bytes = to.capacity();
    Box.checkFits(bytes, from.bytes);
    cl_event event = new cl_event();
    Calls.run(
        "clEnqueueReadBuffer",
        () ->
            CL.clEnqueueReadBuffer(
                queue,
                from.memory,
                nextCopyBlocks(bytes),
                0,
                bytes,
                Pointer.to(to),
                0,
                null,
                event));
    copies.add(Calls.owned(event));
  }

  /** Copies a region of a host buffer to the start of a device buffer, where it lies dense. */
  public void upload(ByteBuffer from, Box region, DeviceBuffer to) {
    cl_event event = new cl_event();
    Calls.run(
        "clEnqueueWriteBufferRect",
        () -> copy(CL::clEnqueueWriteBufferRect, from, region, to, event));
    copies.add(Calls.owned(event));
  }

  /** The reverse of {@link #upload(ByteBuffer, Box, DeviceBuffer)}. */
  public void download(DeviceBuffer from, ByteBuffer to, Box region) {
    cl_event event = new cl_event();
    Calls.run(
        "clEnqueueReadBufferRect",
        () -> copy(CL::clEnqueueReadBufferRect, to, region, from, event));
    copies.add(Calls.owned(event));
  }

  /** Fills an image from its box in a host buffer, and waits. */
  public void write(ByteBuffer from, Port.Pixels pixels, DeviceBuffer image) {
    Calls.run("clEnqueueWriteImage", () -> copy(CL::clEnqueueWriteImage, from, pixels, image));
  }

  /** The reverse of {@link #write}. */
  public void read(DeviceBuffer image, ByteBuffer to, Port.Pixels pixels) {
    Calls.run("clEnqueueReadImage", () -> copy(CL::clEnqueueReadImage, to, pixels, image));
  }

  /** Waits for the earlier commands, and lends the host the start of a buffer. */
  public void mapped(
      DeviceBuffer buffer, long bytes, boolean overwrites, Consumer<ByteBuffer> user) {
    ByteBuffer mapped =
        map(buffer, bytes, overwrites ? CL.CL_MAP_WRITE_INVALIDATE_REGION : CL.CL_MAP_READ);
    int status;
    try {
      user.accept(HostMemory.slice(mapped, 0, bytes));
    } finally {
      status = unmap(buffer, mapped);
    }
    Calls.check("clEnqueueUnmapMemObject", status);
  }

  public void launch(
      Kernel kernel, List<KernelValue> arguments, long[] global, long @Nullable [] local) {
    Cancellation.check();
    cl_event event = new cl_event();
    kernel.enqueue(queue, arguments, global, local, event);
    launches.add(Calls.owned(event));
    if (compilesAtFirstLaunch && !kernel.hasRun()) {
      await(event);
      kernel.markAsRun();
    }
  }

  /**
   * Waits for the series, whose last command must be a download. Other tasks' later commands on a
   * shared queue are not waited for.
   */
  public void finish() {
    // NVIDIA can report a download as complete before it has the earlier kernels' times.
    await(Stream.concat(copies.stream(), launches.stream()).toArray(cl_event[]::new));
    finished = true;
  }

  /** Once the series has finished, the nanoseconds that the device spent in the kernels. */
  public long kernelTime() {
    return duration(launches);
  }

  /** The same for the copies of buffers. */
  public long transferTime() {
    return duration(copies);
  }

  @Override
  public void close() {
    if (!finished) {
      CL.clFinish(queue);
    }
    Stream.concat(launches.stream(), copies.stream())
        .forEach(event -> Calls.release(event, CL::clReleaseEvent));
    returnQueue.run();
  }

  void flush() {
    CL.clFlush(queue);
  }

  ByteBuffer map(DeviceBuffer buffer, long bytes, long access) {
    Box.checkFits(bytes, buffer.bytes);
    return Calls.owned(
        Calls.create(
            "clEnqueueMapBuffer",
            status ->
                CL.clEnqueueMapBuffer(
                    queue, buffer.memory, true, access, 0, bytes, 0, null, null, status)));
  }

  int unmap(DeviceBuffer buffer, ByteBuffer mapped) {
    Calls.LIVE_OBJECTS.decrementAndGet();
    return CL.clEnqueueUnmapMemObject(queue, buffer.memory, mapped, 0, null, null);
  }

  /** The signature that OpenCL's two copies of images share. */
  @FunctionalInterface
  private interface ImageCopy {
    int enqueue(
        cl_command_queue queue,
        cl_mem image,
        boolean blocking,
        long[] origin,
        long[] size,
        long rowPitch,
        long slicePitch,
        Pointer host,
        int waitCount,
        cl_event @Nullable [] waitList,
        @Nullable cl_event event);
  }

  private int copy(ImageCopy copy, ByteBuffer host, Port.Pixels pixels, DeviceBuffer image) {
    Box box = pixels.box();
    box.checkWithin(host.capacity());
    long[] size = pixels.extents().stream().mapToLong(Long::longValue).toArray();
    // A 2-D image must have no slice pitch.
    return copy.enqueue(
        queue,
        image.memory,
        true,
        new long[3],
        size,
        box.rowPitch(),
        pixels.isVolume() ? box.slicePitch() : 0,
        Pointer.to(host).withByteOffset(box.origin()),
        0,
        null,
        null);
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
      RectangularCopy copy, ByteBuffer host, Box region, DeviceBuffer device, cl_event event) {
    region.checkWithin(host.capacity());
    Box.checkFits(region.bytes(), device.bytes);
    long[] corner = new long[3];
    long[] size = {region.width(), region.height(), region.depth()};
    Pointer start = Pointer.to(host).withByteOffset(region.origin());
    return copy.enqueue(
        queue,
        device.memory,
        nextCopyBlocks(region.bytes()),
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

  /**
   * The queue is in order, so the end of one copy is that of all before it. Many bytes are waited
   * for only at the next copy, so the kernels that read them are queued by the time they arrive.
   */
  private boolean nextCopyBlocks(long bytes) {
    if (pendingBytes >= MOST_PENDING_BYTES) {
      await(copies.get(copies.size() - 1));
      pendingCopies = 0;
      pendingBytes = 0;
    }
    Cancellation.check();
    pendingCopies = (pendingCopies + 1) % mostPendingCopies;
    pendingBytes += bytes;
    return pendingCopies == 0;
  }

  private static void await(cl_event... events) {
    Calls.run("clWaitForEvents", () -> CL.clWaitForEvents(events.length, events));
  }

  private static long duration(List<cl_event> events) {
    return events.stream()
        .mapToLong(
            e -> time(e, CL.CL_PROFILING_COMMAND_END) - time(e, CL.CL_PROFILING_COMMAND_START))
        .sum();
  }

  private static long time(cl_event event, int moment) {
    long[] nanoseconds = new long[1];
    Calls.run(
        "clGetEventProfilingInfo",
        () -> CL.clGetEventProfilingInfo(event, moment, Long.BYTES, Pointer.to(nanoseconds), null));
    return nanoseconds[0];
  }
}
