package dev.twiddle.spark.internal.codec;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Word;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** Copies Spark's numbers of one type into a batch's: in bulk if they are the same. */
public record Numbers(DataType source, ElementType target) implements Serializable {
  static Optional<Numbers> of(DataType source, Domain domain) {
    if (domain == Domain.ANY && source instanceof BooleanType) {
      return Optional.of(new Numbers(source, Word.BOOLEAN));
    }
    if (domain == Domain.INTEGER || (domain == Domain.ANY && source instanceof IntegralType)) {
      return Optional.of(new Numbers(source, source instanceof LongType ? Word.LONG : Word.INT))
          .filter(numbers -> source instanceof IntegralType || source instanceof NullType);
    }
    return Optional.of(new Numbers(source, source instanceof FloatType ? Real.FLOAT : Real.DOUBLE))
        .filter(numbers -> isNumeric(source));
  }

  static boolean isNumeric(DataType type) {
    return type instanceof NumericType || type instanceof NullType;
  }

  static BadRowException nullElement(int position, String ofWhat) {
    return new BadRowException("element " + position + ofWhat + " (counting from 0) is NULL");
  }

  /** An array's own bytes, if it has no NULL and a copy would be just the same. */
  @Nullable ByteBuffer view(ArrayData array) {
    if (isCopiedAsItIs()
        && array instanceof UnsafeArrayData unsafe
        && unsafe.getBaseObject() instanceof byte[] bytes
        && !hasNullBit(unsafe)) {
      int length = array.numElements();
      long start = unsafe.getBaseOffset() + UnsafeArrayData.calculateHeaderPortionInBytes(length);
      return HostMemory.slice(
          ByteBuffer.wrap(bytes),
          start - Platform.BYTE_ARRAY_OFFSET,
          (long) length * target.bytes());
    }
    return null;
  }

  /** Fills a buffer with an array. A message about one of its elements says {@code ofWhat}. */
  void copy(ArrayData array, ByteBuffer plane, Supplier<String> ofWhat) {
    ByteBuffer view = view(array);
    if (view != null) {
      plane.put(0, view, 0, plane.capacity());
      return;
    }
    int length = array.numElements();
    if (!(array instanceof UnsafeArrayData unsafe) || hasNullBit(unsafe)) {
      for (int i = 0; i < length; i++) {
        if (array.isNullAt(i)) {
          throw nullElement(i, ofWhat.get());
        }
      }
    }
    if (target == Real.DOUBLE && source instanceof IntegralType) {
      integersToDoubles(array, plane);
    } else if (!isCopiedAsItIs()) {
      for (int i = 0; i < length; i++) {
        convert(array, i, plane, i);
      }
    } else if (target == Real.FLOAT) {
      plane.asFloatBuffer().put(array.toFloatArray());
    } else if (target == Real.DOUBLE) {
      plane.asDoubleBuffer().put(array.toDoubleArray());
    } else if (target == Word.INT) {
      plane.asIntBuffer().put(array.toIntArray());
    } else {
      plane.asLongBuffer().put(array.toLongArray());
    }
  }

  /** Samples often come as integers, so each size has a loop that asks nothing of an element. */
  private void integersToDoubles(ArrayData array, ByteBuffer plane) {
    int length = array.numElements();
    switch (source.defaultSize()) {
      case Byte.BYTES -> {
        for (int i = 0; i < length; i++) {
          plane.putDouble(Double.BYTES * i, array.getByte(i));
        }
      }
      case Short.BYTES -> {
        for (int i = 0; i < length; i++) {
          plane.putDouble(Double.BYTES * i, array.getShort(i));
        }
      }
      case Integer.BYTES -> {
        for (int i = 0; i < length; i++) {
          plane.putDouble(Double.BYTES * i, array.getInt(i));
        }
      }
      default -> {
        for (int i = 0; i < length; i++) {
          plane.putDouble(Double.BYTES * i, (double) array.getLong(i));
        }
      }
    }
  }

  private boolean isCopiedAsItIs() {
    return target != Word.BOOLEAN && source.equals(SparkTypes.ofNumber(target));
  }

  /** Copies one number that is not NULL. */
  void convert(SpecializedGetters from, int ordinal, ByteBuffer plane, int position) {
    if (target == Real.FLOAT) {
      plane.putFloat(Float.BYTES * position, from.getFloat(ordinal));
    } else if (target == Real.DOUBLE) {
      plane.putDouble(Double.BYTES * position, asDouble(from, ordinal, source));
    } else if (target == Word.LONG) {
      plane.putLong(Long.BYTES * position, from.getLong(ordinal));
    } else if (target == Word.BOOLEAN) {
      plane.putInt(Integer.BYTES * position, from.getBoolean(ordinal) ? 1 : 0);
    } else {
      plane.putInt(Integer.BYTES * position, (int) asLong(from, ordinal, source));
    }
  }

  public static double asDouble(SpecializedGetters from, int ordinal, DataType source) {
    if (source instanceof DoubleType) {
      return from.getDouble(ordinal);
    }
    if (source instanceof FloatType) {
      return from.getFloat(ordinal);
    }
    if (source instanceof DecimalType decimal) {
      return from.getDecimal(ordinal, decimal.precision(), decimal.scale()).toDouble();
    }
    return (double) asLong(from, ordinal, source);
  }

  /** Of an integer, a date or a timestamp. */
  public static long asLong(SpecializedGetters from, int ordinal, DataType source) {
    return switch (source.defaultSize()) {
      case Byte.BYTES -> from.getByte(ordinal);
      case Short.BYTES -> from.getShort(ordinal);
      case Integer.BYTES -> from.getInt(ordinal);
      default -> from.getLong(ordinal);
    };
  }

  /** The null bits lie between the array's count and its elements. */
  private static boolean hasNullBit(UnsafeArrayData array) {
    int header = UnsafeArrayData.calculateHeaderPortionInBytes(array.numElements());
    long bits = 0;
    for (int offset = Long.BYTES; offset < header; offset += Long.BYTES) {
      bits |= Platform.getLong(array.getBaseObject(), array.getBaseOffset() + offset);
    }
    return bits != 0;
  }
}
