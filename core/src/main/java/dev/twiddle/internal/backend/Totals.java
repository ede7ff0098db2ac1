package dev.twiddle.internal.backend;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Running totals of every metric, which any thread may add to. */
public final class Totals implements Metrics {
  private final Map<Metric, Long> totals = new ConcurrentHashMap<>();

  @Override
  public void add(Metric metric, long amount) {
    totals.merge(metric, amount, Long::sum);
  }

  public long get(Metric metric) {
    return totals.getOrDefault(metric, 0L);
  }
}
