package dev.twiddle.internal.opencl.runtime;

import dev.twiddle.internal.opencl.OpenClProvider;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToIntFunction;

/** Lets the connector's tests see the runtime's count. */
public final class NativeObjects {
  private NativeObjects() {}

  /** Those that are left once the memory kept for later batches is freed. */
  public static long live() {
    OpenClProvider.releaseIdleMemory();
    return Calls.LIVE_OBJECTS.get();
  }

  /** Runs some work, and counts the programs that it builds. */
  public static long buildsDuring(Runnable work) {
    AtomicLong builds = new AtomicLong();
    ToIntFunction<String> usual = Calls.faults;
    Calls.faults =
        call -> {
          builds.addAndGet(call.equals("clBuildProgram") ? 1 : 0);
          return usual.applyAsInt(call);
        };
    try {
      work.run();
    } finally {
      Calls.faults = usual;
    }
    return builds.get();
  }
}
