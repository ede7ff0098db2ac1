package dev.twiddle.internal.jvm.fft;

import dev.twiddle.internal.jvm.tile.Pages;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Real;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;

/** Lines that are long or few. Each is a page, and is transformed within that page's tile. */
record OneByOne(Source source, int points, Scratch scratch) implements Ffts {
  /** An inverse transform reads more bins twice, which is slower but spares a copy of them. */
  static final int MOST_HELD = 1 << 20;

  @Override
  public Pages complex(int sign) {
    LineFft fft = LineFft.of(points, points, sign, scratch);
    return new Lines(
        points,
        fft.room(),
        (page, line) ->
            fft.transform(
                (first, count, to, at) -> source.read(line * points + first, 1, count, to, at),
                page));
  }

  @Override
  public Pages real() {
    if (points % 2 != 0) {
      return oddReal();
    }
    int half = points / 2;
    LineFft fft = LineFft.of(half, half, -1, scratch);
    RealSpectrum spectrum = new RealSpectrum(half, -1, scratch);
    Tile reals = scratch.tile(Real.DOUBLE, Math.min(points, 2 * Tile.LENGTH));
    return new Lines(
        half + 1,
        fft.room(),
        (page, line) -> {
          fft.transform(
              (first, count, to, at) -> {
                source.read(line * points + 2 * first, 2 * count, reals);
                Moves.FASTEST.splitPairs(reals.re, count, to.re, to.im, at);
              },
              page);
          spectrum.convert(page);
        });
  }

  @Override
  public Pages inverseReal() {
    int half = points / 2;
    LineFft fft = LineFft.of(half, half, 1, scratch);
    RealSpectrum spectrum = new RealSpectrum(half, 1, scratch);
    if (half > MOST_HELD && !fft.worksInPlace()) {
      IntFunction<LineFft.Signal> lines = spectrum.convertedLines(source, scratch);
      return new Lines(points, points, (page, line) -> fft.transform(lines.apply(line), page));
    }
    Tile pairs = scratch.tile(Complex.DOUBLE, Math.max(half + 1, fft.room()));
    LineFft.Signal signal = (first, count, to, at) -> to.copy(at, pairs, first, count);
    return new Lines(
        points,
        points,
        (page, line) -> {
          source.read(line * (half + 1), half + 1, pairs);
          spectrum.convert(pairs);
          if (fft.worksInPlace()) {
            fft.transform(signal, pairs);
            pairs.interleave(0, half, page.re, 0);
          } else {
            fft.transform(signal, page);
          }
        });
  }

  private Pages oddReal() {
    LineFft fft = LineFft.of(points, points / 2 + 1, -1, scratch);
    Tile reals = scratch.tile(Real.DOUBLE, Math.min(points, Tile.LENGTH));
    return new Lines(
        points / 2 + 1,
        fft.room(),
        (page, line) -> {
          fft.transform(
              (first, count, to, at) -> {
                source.read(line * points + first, count, reals);
                System.arraycopy(reals.re, 0, to.re, at, count);
                Arrays.fill(to.im, at, at + count, 0);
              },
              page);
          page.im[0] = 0;
        });
  }

  /** The transform writes the line that has a number. */
  private record Lines(int length, int workingSpace, ObjIntConsumer<Tile> transform)
      implements Pages {
    @Override
    public int room(int count) {
      return Math.max(count, workingSpace);
    }

    @Override
    public void compute(int first, int count, Tile page) {
      transform.accept(page, first / length);
    }
  }
}
