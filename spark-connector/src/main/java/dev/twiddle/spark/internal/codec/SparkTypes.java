package dev.twiddle.spark.internal.codec;

import dev.twiddle.internal.ring.Binary;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.ValueType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The exact Spark type of each value type. No field and no element of a result is ever NULL. */
public final class SparkTypes {
  private SparkTypes() {}

  public static DataType of(ValueType type) {
    if (type instanceof ValueType.Struct struct) {
      StructType fields = new StructType();
      for (ValueType.Field field : struct.fields()) {
        fields = fields.add(field.name(), of(field.type()), /* nullable= */ false);
      }
      return fields;
    }
    if (type instanceof ValueType.Sequence sequence) {
      return arrayOf(of(sequence.item()));
    }
    if (Binary.holds(type.element())) {
      return DataTypes.BinaryType;
    }
    if (type.element() instanceof Complex) {
      return of(
          ValueType.Struct.of(
              new ValueType.Field("re", type.field(0)), new ValueType.Field("im", type.field(1))));
    }
    DataType number = ofNumber(type.element());
    if (type instanceof ValueType.Array array) {
      return array.isMatrix() ? arrayOf(arrayOf(number)) : arrayOf(number);
    }
    return number;
  }

  public static DataType ofVector(ElementType element) {
    return of(ValueType.vector(element));
  }

  static DataType ofNumber(ElementType type) {
    if (type == Word.BOOLEAN) {
      return DataTypes.BooleanType;
    }
    boolean narrow = type.scalarBytes() == Integer.BYTES;
    if (type.isFloating()) {
      return narrow ? DataTypes.FloatType : DataTypes.DoubleType;
    }
    return narrow ? DataTypes.IntegerType : DataTypes.LongType;
  }

  private static DataType arrayOf(DataType element) {
    return DataTypes.createArrayType(element, /* containsNull= */ false);
  }
}
