package dev.twiddle.spark.internal.codec;

import dev.twiddle.internal.answer.Answer;
import dev.twiddle.internal.answer.Result;
import dev.twiddle.internal.ring.Binary;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Turns answers into Spark's values. Each value is valid until this writer makes the next. */
public final class ResultWriter {
  private final ArrayWriter first = new ArrayWriter();
  private final ArrayWriter second = new ArrayWriter();

  public static DataType sparkType(Answer.Form form, ElementType type) {
    if (Binary.holds(type)) {
      return DataTypes.BinaryType;
    }
    DataType number = scalarType(type);
    DataType real = DataTypes.DoubleType;
    return switch (form) {
      case ARRAY ->
          type.planes() == 1 ? arrayOf(number) : pair("re", arrayOf(number), "im", arrayOf(number));
      case SPECTRUM -> pair("freq", arrayOf(real), "power", arrayOf(number));
      case PEAKS -> arrayOf(pair("freq", real, "power", number));
      case FRAMES ->
          pair(
              "freq",
              arrayOf(real),
              "frames",
              arrayOf(pair("time", real, "power", arrayOf(number))));
      case TOTAL -> real;
    };
  }

  public static DataType arrayOf(DataType element) {
    return DataTypes.createArrayType(element, /* containsNull= */ false);
  }

  static DataType scalarType(ElementType type) {
    boolean narrow = type.scalarBytes() == 4;
    if (type.isFloating()) {
      return narrow ? DataTypes.FloatType : DataTypes.DoubleType;
    }
    return narrow ? DataTypes.IntegerType : DataTypes.LongType;
  }

  public @Nullable Object write(@Nullable Answer answer) {
    if (answer instanceof Result array && Binary.holds(array.type())) {
      return Binary.encode(array.type(), array.row());
    }
    if (answer instanceof Result array) {
      return array.type().planes() == 1
          ? first.write(array)
          : row(
              first.write(array.plane(0), array.length()),
              second.write(array.plane(1), array.length()));
    }
    if (answer instanceof Answer.Spectrum spectrum) {
      return row(first.write(spectrum.freq()), second.write(spectrum.power()));
    }
    if (answer instanceof Answer.Peaks peaks) {
      return rows(peaks.freq(), i -> number(peaks.power(), i));
    }
    if (answer instanceof Answer.Frames frames) {
      return row(
          first.write(frames.freq()),
          rows(frames.times(), i -> new ArrayWriter().write(frames.frame(i))));
    }
    return answer instanceof Answer.Total total ? total.value() : null;
  }

  private static StructType pair(String first, DataType type, String second, DataType secondType) {
    return new StructType().add(first, type, false).add(second, secondType, false);
  }

  private static InternalRow row(Object... fields) {
    return new GenericInternalRow(fields);
  }

  /** An array of pairs of a number and its value. */
  private static ArrayData rows(Result numbers, IntFunction<Object> value) {
    return new GenericArrayData(
        IntStream.range(0, numbers.length())
            .mapToObj(i -> row(numbers.real(i), value.apply(i)))
            .toArray());
  }

  private static Object number(Result array, int index) {
    return array.type() == Real.FLOAT
        ? (Object) (float) array.real(index)
        : (Object) array.real(index);
  }
}
