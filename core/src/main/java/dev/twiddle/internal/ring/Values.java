package dev.twiddle.internal.ring;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/**
 * Elements on the Java heap. Floating types are held as doubles, complex ones with each real part
 * before its imaginary part; integers and residues are held as longs.
 *
 * <p>In a buffer, a row has its type's own width and the machine's byte order, and a complex row is
 * all its real parts followed by all its imaginary parts. Spark keeps them that way too, so rows
 * move by bulk copies.
 */
public final class Values {
  private static final double[] NO_FLOATS = {};
  private static final long[] NO_WORDS = {};

  private final ElementType type;
  private final double[] floats;
  private final long[] words;

  /** The doubles or longs to an element. */
  private final int width;

  private Values(ElementType type, double[] floats, long[] words) {
    this.type = type;
    this.floats = floats;
    this.words = words;
    this.width = type.planes() * type.words();
  }

  public static Values of(ElementType type, double[] floats) {
    return new Values(type, floats, NO_WORDS);
  }

  public static Values of(ElementType type, long[] words) {
    return new Values(type, NO_FLOATS, words);
  }

  public static Values zeros(ElementType type, int length) {
    return type.isFloating()
        ? of(type, new double[Math.multiplyExact(length, type.planes())])
        : of(type, new long[Math.multiplyExact(length, type.words())]);
  }

  /** Reads the row that fills a buffer. */
  public static Values read(ElementType type, ByteBuffer row) {
    int count = row.capacity() / type.scalarBytes() * type.words();
    boolean narrow = type.scalarBytes() == 4;
    if (!type.isFloating()) {
      long[] words = new long[count];
      for (int i = 0; i < count; i++) {
        words[i] = narrow ? row.getInt(4 * i) : type == Word.BYTE ? row.get(i) : row.getLong(8 * i);
      }
      return of(type, words);
    }
    double[] floats = new double[count];
    if (narrow) {
      for (int i = 0; i < count; i++) {
        floats[i] = row.getFloat(4 * i);
      }
    } else {
      row.asDoubleBuffer().get(floats);
    }
    return of(type, type.planes() == 1 ? floats : interleave(floats));
  }

  /** Writes these values as a row at the start of a buffer. */
  public void write(ByteBuffer row) {
    (type.planes() == 1 ? this : of(type, separate(floats))).writeInterleaved(row);
  }

  /** Writes these values with the parts of each complex element side by side. */
  public void writeInterleaved(ByteBuffer target) {
    if (type.scalarBytes() >= 8) {
      target.asLongBuffer().put(words);
      target.asDoubleBuffer().put(floats);
      return;
    }
    for (int i = 0; i < words.length; i++) {
      if (type == Word.BYTE) {
        target.put(i, (byte) words[i]);
      } else {
        target.putInt(4 * i, (int) words[i]);
      }
    }
    for (int i = 0; i < floats.length; i++) {
      target.putFloat(4 * i, (float) floats[i]);
    }
  }

  private static double[] interleave(double[] planes) {
    int length = planes.length / 2;
    double[] pairs = new double[planes.length];
    for (int i = 0; i < length; i++) {
      pairs[2 * i] = planes[i];
      pairs[2 * i + 1] = planes[length + i];
    }
    return pairs;
  }

  private static double[] separate(double[] pairs) {
    int length = pairs.length / 2;
    double[] planes = new double[pairs.length];
    for (int i = 0; i < length; i++) {
      planes[i] = pairs[2 * i];
      planes[length + i] = pairs[2 * i + 1];
    }
    return planes;
  }

  public ElementType type() {
    return type;
  }

  public int length() {
    return (floats.length + words.length) / width;
  }

  /** The live array behind a floating type. */
  public double[] floats() {
    return floats;
  }

  /** The live array behind an integer type. */
  public long[] words() {
    return words;
  }

  /** An element of an integer type, with its words read as unsigned. */
  public BigInteger unsigned(int index) {
    ByteBuffer highestFirst = ByteBuffer.allocate(width * Long.BYTES);
    for (int word = width - 1; word >= 0; word--) {
      highestFirst.putLong(words[index * width + word]);
    }
    return new BigInteger(1, highestFirst.array());
  }

  /** The relative L2 distance of floating values from the right ones. */
  public double relativeErrorFrom(Values expected) {
    double error = 0;
    double norm = 0;
    for (int i = 0; i < floats.length; i++) {
      double difference = floats[i] - expected.floats[i];
      error += difference * difference;
      norm += expected.floats[i] * expected.floats[i];
    }
    return Math.sqrt(error / norm);
  }

  /** Copies a run of elements from {@code source}. */
  public void copy(int to, Values source, int from, int count) {
    if (floats.length > 0) {
      System.arraycopy(source.floats, from * width, floats, to * width, count * width);
    } else {
      System.arraycopy(source.words, from * width, words, to * width, count * width);
    }
  }

  /** Copies elements that lie a step apart. */
  public void copy(int to, int toStep, Values source, int from, int fromStep, int count) {
    if (toStep == 1 && fromStep == 1) {
      copy(to, source, from, count);
      return;
    }
    for (int i = 0; i < count; i++) {
      set(to + i * toStep, source, from + i * fromStep);
    }
  }

  /** Copies one element from {@code source}. */
  public void set(int to, Values source, int from) {
    if (width > 2) {
      copy(to, source, from, 1);
    } else if (words.length > 0) {
      words[to] = source.words[from];
    } else if (width == 1) {
      floats[to] = source.floats[from];
    } else {
      floats[2 * to] = source.floats[2 * from];
      floats[2 * to + 1] = source.floats[2 * from + 1];
    }
  }
}
