package dev.twiddle.internal.value;

import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Numbers along one axis, laid out as {@link dev.twiddle.internal.ring.Values} describes. */
public record ArrayValue(ElementType type, ByteBuffer row) implements Value {
  /** Zeros. */
  public static ArrayValue onHeap(ElementType type, int length) {
    return new ArrayValue(
        type, ByteBuffer.allocate(length * type.bytes()).order(ByteOrder.nativeOrder()));
  }

  public static ArrayValue tabulate(Real type, int length, IntToDoubleFunction element) {
    ArrayValue result = onHeap(type, length);
    for (int i = 0; i < length; i++) {
      result.setReal(i, element.applyAsDouble(i));
    }
    return result;
  }

  /** An element of a real array. */
  public double real(int index) {
    return type == Real.FLOAT
        ? row.getFloat(Float.BYTES * index)
        : row.getDouble(Double.BYTES * index);
  }

  public void setReal(int index, double value) {
    if (type == Real.FLOAT) {
      row.putFloat(Float.BYTES * index, (float) value);
    } else {
      row.putDouble(Double.BYTES * index, value);
    }
  }

  public static ArrayValue of(Values values) {
    ArrayValue array = onHeap(values.type(), values.length());
    values.write(array.row);
    return array;
  }

  /** A real or complex array with every number multiplied. This one is left as it was. */
  public ArrayValue times(double factor) {
    if (factor == 1) {
      return this;
    }
    ArrayValue numbers = new ArrayValue(Real.precisionOf(type), row);
    return new ArrayValue(
        type,
        tabulate(Real.precisionOf(type), numbers.length(), i -> numbers.real(i) * factor).row);
  }

  /** Views of equal parts of an array that is not complex. */
  public List<ArrayValue> split(int parts) {
    return IntStream.range(0, parts).mapToObj(part -> line(part, parts)).toList();
  }

  /** A view of one of those parts. */
  public ArrayValue line(int number, int lines) {
    long bytes = row.capacity() / lines;
    return new ArrayValue(type, HostMemory.slice(row, number * bytes, bytes));
  }

  /** The real parts for plane 0, and the imaginary ones for plane 1. */
  public ArrayValue part(int plane) {
    return new ArrayValue(Real.precisionOf(type), plane(row, type, plane));
  }

  public int length() {
    return row.capacity() / type.bytes();
  }

  /** Copies a run of elements from another array of this type. */
  public void copy(int to, ArrayValue source, int from, int count) {
    int width = type.scalarBytes();
    for (int plane = 0; plane < type.planes(); plane++) {
      row.put(
          plane * (row.capacity() / 2) + to * width,
          source.row,
          plane * (source.row.capacity() / 2) + from * width,
          count * width);
    }
  }

  /** One plane of a buffer that holds one row. */
  public static ByteBuffer plane(ByteBuffer row, ElementType type, int plane) {
    long bytes = row.capacity() / type.planes();
    return HostMemory.slice(row, plane * bytes, bytes);
  }
}
