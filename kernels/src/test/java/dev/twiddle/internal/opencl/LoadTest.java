package dev.twiddle.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.twiddle.Modulus;
import dev.twiddle.Operation;
import dev.twiddle.SegmentOptions;
import dev.twiddle.Spectrum;
import dev.twiddle.Transforms;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.testing.Accuracy;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Loads that only a GPU takes in a reasonable time. */
@Tag("gpu")
class LoadTest {
  private static final Transforms JVM = Transforms.create().with("spark.twiddle.backend", "jvm");
  private static final Transforms DEVICE = JVM.with("spark.twiddle.backend", "opencl");

  @BeforeAll
  static void needAGpu() {
    assumeTrue(TestDevice.get().info().isGpu(), "the device is not a GPU");
  }

  @Test
  void sixteenTasksTakeTurnsInOneBudget() {
    Transforms budgeted =
        DEVICE.with("spark.twiddle.deviceMemory", "256m").with("spark.twiddle.batchBytes", "64m");
    Operation<int[], int[]> ntt = Operation.onInts().ntt(Modulus.BABYBEAR);
    List<CompletableFuture<Void>> tasks =
        IntStream.range(0, 16)
            .mapToObj(
                task ->
                    CompletableFuture.runAsync(
                        () -> {
                          int[] row = new Random(task).ints(1 << (18 + task % 2)).toArray();
                          int[] expected = JVM.apply(ntt, row);
                          assertThat(budgeted.applyAll(ntt, Collections.nCopies(100, row)))
                              .allMatch(result -> Arrays.equals(result, expected));
                        },
                        work -> new Thread(work).start()))
            .toList();

    tasks.forEach(CompletableFuture::join);

    assertThat(budgeted.metrics()).containsEntry("deviceRows", 16 * 100L);
  }

  /** A batch holds 1 GiB of a column at most, and overlapping segments make 8 GiB of that. */
  @Test
  void aBufferOnTheDeviceMayPassFourGibibytes() {
    Transforms huge = DEVICE.with("spark.twiddle.batchBytes", "8g");
    var welch =
        Operation.onDoubles()
            .welch(1, SegmentOptions.defaults().withNperseg(1 << 16).withNoverlap(7 << 13));
    List<double[]> kinds =
        IntStream.range(0, 15)
            .mapToObj(i -> new Random(i).doubles((1 << 20) + i % 5).toArray())
            .toList();
    List<double[]> expected =
        kinds.parallelStream().map(row -> JVM.apply(welch, row).power()).toList();

    List<Spectrum<double[]>> spectra =
        huge.applyAll(welch, IntStream.range(0, 600).mapToObj(i -> kinds.get(i % 15)).toList());

    for (int i = 0; i < 600; i++) {
      Accuracy.assertWithin(
          2 * Accuracy.of(Real.DOUBLE), spectra.get(i).power(), expected.get(i % 15), "row " + i);
    }
    assertThat(huge.metrics()).containsEntry("batches", 5L).containsEntry("deviceRows", 600L);
    assertThat(huge.metrics().get("bytesToDevice")).isGreaterThan(4L << 30);
  }
}
