package dev.twiddle.internal.opencl.runtime;

import static java.util.stream.Collectors.joining;

import dev.twiddle.internal.backend.DeviceException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;
import org.jspecify.annotations.Nullable;

/** Loads OpenCL, once and only when asked, and lists its devices. */
public final class OpenCl {
  private static final String WHAT_TO_INSTALL =
      "Install your GPU's OpenCL driver or, for the CPU, POCL"
          + " (Debian and Ubuntu: apt-get install pocl-opencl-icd).";

  /** JOCL puts whole stack traces into its messages. */
  private static final int LINES_OF_CAUSE = 2;

  private static @Nullable List<Device> devices;

  /** Kept because a class that failed to load says only that, the second time. */
  private static @Nullable String loadFailure;

  private OpenCl() {}

  /**
   * Every device of every driver.
   *
   * @throws DeviceException if there is none, with the reason and what to install
   */
  public static synchronized List<Device> devices() {
    if (devices == null && loadFailure == null) {
      try {
        // Otherwise a second class loader, or a stale file in the temp folder, breaks JOCL.
        System.setProperty("uniqueLibraryNames", "true");
        JvmSignals.guardAgainstPocl();
        devices = list();
        if (devices.stream().anyMatch(device -> device.info().isPocl())) {
          JvmSignals.guardAgainstLlvm();
        }
      } catch (LinkageError | DeviceException failure) {
        loadFailure = failure.toString().lines().limit(LINES_OF_CAUSE).collect(joining(" "));
      }
    }
    if (loadFailure != null) {
      throw new DeviceException(
          "OpenCL cannot be loaded (" + loadFailure + "). " + WHAT_TO_INSTALL);
    }
    if (devices == null || devices.isEmpty()) {
      throw new DeviceException("no OpenCL driver offers a device. " + WHAT_TO_INSTALL);
    }
    return devices;
  }

  private static List<Device> list() {
    int[] count = new int[1];
    int status = CL.clGetPlatformIDs(0, null, count);
    if (status == CL.CL_PLATFORM_NOT_FOUND_KHR || (status == CL.CL_SUCCESS && count[0] == 0)) {
      return List.of();
    }
    Calls.check("clGetPlatformIDs", status);
    cl_platform_id[] platforms = new cl_platform_id[count[0]];
    Calls.check("clGetPlatformIDs", CL.clGetPlatformIDs(platforms.length, platforms, null));
    return Arrays.stream(platforms).flatMap(OpenCl::devicesOf).toList();
  }

  /** A driver with no device, or a broken one, must not hide the others' devices. */
  private static Stream<Device> devicesOf(cl_platform_id platform) {
    int[] count = new int[1];
    if (CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, 0, null, count) != CL.CL_SUCCESS
        || count[0] == 0) {
      return Stream.empty();
    }
    cl_device_id[] ids = new cl_device_id[count[0]];
    try {
      Calls.run(
          "clGetDeviceIDs",
          () -> CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, ids.length, ids, null));
      return IntStream.range(0, ids.length)
          .mapToObj(i -> new Device(platform, ids[i], i))
          .toList()
          .stream();
    } catch (DeviceException broken) {
      return Stream.empty();
    }
  }
}
