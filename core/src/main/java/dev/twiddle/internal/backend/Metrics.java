package dev.twiddle.internal.backend;

/** Where counts go. */
@FunctionalInterface
public interface Metrics {
  Metrics IGNORED = (metric, amount) -> {};

  void add(Metric metric, long amount);
}
