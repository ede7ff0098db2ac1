package dev.twiddle.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.internal.library.fourier.Fourier;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.plan.DeviceLimits;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.testing.Subject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How much host memory a batch pins. */
class TransferMemoryTest {
  private static final long CORES = Runtime.getRuntime().availableProcessors();

  /** The second is the magnitudes of 128 rows of 4096 doubles. */
  @ParameterizedTest
  @CsvSource({
    "1, 1",
    "2098176, 2621440",
    "4194304, 4194304",
    "5242880, 5242880",
    "7340033, 8388608"
  })
  void aBufferIsRoundedUpToOneOfFourSizesInItsOctave(int bytes, int pinned) {
    TransferMemory memory = new TransferMemory(8 << 20);
    try (HostMemory buffer = memory.allocate(TestDevice.get(), bytes)) {
      assertThat(buffer.capacity()).isEqualTo(pinned);
    } finally {
      memory.releaseIdle();
    }
  }

  @Test
  void aGpuAsksForBatchesThatGrowWithItsLaunches() {
    Program program = Subject.fourier(Fourier.Kind.FFT, Real.FLOAT).program(256, 256);

    assertThat(gpu(1L << 40).worthwhileBytes(program, Strategy.SINGLE_PASS)).isEqualTo(2 << 20);
    assertThat(gpu(1L << 40).worthwhileBytes(program, Strategy.SIX_STEP)).isEqualTo(4 << 20);
  }

  @Test
  void batchesGrowNoFurtherThanEachCoreCanPinTheirOperandsAndResults() {
    OpenClBackend gpu = gpu(CORES * (3 << 20));
    Program asLarge = Subject.fourier(Fourier.Kind.FFT, Real.FLOAT).program(256, 256);
    Program aQuarter = Subject.fourier(Fourier.Kind.FFT, Real.FLOAT).program(1024, 256);

    assertThat(gpu.worthwhileBytes(asLarge, Strategy.SIX_STEP)).isEqualTo(1 << 20);
    assertThat(gpu.worthwhileBytes(aQuarter, Strategy.SIX_STEP)).isEqualTo((8 << 20) / 5);
  }

  private static OpenClBackend gpu(long pinnedBytes) {
    DeviceLimits limits =
        new DeviceLimits(
            TestDevice.Shape.REGISTERS.onDevice(), TestDevice.PLENTY, TestDevice.PLENTY);
    return new OpenClBackend(TestDevice.get(), limits, pinnedBytes);
  }
}
