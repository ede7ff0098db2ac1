package dev.twiddle.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.internal.backend.Metric;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which rows go to the device. */
class RoutingTest extends WithFakeDevice {
  @Test
  void aLengthMovesToTheDeviceAtTheThresholdAndStays() {
    try (Batch batch = batch("auto", settings -> device)) {
      run(batch, 32, 24, 24);
      assertThat(totals.get(Metric.DEVICE_ROWS)).isZero();
      run(batch, 32, 24, 32);
      assertThat(totals.get(Metric.DEVICE_ROWS)).isEqualTo(2);
      run(batch, 32, 24);
      assertThat(totals.get(Metric.DEVICE_ROWS)).isEqualTo(3);
    }
    assertThat(totals.get(Metric.JVM_ROWS)).isEqualTo(5);
    assertThat(device.liveBytes).isZero();
  }

  @Test
  void manyShortRowsRepayADevice() {
    try (Batch batch = batch("auto", settings -> device)) {
      run(batch, 2, 2, 2, 2, 2, 2, 2);
      assertThat(totals.get(Metric.DEVICE_ROWS)).isZero();
      run(batch, 2, 2, 2, 2, 2, 2, 2, 2);
      assertThat(totals.get(Metric.DEVICE_ROWS)).isEqualTo(8);
    }
  }

  @Test
  void amongArbitraryLengthsOnlyACommonOrAHugeOneGetsKernels() {
    try (Batch batch = batch("auto", settings -> device)) {
      // Each of these passes the threshold by itself.
      run(batch, IntStream.range(100, 140).toArray());
      assertThat(totals.get(Metric.DEVICE_ROWS)).isZero();

      run(batch, 256, 140, 256, 141, 256, 256);
      assertThat(totals.get(Metric.DEVICE_ROWS)).isEqualTo(4);

      run(batch, 142, 1 << 13, 143);
      assertThat(totals.get(Metric.DEVICE_ROWS)).isEqualTo(5);
    }
  }

  @Test
  void lengthsThatComeInTurnGetFewKernelsHoweverManyTheyAre() {
    try (Batch batch = batch("auto", settings -> device)) {
      for (int n = 64; n < 264; n++) {
        run(batch, n, n, n, n);
      }
    }
    assertThat(totals.get(Metric.DEVICE_ROWS) / 4).isBetween(3L, 6L);
  }

  @ParameterizedTest
  @CsvSource({"auto, 8", "jvm, 512"})
  void theDeviceIsNotOpenedWithoutNeed(String backend, int n) {
    try (Batch batch = batch(backend, settings -> Assertions.fail("opened"))) {
      run(batch, n);
    }
    assertThat(totals.get(Metric.JVM_ROWS)).isEqualTo(1);
  }

  @Test
  void autoRetriesOnTheJvmOnceAndOpenclFailsWithTheCause() {
    device.broken = true;
    try (Batch auto = batch("auto", settings -> device);
        Batch opencl = batch("opencl", settings -> device)) {
      run(auto, 64, 64);
      run(auto, 64);
      assertThatThrownBy(() -> run(opencl, 64)).hasMessageContaining("on fire");
    }
    assertThat(totals.get(Metric.RETRIES)).isEqualTo(1);
    assertThat(totals.get(Metric.JVM_ROWS)).isEqualTo(3);
    assertThat(device.liveBytes).isZero();
  }
}
