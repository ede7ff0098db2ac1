package dev.twiddle.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Native;
import dev.twiddle.ComplexArray;
import dev.twiddle.Operation;
import dev.twiddle.Transforms;
import dev.twiddle.internal.opencl.runtime.OpenCl;
import dev.twiddle.testing.FreshJvm;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadingTest {
  /** Transforms enough rows for {@code auto} to want a device, and then divides by zero. */
  public static final class Job {
    public static void main(String[] arguments) {
      Transforms transforms = Transforms.create();
      float[] impulse = new float[360];
      impulse[0] = 3;
      List<ComplexArray<float[]>> spectra =
          transforms.applyAll(Operation.onFloats().rfft(), Collections.nCopies(1000, impulse));
      System.out.println("bin=" + spectra.get(999).re()[0] + " " + transforms.metrics());
      try {
        System.out.println("1 / 0 = " + 1 / arguments.length);
      } catch (ArithmeticException expected) {
        System.out.println("1 / 0 throws");
      }
    }
  }

  @Test
  void divisionByZeroStillThrowsAfterOpenClHasRun() throws Exception {
    assertThat(FreshJvm.run(Job.class, Map.of()))
        .contains("bin=3.0", "deviceRows=1000", "1 / 0 throws");
  }

  @Test
  void withNoDriverAutoUsesTheJvmAndSaysWhatToInstall(@TempDir Path noDrivers) throws Exception {
    assertThat(FreshJvm.run(Job.class, Map.of("OCL_ICD_VENDORS", noDrivers + "/")))
        .contains("bin=3.0", "jvmRows=1000")
        .containsOnlyOnce("pocl-opencl-icd");
  }

  /** Compiles a kernel, and compares the handler of SIGSEGV before and after. */
  public static final class Compile {
    private static final int SIGSEGV = 11;

    public static void main(String[] arguments) {
      long before = handler();
      OpenCl.devices().get(0).kernel("__kernel void f(__global int *x) { *x = 1; }", "f");
      assertThat(handler()).isEqualTo(before);
    }

    private static long handler() {
      long[] action = new long[32];
      com.sun.jna.Function.getFunction("c", "sigaction")
          .invokeInt(new Object[] {SIGSEGV, null, action});
      return action[0];
    }
  }

  @Test
  void theCompilerLeavesTheJvmItsSignals() throws Exception {
    FreshJvm.run(Compile.class, Map.of("POCL_KERNEL_CACHE", "0"));
  }

  /** Hadoop puts this version ahead of ours, and every test of this module runs on it. */
  @Test
  void theJnaOfTheseTestsIsHadoops() {
    assertThat(Native.class.getPackage().getImplementationVersion()).startsWith("5.2.0 ");
  }
}
