package dev.twiddle.internal.opencl.runtime;
import dev.twiddle.internal.opencl.OpenClProvider;

/** Lets the connector's tests see the runtime's count. */
public final class NativeObjects {
private NativeObjects() {}

/** Those that are left once the memory kept for later batches is freed. */
public static long live() { OpenClProvider.releaseIdleMemory(); return Calls.LIVE_OBJECTS.get(); }
}
