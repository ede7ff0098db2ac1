package dev.twiddle.internal.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ArrayValue;
import java.time.LocalDate;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each reading's value is its true place in the signal. A linear fill thus gives 0, 1, 2 and so on
 * only if every reading is in its place and every gap has its size.
 */
class EvenSignalTest {
  private static final OptionalDouble INFERRED = OptionalDouble.empty();
  private static final Repairs NONE = new Repairs(Gaps.ERROR, Long.MAX_VALUE, Duplicates.ERROR);
  private static final Repairs FILL = new Repairs(Gaps.LINEAR, Long.MAX_VALUE, Duplicates.ERROR);
  private static final Repairs MEAN = new Repairs(Gaps.ERROR, Long.MAX_VALUE, Duplicates.MEAN);
  private static final Timeline MICROS = new Ticks(Timeline.Kind.TIMESTAMP, 1e6);
  private static final Timeline NUMBERS = new Ticks(Timeline.Kind.NUMBER, 1);

  private record Ticks(Kind kind, double ticksPerUnit) implements Timeline {
    @Override
    public double ticks(long earlier, long later) {
      return (double) (later - earlier);
    }

    @Override
    public double valueOf(long key) {
      return key / ticksPerUnit;
    }

    @Override
    public String print(long key, double remainder) {
      return Long.toString(key);
    }
  }

  /** The readings come last first. */
  private static Samples readings(int length, IntPredicate isKept, IntToLongFunction stamp) {
    Samples samples = new Samples();
    IntStream.range(0, length)
        .map(i -> length - 1 - i)
        .filter(isKept)
        .forEach(place -> samples.add(stamp.applyAsLong(place), place));
    return samples;
  }

  private static Samples packets(
      int length, IntPredicate isKept, IntToLongFunction stamp, IntToLongFunction sequence) {
    Samples samples = new Samples();
    for (int place = length - 1; place >= 0; place--) {
      if (isKept.test(place)) {
        samples.add(stamp.applyAsLong(place), place);
        samples.setSequence(sequence.applyAsLong(place));
      }
    }
    return samples;
  }

  private static long toMillisecond(double seconds) {
    return 1000 * Math.round(1000 * seconds);
  }

  private static double[] values(EvenSignal signal) {
    ArrayValue x = signal.values(Real.DOUBLE);
    return IntStream.range(0, x.length()).mapToDouble(x::real).toArray();
  }

  private static void assertGives(
      int length, double fs, Samples samples, Timeline timeline, OptionalDouble given) {
    EvenSignal signal = new EvenSignal(samples, timeline, given, FILL);
    assertThat(values(signal)).isEqualTo(IntStream.range(0, length).asDoubleStream().toArray());
    assertThat(signal.filled()).isEqualTo(length - samples.size());
    assertThat(signal.fs().getAsDouble()).isCloseTo(fs, withinPercentage(0.5));
  }

  private static void assertGivesWithAndWithoutFs(int length, double fs, Samples samples) {
    assertGives(length, fs, samples, MICROS, INFERRED);
    assertGives(length, fs, samples, MICROS, OptionalDouble.of(fs));
  }

  /** The share of refusals is bounded too, since refusing everything would otherwise pass. */
  @ParameterizedTest
  @CsvSource({
    // The least and most samples a tick, the most jitter, whether fs is given, and refusals
    // allowed.
    "0.00001, 0.001, 0.3, false, 0.02",
    "0.00001, 0.001, 0.3, true,  0",
    "0.01,    0.3,   0.3, false, 0.02",
    "0.01,    0.3,   0.3, true,  0.02",
    "0.01,    0.66,  0,   false, 0.02",
    "0.01,    0.98,  0,   true,  0.02",
    "0.67,    0.98,  0,   false, 1"
  })
  void roughStampsGiveTheSamplesBackOrSayThatTheyCannotTell(
      double least, double most, double mostJitter, boolean isFsGiven, double mostRefused) {
    int trials = Boolean.getBoolean("twiddle.fullSweep") ? 2000 : 100;
    int refused = 0;
    for (int seed = 0; seed < trials; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      long tick = most < 0.01 ? 1 : 1000;
      double period = tick / random.nextDouble(least, most);
      double jitter = mostJitter * Math.min(1, random.nextDouble(2));
      double start = random.nextDouble(1e9);
      int length = random.nextInt(1000, 4000);
      boolean[] isCut = new boolean[length];
      for (int gaps = random.nextInt(5); gaps > 0; gaps--) {
        int size = (int) Math.pow(length / 8.0, random.nextDouble());
        int first = random.nextInt(1, length - size);
        IntStream.range(first, first + size).forEach(place -> isCut[place] = true);
      }
      Samples samples =
          readings(
              length,
              place -> !isCut[place],
              place ->
                  tick
                      * Math.round(
                          (start + period * (place + jitter * random.nextDouble(-1, 1))) / tick));
      double fs = 1e6 / period;
      try {
        assertGives(length, fs, samples, MICROS, isFsGiven ? OptionalDouble.of(fs) : INFERRED);
      } catch (BadRowException refusal) {
        assertThat(refusal).as("seed %d", seed).hasMessageMatching("the stamps .* tell .*");
        refused++;
      }
    }
    assertThat((double) refused / trials).isLessThanOrEqualTo(mostRefused);
  }

  @ParameterizedTest
  @ValueSource(ints = {128, 256, 400, 512})
  void aGapAmongRoundedStampsHasItsTrueSize(int fs) {
    assertGivesWithAndWithoutFs(
        9000, fs, readings(9000, i -> i < 3000 || i > 5000, i -> toMillisecond((double) i / fs)));
  }

  @ParameterizedTest
  @ValueSource(ints = {700, 731, 800, 880})
  void aRateJustUnderItsClocksNeedsFsEvenIfSamplesAreLostToo(int fs) {
    SplittableRandom random = new SplittableRandom(fs);
    Samples samples =
        readings(
            4000,
            i -> i % 3999 == 0 || random.nextInt(12) > 0,
            i -> toMillisecond((double) i / fs));
    assertThatThrownBy(() -> new EvenSignal(samples, MICROS, INFERRED, FILL))
        .hasMessageContainingAll("cannot tell a rate of 1000", "give fs");
    assertGives(4000, fs, samples, MICROS, OptionalDouble.of(fs));
  }

  @Test
  void exactStampsWithLostSamplesHaveGaps() {
    SplittableRandom random = new SplittableRandom(1);
    assertGivesWithAndWithoutFs(
        4000, 1000, readings(4000, i -> i % 3999 == 0 || random.nextInt(5) > 0, i -> 1000L * i));
    assertGivesWithAndWithoutFs(1000, 100, readings(1000, i -> i % 10 != 3, i -> 10_000L * i));
    assertGives(1000, 1, readings(1000, i -> i % 10 != 3, i -> i), NUMBERS, INFERRED);
  }

  @ParameterizedTest
  @ValueSource(ints = {3000, 6000, 8000})
  void everyTwelfthStampMayBeLate(int delay) {
    assertGivesWithAndWithoutFs(
        1200, 100, readings(1200, i -> true, i -> 10_000L * i + (i % 12 == 5 ? delay : 0)));
  }

  @Test
  void aClockMayWanderOverALongRecording() {
    SplittableRandom random = new SplittableRandom(2);
    assertGivesWithAndWithoutFs(
        100_000,
        100,
        readings(
            100_000,
            i -> i % 30_000 != 7,
            i ->
                Math.round(10_000 * (i + 3 * Math.sin(i / 2e4) + random.nextDouble(-0.25, 0.25)))));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 7, 14})
  void calendarMonthsAreEvenEnough(int missing) {
    Samples samples =
        readings(
            36,
            i -> i < 10 || i >= 10 + missing,
            i -> LocalDate.of(2020, 1, 1).plusMonths(i).toEpochDay());
    Timeline days = new Ticks(Timeline.Kind.DATE, 1);
    assertGives(36, 12 / 365.25, samples, days, INFERRED);
    assertGives(36, 12 / 365.25, samples, days, OptionalDouble.of(12 / 365.25));
  }

  @Test
  void aLongGapBetweenFewRoughStampsNeedsFs() {
    SplittableRandom random = new SplittableRandom(3);
    Samples samples =
        readings(5000, i -> i < 20 || i >= 4980, i -> 10_000L * i + random.nextInt(-2500, 2500));
    assertThatThrownBy(() -> new EvenSignal(samples, MICROS, INFERRED, FILL))
        .hasMessageContainingAll("to tell how many samples are missing", "give fs");
    assertGives(5000, 100, samples, MICROS, OptionalDouble.of(100));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 10, 100, 250, 360, 44_100})
  void aRoundRateIsInferredExactly(int fs) {
    for (int length = 2 * fs; length < 2 * fs + 20; length++) {
      Samples samples = readings(length, i -> true, i -> Math.round(1e6 * i / fs));
      assertThat(new EvenSignal(samples, MICROS, INFERRED, NONE).fs()).hasValue(fs);
    }
  }

  @Test
  void aLostPacketIsAGapAndALostSampleIsPlacedByItsNumber() {
    IntPredicate isKept = i -> i / 8 != 50 && i != 803;
    IntToLongFunction stamp = i -> i / 8 * 80_000L + i / 8 % 3 * 9000L;
    assertGivesWithAndWithoutFs(4000, 100, packets(4000, isKept, stamp, i -> i % 8));
    assertGivesWithAndWithoutFs(4000, 100, packets(4000, isKept, stamp, i -> i));
  }

  @Test
  void packetsMayDifferInSize() {
    IntToLongFunction firstOfPacket = i -> i / 10 * 10 + (i % 10 < 3 ? 0 : 3);
    assertGivesWithAndWithoutFs(
        1000, 100, packets(1000, i -> true, i -> 10_000 * firstOfPacket.applyAsLong(i), i -> i));
  }

  @ParameterizedTest
  @ValueSource(doubles = {25, 12.5, 51.2})
  void stampsInWholeSecondsAreSpreadEvenly(double fs) {
    assertGivesWithAndWithoutFs(
        5120, fs, packets(5120, i -> true, i -> 1_000_000 * (long) (i / fs), i -> i));
  }

  @Test
  void packetsThatCannotBePlacedAreRefused() {
    Samples one = packets(5, i -> true, i -> 7, i -> i);
    assertThatThrownBy(() -> new EvenSignal(one, MICROS, INFERRED, FILL))
        .hasMessageContaining("cannot tell the rate; give fs");
    assertGives(5, 100, one, MICROS, OptionalDouble.of(100));

    Samples repeated = packets(40, i -> true, i -> i / 4 * 40_000L, i -> i == 9 ? 0 : i % 4);
    assertThatThrownBy(() -> new EvenSignal(repeated, MICROS, INFERRED, FILL))
        .hasMessageContaining("duplicate time 80000, with one sequence value too");
  }

  @Test
  void readingsOfOnePeriodAreAveragedOnRequest() {
    Samples samples = readings(100, i -> true, i -> 10_000L * i);
    samples.add(50_000, 7);
    samples.add(201_000, 30);
    double[] expected = IntStream.range(0, 100).asDoubleStream().toArray();
    expected[5] = 6;
    expected[20] = 25;
    assertThat(values(new EvenSignal(samples, MICROS, INFERRED, MEAN))).isEqualTo(expected);
    assertThatThrownBy(() -> new EvenSignal(samples, MICROS, INFERRED, NONE))
        .hasMessageContainingAll("duplicate time 50000", "duplicates => 'mean'");

    Samples fast = readings(8, i -> true, i -> i);
    assertThat(values(new EvenSignal(fast, NUMBERS, OptionalDouble.of(1 / 3.0), MEAN)))
        .containsExactly(0.5, 3, 6);
  }

  @ParameterizedTest
  @CsvSource({"1000, milliseconds", "1000000, microseconds", "1000000000, nanoseconds"})
  void theUnitOfTimesIsNamedIfFsSeemsToBeInHertz(long perSecond, String unit) {
    Samples samples =
        readings(100, i -> true, i -> perSecond * 1_700_000_000 + perSecond / 100 * i);
    for (Repairs repairs : new Repairs[] {NONE, FILL}) {
      assertThatThrownBy(() -> new EvenSignal(samples, NUMBERS, OptionalDouble.of(100), repairs))
          .hasMessageContainingAll(unit, "divide t by " + perSecond);
    }
  }

  @Test
  void aFillPastTheSizeLimitNamesItsGap() {
    Samples samples = readings(100, i -> true, i -> i == 0 ? -200_000_000 : i);
    assertThatThrownBy(() -> new EvenSignal(samples, NUMBERS, INFERRED, FILL))
        .hasMessageContainingAll("between the times -200000000 and 1", "134217663", "stray time");
  }
}
