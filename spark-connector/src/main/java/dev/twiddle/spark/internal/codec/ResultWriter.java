package dev.twiddle.spark.internal.codec;

import dev.twiddle.internal.batch.Result;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Factors;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** Turns results into Spark's values. Each value is valid until this writer makes the next. */
public final class ResultWriter {
  private final byte[][] planes = {new byte[0], new byte[0]};

  public static DataType sparkType(ElementType type) {
    ArrayType array = DataTypes.createArrayType(scalarType(type), /* containsNull= */ false);
    return type.planes() == 1
        ? array
        : new StructType().add("re", array, false).add("im", array, false);
  }

  static DataType scalarType(ElementType type) {
    boolean narrow = type.scalarBytes() == 4;
    if (type.isFloating()) {
      return narrow ? DataTypes.FloatType : DataTypes.DoubleType;
    }
    return narrow ? DataTypes.IntegerType : DataTypes.LongType;
  }

  public @Nullable Object write(@Nullable Result result) {
    if (result == null) {
      return null;
    }
    return result.type().planes() == 1
        ? array(result, 0)
        : new GenericInternalRow(new Object[] {array(result, 0), array(result, 1)});
  }

  private UnsafeArrayData array(Result result, int plane) {
    ByteBuffer numbers = result.plane(plane);
    int header = UnsafeArrayData.calculateHeaderPortionInBytes(result.length());
    int end = header + numbers.capacity();
    int size = Long.BYTES * Factors.ceilDiv(end, Long.BYTES);
    if (planes[plane].length < size) {
      planes[plane] = new byte[size];
    }
    byte[] bytes = planes[plane];
    Arrays.fill(bytes, 0, header, (byte) 0);
    Platform.putLong(bytes, Platform.BYTE_ARRAY_OFFSET, result.length());
    numbers.get(0, bytes, header, numbers.capacity());
    // Spark groups and joins rows by their bytes, padding included.
    Arrays.fill(bytes, end, size, (byte) 0);
    UnsafeArrayData array = new UnsafeArrayData();
    array.pointTo(bytes, Platform.BYTE_ARRAY_OFFSET, size);
    return array;
  }
}
