package dev.twiddle.internal.series;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.HeapLimit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** Samples on an even grid, from timed readings. */
public final class EvenSignal {
  /** An inferred rate may move by this share to become a round number of this many digits. */
  private static final double MOST_ROUNDING = 1e-6;

  private static final MathContext ROUND_RATE = new MathContext(5);

  private final Samples samples;
  private final Timeline timeline;
  private final Repairs repairs;
  private final Steps steps;
  private final Grid grid;
  private final long length;
  private final long filled;
  private final OptionalDouble fs;

  /**
   * Sorts samples, of which there must be some, and finds their grid.
   *
   * @throws BadRowException with the bare cause, if they do not lie on one
   */
  public EvenSignal(Samples samples, Timeline timeline, OptionalDouble givenFs, Repairs repairs) {
    samples.sort();
    this.samples = samples;
    this.timeline = timeline;
    this.repairs = repairs;
    double[] lengths = new double[samples.size() - 1];
    double ticksPerUnit = timeline.ticksPerUnit();
    Arrays.setAll(lengths, i -> ticks(i, i + 1) / ticksPerUnit);
    this.steps = new Steps(lengths, i -> timeline.print(samples.time(i), samples.remainder(i)));
    this.grid =
        findGrid(new GridFinder(givenFs, timeline.kind(), timeline.valueOf(samples.time(0)), 1));
    this.length = (long) (grid.positionOf(steps.count()) + 1);
    this.filled = grid.periods() == null ? 0 : checkSteps(givenFs);
    this.fs = givenFs.isPresent() || length == 1 ? givenFs : OptionalDouble.of(inferRate());
  }

  public OptionalDouble fs() {
    return fs;
  }

  public long filled() {
    return filled;
  }

  public ArrayValue values(Real type) {
    try {
      HeapLimit.check("a fill", type, filled);
    } catch (BadRowException tooMuch) {
      throw new BadRowException(tooMuch.getMessage() + "; " + describeGap(longestStep()));
    }
    ArrayValue x = ArrayValue.onHeap(type, (int) length);
    int at = 0;
    double before = 0;
    for (int first = 0, end; first < samples.size(); first = end) {
      double sum = samples.value(first);
      for (end = first + 1; end < samples.size() && grid.periodsOf(end - 1) == 0; end++) {
        sum += samples.value(end);
      }
      double value = end - first == 1 ? sum : sum / (end - first);
      int periods = first == 0 ? 0 : (int) grid.periodsOf(first - 1);
      for (int missing = 1; missing < periods && repairs.gaps() == Gaps.LINEAR; missing++) {
        x.setReal(at + missing, before + (value - before) / periods * missing);
      }
      at += periods;
      x.setReal(at, value);
      before = value;
    }
    return x;
  }

  private Grid findGrid(GridFinder finder) {
    if (!steps.hasZero()) {
      return findGridOfDistinct(steps, i -> i, finder);
    }
    IntPredicate isRepeat =
        i -> steps.length(i) == 0 && samples.sequence(i) == samples.sequence(i + 1);
    OptionalInt repeat = IntStream.range(0, steps.count()).filter(isRepeat).findFirst();
    if (repeat.isPresent() && repairs.duplicates() == Duplicates.ERROR) {
      throw new BadRowException(
          "duplicate time "
              + steps.stamp(repeat.getAsInt())
              + (samples.hasSequence() ? ", with one sequence value too" : "")
              + "; duplicates => 'mean' averages such readings"
              + (samples.hasSequence() ? "" : ", and sequence orders those of one packet"));
    }
    int[] distinct = steps.groupStarts(isRepeat);
    return findGridOfDistinct(steps.among(distinct), i -> distinct[i], finder)
        .ofGroups(distinct, steps.count());
  }

  private Grid findGridOfDistinct(Steps distinct, IntUnaryOperator readingAt, GridFinder finder) {
    boolean hasPackets = distinct.hasZero();
    if (finder.fs().isPresent() && !distinct.areAllNear(1 / finder.fs().getAsDouble())) {
      double usual =
          hasPackets ? distinct.span(0, distinct.count()) / distinct.count() : distinct.median();
      Optional<UnitMistake> mistake = UnitMistake.find(finder.fs().getAsDouble(), usual);
      if (mistake.isPresent() && mistake.get().isCertain(repairs, finder)) {
        throw mistake.get().error();
      }
    }
    if (hasPackets) {
      return new Packets(distinct, i -> samples.sequence(readingAt.applyAsInt(i)), finder).spread();
    }
    return repairs.duplicates() == Duplicates.MEAN
        ? finder.findSharing(distinct)
        : finder.find(distinct);
  }

  /** Refuses what may not be repaired, and counts the samples to fill. */
  private long checkSteps(OptionalDouble givenFs) {
    // Duplicates come first, since enough of them make every other step look like a gap.
    OptionalInt duplicate = firstStep(periods -> periods == 0);
    if (duplicate.isPresent() && repairs.duplicates() == Duplicates.ERROR) {
      throw new BadRowException(
          "duplicate time "
              + steps.stamp(duplicate.getAsInt() + 1)
              + ", which is within half a period ("
              + (givenFs.isPresent() ? 1 / givenFs.getAsDouble() : steps.median())
              + ") of "
              + steps.stamp(duplicate.getAsInt())
              + "; duplicates => 'mean' averages the readings of one period");
    }
    OptionalInt tooLong = firstStep(periods -> periods - 1 > repairs.maxGap());
    if (tooLong.isPresent()) {
      throw new BadRowException(
          describeGap(tooLong.getAsInt())
              + ", and max_gap allows a fill of "
              + repairs.maxGap()
              + " samples");
    }
    if (length > Samples.MOST) {
      throw new BadRowException(
          describeGap(longestStep())
              + ", and the signal would pass the "
              + Samples.MOST
              + " samples that Spark's 2 GiB row limit allows a group; "
              + givenFs.stream()
                  .mapToObj(rate -> UnitMistake.find(rate, steps.median()))
                  .flatMap(Optional::stream)
                  .map(mistake -> mistake.error().getMessage())
                  .findAny()
                  .orElse("filter out a stray time, or group by a window of time"));
    }
    OptionalInt gap = firstStep(periods -> periods > 1);
    if (gap.isPresent() && repairs.gaps() == Gaps.ERROR) {
      boolean isFsTooHigh = givenFs.isPresent() && steps.median() * givenFs.getAsDouble() > 1.75;
      throw new BadRowException(
          describeGap(gap.getAsInt())
              + (isFsTooHigh
                  ? "; fs is "
                      + givenFs.getAsDouble()
                      + ", but most steps give "
                      + 1 / steps.median()
                  : "; gaps => 'linear' or 'zero' fills it"));
    }
    if (grid.unsure().isPresent()) {
      throw new BadRowException(
          "the stamps are too rough, or too few, to tell how many samples are missing "
              + steps.between(grid.unsure().getAsInt())
              + (givenFs.isPresent() ? "; " : "; give fs, or ")
              + "collect the readings before and after apart");
    }
    return length
        - 1
        - IntStream.range(0, steps.count()).filter(i -> grid.periodsOf(i) > 0).count();
  }

  private OptionalInt firstStep(LongPredicate hasPeriods) {
    return IntStream.range(0, steps.count())
        .filter(i -> hasPeriods.test(grid.periodsOf(i)))
        .findFirst();
  }

  private int longestStep() {
    return IntStream.range(0, steps.count())
        .reduce((a, b) -> grid.periodsOf(b) > grid.periodsOf(a) ? b : a)
        .orElseThrow();
  }

  private String describeGap(int step) {
    return "a gap of " + grid.periodsOf(step) + " periods lies " + steps.between(step);
  }

  /**
   * The rate from one rounding of exact ticks. If the stamps' own errors allow a round number, it
   * is that, since a rate that is off in its last digits moves a bin across the edge of a band.
   */
  private double inferRate() {
    double periods = grid.spanned();
    double rate = periods * timeline.ticksPerUnit() / ticks(0, grid.last());
    if (!Double.isFinite(rate)) {
      throw new BadRowException("the times are too close to give a rate");
    }
    double round = new BigDecimal(rate).round(ROUND_RATE).doubleValue();
    double change = Math.abs(round - rate) / rate;
    if (change == 0 || change > MOST_ROUNDING) {
      return rate;
    }
    double noise =
        steps.stream()
            .map(step -> Math.abs(step * rate - 1))
            .filter(off -> off < 0.5)
            .max()
            .orElse(0);
    return change <= 2 * noise / periods + 4 * Math.ulp(1.0) ? round : rate;
  }

  private double ticks(int earlier, int later) {
    return timeline.ticks(samples.time(earlier), samples.time(later))
        + (samples.remainder(later) - samples.remainder(earlier));
  }
}
