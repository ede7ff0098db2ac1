package dev.twiddle.internal.opencl.runtime;

import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.memory.BoundedCache;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.settings.Cancellation;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;
import org.jspecify.annotations.Nullable;

/**
 * One OpenCL device. Its context and queues are made when first needed, and last as the JVM does.
 */
public final class Device {
  /** Room for about 256 generated kernels. */
  private static final long KEPT_KERNEL_BYTES = 72 << 20;

  /** An estimate of what a driver keeps for a kernel, beside its source. */
  private static final long BINARY_BYTES = 256 << 10;

  private final cl_platform_id platform;
  private final cl_device_id id;
  private final Images images = new Images(this);
  private final DeviceInfo info;
  private final BoundedCache<Source, Kernel> kernels =
      new BoundedCache<>(
          KEPT_KERNEL_BYTES,
          source -> BINARY_BYTES + source.text().length(),
          source ->
              Cancellation.abandonIfCancelled(
                  () -> Kernel.build(this, source.text(), source.entryPoint(), source.options())));
  private final Deque<cl_command_queue> idleQueues = new ArrayDeque<>();
  private @Nullable cl_context context;

  private record Source(String text, String entryPoint, String options) {}

  Device(cl_platform_id platform, cl_device_id id, DeviceInfo info) {
    this.platform = platform;
    this.id = id;
    this.info = info;
  }

  public DeviceInfo info() {
    return info;
  }

  /** Compiles a kernel, unless it is among the recent ones. Drivers keep a cache on disk too. */
  public Kernel kernel(String source, String entryPoint) {
    return kernel(source, entryPoint, "");
  }

  public Kernel kernel(String source, String entryPoint, String options) {
    Cancellation.check();
    return kernels.get(new Source(source, entryPoint, options));
  }

  /** The largest array that a {@code __constant} parameter takes. */
  public long constantBytes() {
    return number(CL.CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
  }

  public Images images() {
    return images;
  }

  public DeviceBuffer allocate(long bytes) {
    return createBuffer(CL.CL_MEM_READ_WRITE, bytes, null);
  }

  /** A read-only copy of a direct buffer. */
  public DeviceBuffer copyOf(ByteBuffer contents) {
    return createBuffer(
        CL.CL_MEM_READ_ONLY | CL.CL_MEM_COPY_HOST_PTR, contents.capacity(), Pointer.to(contents));
  }

  /**
   * A direct buffer as the device's memory. On a CPU, a copy between the two then moves nothing.
   */
  public DeviceBuffer wrap(ByteBuffer host) {
    return createBuffer(
        CL.CL_MEM_READ_WRITE | CL.CL_MEM_USE_HOST_PTR, host.capacity(), Pointer.to(host));
  }

  /** Host memory that the device can copy without the driver's help, ten times as fast. */
  public HostMemory pin(int bytes) {
    DeviceBuffer backing = createBuffer(CL.CL_MEM_ALLOC_HOST_PTR, bytes, null);
    try (Commands commands = begin()) {
      ByteBuffer mapped = commands.map(backing, bytes, CL.CL_MAP_READ | CL.CL_MAP_WRITE);
      return new HostMemory(
          mapped,
          () -> {
            // The queue that mapped it still exists, so this needs nothing that could fail.
            try (backing) {
              commands.unmap(backing, mapped);
              commands.flush();
            }
          });
    } catch (DeviceException failure) {
      backing.close();
      throw failure;
    }
  }

  /**
   * Starts an ordered series of commands. A GPU gives each series a queue of its own, so that one
   * task's copies overlap another's kernels. POCL 3.1 aborts the process when three queues launch
   * one kernel, so there they all share one.
   */
  public synchronized Commands begin() {
    if (idleQueues.isEmpty()) {
      idleQueues.push(createQueue());
    }
    if (info.isPocl()) {
      return new Commands(idleQueues.element(), info, () -> {});
    }
    cl_command_queue queue = idleQueues.pop();
    return new Commands(queue, info, () -> takeBack(queue));
  }

  long number(int property) {
    return Calls.number(
        "clGetDeviceInfo",
        (size, value, actual) -> CL.clGetDeviceInfo(id, property, size, value, actual));
  }

  cl_device_id id() {
    return id;
  }

  synchronized cl_context context() {
    if (context == null) {
      cl_device_id[] ids = {id};
      cl_context_properties properties = new cl_context_properties();
      properties.addProperty(CL.CL_CONTEXT_PLATFORM, platform);
      context =
          Calls.create(
              "clCreateContext",
              status -> CL.clCreateContext(properties, 1, ids, null, null, status));
    }
    return context;
  }

  private synchronized void takeBack(cl_command_queue queue) {
    idleQueues.push(queue);
  }

  @SuppressWarnings("deprecation") // Its successor needs OpenCL 2.0.
  private cl_command_queue createQueue() {
    return Calls.create(
        "clCreateCommandQueue",
        status -> CL.clCreateCommandQueue(context(), id, CL.CL_QUEUE_PROFILING_ENABLE, status));
  }

  private DeviceBuffer createBuffer(long flags, long bytes, @Nullable Pointer contents) {
    return new DeviceBuffer(
        Calls.create(
            "clCreateBuffer",
            status -> CL.clCreateBuffer(context(), flags, bytes, contents, status)),
        bytes);
  }
}
