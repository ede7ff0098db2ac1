package dev.twiddle.internal.opencl.runtime;

import dev.twiddle.internal.backend.DeviceException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jspecify.annotations.Nullable;

/** Checks OpenCL's status codes. JOCL's own exceptions are a global switch that is not ours. */
final class Calls {
  private Calls() {}

  static void check(String call, int status) {
    if (status != CL.CL_SUCCESS) {
      throw new DeviceException(call + " failed with " + CL.stringFor_errorCode(status));
    }
  }

  /** Makes a call that returns an object and writes its status to an array. */
  static <T> T create(String call, Function<int[], T> creator) {
    int[] status = new int[1];
    T created = creator.apply(status);
    check(call, status[0]);
    return created;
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
    return value.capacity() == Integer.BYTES ? value.getInt() : value.getLong();
  }

  private static byte[] bytes(String call, Query query) {
    long[] size = new long[1];
    check(call, query.into(0, null, size));
    byte[] value = new byte[(int) size[0]];
    if (value.length > 0) {
      check(call, query.into(value.length, Pointer.to(value), size));
    }
    return value;
  }
}
