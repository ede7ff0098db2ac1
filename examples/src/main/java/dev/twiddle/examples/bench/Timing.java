package dev.twiddle.examples.bench;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/** Medians after three warm-ups, or fewer of both for slow work. */
final class Timing {
  private static final int RUNS = 9;
  private static final int SLOW_RUNS = 3;
  private static final long SLOW_NANOS = 1_000_000_000;

  private Timing() {}

  /** Of work that reports its own nanoseconds. */
  static double medianMillis(LongSupplier nanoseconds) {
    boolean slow = LongStream.generate(nanoseconds).limit(2).toArray()[1] > SLOW_NANOS;
    int runs = slow ? SLOW_RUNS : RUNS;
    return LongStream.generate(nanoseconds)
            .skip(slow ? 0 : 1)
            .limit(runs)
            .sorted()
            .toArray()[runs / 2]
        / 1e6;
  }

  static long nanosOf(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return System.nanoTime() - start;
  }

  static void print(String work, Map<String, Double> millis, String unit) {
    System.out.println("\nMilliseconds for " + work + ", and (time / that of " + unit + ").");
    millis.forEach((job, time) -> printLine(job, time, requireNonNull(millis.get(unit))));
  }

  static void printLine(String job, double millis, double unitMillis) {
    System.out.printf(Locale.ROOT, "%-28s %8.1f (%.2f)%n", job, millis, millis / unitMillis);
  }
}
