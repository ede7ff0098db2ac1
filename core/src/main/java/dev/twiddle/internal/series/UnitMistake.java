package dev.twiddle.internal.series;

import dev.twiddle.BadRowException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * Steps that differ from the period of a given {@code fs} by a power of 1000, as they do when
 * {@code t} is in milliseconds and {@code fs} in Hz.
 *
 * @param power that by which the steps are longer
 */
record UnitMistake(double fs, double step, int power) {
  private static final List<String> UNITS = List.of("milliseconds", "microseconds", "nanoseconds");

  /** Numbers from here up are no seconds since 1970. */
  private static final double EPOCH_MILLISECONDS = 1e11;

  static Optional<UnitMistake> find(double fs, double step) {
    int power = (int) Math.rint(Math.log10(step * fs) / 3);
    return power != 0
            && Math.abs(power) <= UNITS.size()
            && Steps.isNear(step * fs, Math.pow(1000, power))
        ? Optional.of(new UnitMistake(fs, step, power))
        : Optional.empty();
  }

  /** Whether it must be a mistake, and no wish for a much finer or coarser grid. */
  boolean isCertain(Repairs repairs, GridFinder finder) {
    return power < 0
        ? repairs.duplicates() == Duplicates.ERROR
        : repairs.gaps() == Gaps.ERROR
            || step * fs > 2.0 * repairs.maxGap()
            || (finder.kind() == Timeline.Kind.NUMBER && finder.start() >= EPOCH_MILLISECONDS);
  }

  BadRowException error() {
    String factor = BigDecimal.TEN.pow(3 * Math.abs(power)).toString();
    return new BadRowException(
        "fs is "
            + fs
            + ", but t goes up in steps of "
            + step
            + ". fs counts samples per unit of t, "
            + (power > 0
                ? "and that seems to be " + UNITS.get(power - 1) + "; for fs in Hz, divide t by "
                : "which is a second for a timestamp; multiply fs by ")
            + factor);
  }
}
