package dev.twiddle.spark.internal.codec;

import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Value;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

/** Spark's own projection is the reference, since it groups and joins rows by their bytes. */
class RowWriterTest {
  private static final UTF8String KEY = UTF8String.fromString("pump 7, drive end");

  private final RowWriter writer = new RowWriter(3, 2);

  @Test
  void everyKindOfValueHasTheBytesThatSparkWouldWrite() {
    ArrayValue complex = ArrayValue.of(Values.of(Complex.FLOAT, new double[] {1, 2, 1, 2, 1, 2}));
    ArrayValue bytes = new ArrayValue(Word.BYTE, ByteBuffer.wrap(new byte[] {1, 2, 3}));
    Value peak = Value.Struct.of(new Value.Scalar(7), new Value.Scalar(0.5), new Value.Flag(true));

    check(
        "struct<re: array<float>, im: array<float>>",
        complex,
        row(array(1f, 1f, 1f), array(2f, 2f, 2f)));
    check(
        "array<struct<a: int, b: double, c: boolean>>",
        sequence(peak, peak),
        array(row(7, 0.5, true), row(7, 0.5, true)));
    check("array<binary>", new Value.Matrix(bytes, 1), array((Object) new byte[] {1, 2, 3}));
    check(
        "array<float>",
        sequence(new Value.Scalar(1f), new Value.Scalar(2f), new Value.Scalar(3f)),
        array(1f, 2f, 3f));
    check(
        "array<boolean>",
        sequence(new Value.Flag(false), new Value.Flag(true)),
        array(false, true));
    check("array<double>", sequence(), array());
    check("binary", bytes, new byte[] {1, 2, 3});
    check("array<double>", null, null);
    check("bigint", new Value.Scalar(-1L << 40), -1L << 40);
    check("int", new Value.Scalar(-1), -1);
  }

  @Test
  void resultsMayComeBeforeAndAmongManyOtherColumns() {
    DataType[] types = new DataType[70];
    Object[] fields = new Object[types.length];
    Arrays.fill(types, StringType);
    Arrays.fill(fields, KEY);
    for (int ordinal : new int[] {0, 66}) {
      types[ordinal] = LongType;
      fields[ordinal] = 0L;
    }
    UnsafeRow others = UnsafeProjection.create(types).apply(row(fields));
    UnsafeValue first = UnsafeValue.of(ArrayValue.tabulate(Real.DOUBLE, 3, i -> i));

    UnsafeRow written =
        new RowWriter(types.length, 0, 66).write(others, List.of(first, UnsafeValue.NULL));

    assertThat(written.getArray(0).toDoubleArray()).containsExactly(0, 1, 2);
    assertThat(IntStream.range(0, types.length).filter(written::isNullAt)).containsExactly(66);
    assertThat(IntStream.of(1, 65, 67, 69).mapToObj(written::getUTF8String)).containsOnly(KEY);
  }

  @Test
  void aLongRowHasABufferOfJustItsSize() {
    UnsafeRow written = write(ArrayValue.onHeap(Complex.FLOAT, (1 << 20) + 1));

    assertThat((byte[]) written.getBaseObject()).hasSize(written.getSizeInBytes());
    assertThat(written.getStruct(2, 2).getArray(1).numElements()).isEqualTo((1 << 20) + 1);
    assertThat(written.getUTF8String(0)).isEqualTo(KEY);
  }

  @Test
  void resultsThatNoRowCanHoldAreRefused() {
    Value mebibyte = ArrayValue.onHeap(Real.DOUBLE, 1 << 17);

    assertThatThrownBy(() -> write(new Value.Sequence(Collections.nCopies(2048, mebibyte))))
        .hasMessageContaining("a row of Spark holds under 2 GiB");
  }

  private void check(String type, Value value, Object expected) {
    UnsafeRow written = write(value);

    assertThat(written).as(type).isEqualTo(bySpark(DataType.fromDDL(type), expected));
    assertThat(UnsafeValue.of(value).bytes())
        .as(type)
        .isEqualTo(written.getSizeInBytes() - bySpark(LongType, 0L).getSizeInBytes());
  }

  private UnsafeRow write(Value value) {
    return writer.write(bySpark(LongType, 0L), List.of(UnsafeValue.of(value)));
  }

  private static UnsafeRow bySpark(DataType type, Object last) {
    return UnsafeProjection.create(new DataType[] {StringType, LongType, type})
        .apply(row(KEY, null, last));
  }

  private static Value sequence(Value... items) {
    return new Value.Sequence(List.of(items));
  }

  private static InternalRow row(Object... fields) {
    return new GenericInternalRow(fields);
  }

  private static GenericArrayData array(Object... elements) {
    return new GenericArrayData(elements);
  }
}
