package dev.twiddle.internal.jvm.fft;

import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Factors;
import org.jspecify.annotations.Nullable;

/**
 * Bluestein's transform, for a length that has a large prime factor. With the chirp c[j] = exp(sign
 * · πi · j² / n), bin k is c[k] times the convolution of x · c with the conjugate of c. That
 * convolution is cyclic, at a smooth length.
 */
final class ChirpFft implements LineFft {
  private final int points;
  private final int bins;
  private final int padded;
  private final Roots roots;
  private final Twiddles chirp;
  private final FourStep fft;
  private final Tile piece;
  private final Tile spectrum;

  /** The transform of the conjugate chirp. A long one is computed again for each line. */
  private final @Nullable Tile keptResponse;

  ChirpFft(int points, int bins, int sign, Scratch scratch) {
    this.points = points;
    this.bins = bins;
    padded = Math.toIntExact(Factors.friendlyLength((long) points + bins - 1));
    scratch.checkRoom(Complex.DOUBLE, 2L * padded);
    roots = Roots.of(2L * points, sign);
    int pieceLength = Math.min(points, Tile.LENGTH);
    chirp =
        new Twiddles(
            Factors.ceilDiv(points, pieceLength),
            pieceLength,
            scratch,
            (row, number) -> {
              for (int i = 0; i < pieceLength; i++) {
                writeChirp((long) number * pieceLength + i, row, i);
              }
            });
    fft = new FourStep(padded, -1, scratch);
    piece = scratch.tile(Complex.DOUBLE, pieceLength);
    spectrum = scratch.tile(Complex.DOUBLE, padded);
    keptResponse =
        padded <= Twiddles.MOST_KEPT ? response(scratch.tile(Complex.DOUBLE, padded)) : null;
  }

  @Override
  public int room() {
    return padded;
  }

  @Override
  public boolean worksInPlace() {
    return true;
  }

  @Override
  public void transform(Signal signal, Tile line) {
    timesChirp(signal, points, line);
    line.zero(points, padded - points);
    fft.transform((first, count, to, at) -> to.copy(at, line, first, count), spectrum);
    spectrum.setToProducts(spectrum, keptResponse == null ? response(line) : keptResponse, padded);
    // Between two conjugations, a forward transform is an inverse one.
    fft.transform(conjugateOf(spectrum, 1), line);
    timesChirp(conjugateOf(line, 1.0 / padded), bins, line);
  }

  private void timesChirp(Signal signal, int length, Tile to) {
    for (int first = 0; first < length; first += piece.length()) {
      int count = Math.min(piece.length(), length - first);
      signal.read(first, count, piece, 0);
      piece.setToProducts(piece, chirp.row(first / piece.length()), count);
      to.copy(first, piece, 0, count);
    }
  }

  private static Signal conjugateOf(Tile line, double factor) {
    return (first, count, to, at) -> {
      to.copy(at, line, first, count);
      for (int i = at; i < at + count; i++) {
        to.re[i] *= factor;
        to.im[i] *= -factor;
      }
    };
  }

  /** The negative lags wrap around to the end. */
  private Tile response(Tile target) {
    fft.transform(
        (first, count, to, at) -> {
          to.zero(at, count);
          for (int i = 0; i < count; i++) {
            int lag = first + i < bins ? first + i : padded - first - i;
            if (lag < points) {
              writeChirp(lag, to, at + i);
              to.im[at + i] = -to.im[at + i];
            }
          }
        },
        target);
    return target;
  }

  private void writeChirp(long j, Tile to, int at) {
    roots.write(j * j % (2L * points), to, at);
  }
}
