package dev.twiddle.examples.bench;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/** Medians after three warm-ups, or fewer of both for slow work. */
final class Timing {
  private static final int WARM_UPS = 3;
  private static final int RUNS = 9;
  private static final int SLOW_RUNS = 3;
  private static final long SLOW_NANOS = 1_000_000_000;

  private Timing() {}

  /** Of work that reports its own nanoseconds. */
  static double medianMillis(LongSupplier nanoseconds) {
    boolean slow = LongStream.generate(nanoseconds).limit(2).toArray()[1] > SLOW_NANOS;
    return middleMillis(
        LongStream.generate(nanoseconds).skip(slow ? 0 : 1).limit(slow ? SLOW_RUNS : RUNS));
  }

  /** Of jobs that take turns, so that a change in the machine's pace slows them all alike. */
  static Map<String, Double> medianMillisInTurns(Map<String, Runnable> jobs) {
    Map<String, long[]> nanos = new LinkedHashMap<>();
    for (int round = 0; round < WARM_UPS + RUNS; round++) {
      for (var job : jobs.entrySet()) {
        nanos.computeIfAbsent(job.getKey(), name -> new long[WARM_UPS + RUNS])[round] =
            nanosOf(job.getValue());
      }
    }
    Map<String, Double> millis = new LinkedHashMap<>();
    nanos.forEach((name, all) -> millis.put(name, middleMillis(LongStream.of(all).skip(WARM_UPS))));
    return millis;
  }

  private static double middleMillis(LongStream nanos) {
    long[] sorted = nanos.sorted().toArray();
    return sorted[sorted.length / 2] / 1e6;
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
