package dev.twiddle.internal.jvm.fft;

import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;

import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Real;
import java.util.stream.IntStream;

/**
 * Four forward transforms of one smooth length, side by side in a block of doubles. Each point of a
 * block is its four real parts and then its four imaginary parts, so a butterfly works on whole
 * vectors and no lane ever meets another. With the parts exchanged, it is an inverse transform.
 *
 * <p>It decimates in frequency and in place. That leaves the bins scrambled, which costs nothing,
 * since {@link #bins} says where each lies.
 */
final class LaneFft {
  /** The doubles of a point. */
  static final int POINT = 2 * LANES;

  /** Where in a point its imaginary parts start. */
  static final int IM = LANES;

  /** The doubles that stay in a first-level cache. Longer spans are finished one at a time. */
  private static final int CACHED_SPAN = 256 * POINT;

  private static final Butterflies BUTTERFLIES = Butterflies.FASTEST;

  /** Where each bin starts in a block. */
  final int[] bins;

  private final int[] radices;
  private final Stage[] stages;

  /** One stage of the spans in a range of doubles. */
  private interface Stage {
    void run(double[] block, int from, int to);
  }

  LaneFft(int length, Scratch scratch) {
    radices = radices(length);
    bins = IntStream.range(0, length).map(bin -> POINT * placeOf(bin)).toArray();
    scratch.count((long) Integer.BYTES * length);
    stages = new Stage[radices.length];
    int span = length;
    for (int i = 0; i < stages.length; i++) {
      stages[i] = stage(radices[i], span, scratch);
      span /= radices[i];
    }
  }

  void transform(double[] block) {
    transform(block, 0, bins.length * POINT, 0);
  }

  private void transform(double[] block, int from, int span, int stage) {
    if (span <= CACHED_SPAN) {
      for (int i = stage; i < stages.length; i++) {
        stages[i].run(block, from, from + span);
      }
      return;
    }
    stages[stage].run(block, from, from + span);
    int part = span / radices[stage];
    for (int first = from; first < from + span; first += part) {
      transform(block, first, part, stage + 1);
    }
  }

  private static Stage stage(int radix, int span, Scratch scratch) {
    int points = span / radix;
    int gap = points * POINT;
    if (radix == 2) {
      return BUTTERFLIES::radix2;
    }
    if (radix == 8) {
      return BUTTERFLIES::radix8;
    }
    if (radix == 4) {
      double[] twiddles = twiddlesOfRadix4(span, scratch);
      return (block, from, to) -> BUTTERFLIES.radix4(block, from, to, gap, twiddles);
    }
    Stage butterflies = oddStage(radix, gap, scratch);
    if (points == 1) {
      return butterflies;
    }
    Roots roots = Roots.of(span, -1);
    Tile twiddles = scratch.tile(Complex.DOUBLE, span * LANES);
    for (int point = 0; point < span; point++) {
      roots.write((long) (point / points) * (point % points), twiddles, point * LANES);
      twiddles.repeat(point * LANES, LANES);
    }
    return (block, from, to) -> {
      butterflies.run(block, from, to);
      BUTTERFLIES.rotate(block, from, to, points + 1, twiddles);
    };
  }

  private static Stage oddStage(int radix, int gap, Scratch scratch) {
    if (radix == 3) {
      return (block, from, to) -> BUTTERFLIES.radix3(block, from, to, gap);
    }
    if (radix == 5) {
      return (block, from, to) -> BUTTERFLIES.radix5(block, from, to, gap);
    }
    Tile powers = powers(radix, scratch);
    double[] spare = scratch.tile(Real.DOUBLE, radix * POINT).re;
    return (block, from, to) -> {
      for (int span = from; span < to; span += radix * gap) {
        for (int first = span; first < span + gap; first += POINT) {
          BUTTERFLIES.oddRadix(block, first, gap, powers, spare);
        }
      }
    };
  }

  private static double[] twiddlesOfRadix4(int span, Scratch scratch) {
    Tile powers = powers(span, new Scratch());
    double[] twiddles = scratch.tile(Real.DOUBLE, span / 4 * POINT).re;
    for (int j = 0; j < span / 4; j++) {
      for (int k = 1; k < 4; k++) {
        twiddles[j * POINT + 2 * k - 2] = powers.re[j * k];
        twiddles[j * POINT + 2 * k - 1] = powers.im[j * k];
      }
    }
    return twiddles;
  }

  private static Tile powers(int order, Scratch scratch) {
    Tile powers = scratch.tile(Complex.DOUBLE, order);
    Roots roots = Roots.of(order, -1);
    for (int k = 0; k < order; k++) {
      roots.write(k, powers, k);
    }
    return powers;
  }

  /** A bin's digits in the opposite order. */
  private int placeOf(int bin) {
    int place = 0;
    int rest = bin;
    for (int radix : radices) {
      place = place * radix + rest % radix;
      rest /= radix;
    }
    return place;
  }

  /**
   * Fours come first, since their twiddles are built in. An odd count of twos ends in an eight or a
   * two, which need none there.
   */
  private static int[] radices(int length) {
    int twos = Integer.numberOfTrailingZeros(length);
    int last = twos % 2 == 0 ? 1 : Math.min(8, 1 << twos);
    IntStream.Builder radices = IntStream.builder();
    int rest = length / last;
    for (int radix : new int[] {4, 3, 5, 7, 11, 13}) {
      for (; rest % radix == 0; rest /= radix) {
        radices.add(radix);
      }
    }
    if (last > 1) {
      radices.add(last);
    }
    return radices.build().toArray();
  }
}
