/**
 * OpenCL as safe Java objects, and the only package that imports {@code org.jocl}. Every failure is
 * a {@link dev.twiddle.internal.backend.DeviceException} that names the call.
 */
package dev.twiddle.internal.opencl.runtime;
