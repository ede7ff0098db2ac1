package dev.twiddle.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.Modulus;
import dev.twiddle.Operation;
import dev.twiddle.Transforms;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** POCL 3.1 aborts the process when several queues launch one kernel with growing grids. */
@Tag("slow")
class SoakTest extends SparkSuite {
  private static final int TASKS = 8;
  private static final Duration LENGTH = Duration.ofMinutes(1);

  @Override
  public SparkConf conf() {
    // A budget that the tasks must take turns in.
    return super.conf()
        .setMaster("local[" + TASKS + "]")
        .set(BACKEND, "opencl")
        .set("spark.twiddle.deviceMemory", "1m");
  }

  @Test
  void eightTasksShareTheDeviceForAMinute() {
    long deadline = System.nanoTime() + LENGTH.toNanos();

    List<Long> deviceRows =
        jsc()
            .parallelize(IntStream.range(0, TASKS).boxed().toList(), TASKS)
            .map(task -> roundTrips(task, deadline))
            .collect();

    assertThat(deviceRows).hasSize(TASKS).allMatch(rows -> rows > 1000);
  }

  private static long roundTrips(int task, long deadline) {
    Random random = new Random(task);
    Transforms transforms = Transforms.create();
    for (int count = 1; System.nanoTime() < deadline; count++) {
      List<int[]> rows =
          Stream.generate(() -> random.ints(64, 0, 1 << 30).toArray()).limit(count).toList();
      List<int[]> back =
          transforms.applyAll(
              Operation.onInts().ntt(Modulus.BABYBEAR).intt(Modulus.BABYBEAR), rows);
      assertThat(Arrays.deepEquals(back.toArray(), rows.toArray())).isTrue();
    }
    return transforms.metrics().get("deviceRows");
  }
}
