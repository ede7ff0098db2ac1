package dev.twiddle.internal.library.aggregate;

import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.internal.value.Value;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an element-wise aggregate has seen of one group. A method throws {@link BadRowException}
 * with the bare cause.
 *
 * <p>Streaming checkpoints store its serialised form. Version 1 is, in little-endian order: the
 * version byte; the {@link Statistic}'s code as a byte; a byte that adds 1 for a matrix, 2 for
 * complex numbers and 4 for a spectrum; the count of rows as a long; the count of a row's lines and
 * the length of each as ints, which are 0 with no rows; a spectrum's frequencies; and the arrays
 * below. Each has a double for each number of a row, with the real parts before the imaginary ones.
 *
 * <ul>
 *   <li>A sum or an average: the sums, and their rounding errors.
 *   <li>A least or a greatest value: those.
 *   <li>A standard deviation: a first row, the means less that row, the sums of squared distances
 *       from the means, and their rounding errors.
 *   <li>A median: every row.
 * </ul>
 */
public final class ElementwiseState {
  private static final byte VERSION = 1;
  private static final int HEADER_BYTES = 3 + Long.BYTES + 2 * Integer.BYTES;

  private final ElementwiseFunction function;
  private long rows;
  private Layout layout = new Layout(0, 0, new double[0]);
  private Accumulator accumulator;

  public ElementwiseState(ElementwiseFunction function) {
    this.function = function;
    this.accumulator = function.statistic().accumulator(0);
  }

  public void add(Operand row, RowScratch scratch) {
    ElementType type = function.values().element();
    Layout given = Layout.of(row, type);
    if (rows == 0) {
      start(given);
    }
    layout.checkSame(given, function.values().isMatrix());
    accumulator.add(scratch.read(row, Real.precisionOf(type), layout.width(type)), rows);
    rows++;
  }

  private void start(Layout first) {
    layout = first;
    accumulator = function.statistic().accumulator(first.width(function.values().element()));
  }

  /** Takes the rows of another state, which must not be used again. */
  public void merge(ElementwiseState other) {
    if (rows == 0) {
      layout = other.layout;
      accumulator = other.accumulator;
    } else if (other.rows > 0) {
      layout.checkSame(other.layout, function.values().isMatrix());
      accumulator.merge(other.accumulator, rows, other.rows);
    }
    rows += other.rows;
  }

  /** The result so far, or null if there are too few rows for one. */
  public @Nullable Value result() {
    if (rows < (function.statistic() == Statistic.STDDEV ? 2 : 1)) {
      return null;
    }
    double[] numbers = accumulator.result(rows);
    if (function.statistic() == Statistic.AVG) {
      Arrays.setAll(numbers, i -> numbers[i] / rows);
    }
    return function.valueOf(numbers, layout);
  }

  public byte[] serialize() {
    List<DoubleBuffer> contents = contents();
    int numbers = contents.stream().mapToInt(DoubleBuffer::remaining).sum();
    ByteBuffer bytes =
        ByteBuffer.allocate(HEADER_BYTES + Double.BYTES * numbers).order(ByteOrder.LITTLE_ENDIAN);
    bytes.put(VERSION).put(function.statistic().code).put(formOfRows());
    bytes.putLong(rows).putInt(layout.lines()).putInt(layout.length());
    contents.forEach(bytes.asDoubleBuffer()::put);
    return bytes.array();
  }

  /** Reads a state, or throws {@link IllegalStateException} if it is not this function's. */
  public static ElementwiseState deserialize(ElementwiseFunction function, byte[] stored) {
    ElementwiseState state = new ElementwiseState(function);
    ByteBuffer bytes = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN);
    state.checkHeader(bytes);
    state.rows = bytes.getLong();
    if (state.rows > 0) {
      int lines = bytes.getInt();
      int length = bytes.getInt();
      state.start(new Layout(lines, length, new double[function.isSpectrum() ? length : 0]));
      DoubleBuffer numbers = bytes.asDoubleBuffer();
      state.contents().forEach(part -> numbers.get(part.array(), 0, part.remaining()));
    }
    return state;
  }

  /** Spark sees only that a state is binary, so it cannot tell that a query has been changed. */
  private void checkHeader(ByteBuffer bytes) {
    String prefix = function.statistic().sqlName() + ": the stored state ";
    byte version = bytes.get();
    if (version != VERSION) {
      throw new IllegalStateException(
          prefix + "has version " + version + ", and needs a later Twiddle");
    }
    if (bytes.get() != function.statistic().code || bytes.get() != formOfRows()) {
      throw new IllegalStateException(
          prefix
              + "is of another aggregate or type of row; a changed query needs a new checkpoint");
    }
  }

  private byte formOfRows() {
    return (byte)
        ((function.values().isMatrix() ? 1 : 0)
            + (function.isComplex() ? 2 : 0)
            + (function.isSpectrum() ? 4 : 0));
  }

  private List<DoubleBuffer> contents() {
    return rows == 0
        ? List.of()
        : Stream.concat(
                Stream.of(DoubleBuffer.wrap(layout.freq())), accumulator.contents(rows).stream())
            .toList();
  }
}
