package dev.twiddle.examples.bench;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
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

  static void print(String work, Map<String, Double> millis, String unit) {
    System.out.println("\nMilliseconds for " + work + ", and (time / that of " + unit + ").");
    millis.forEach(
        (job, time) ->
            System.out.printf(
                Locale.ROOT,
                "%-28s %8.1f (%.2f)%n",
                job,
                time,
                time / requireNonNull(millis.get(unit))));
  }
}
