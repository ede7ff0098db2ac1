package dev.twiddle.spark.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Value;
import dev.twiddle.internal.value.ValueType;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark's own writer is the reference, since it groups and joins rows by their bytes. */
class ArrayCodecTest {
  private final Random random = new Random(15);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void arraysHaveTheBytesThatSparkWouldWrite(boolean isMatrix) {

    for (ElementType type : List.of(Real.DOUBLE, Real.FLOAT, Word.BOOLEAN)) {
      DataType column = SparkTypes.of(new ValueType.Array(type, isMatrix));
      ResultWriter writer = new ResultWriter(column);
      UnsafeProjection toRow = UnsafeProjection.create(new DataType[] {column});
      // The sizes fall, so that each array is written over the remains of a larger one.
      for (int lines : isMatrix ? new int[] {65, 64, 3, 1, 0} : new int[] {1}) {
        for (int width : new int[] {129, 65, 64, 7, 2, 1, 0}) {
          ArrayValue value = ArrayValue.onHeap(type, lines * width);
          Object[] arrays = new Object[lines];
          Arrays.setAll(arrays, line -> fill(value, line * width, width));
          Object expected = isMatrix ? new GenericArrayData(arrays) : arrays[0];

          assertThat(writer.write(isMatrix ? new Value.Matrix(value, lines) : value))
              .as("%d by %d of %s", lines, width, type)
              .isEqualTo(toRow.apply(rowOf(expected)).getArray(0));
        }
      }
    }
  }

  @Test
  void onlyAnArrayThatNeedsNoConversionAndHasNoNullIsReadWhereItLies() {
    Numbers floats = new Numbers(DataTypes.FloatType, Real.FLOAT);
    ArrayData array = inARow(1f, 2f, 3f);

    assertThat(floats.view(array).asFloatBuffer())
        .isEqualTo(FloatBuffer.wrap(new float[] {1, 2, 3}));
    assertThat(floats.view(inARow(1f, null, 3f))).isNull();
    assertThat(new Numbers(DataTypes.FloatType, Real.DOUBLE).view(array)).isNull();
  }

  @Test
  void integersOfEverySizeBecomeDoubles() {
    Map<DataType, Object> arrays =
        Map.of(
            DataTypes.ByteType, new byte[] {-128, 0, 127},
            DataTypes.ShortType, new short[] {-128, 0, 127},
            DataTypes.IntegerType, new int[] {-128, 0, 127},
            DataTypes.LongType, new long[] {-128, 0, 127});
    arrays.forEach(
        (type, integers) -> {
          ByteBuffer doubles = ArrayValue.onHeap(Real.DOUBLE, 3).row();
          new Numbers(type, Real.DOUBLE).copy(ArrayData.toArrayData(integers), doubles, () -> "");
          assertThat(Values.read(Real.DOUBLE, doubles).floats()).containsExactly(-128, 0, 127);
        });
  }

  /** Puts noise in a stretch of an array, and returns that as boxed numbers. */
  private ArrayData fill(ArrayValue array, int first, int count) {
    Object[] boxed = new Object[count];
    for (int i = 0; i < count; i++) {
      double number = random.nextGaussian();
      if (array.type() == Word.BOOLEAN) {
        array.row().putInt(Integer.BYTES * (first + i), number > 0 ? 1 : 0);
        boxed[i] = number > 0;
      } else {
        array.setReal(first + i, number);
        boxed[i] = Value.Scalar.of((Real) array.type(), number).number();
      }
    }
    return new GenericArrayData(boxed);
  }

  private static ArrayData inARow(Object... floats) {
    return UnsafeProjection.create(new DataType[] {DataTypes.createArrayType(DataTypes.FloatType)})
        .apply(rowOf(new GenericArrayData(floats)))
        .getArray(0);
  }

  private static InternalRow rowOf(Object value) {
    return new GenericInternalRow(new Object[] {value});
  }
}
