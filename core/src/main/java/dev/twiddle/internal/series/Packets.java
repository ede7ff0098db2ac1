package dev.twiddle.internal.series;

import dev.twiddle.BadRowException;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Readings that share their stamps in groups, and are in the order of their sequence numbers. */
final class Packets {
  /** Fewer packets than this that are one sample short have lost it, unless {@code fs} says not. */
  private static final int FEWEST_SHORT = 4;

  private final Steps readings;
  private final IntToLongFunction sequence;
  private final GridFinder finder;
  private final int[] starts;
  private final Steps stamps;
  private final int fullSize;

  Packets(Steps readings, IntToLongFunction sequence, GridFinder finder) {
    this.readings = readings;
    this.sequence = sequence;
    this.finder = finder;
    this.starts = readings.groupStarts(step -> readings.length(step) == 0);
    this.stamps = readings.among(starts);
    this.fullSize = IntStream.range(0, starts.length).map(this::size).max().orElseThrow();
  }

  /** The grid of the readings. */
  Grid spread() {
    if (starts.length == 1 && finder.fs().isEmpty()) {
      throw new BadRowException(
          "every reading has the time "
              + stamps.stamp(0)
              + ", which cannot tell the rate; give fs");
    }
    if (stampsFollowSizes()) {
      return ofVaryingSize();
    }
    long oneShort = inner().filter(packet -> size(packet) == fullSize - 1).count();
    long full = inner().filter(packet -> size(packet) == fullSize).count();
    boolean alternates = Math.min(oneShort, full) >= FEWEST_SHORT;
    if (oneShort > 0 && (alternates || finder.fs().isPresent()) && keepsPace()) {
      return new Grid(null, OptionalInt.empty(), lastStart(), meanSize() * stamps.count());
    }
    if (inner().count() - full >= Math.max(FEWEST_SHORT, starts.length / 4)
        && numberingBase().isEmpty()) {
      int packet = inner().filter(each -> size(each) < fullSize).findFirst().orElseThrow();
      throw new BadRowException(
          String.format(
              Locale.ROOT,
              "the stamps cannot tell where samples are missing: %d readings have the time %s, and"
                  + " %d share another; work out each reading's own time",
              size(packet),
              stamps.stamp(packet),
              fullSize));
    }
    return ofOneSize();
  }

  private int size(int packet) {
    return (packet + 1 < starts.length ? starts[packet + 1] : readings.count() + 1)
        - starts[packet];
  }

  private int lastStart() {
    return starts[starts.length - 1];
  }

  private double meanSize() {
    return inner().map(this::size).average().orElseThrow();
  }

  /** The first and the last packet may be cut off. */
  private IntStream inner() {
    return IntStream.range(1, starts.length - 1);
  }

  /** Whether the next stamp comes sooner after a short packet than after a full one. */
  private boolean stampsFollowSizes() {
    return medianStepAfter(packet -> size(packet) < fullSize)
        < medianStepAfter(packet -> size(packet) == fullSize) * (1 - 0.5 / fullSize);
  }

  private double medianStepAfter(IntPredicate packets) {
    return Steps.medianOf(
        IntStream.range(0, stamps.count()).filter(packets).mapToDouble(stamps::length));
  }

  /** Takes each stamp for the time of its packet's first sample. */
  private Grid ofVaryingSize() {
    double period =
        finder.fs().isPresent()
            ? 1 / finder.fs().getAsDouble()
            : Steps.medianOf(
                IntStream.range(0, stamps.count()).mapToDouble(i -> stamps.length(i) / size(i)));
    double[] lengths = new double[readings.count()];
    Arrays.fill(lengths, period);
    for (int packet = 0; packet < stamps.count(); packet++) {
      double rest = stamps.length(packet) - (size(packet) - 1) * period;
      if (rest <= 0) {
        throw new BadRowException(
            size(packet)
                + " readings do not fit "
                + stamps.between(packet)
                + " at a rate of "
                + 1 / period);
      }
      lengths[starts[packet + 1] - 1] = rest;
    }
    Grid grid = finder.find(new Steps(lengths, readings::stamp));
    return new Grid(grid.periods(), grid.unsure(), lastStart(), grid.positionOf(lastStart()));
  }

  /**
   * Whether the stamps are the unbroken ticks of a slow clock, and the count of readings stays with
   * one rate. Then no sample is missing, though the ticks hold unequal counts.
   */
  private boolean keepsPace() {
    double each =
        finder.fs().isPresent()
            ? finder.fs().getAsDouble() * stamps.span(0, stamps.count()) / stamps.count()
            : meanSize();
    DoubleSummaryStatistics ahead =
        IntStream.range(1, starts.length)
            .mapToDouble(i -> starts[i] - i * each)
            .summaryStatistics();
    // The mean count is itself a little off, and a lost sample must show against a given rate.
    return stamps.areAllNear(stamps.median())
        && ahead.getMax() - ahead.getMin() < (finder.fs().isPresent() ? 0.999 : 2);
  }

  /** Puts the packets on a grid, and gives each the places of a full one. */
  private Grid ofOneSize() {
    Grid packets = finder.ofPackets(fullSize).find(stamps);
    OptionalLong base = numberingBase();
    long[] periods = new long[readings.count()];
    long previous = 0;
    for (int packet = 0; packet < starts.length; packet++) {
      long before = packet == 0 ? 0 : Math.min(packets.periodsOf(packet - 1), Integer.MAX_VALUE);
      if (packet > 0 && before == 0) {
        throw new BadRowException(
            "two packets are within one's length, " + stamps.between(packet - 1));
      }
      previous -= before * fullSize;
      // What begins a recording, or follows a gap, has lost its first samples and not its last.
      int lead = before == 1 ? 0 : fullSize - size(packet);
      for (int i = 0; i < size(packet); i++) {
        int reading = starts[packet] + i;
        long place = base.isPresent() ? placeOf(reading, base.getAsLong()) : lead + i;
        if (reading > 0) {
          periods[reading - 1] = place - previous;
        }
        previous = place;
      }
    }

    return new Grid(
        periods,
        packets.unsure().stream().map(step -> starts[step + 1] - 1).findAny(),
        lastStart(),
        packets.spanned() * fullSize);
  }

  /** A sequence number of a packet's first place, if the numbers give every reading its place. */
  private OptionalLong numberingBase() {
    int full =
        IntStream.range(0, starts.length)
            .filter(each -> size(each) == fullSize)
            .findFirst()
            .orElseThrow();
    long base = sequence.applyAsLong(starts[full]);
    boolean risesInEachPacket =
        IntStream.range(0, readings.count())
            .filter(step -> readings.length(step) == 0)
            .allMatch(
                step ->
                    placeOf(step + 1, base) - placeOf(step, base)
                        == sequence.applyAsLong(step + 1) - sequence.applyAsLong(step));
    return risesInEachPacket ? OptionalLong.of(base) : OptionalLong.empty();
  }

  private long placeOf(int reading, long base) {
    return Math.floorMod(sequence.applyAsLong(reading) - base, fullSize);
  }
}
