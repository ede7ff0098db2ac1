package dev.twiddle.internal.answer;

import dev.twiddle.internal.backend.HostMemory;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntToDoubleFunction;

/** One row's array. */
public record Result(ElementType type, ByteBuffer row) implements Answer {
  /** Zeros. */
  public static Result onHeap(ElementType type, int length) {
    return new Result(
        type, ByteBuffer.allocate(length * type.bytes()).order(ByteOrder.nativeOrder()));
  }

  public static Result tabulate(Real type, int length, IntToDoubleFunction element) {
    Result result = onHeap(type, length);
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

  void multiplyBy(double factor) {
    int length = factor == 1 ? 0 : length();
    for (int i = 0; i < length; i++) {
      setReal(i, real(i) * factor);
    }
  }

  public int length() {
    return row.capacity() / type.bytes();
  }

  /** Copies a run of elements from another array of this type. */
  public void copy(int to, Result source, int from, int count) {
    int width = type.scalarBytes();
    for (int plane = 0; plane < type.planes(); plane++) {
      row.put(
          plane * (row.capacity() / 2) + to * width,
          source.row,
          plane * (source.row.capacity() / 2) + from * width,
          count * width);
    }
  }

  /** The real parts for plane 0 and the imaginary ones for plane 1. */
  public ByteBuffer plane(int plane) {
    return plane(row, type, plane);
  }

  /** One plane of a buffer that holds one row. */
  public static ByteBuffer plane(ByteBuffer row, ElementType type, int plane) {
    long bytes = row.capacity() / type.planes();
    return HostMemory.slice(row, plane * bytes, bytes);
  }
}
