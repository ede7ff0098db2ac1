package dev.twiddle.internal.jvm.fft;

import static dev.twiddle.internal.jvm.fft.LaneFft.POINT;
import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;

import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.settings.Cancellation;

/**
 * One line of a smooth length, seen as a matrix. Its columns are transformed, multiplied by
 * twiddles and stored transposed, and then the columns of that are transformed in place. Each four
 * columns are a block of a {@link LaneFft}. A large matrix comes into the cache a strip at a time.
 */
final class FourStep implements LineFft {
  /** A matrix of so many points fits a second-level cache, and is one strip. */
  private static final int MOST_CACHED = 1 << 14;

  /** In a narrower strip, finding a row's piece would cost more than copying it. */
  private static final int STRIP = 32;

  /** A spare cache line keeps a strip's rows from competing for the same sets of a cache. */
  private static final int STRIP_PITCH = STRIP + 8;

  private final int height;
  private final int width;
  private final Pass first;
  private final Pass second;
  private final Layout firstInPairs;
  private final Tile strip;
  private final double[] block;

  /** A row for each block of the first pass, in the order in which its bins lie. */
  private final Twiddles twiddles;

  /** The transform of one pass's columns, and where it has its points and its bins. */
  private record Pass(LaneFft fft, Layout points, Layout bins) {
    static Pass of(int length, int sign, Scratch scratch) {
      LaneFft fft = new LaneFft(length, scratch);
      return new Pass(fft, Layout.complex(length, sign), Layout.complex(fft.bins, sign));
    }
  }

  FourStep(int points, int sign, Scratch scratch) {
    scratch.checkRoom(Complex.DOUBLE, points);
    width = (int) Factors.evenSplit(points);
    height = points / width;
    first = Pass.of(height, sign, scratch);
    second = height == width ? first : Pass.of(width, sign, scratch);
    firstInPairs = first.bins.asPairs();
    int longer = Math.max(height, width);
    strip = scratch.tile(Complex.DOUBLE, points <= MOST_CACHED ? points : longer * STRIP_PITCH);
    block = scratch.tile(Real.DOUBLE, longer * POINT).re;
    Roots roots = Roots.of(points, -1);
    int[] places = first.fft.bins;
    twiddles =
        new Twiddles(
            Factors.ceilDiv(width, LANES),
            height * LANES,
            scratch,
            (row, number) -> {
              for (int lane = 0; lane < Math.min(LANES, width - number * LANES); lane++) {
                long column = (long) number * LANES + lane;
                for (int bin = 0; bin < height; bin++) {
                  roots.write(bin * column, row, places[bin] / 2 + lane);
                }
              }
            });
  }

  @Override
  public int room() {
    return height * width;
  }

  @Override
  public boolean worksInPlace() {
    return room() <= MOST_CACHED;
  }

  @Override
  public void transform(Signal signal, Tile bins) {
    if (room() > MOST_CACHED) {
      transformInStrips(signal, bins);
      return;
    }
    for (int done = 0; done < room(); done += Tile.LENGTH) {
      signal.read(done, Math.min(Tile.LENGTH, room() - done), strip, done);
    }
    firstPass(0, width, width, bins);
    secondPass(bins, height, height);
  }

  private void transformInStrips(Signal signal, Tile bins) {
    for (int column = 0; column < width; column += STRIP) {
      Cancellation.check();
      int columns = Math.min(STRIP, width - column);
      for (int row = 0; row < height; row++) {
        signal.read(row * width + column, columns, strip, row * STRIP_PITCH);
      }
      firstPass(column, columns, STRIP_PITCH, bins);
    }
    for (int column = 0; column < height; column += STRIP) {
      Cancellation.check();
      int columns = Math.min(STRIP, height - column);
      for (int row = 0; row < width; row++) {
        if (bins.isComplex()) {
          strip.copy(row * STRIP_PITCH, bins, row * height + column, columns);
        } else {
          strip.setToPairs(row * STRIP_PITCH, bins.re, row * height + column, columns);
        }
      }
      secondPass(strip, columns, STRIP_PITCH);
      for (int row = 0; row < width; row++) {
        if (bins.isComplex()) {
          bins.copy(row * height + column, strip, row * STRIP_PITCH, columns);
        } else {
          strip.interleave(row * STRIP_PITCH, columns, bins.re, row * height + column);
        }
      }
    }
  }

  private void firstPass(int firstColumn, int columns, int pitch, Tile transposed) {
    for (int done = 0; done < columns; done += LANES) {
      int lanes = Math.min(LANES, columns - done);
      first.points.readColumns(strip, done, pitch, lanes, block);
      first.fft.transform(block);
      Tile factors = twiddles.row((firstColumn + done) / LANES);
      Butterflies.FASTEST.rotate(block, 0, height * POINT, 1, factors);
      Layout lines = transposed.isComplex() ? first.bins : firstInPairs;
      lines.writeLines(block, lanes, transposed, (firstColumn + done) * lines.length());
    }
  }

  private void secondPass(Tile matrix, int columns, int pitch) {
    for (int done = 0; done < columns; done += LANES) {
      int lanes = Math.min(LANES, columns - done);
      second.points.readColumns(matrix, done, pitch, lanes, block);
      second.fft.transform(block);
      second.bins.writeColumns(block, lanes, matrix, done, pitch);
    }
  }
}
