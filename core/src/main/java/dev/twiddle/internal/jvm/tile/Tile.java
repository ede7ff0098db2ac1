package dev.twiddle.internal.jvm.tile;

import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Values;
import java.util.Arrays;

/**
 * Room for elements of one type. Floating types are doubles, with real and imaginary parts apart,
 * and the others are longs. An array that the type does not need is empty.
 *
 * <p>The JIT vectorises a loop only if it uses the same index in every array. So steps copy their
 * operands to the start of a tile, and compute there.
 */
public final class Tile {
  /** The elements that a step computes at a time. A few such tiles fit a first-level cache. */
  public static final int LENGTH = 1024;

  private static final double[] NO_FLOATS = {};
  private static final long[] NO_WORDS = {};

  public final double[] re;
  public final double[] im;
  public final long[] words;
  private final int length;

  /** The longs to an element, which is zero for a floating type. */
  private final int width;

  Tile(ElementType type, int length) {
    this.length = length;
    width = type.isFloating() ? 0 : type.words();
    re = type.isFloating() ? new double[length] : NO_FLOATS;
    im = type.planes() == 2 ? new double[length] : NO_FLOATS;
    words = type.isFloating() ? NO_WORDS : new long[Math.multiplyExact(length, width)];
  }

  public static Tile of(Values values) {
    Tile tile = new Tile(values.type(), values.length());
    tile.set(values);
    return tile;
  }

  public int length() {
    return length;
  }

  public boolean isComplex() {
    return im.length > 0;
  }

  public long bytes() {
    return (long) Long.BYTES * ((long) re.length + im.length + words.length);
  }

  /** Copies values to the start of this tile. */
  public void set(Values values) {
    System.arraycopy(values.words(), 0, words, 0, values.words().length);
    double[] floats = values.floats();
    if (!isComplex()) {
      System.arraycopy(floats, 0, re, 0, floats.length);
    } else {
      setToPairs(0, floats, 0, floats.length / 2);
    }
  }

  /** Copies complex elements from an array that has their parts side by side. */
  public void setToPairs(int at, double[] pairs, int firstPair, int count) {
    for (int i = 0; i < count; i++) {
      re[at + i] = pairs[2 * (firstPair + i)];
      im[at + i] = pairs[2 * (firstPair + i) + 1];
    }
  }

  /** All the elements, in this tile's own array unless they are complex. */
  public Values asValues(ElementType type) {
    if (!isComplex()) {
      return type.isFloating() ? Values.of(type, re) : Values.of(type, words);
    }
    double[] pairs = new double[2 * length];
    interleave(0, length, pairs, 0);
    return Values.of(type, pairs);
  }

  /** Writes complex elements with each real part before its imaginary part. */
  public void interleave(int first, int count, double[] pairs, int atPair) {
    for (int i = 0; i < count; i++) {
      pairs[2 * (atPair + i)] = re[first + i];
      pairs[2 * (atPair + i) + 1] = im[first + i];
    }
  }

  /** Copies neighbouring elements from another tile. */
  public void copy(int at, Tile source, int first, int count) {
    if (width > 0) {
      System.arraycopy(source.words, first * width, words, at * width, count * width);
      return;
    }
    System.arraycopy(source.re, first, re, at, count);
    if (isComplex()) {
      System.arraycopy(source.im, first, im, at, count);
    }
  }

  /** Copies elements that lie a step apart in another tile. */
  public void copy(int at, Tile source, int first, int step, int count) {
    if (step == 1) {
      copy(at, source, first, count);
    } else if (width > 0) {
      for (int i = 0; i < count; i++) {
        set(at + i, source, first + i * step);
      }
    } else {
      copy(source.re, first, step, re, at, count);
      copy(source.im, first, step, im, at, isComplex() ? count : 0);
    }
  }

  /** Copies one element. */
  public void set(int at, Tile source, int position) {
    if (width == 0) {
      re[at] = source.re[position];
      if (isComplex()) {
        im[at] = source.im[position];
      }
    } else if (width == 1) {
      words[at] = source.words[position];
    } else {
      copy(at, source, position, 1);
    }
  }

  /** Fills a range with its first element. */
  public void repeat(int at, int count) {
    if (width > 0) {
      copy(at, this, at, 0, count);
      return;
    }
    Arrays.fill(re, at, at + count, re[at]);
    if (isComplex()) {
      Arrays.fill(im, at, at + count, im[at]);
    }
  }

  public void zero(int at, int count) {
    if (width > 0) {
      Arrays.fill(words, at * width, (at + count) * width, 0);
      return;
    }
    Arrays.fill(re, at, at + count, 0);
    if (isComplex()) {
      Arrays.fill(im, at, at + count, 0);
    }
  }

  /** Sets the first elements to the products of complex ones. This tile may be either factor. */
  public void setToProducts(Tile a, Tile b, int count) {
    multiply(re, im, a.re, a.im, b.re, b.im, count);
  }

  private static void multiply(
      double[] re, double[] im, double[] aRe, double[] aIm, double[] bRe, double[] bIm, int count) {
    for (int i = 0; i < count; i++) {
      double ar = aRe[i];
      double ai = aIm[i];
      double br = bRe[i];
      double bi = bIm[i];
      re[i] = ar * br - ai * bi;
      im[i] = ar * bi + ai * br;
    }
  }

  private static void copy(double[] from, int first, int step, double[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[first + i * step];
    }
  }
}
