package dev.twiddle.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.Detrend;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.library.fourier.Fourier;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.OpenCl;
import dev.twiddle.internal.plan.DeviceLimits;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.testing.Chain;
import dev.twiddle.testing.FreshJvm;
import dev.twiddle.testing.Harness;
import dev.twiddle.testing.Subject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** POCL is told to give its kernels a low limit, and the planner is told of a higher one. */
class GroupLimitTest {
  private static final Subject FFT = Subject.fourier(Fourier.Kind.FFT, Real.FLOAT);

  private static Harness plannedFor1024Items() {
    Device pocl =
        OpenCl.devices().stream()
            .filter(device -> device.info().isPocl())
            .findFirst()
            .orElseThrow();
    KernelShape shape = new KernelShape.Registers(48 << 10, 1024);
    DeviceLimits limits = new DeviceLimits(shape, TestDevice.PLENTY, TestDevice.PLENTY);
    return new Harness(new OpenClBackend(pocl, limits, 0), Strategy.SINGLE_PASS);
  }

  public static final class Replan {
    public static void main(String[] arguments) {
      Harness harness = plannedFor1024Items();
      // One group would need 256 items to hold this row.
      harness.check(FFT, 1, List.of(4096));
      assertThat(harness.count(Metric.SIX_STEP_ROWS)).isOne();
      Chain.on(Real.FLOAT, 64).welch(Chain.segments(8, 4, 8, Detrend.NONE)).check(harness);
    }
  }

  @Test
  void aPlanIsMadeAgainWithinItsKernelsLimit() throws Exception {
    FreshJvm.run(Replan.class, Map.of("POCL_MAX_WORK_GROUP_SIZE", "64"));
  }

  public static final class Refuse {
    public static void main(String[] arguments) {
      assertThatThrownBy(() -> plannedFor1024Items().check(FFT, 1, List.of(4)))
          .hasMessageContaining("its driver allows 8");
    }
  }

  @Test
  void aLimitThatNoPlanMeetsIsRefusedBeforeAnyLaunch() throws Exception {
    FreshJvm.run(Refuse.class, Map.of("POCL_MAX_WORK_GROUP_SIZE", "8"));
  }
}
