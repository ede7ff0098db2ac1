package dev.twiddle.internal.jvm;

import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.ring.ElementType;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;

/**
 * The rows of an input or an output, in the layout that {@link Values} describes. It stands at one
 * row, which it reads and writes where it lies.
 */
final class RowBuffer implements Source {
  private static final ByteBuffer NO_ROWS = ByteBuffer.allocate(0);

  private final ElementType type;
  private final int scalarBytes;
  private final int width;
  private ByteBuffer bytes = NO_ROWS;
  private DoubleBuffer doubles = NO_ROWS.asDoubleBuffer();
  private FloatBuffer floats = NO_ROWS.asFloatBuffer();
  private LongBuffer longs = NO_ROWS.asLongBuffer();
  private float[] narrow = {};

  /** Where the row starts, counted in machine numbers. */
  private int start;

  private int length;

  RowBuffer(ElementType type) {
    this.type = type;
    scalarBytes = type.scalarBytes();
    width = type.isFloating() ? 0 : type.words();
  }

  /** Stands before the first of these rows. */
  void open(ByteBuffer rows) {
    bytes = HostMemory.slice(rows, 0, rows.limit());
    doubles = bytes.asDoubleBuffer();
    floats = bytes.asFloatBuffer();
    longs = bytes.asLongBuffer();
    start = 0;
    length = 0;
  }

  /** Lets go of the rows. */
  void close() {
    open(NO_ROWS);
  }

  void nextRow(int newLength) {
    start += length * type.planes();
    length = newLength;
  }

  @Override
  public void read(int first, int step, int count, Tile to, int at) {
    if (step != 1 || (width > 0 && scalarBytes < Long.BYTES)) {
      for (int i = 0; i < count; i++) {
        readOne(first + i * step, to, at + i);
      }
    } else if (width > 0) {
      longs.get((start + first) * width, to.words, at * width, count * width);
    } else {
      readPlane(start + first, to.re, at, count);
      if (to.isComplex()) {
        readPlane(start + length + first, to.im, at, count);
      }
    }
  }

  @Override
  public void pick(int[] positions, int count, Tile to, int at) {
    for (int i = 0; i < count; i++) {
      readOne(positions[i], to, at + i);
    }
  }

  /** Writes the first elements of a tile, at most {@link Tile#LENGTH}, from a position on. */
  void write(int first, Tile from, int count) {
    int at = start + first;
    if (width == 0) {
      writePlane(at, from.re, count);
      if (from.isComplex()) {
        writePlane(at + length, from.im, count);
      }
    } else if (scalarBytes >= Long.BYTES) {
      longs.put(at * width, from.words, 0, count * width);
    } else {
      for (int i = 0; i < count; i++) {
        if (scalarBytes == Byte.BYTES) {
          bytes.put(at + i, (byte) from.words[i]);
        } else {
          bytes.putInt(Integer.BYTES * (at + i), (int) from.words[i]);
        }
      }
    }
  }

  private void readOne(int position, Tile to, int at) {
    int index = start + position;
    if (width == 0) {
      to.re[at] = real(index);
      if (to.isComplex()) {
        to.im[at] = real(index + length);
      }
    } else if (scalarBytes == Byte.BYTES) {
      to.words[at] = bytes.get(index);
    } else if (scalarBytes == Integer.BYTES) {
      to.words[at] = bytes.getInt(Integer.BYTES * index);
    } else {
      for (int word = 0; word < width; word++) {
        to.words[at * width + word] = bytes.getLong(Long.BYTES * (index * width + word));
      }
    }
  }

  private double real(int index) {
    return scalarBytes == Float.BYTES
        ? bytes.getFloat(Float.BYTES * index)
        : bytes.getDouble(Double.BYTES * index);
  }

  private void readPlane(int index, double[] to, int at, int count) {
    if (scalarBytes == Double.BYTES) {
      doubles.get(index, to, at, count);
      return;
    }
    for (int done = 0; done < count; done += Tile.LENGTH) {
      int some = Math.min(Tile.LENGTH, count - done);
      float[] piece = narrow(some);
      floats.get(index + done, piece, 0, some);
      for (int i = 0; i < some; i++) {
        to[at + done + i] = piece[i];
      }
    }
  }

  private void writePlane(int index, double[] from, int count) {
    if (scalarBytes == Double.BYTES) {
      doubles.put(index, from, 0, count);
      return;
    }
    float[] piece = narrow(count);
    for (int i = 0; i < count; i++) {
      piece[i] = (float) from[i];
    }
    floats.put(index, piece, 0, count);
  }

  private float[] narrow(int count) {
    if (narrow.length < count) {
      narrow = new float[count];
    }
    return narrow;
  }
}
