package dev.twiddle.internal.jvm.fft;

import static dev.twiddle.internal.jvm.fft.LaneFft.IM;
import static dev.twiddle.internal.jvm.fft.LaneFft.POINT;
import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;

import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.jvm.tile.VectorApi;

/**
 * The stages of a forward {@link LaneFft}, in place. A stage cuts the doubles from {@code from} to
 * {@code to} into spans of radix · gap, and each butterfly takes the points of a span that lie a
 * gap apart. No loop uses {@code Math.fma}, which is very slow on a processor that lacks it.
 */
class Butterflies {
  static final Butterflies FASTEST = VectorApi.fastest(Butterflies.class, new Butterflies());

  static final double ROOT_HALF = Math.sqrt(0.5);
  static final double SIN_THIRD = Math.sqrt(0.75);
  static final double COS_FIFTH = 0.30901699437494745;
  static final double SIN_FIFTH = 0.9510565162951535;
  static final double COS_TWO_FIFTHS = -0.8090169943749475;
  static final double SIN_TWO_FIFTHS = 0.5877852522924731;

  /** Always the last stage, so its points are neighbours. */
  void radix2(double[] x, int from, int to) {
    for (int span = from; span < to; span += 2 * POINT) {
      for (int a = span; a < span + POINT; a++) {
        double first = x[a], second = x[a + POINT];
        x[a] = first + second;
        x[a + POINT] = first - second;
      }
    }
  }

  /** Always the last stage too, so it needs no twiddles. */
  void radix8(double[] x, int from, int to) {
    for (int span = from; span < to; span += 8 * POINT) {
      for (int lane = 0; lane < LANES; lane++) {
        int a = span + lane;
        double r0 = x[a], i0 = x[a + IM];
        double r4 = x[a + 4 * POINT], i4 = x[a + 4 * POINT + IM];
        double s0r = r0 + r4, s0i = i0 + i4, d0r = r0 - r4, d0i = i0 - i4;
        double r1 = x[a + POINT], i1 = x[a + POINT + IM];
        double r5 = x[a + 5 * POINT], i5 = x[a + 5 * POINT + IM];
        double s1r = r1 + r5, s1i = i1 + i5, d1r = r1 - r5, d1i = i1 - i5;
        double r2 = x[a + 2 * POINT], i2 = x[a + 2 * POINT + IM];
        double r6 = x[a + 6 * POINT], i6 = x[a + 6 * POINT + IM];
        double s2r = r2 + r6, s2i = i2 + i6, d2r = r2 - r6, d2i = i2 - i6;
        double r3 = x[a + 3 * POINT], i3 = x[a + 3 * POINT + IM];
        double r7 = x[a + 7 * POINT], i7 = x[a + 7 * POINT + IM];
        double s3r = r3 + r7, s3i = i3 + i7, d3r = r3 - r7, d3i = i3 - i7;
        // The even bins are the transform of the sums.
        double sr = s0r + s2r, si = s0i + s2i, tr = s0r - s2r, ti = s0i - s2i;
        double ur = s1r + s3r, ui = s1i + s3i, vr = s1r - s3r, vi = s1i - s3i;
        x[a] = sr + ur;
        x[a + IM] = si + ui;
        x[a + 2 * POINT] = tr + vi;
        x[a + 2 * POINT + IM] = ti - vr;
        x[a + 4 * POINT] = sr - ur;
        x[a + 4 * POINT + IM] = si - ui;
        x[a + 6 * POINT] = tr - vi;
        x[a + 6 * POINT + IM] = ti + vr;
        // The odd ones are that of the differences, each turned by another eighth.
        double br = (d1r + d1i) * ROOT_HALF, bi = (d1i - d1r) * ROOT_HALF;
        double dr = (d3i - d3r) * ROOT_HALF, minusDi = (d3r + d3i) * ROOT_HALF;
        sr = d0r + d2i;
        si = d0i - d2r;
        tr = d0r - d2i;
        ti = d0i + d2r;
        ur = br + dr;
        ui = bi - minusDi;
        vr = br - dr;
        vi = bi + minusDi;
        x[a + POINT] = sr + ur;
        x[a + POINT + IM] = si + ui;
        x[a + 3 * POINT] = tr + vi;
        x[a + 3 * POINT + IM] = ti - vr;
        x[a + 5 * POINT] = sr - ur;
        x[a + 5 * POINT + IM] = si - ui;
        x[a + 7 * POINT] = tr - vi;
        x[a + 7 * POINT + IM] = ti + vr;
      }
    }
  }

  /**
   * The one stage that has its twiddles built in.
   *
   * @param w at each butterfly's offset in its span, the parts of the twiddles of outputs 1 to 3
   */
  void radix4(double[] x, int from, int to, int gap, double[] w) {
    for (int span = from; span < to; span += 4 * gap) {
      for (int j = 0; j < gap; j += POINT) {
        double w1r = w[j], w1i = w[j + 1], w2r = w[j + 2], w2i = w[j + 3];
        double w3r = w[j + 4], w3i = w[j + 5];
        for (int lane = 0; lane < LANES; lane++) {
          int a = span + j + lane, b = a + gap, c = b + gap, d = c + gap;
          double ar = x[a], ai = x[a + IM], cr = x[c], ci = x[c + IM];
          double sr = ar + cr, si = ai + ci, tr = ar - cr, ti = ai - ci;
          double br = x[b], bi = x[b + IM], dr = x[d], di = x[d + IM];
          double ur = br + dr, ui = bi + di, vr = br - dr, vi = bi - di;
          x[a] = sr + ur;
          x[a + IM] = si + ui;
          double r1 = tr + vi, i1 = ti - vr, r2 = sr - ur, i2 = si - ui, r3 = tr - vi, i3 = ti + vr;
          if (j == 0) {
            x[b] = r1;
            x[b + IM] = i1;
            x[c] = r2;
            x[c + IM] = i2;
            x[d] = r3;
            x[d + IM] = i3;
          } else {
            x[b] = r1 * w1r - i1 * w1i;
            x[b + IM] = r1 * w1i + i1 * w1r;
            x[c] = r2 * w2r - i2 * w2i;
            x[c + IM] = r2 * w2i + i2 * w2r;
            x[d] = r3 * w3r - i3 * w3i;
            x[d + IM] = r3 * w3i + i3 * w3r;
          }
        }
      }
    }
  }

  void radix3(double[] x, int from, int to, int gap) {
    for (int span = from; span < to; span += 3 * gap) {
      for (int point = span; point < span + gap; point += POINT) {
        for (int lane = 0; lane < LANES; lane++) {
          int a = point + lane, b = a + gap, c = b + gap;
          double ar = x[a], ai = x[a + IM], br = x[b], bi = x[b + IM], cr = x[c], ci = x[c + IM];
          double sumRe = br + cr, sumIm = bi + ci;
          double cosRe = ar - sumRe * 0.5, cosIm = ai - sumIm * 0.5;
          double sinRe = (br - cr) * SIN_THIRD, sinIm = (bi - ci) * SIN_THIRD;
          x[a] = ar + sumRe;
          x[a + IM] = ai + sumIm;
          x[b] = cosRe + sinIm;
          x[b + IM] = cosIm - sinRe;
          x[c] = cosRe - sinIm;
          x[c + IM] = cosIm + sinRe;
        }
      }
    }
  }

  void radix5(double[] x, int from, int to, int gap) {
    for (int span = from; span < to; span += 5 * gap) {
      for (int point = span; point < span + gap; point += POINT) {
        for (int lane = 0; lane < LANES; lane++) {
          int a = point + lane, b = a + gap, c = b + gap, d = c + gap, e = d + gap;
          double s1r = x[b] + x[e], d1r = x[b] - x[e], s2r = x[c] + x[d], d2r = x[c] - x[d];
          double s1i = x[b + IM] + x[e + IM], d1i = x[b + IM] - x[e + IM];
          double s2i = x[c + IM] + x[d + IM], d2i = x[c + IM] - x[d + IM];
          double ar = x[a], ai = x[a + IM];
          x[a] = ar + (s1r + s2r);
          x[a + IM] = ai + (s1i + s2i);
          double cosRe = ar + (s1r * COS_FIFTH + s2r * COS_TWO_FIFTHS);
          double cosIm = ai + (s1i * COS_FIFTH + s2i * COS_TWO_FIFTHS);
          double sinRe = d1r * SIN_FIFTH + d2r * SIN_TWO_FIFTHS;
          double sinIm = d1i * SIN_FIFTH + d2i * SIN_TWO_FIFTHS;
          x[b] = cosRe + sinIm;
          x[b + IM] = cosIm - sinRe;
          x[e] = cosRe - sinIm;
          x[e + IM] = cosIm + sinRe;
          cosRe = ar + (s1r * COS_TWO_FIFTHS + s2r * COS_FIFTH);
          cosIm = ai + (s1i * COS_TWO_FIFTHS + s2i * COS_FIFTH);
          sinRe = d1r * SIN_TWO_FIFTHS - d2r * SIN_FIFTH;
          sinIm = d1i * SIN_TWO_FIFTHS - d2i * SIN_FIFTH;
          x[c] = cosRe + sinIm;
          x[c + IM] = cosIm - sinRe;
          x[d] = cosRe - sinIm;
          x[d + IM] = cosIm + sinRe;
        }
      }
    }
  }

  /**
   * One butterfly of any odd radix, in time that grows with its square.
   *
   * @param powers those of the root whose order is the radix
   * @param spare room for as many points as the radix
   */
  void oddRadix(double[] x, int first, int gap, Tile powers, double[] spare) {
    int radix = powers.length();
    System.arraycopy(x, first, spare, 0, POINT);
    for (int j = 1; j <= radix / 2; j++) {
      for (int i = 0; i < POINT; i++) {
        double low = x[first + j * gap + i], high = x[first + (radix - j) * gap + i];
        spare[j * POINT + i] = low + high;
        spare[(radix - j) * POINT + i] = low - high;
        x[first + i] += low + high;
      }
    }
    for (int k = 1; k <= radix / 2; k++) {
      for (int lane = 0; lane < LANES; lane++) {
        double cosRe = spare[lane], cosIm = spare[lane + IM], sinRe = 0, sinIm = 0;
        int exponent = 0;
        for (int j = 1; j <= radix / 2; j++) {
          exponent += exponent + k < radix ? k : k - radix;
          int sum = j * POINT + lane, difference = (radix - j) * POINT + lane;
          cosRe += spare[sum] * powers.re[exponent];
          cosIm += spare[sum + IM] * powers.re[exponent];
          sinRe -= spare[difference] * powers.im[exponent];
          sinIm -= spare[difference + IM] * powers.im[exponent];
        }
        int low = first + k * gap + lane, high = first + (radix - k) * gap + lane;
        x[low] = cosRe + sinIm;
        x[low + IM] = cosIm - sinRe;
        x[high] = cosRe - sinIm;
        x[high + IM] = cosIm + sinRe;
      }
    }
  }

  /**
   * Multiplies the points of each span by twiddles, but for those before {@code first}.
   *
   * @param w a twiddle for each lane of each point of a span
   */
  void rotate(double[] x, int from, int to, int first, Tile w) {
    double[] wRe = w.re, wIm = w.im;
    for (int span = from; span < to; span += 2 * wRe.length) {
      for (int i = first * LANES; i < wRe.length; i += LANES) {
        for (int lane = 0; lane < LANES; lane++) {
          int a = span + 2 * i + lane;
          double re = x[a], im = x[a + IM];
          x[a] = re * wRe[i + lane] - im * wIm[i + lane];
          x[a + IM] = re * wIm[i + lane] + im * wRe[i + lane];
        }
      }
    }
  }

  /** Puts the squared magnitude of each point before {@code to} in place of its real parts. */
  void square(double[] x, int to) {
    for (int point = 0; point < to; point += POINT) {
      for (int lane = 0; lane < LANES; lane++) {
        double re = x[point + lane], im = x[point + lane + IM];
        x[point + lane] = re * re + im * im;
      }
    }
  }

  /** The step of {@link RealSpectrum} for bins from {@code low} up and from {@code high} down. */
  final void mirrorLine(Tile line, int low, int high, int count, Tile w, double scale) {
    int grouped = count - count % LANES;
    mirrorEach(line, low, high, grouped, count, w, scale);
    mirrorGroups(line, low, high, grouped, w, scale);
  }

  /** For a count that fills whole groups of lanes. */
  void mirrorGroups(Tile line, int low, int high, int count, Tile w, double scale) {
    mirrorEach(line, low, high, 0, count, w, scale);
  }

  private static void mirrorEach(
      Tile line, int low, int high, int from, int to, Tile w, double scale) {
    for (int i = from; i < to; i++) {
      mirror(line.re, line.im, low + i, high - i, 0, w.re[i], w.im[i], scale);
    }
  }

  /**
   * The same for all but the end bins of a block.
   *
   * @param bins where the real parts of each bin lie
   * @param im how far from those its imaginary parts lie
   */
  void mirrorLanes(double[] x, int[] bins, int im, Tile w, double scale) {
    int half = bins.length - 1;
    for (int k = 1; k <= half / 2; k++) {
      int low = bins[k], high = bins[half - k];
      double wr = w.re[k - 1], wi = w.im[k - 1];
      for (int lane = 0; lane < LANES; lane++) {
        mirror(x, x, low + lane, high + lane, im, wr, wi, scale);
      }
    }
  }

  /**
   * The step for one pair of bins, whose imaginary parts lie {@code shift} later in their array.
   */
  private static void mirror(
      double[] re, double[] im, int low, int high, int shift, double wr, double wi, double scale) {
    double ar = re[low], ai = im[low + shift], br = re[high], bi = im[high + shift];
    double evenRe = (ar + br) * scale, evenIm = (ai - bi) * scale;
    double dr = ar - br, di = ai + bi;
    double oddRe = dr * wr - di * wi, oddIm = dr * wi + di * wr;
    re[low] = evenRe + oddRe;
    im[low + shift] = evenIm + oddIm;
    re[high] = evenRe - oddRe;
    im[high + shift] = oddIm - evenIm;
  }
}
