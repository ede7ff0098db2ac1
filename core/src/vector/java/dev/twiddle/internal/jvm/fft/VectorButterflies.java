package dev.twiddle.internal.jvm.fft;

import static dev.twiddle.internal.jvm.fft.LaneFft.IM;
import static dev.twiddle.internal.jvm.fft.LaneFft.POINT;
import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;
import static dev.twiddle.internal.jvm.tile.Vectors.EXACT;
import static dev.twiddle.internal.jvm.tile.Vectors.FOUR;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.twiddle.internal.jvm.tile.Tile;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorShuffle;

/**
 * {@link Butterflies} with a vector for the four lanes. Each loop is written out, since a vector
 * that is passed to a method which the JIT does not inline is allocated on the heap.
 */
public final class VectorButterflies extends Butterflies {
  private static final VectorShuffle<Double> REVERSED = VectorShuffle.fromValues(FOUR, 3, 2, 1, 0);

  @Override
  void radix2(double[] x, int from, int to) {
    for (int a = from; a < to; a += 2 * POINT) {
      DoubleVector ar = fromArray(FOUR, x, a), ai = fromArray(FOUR, x, a + IM);
      DoubleVector br = fromArray(FOUR, x, a + POINT), bi = fromArray(FOUR, x, a + POINT + IM);
      EXACT.cast(ar.add(br)).intoArray(x, a);
      EXACT.cast(ai.add(bi)).intoArray(x, a + IM);
      EXACT.cast(ar.sub(br)).intoArray(x, a + POINT);
      EXACT.cast(ai.sub(bi)).intoArray(x, a + POINT + IM);
    }
  }

  @Override
  void radix8(double[] x, int from, int to) {
    for (int a = from; a < to; a += 8 * POINT) {
      DoubleVector r0 = fromArray(FOUR, x, a), i0 = fromArray(FOUR, x, a + IM);
      DoubleVector r4 = fromArray(FOUR, x, a + 4 * POINT),
          i4 = fromArray(FOUR, x, a + 4 * POINT + IM);
      DoubleVector s0r = r0.add(r4), s0i = i0.add(i4), d0r = r0.sub(r4), d0i = i0.sub(i4);
      DoubleVector r1 = fromArray(FOUR, x, a + POINT), i1 = fromArray(FOUR, x, a + POINT + IM);
      DoubleVector r5 = fromArray(FOUR, x, a + 5 * POINT),
          i5 = fromArray(FOUR, x, a + 5 * POINT + IM);
      DoubleVector s1r = r1.add(r5), s1i = i1.add(i5), d1r = r1.sub(r5), d1i = i1.sub(i5);
      DoubleVector r2 = fromArray(FOUR, x, a + 2 * POINT),
          i2 = fromArray(FOUR, x, a + 2 * POINT + IM);
      DoubleVector r6 = fromArray(FOUR, x, a + 6 * POINT),
          i6 = fromArray(FOUR, x, a + 6 * POINT + IM);
      DoubleVector s2r = r2.add(r6), s2i = i2.add(i6), d2r = r2.sub(r6), d2i = i2.sub(i6);
      DoubleVector r3 = fromArray(FOUR, x, a + 3 * POINT),
          i3 = fromArray(FOUR, x, a + 3 * POINT + IM);
      DoubleVector r7 = fromArray(FOUR, x, a + 7 * POINT),
          i7 = fromArray(FOUR, x, a + 7 * POINT + IM);
      DoubleVector s3r = r3.add(r7), s3i = i3.add(i7), d3r = r3.sub(r7), d3i = i3.sub(i7);
      // The even bins are the transform of the sums.
      DoubleVector sr = s0r.add(s2r), si = s0i.add(s2i), tr = s0r.sub(s2r), ti = s0i.sub(s2i);
      DoubleVector ur = s1r.add(s3r), ui = s1i.add(s3i), vr = s1r.sub(s3r), vi = s1i.sub(s3i);
      EXACT.cast(sr.add(ur)).intoArray(x, a);
      EXACT.cast(si.add(ui)).intoArray(x, a + IM);
      EXACT.cast(tr.add(vi)).intoArray(x, a + 2 * POINT);
      EXACT.cast(ti.sub(vr)).intoArray(x, a + 2 * POINT + IM);
      EXACT.cast(sr.sub(ur)).intoArray(x, a + 4 * POINT);
      EXACT.cast(si.sub(ui)).intoArray(x, a + 4 * POINT + IM);
      EXACT.cast(tr.sub(vi)).intoArray(x, a + 6 * POINT);
      EXACT.cast(ti.add(vr)).intoArray(x, a + 6 * POINT + IM);
      // The odd ones are that of the differences, each turned by another eighth.
      DoubleVector br = d1r.add(d1i).mul(ROOT_HALF), bi = d1i.sub(d1r).mul(ROOT_HALF);
      DoubleVector dr = d3i.sub(d3r).mul(ROOT_HALF), minusDi = d3r.add(d3i).mul(ROOT_HALF);
      sr = d0r.add(d2i);
      si = d0i.sub(d2r);
      tr = d0r.sub(d2i);
      ti = d0i.add(d2r);
      ur = br.add(dr);
      ui = bi.sub(minusDi);
      vr = br.sub(dr);
      vi = bi.add(minusDi);
      EXACT.cast(sr.add(ur)).intoArray(x, a + POINT);
      EXACT.cast(si.add(ui)).intoArray(x, a + POINT + IM);
      EXACT.cast(tr.add(vi)).intoArray(x, a + 3 * POINT);
      EXACT.cast(ti.sub(vr)).intoArray(x, a + 3 * POINT + IM);
      EXACT.cast(sr.sub(ur)).intoArray(x, a + 5 * POINT);
      EXACT.cast(si.sub(ui)).intoArray(x, a + 5 * POINT + IM);
      EXACT.cast(tr.sub(vi)).intoArray(x, a + 7 * POINT);
      EXACT.cast(ti.add(vr)).intoArray(x, a + 7 * POINT + IM);
    }
  }

  @Override
  void radix4(double[] x, int from, int to, int gap, double[] w) {
    int j = 0;
    for (int a = from; a < to; ) {
      int b = a + gap, c = b + gap, d = c + gap;
      DoubleVector ar = fromArray(FOUR, x, a), ai = fromArray(FOUR, x, a + IM);
      DoubleVector cr = fromArray(FOUR, x, c), ci = fromArray(FOUR, x, c + IM);
      DoubleVector sr = ar.add(cr), si = ai.add(ci), tr = ar.sub(cr), ti = ai.sub(ci);
      DoubleVector br = fromArray(FOUR, x, b), bi = fromArray(FOUR, x, b + IM);
      DoubleVector dr = fromArray(FOUR, x, d), di = fromArray(FOUR, x, d + IM);
      DoubleVector ur = br.add(dr), ui = bi.add(di), vr = br.sub(dr), vi = bi.sub(di);
      EXACT.cast(sr.add(ur)).intoArray(x, a);
      EXACT.cast(si.add(ui)).intoArray(x, a + IM);
      DoubleVector r1 = tr.add(vi), i1 = ti.sub(vr), r2 = sr.sub(ur), i2 = si.sub(ui);
      DoubleVector r3 = tr.sub(vi), i3 = ti.add(vr);
      if (j == 0) {
        EXACT.cast(r1).intoArray(x, b);
        EXACT.cast(i1).intoArray(x, b + IM);
        EXACT.cast(r2).intoArray(x, c);
        EXACT.cast(i2).intoArray(x, c + IM);
        EXACT.cast(r3).intoArray(x, d);
        EXACT.cast(i3).intoArray(x, d + IM);
      } else {
        DoubleVector wr = broadcast(FOUR, w[j]), wi = broadcast(FOUR, w[j + 1]);
        EXACT.cast(r1.mul(wr).sub(i1.mul(wi))).intoArray(x, b);
        EXACT.cast(r1.mul(wi).add(i1.mul(wr))).intoArray(x, b + IM);
        wr = broadcast(FOUR, w[j + 2]);
        wi = broadcast(FOUR, w[j + 3]);
        EXACT.cast(r2.mul(wr).sub(i2.mul(wi))).intoArray(x, c);
        EXACT.cast(r2.mul(wi).add(i2.mul(wr))).intoArray(x, c + IM);
        wr = broadcast(FOUR, w[j + 4]);
        wi = broadcast(FOUR, w[j + 5]);
        EXACT.cast(r3.mul(wr).sub(i3.mul(wi))).intoArray(x, d);
        EXACT.cast(r3.mul(wi).add(i3.mul(wr))).intoArray(x, d + IM);
      }
      // One loop serves all spans, since starting an inner one costs as much as a butterfly.
      j += POINT;
      a += POINT;
      if (j == gap) {
        j = 0;
        a = d + POINT;
      }
    }
  }

  @Override
  void radix3(double[] x, int from, int to, int gap) {
    int end = from + gap;
    for (int a = from; a < to; ) {
      int b = a + gap, c = b + gap;
      DoubleVector ar = fromArray(FOUR, x, a), ai = fromArray(FOUR, x, a + IM);
      DoubleVector br = fromArray(FOUR, x, b), bi = fromArray(FOUR, x, b + IM);
      DoubleVector cr = fromArray(FOUR, x, c), ci = fromArray(FOUR, x, c + IM);
      DoubleVector sumRe = br.add(cr), sumIm = bi.add(ci);
      DoubleVector cosRe = ar.sub(sumRe.mul(0.5)), cosIm = ai.sub(sumIm.mul(0.5));
      DoubleVector sinRe = br.sub(cr).mul(SIN_THIRD), sinIm = bi.sub(ci).mul(SIN_THIRD);
      EXACT.cast(ar.add(sumRe)).intoArray(x, a);
      EXACT.cast(ai.add(sumIm)).intoArray(x, a + IM);
      EXACT.cast(cosRe.add(sinIm)).intoArray(x, b);
      EXACT.cast(cosIm.sub(sinRe)).intoArray(x, b + IM);
      EXACT.cast(cosRe.sub(sinIm)).intoArray(x, c);
      EXACT.cast(cosIm.add(sinRe)).intoArray(x, c + IM);
      int skipped = gapIfLast(a, end, gap);
      a += POINT + 2 * skipped;
      end += 3 * skipped;
    }
  }

  @Override
  void radix5(double[] x, int from, int to, int gap) {
    DoubleVector cos1 = broadcast(FOUR, COS_FIFTH), cos2 = broadcast(FOUR, COS_TWO_FIFTHS);
    DoubleVector sin1 = broadcast(FOUR, SIN_FIFTH), sin2 = broadcast(FOUR, SIN_TWO_FIFTHS);
    int end = from + gap;
    for (int a = from; a < to; ) {
      int b = a + gap, c = b + gap, d = c + gap, e = d + gap;
      DoubleVector br = fromArray(FOUR, x, b), bi = fromArray(FOUR, x, b + IM);
      DoubleVector er = fromArray(FOUR, x, e), ei = fromArray(FOUR, x, e + IM);
      DoubleVector s1r = br.add(er), s1i = bi.add(ei), d1r = br.sub(er), d1i = bi.sub(ei);
      DoubleVector cr = fromArray(FOUR, x, c), ci = fromArray(FOUR, x, c + IM);
      DoubleVector dr = fromArray(FOUR, x, d), di = fromArray(FOUR, x, d + IM);
      DoubleVector s2r = cr.add(dr), s2i = ci.add(di), d2r = cr.sub(dr), d2i = ci.sub(di);
      DoubleVector ar = fromArray(FOUR, x, a), ai = fromArray(FOUR, x, a + IM);
      EXACT.cast(ar.add(s1r.add(s2r))).intoArray(x, a);
      EXACT.cast(ai.add(s1i.add(s2i))).intoArray(x, a + IM);
      DoubleVector cosRe = ar.add(s1r.mul(cos1).add(s2r.mul(cos2)));
      DoubleVector cosIm = ai.add(s1i.mul(cos1).add(s2i.mul(cos2)));
      DoubleVector sinRe = d1r.mul(sin1).add(d2r.mul(sin2));
      DoubleVector sinIm = d1i.mul(sin1).add(d2i.mul(sin2));
      EXACT.cast(cosRe.add(sinIm)).intoArray(x, b);
      EXACT.cast(cosIm.sub(sinRe)).intoArray(x, b + IM);
      EXACT.cast(cosRe.sub(sinIm)).intoArray(x, e);
      EXACT.cast(cosIm.add(sinRe)).intoArray(x, e + IM);
      cosRe = ar.add(s1r.mul(cos2).add(s2r.mul(cos1)));
      cosIm = ai.add(s1i.mul(cos2).add(s2i.mul(cos1)));
      sinRe = d1r.mul(sin2).sub(d2r.mul(sin1));
      sinIm = d1i.mul(sin2).sub(d2i.mul(sin1));
      EXACT.cast(cosRe.add(sinIm)).intoArray(x, c);
      EXACT.cast(cosIm.sub(sinRe)).intoArray(x, c + IM);
      EXACT.cast(cosRe.sub(sinIm)).intoArray(x, d);
      EXACT.cast(cosIm.add(sinRe)).intoArray(x, d + IM);
      int skipped = gapIfLast(a, end, gap);
      a += POINT + 4 * skipped;
      end += 5 * skipped;
    }
  }

  /** The gap for the last point before an end, and else zero. It takes no branch. */
  private static int gapIfLast(int point, int end, int gap) {
    return gap & ((end - POINT - point - 1) >> 31);
  }

  @Override
  void oddRadix(double[] x, int first, int gap, Tile powers, double[] spare) {
    int radix = powers.length();
    for (int part = 0; part < POINT; part += IM) {
      DoubleVector total = fromArray(FOUR, x, first + part);
      EXACT.cast(total).intoArray(spare, part);
      for (int j = 1; j <= radix / 2; j++) {
        DoubleVector low = fromArray(FOUR, x, first + j * gap + part);
        DoubleVector high = fromArray(FOUR, x, first + (radix - j) * gap + part);
        DoubleVector sum = low.add(high);
        EXACT.cast(sum).intoArray(spare, j * POINT + part);
        EXACT.cast(low.sub(high)).intoArray(spare, (radix - j) * POINT + part);
        total = EXACT.cast(total).add(sum);
      }
      total.intoArray(x, first + part);
    }
    for (int k = 1; k <= radix / 2; k++) {
      DoubleVector cosRe = fromArray(FOUR, spare, 0), cosIm = fromArray(FOUR, spare, IM);
      DoubleVector sinRe = broadcast(FOUR, 0.0), sinIm = broadcast(FOUR, 0.0);
      int exponent = 0;
      for (int j = 1; j <= radix / 2; j++) {
        exponent += exponent + k < radix ? k : k - radix;
        int sum = j * POINT, difference = (radix - j) * POINT;
        DoubleVector wr = broadcast(FOUR, powers.re[exponent]),
            wi = broadcast(FOUR, powers.im[exponent]);
        cosRe = EXACT.cast(cosRe).add(fromArray(FOUR, spare, sum).mul(wr));
        cosIm = EXACT.cast(cosIm).add(fromArray(FOUR, spare, sum + IM).mul(wr));
        sinRe = EXACT.cast(sinRe).sub(fromArray(FOUR, spare, difference).mul(wi));
        sinIm = EXACT.cast(sinIm).sub(fromArray(FOUR, spare, difference + IM).mul(wi));
      }
      int low = first + k * gap, high = first + (radix - k) * gap;
      EXACT.cast(cosRe.add(sinIm)).intoArray(x, low);
      EXACT.cast(cosIm.sub(sinRe)).intoArray(x, low + IM);
      EXACT.cast(cosRe.sub(sinIm)).intoArray(x, high);
      EXACT.cast(cosIm.add(sinRe)).intoArray(x, high + IM);
    }
  }

  @Override
  void rotate(double[] x, int from, int to, int first, Tile w) {
    double[] wRe = w.re, wIm = w.im;
    for (int span = from; span < to; span += 2 * wRe.length) {
      for (int i = first * LANES; i < wRe.length; i += LANES) {
        int a = span + 2 * i;
        DoubleVector re = fromArray(FOUR, x, a), im = fromArray(FOUR, x, a + IM);
        DoubleVector wr = fromArray(FOUR, wRe, i), wi = fromArray(FOUR, wIm, i);
        EXACT.cast(re.mul(wr).sub(im.mul(wi))).intoArray(x, a);
        EXACT.cast(re.mul(wi).add(im.mul(wr))).intoArray(x, a + IM);
      }
    }
  }

  @Override
  void square(double[] x, int to) {
    for (int a = 0; a < to; a += POINT) {
      DoubleVector re = fromArray(FOUR, x, a), im = fromArray(FOUR, x, a + IM);
      EXACT.cast(re.mul(re).add(im.mul(im))).intoArray(x, a);
    }
  }

  @Override
  void mirrorGroups(Tile line, int low, int high, int count, Tile w, double scale) {
    double[] re = line.re, im = line.im, wRe = w.re, wIm = w.im;
    for (int i = 0; i < count; i += LANES) {
      int a = low + i, b = high - i - (LANES - 1);
      DoubleVector ar = fromArray(FOUR, re, a), ai = fromArray(FOUR, im, a);
      DoubleVector br = fromArray(FOUR, re, b).rearrange(REVERSED);
      DoubleVector bi = fromArray(FOUR, im, b).rearrange(REVERSED);
      DoubleVector wr = fromArray(FOUR, wRe, i), wi = fromArray(FOUR, wIm, i);
      DoubleVector evenRe = ar.add(br).mul(scale), evenIm = ai.sub(bi).mul(scale);
      DoubleVector dr = ar.sub(br), di = ai.add(bi);
      DoubleVector oddRe = dr.mul(wr).sub(di.mul(wi)), oddIm = dr.mul(wi).add(di.mul(wr));
      EXACT.cast(evenRe.add(oddRe)).intoArray(re, a);
      EXACT.cast(evenIm.add(oddIm)).intoArray(im, a);
      EXACT.cast(evenRe.sub(oddRe).rearrange(REVERSED)).intoArray(re, b);
      EXACT.cast(oddIm.sub(evenIm).rearrange(REVERSED)).intoArray(im, b);
    }
  }

  @Override
  void mirrorLanes(double[] x, int[] bins, int im, Tile w, double scale) {
    double[] wRe = w.re, wIm = w.im;
    int half = bins.length - 1;
    for (int k = 1; k <= half / 2; k++) {
      int a = bins[k], b = bins[half - k];
      DoubleVector ar = fromArray(FOUR, x, a), ai = fromArray(FOUR, x, a + im);
      DoubleVector br = fromArray(FOUR, x, b), bi = fromArray(FOUR, x, b + im);
      DoubleVector wr = broadcast(FOUR, wRe[k - 1]), wi = broadcast(FOUR, wIm[k - 1]);
      DoubleVector evenRe = ar.add(br).mul(scale), evenIm = ai.sub(bi).mul(scale);
      DoubleVector dr = ar.sub(br), di = ai.add(bi);
      DoubleVector oddRe = dr.mul(wr).sub(di.mul(wi)), oddIm = dr.mul(wi).add(di.mul(wr));
      EXACT.cast(evenRe.add(oddRe)).intoArray(x, a);
      EXACT.cast(evenIm.add(oddIm)).intoArray(x, a + im);
      EXACT.cast(evenRe.sub(oddRe)).intoArray(x, b);
      EXACT.cast(oddIm.sub(evenIm)).intoArray(x, b + im);
    }
  }
}
