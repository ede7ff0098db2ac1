package dev.twiddle.internal.opencl.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.opencl.DriverJob;
import dev.twiddle.internal.opencl.SelfTest;
import dev.twiddle.testing.FreshJvm;
import java.nio.file.Path;
import java.util.Map;
import org.jocl.CL;
import org.junit.jupiter.api.Test;

/** Signal handlers belong to a whole process, so each of these tests has a JVM of its own. */
class DriverSafetyTest {
  @Test
  void kernelsCompileWhileTheJvmRaisesSignals() throws Exception {
    assertThat(FreshJvm.run(DriverJob.class, Map.of("POCL_KERNEL_CACHE", "0")))
        .contains("deviceRows=200", "fallbacks=0");
  }

  public static final class UnknownCpu {
    public static void main(String[] arguments) {
      try {
        DriverSafety.check(
            new DeviceInfo(0, "", "cpu", "unknown", "", false, true, true, 1, 1, 1, 1, 1));
        System.out.println("accepted");
      } catch (DeviceException refusal) {
        System.out.println(refusal.getMessage());
      }
    }
  }

  @Test
  void anUnknownCpuDriverIsUsedOnlyBehindLibjsig() throws Exception {
    String libjsig = Path.of(System.getProperty("java.home"), "lib", "libjsig.so").toString();

    assertThat(FreshJvm.run(UnknownCpu.class, Map.of())).contains("may take", "libjsig.so");
    assertThat(FreshJvm.run(UnknownCpu.class, Map.of("LD_PRELOAD", libjsig))).contains("accepted");
  }

  /** Its driver resets the handler of SIGFPE as it makes a context. */
  public static final class Thief {
    private static final int SIGFPE = 8;

    public static void main(String[] arguments) {
      Device cpu =
          OpenCl.devices().stream()
              .filter(device -> !device.info().isGpu())
              .findFirst()
              .orElseThrow();
      Calls.faults =
          call -> {
            if (call.equals("clCreateContext")) {
              LibC.INSTANCE.sigaction(SIGFPE, new long[32], null);
              return CL.CL_DEVICE_NOT_AVAILABLE;
            }
            return CL.CL_SUCCESS;
          };
      SelfTest.of(cpu);
      Calls.faults = call -> CL.CL_SUCCESS;
      System.out.println(SelfTest.of(cpu).failure());
      try {
        System.out.println(1 / arguments.length);
      } catch (ArithmeticException expected) {
        System.out.println("1 / 0 throws");
      }
    }
  }

  @Test
  void aCpuDriverThatTakesASignalLosesItAndIsLeftForGood() throws Exception {
    assertThat(FreshJvm.run(Thief.class, Map.of()))
        .contains("took the JVM's signals", "1 / 0 throws");
  }

  /** Another process holds all of the device's memory when this one starts. */
  public static final class FullDevice {
    public static void main(String[] arguments) {
      Calls.faults =
          call ->
              call.equals("clCreateBuffer") ? CL.CL_MEM_OBJECT_ALLOCATION_FAILURE : CL.CL_SUCCESS;
      Device device = OpenCl.devices().get(0);
      assertThat(SelfTest.of(device).failure().orElseThrow()).contains("ALLOCATION_FAILURE");
      Calls.faults = call -> CL.CL_SUCCESS;
      assertThat(SelfTest.of(device).failure()).isEmpty();
    }
  }

  @Test
  void aDeviceThatWasFullPassesItsSelfTestLater() throws Exception {
    FreshJvm.run(FullDevice.class, Map.of());
  }
}
