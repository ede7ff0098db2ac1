package dev.twiddle.examples.bench;

import java.util.Arrays;
import java.util.function.LongSupplier;

/** Medians after a warm-up. */
final class Timing {
  private static final int WARM_UPS = 3;
  private static final int RUNS = 9;

  private Timing() {}

  /** Of work that reports its own nanoseconds. */
  static double medianMillis(LongSupplier nanoseconds) {
    long[] times = new long[WARM_UPS + RUNS];
    Arrays.setAll(times, i -> nanoseconds.getAsLong());
    return Arrays.stream(times).skip(WARM_UPS).sorted().toArray()[RUNS / 2] / 1e6;
  }

  static long nanosOf(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return System.nanoTime() - start;
  }
}
