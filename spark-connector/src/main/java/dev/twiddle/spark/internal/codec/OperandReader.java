package dev.twiddle.spark.internal.codec;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.batch.Operand;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.ring.ElementType;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructType;

/** Turns the values of one Spark type into operands. */
public sealed interface OperandReader extends Serializable {
  ElementType type();

  /** A view of a value that is not NULL. */
  Operand read(Object value);

  /**
   * The position of {@code re} in a struct of {@code re} and {@code im}, or in an array of those;
   * else -1.
   */
  static int realField(DataType type) {
    DataType element = type instanceof ArrayType array ? array.elementType() : type;
    List<String> names =
        element instanceof StructType struct
            ? Arrays.stream(struct.fieldNames()).map(name -> name.toLowerCase(Locale.ROOT)).toList()
            : List.of();
    return names.size() == 2 && names.contains("im") ? names.indexOf("re") : -1;
  }

  /**
   * The reader for a type, if a function with this domain can take it.
   *
   * @param realField what {@link #realField} gave when the query was analysed. The optimizer may
   *     since have moved the call into a branch of a union, whose fields have other names.
   */
  static Optional<OperandReader> of(DataType type, RowFunction.Domain domain, int realField) {
    // The literal NULL and the literal array() have no type of their own.
    DataType known = type instanceof NullType ? DataTypes.createArrayType(type) : type;
    if (known instanceof ArrayType array) {
      Optional<OperandReader> plain = Numbers.of(array.elementType(), domain).map(Plain::new);
      return plain.or(
          () ->
              Parts.of(array.elementType(), domain, realField, part -> part)
                  .map(ArrayOfStructs::new));
    }
    return Parts.of(
            known,
            domain,
            realField,
            part -> part instanceof ArrayType array ? array.elementType() : DataTypes.StringType)
        .map(StructOfArrays::new);
  }

  /** What {@link #of} accepts, for a message. */
  static String describe(RowFunction.Domain domain) {
    return switch (domain) {
      case REAL -> "an array of numbers";
      case COMPLEX ->
          "an array of numbers, a struct<re, im> of two such arrays, or an array of struct<re, im>";
      case INTEGER -> "an array of integers";
    };
  }

  record Plain(Numbers numbers) implements OperandReader {
    @Override
    public ElementType type() {
      return numbers.target();
    }

    @Override
    public Operand read(Object value) {
      ArrayData array = (ArrayData) value;
      return Operand.of(array::numElements, row -> numbers.copy(array, row, ""));
    }
  }

  record StructOfArrays(Parts parts) implements OperandReader {
    @Override
    public ElementType type() {
      return parts.type();
    }

    @Override
    public Operand read(Object value) {
      InternalRow struct = (InternalRow) value;
      return Operand.of(
          () ->
              Operand.complexLength(
                  array(struct, parts.re()).numElements(), array(struct, parts.im()).numElements()),
          row ->
              parts.forEach(
                  row,
                  (part, plane) ->
                      part.numbers().copy(array(struct, part), plane, " of " + part.name())));
    }

    private static ArrayData array(InternalRow struct, Parts.Part part) {
      if (struct.isNullAt(part.ordinal())) {
        throw new BadRowException(part.name() + " is NULL");
      }
      return struct.getArray(part.ordinal());
    }
  }

  record ArrayOfStructs(Parts parts) implements OperandReader {
    @Override
    public ElementType type() {
      return parts.type();
    }

    @Override
    public Operand read(Object value) {
      ArrayData array = (ArrayData) value;
      return Operand.of(
          array::numElements, row -> parts.forEach(row, (part, plane) -> copy(array, part, plane)));
    }

    private static void copy(ArrayData array, Parts.Part part, ByteBuffer plane) {
      for (int i = 0; i < array.numElements(); i++) {
        InternalRow number = array.isNullAt(i) ? null : array.getStruct(i, 2);
        if (number == null || number.isNullAt(part.ordinal())) {
          throw Numbers.nullElement(i, number == null ? "" : " of " + part.name());
        }
        part.numbers().convert(number, part.ordinal(), plane, i);
      }
    }
  }
}
