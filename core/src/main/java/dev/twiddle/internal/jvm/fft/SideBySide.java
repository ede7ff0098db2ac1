package dev.twiddle.internal.jvm.fft;

import static dev.twiddle.internal.jvm.fft.LaneFft.IM;
import static dev.twiddle.internal.jvm.fft.LaneFft.POINT;
import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;

import dev.twiddle.internal.jvm.tile.Pages;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.Real;
import java.util.Arrays;
import java.util.function.Consumer;

/** Short lines, such as the segments of a signal. Each four are a block of a {@link LaneFft}. */
record SideBySide(Source source, int points, int lines, Scratch scratch) implements Ffts {
  /** A block of more complex points is too far from fitting a first-level cache. */
  private static final int MOST_POINTS = 1024;

  /** A line that is no longer has too few columns to fill the lanes by itself. */
  private static final int TOO_SHORT_TO_SPLIT = LANES * LANES;

  /** One or two lines are better transformed one by one, where their columns are the lanes. */
  static boolean suits(int complexPoints, int lines) {
    return Factors.isSmooth(complexPoints)
        && complexPoints <= (lines > LANES / 2 ? MOST_POINTS : TOO_SHORT_TO_SPLIT);
  }

  /** What is done to a block, and where its lines lie before and after. */
  private record Transform(Layout in, Consumer<double[]> steps, Layout out) {}

  @Override
  public Pages complex(int sign) {
    LaneFft fft = new LaneFft(points, scratch);
    return pages(
        new Transform(
            Layout.complex(points, sign), fft::transform, Layout.complex(fft.bins, sign)));
  }

  @Override
  public Pages real() {
    return pages(ofReals());
  }

  @Override
  public Pages power() {
    Transform bins = ofReals();
    int end = bins.out.end();
    return pages(
        new Transform(
            bins.in,
            bins.steps.andThen(block -> Butterflies.FASTEST.square(block, end)),
            bins.out.realParts()));
  }

  @Override
  public Pages inverseReal() {
    int half = points / 2;
    LaneFft fft = new LaneFft(half, scratch);
    RealSpectrum spectrum = new RealSpectrum(half, 1, scratch);
    Layout bins = Layout.complex(half + 1, 1);
    return pages(
        new Transform(
            bins,
            block -> {
              spectrum.convert(block, bins.re, -IM);
              fft.transform(block);
            },
            Layout.complex(fft.bins, 1).asPairs()));
  }

  private Transform ofReals() {
    return points % 2 == 0 ? ofPairs() : ofOddReals();
  }

  private Transform ofPairs() {
    int half = points / 2;
    LaneFft fft = new LaneFft(half, scratch);
    RealSpectrum spectrum = new RealSpectrum(half, -1, scratch);
    int[] withNyquist = Arrays.copyOf(fft.bins, half + 1);
    withNyquist[half] = half * POINT;
    return new Transform(
        Layout.complex(half, -1).asPairs(),
        block -> {
          fft.transform(block);
          spectrum.convert(block, withNyquist, IM);
        },
        Layout.complex(withNyquist, -1));
  }

  private Transform ofOddReals() {
    LaneFft fft = new LaneFft(points, scratch);
    return new Transform(
        Layout.complex(points, -1).realParts(),
        block -> {
          for (int point = 0; point < points; point++) {
            Arrays.fill(block, point * POINT + IM, (point + 1) * POINT, 0);
          }
          fft.transform(block);
        },
        Layout.complex(Arrays.copyOf(fft.bins, points / 2 + 1), -1));
  }

  /**
   * A page has the blocks whose lines fill a tile, or else one. Whole blocks move fastest, so the
   * lanes that a row's last block does not need carry earlier lines, which nothing reads.
   */
  private Pages pages(Transform transform) {
    Layout in = transform.in;
    Layout out = transform.out;
    int pageLines =
        LANES * Math.min(Factors.ceilDiv(lines, LANES), Math.max(1, Tile.LENGTH / LANES / points));
    Tile flat = scratch.tile(in.type(), pageLines * in.length());
    double[] block = scratch.tile(Real.DOUBLE, Math.max(in.end(), out.end())).re;
    return new Pages() {
      @Override
      public int length() {
        return pageLines * out.length();
      }

      @Override
      public int room(int count) {
        return length();
      }

      @Override
      public void compute(int first, int count, Tile page) {
        int all = count / out.length();
        source.read(first / out.length() * in.length(), all * in.length(), flat);
        for (int line = 0; line < all; line += LANES) {
          in.readLines(flat, line * in.length(), block);
          transform.steps.accept(block);
          out.writeLines(block, LANES, page, line * out.length());
        }
      }
    };
  }
}
