package dev.twiddle.internal.opencl.runtime;

import dev.twiddle.internal.backend.DeviceException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jspecify.annotations.Nullable;

/**
 * Makes OpenCL's calls, and checks their status. JOCL's own exceptions are a global switch that is
 * not ours.
 */
final class Calls {
  private static final Set<Integer> OUT_OF_MEMORY =
      Set.of(CL.CL_MEM_OBJECT_ALLOCATION_FAILURE, CL.CL_OUT_OF_RESOURCES, CL.CL_OUT_OF_HOST_MEMORY);

  /** The buffers, images, mappings, events and programs that are yet to be released. */
  static final AtomicLong LIVE_OBJECTS = new AtomicLong();

  /** For tests: the status with which a call is to fail instead of being made, or success. */
  static volatile ToIntFunction<String> faults = call -> CL.CL_SUCCESS;

  private Calls() {}

  static int status(String call, IntSupplier caller) {
    int fault = faults.applyAsInt(call);
    return fault == CL.CL_SUCCESS ? caller.getAsInt() : fault;
  }

  static void run(String call, IntSupplier caller) {
    check(call, status(call, caller));
  }

  static void check(String call, int status) {
    if (status != CL.CL_SUCCESS) {
      String reason = call + " failed with " + CL.stringFor_errorCode(status);
      throw OUT_OF_MEMORY.contains(status)
          ? new DeviceException.OutOfMemory(reason)
          : new DeviceException(reason);
    }
  }

  /** Makes a call that returns an object and writes its status to an array. */
  static <T> T create(String call, Function<int[], T> creator) {
    check(call, faults.applyAsInt(call));
    int[] status = new int[1];
    T created = creator.apply(status);
    check(call, status[0]);
    return created;
  }

  /** Counts an object that will be given to {@link #release}. */
  static <T> T owned(T object) {
    LIVE_OBJECTS.incrementAndGet();
    return object;
  }

  /** A release fails only if the device is lost, and then nothing is left to do. */
  static <T> void release(T object, Consumer<T> releaser) {
    releaser.accept(object);
    LIVE_OBJECTS.decrementAndGet();
  }

  /** One of the {@code clGet...Info} calls, bound to its object and its property. */
  @FunctionalInterface
  interface Query {
    int into(long size, @Nullable Pointer value, long[] actualSize);
  }

  static String text(String call, Query query) {
    return new String(bytes(call, query), StandardCharsets.UTF_8).trim();
  }

  static long number(String call, Query query) {
    ByteBuffer value = ByteBuffer.wrap(bytes(call, query)).order(ByteOrder.nativeOrder());
    return value.capacity() == Integer.BYTES
        ? Integer.toUnsignedLong(value.getInt())
        : value.getLong();
  }

  static byte[] bytes(String call, Query query) {
    long[] size = new long[1];
    run(call, () -> query.into(0, null, size));
    byte[] value = new byte[(int) size[0]];
    if (value.length > 0) {
      run(call, () -> query.into(value.length, Pointer.to(value), size));
    }
    return value;
  }
}
