package dev.twiddle.spark.internal.codec;

import dev.twiddle.internal.batch.Operand;
import dev.twiddle.internal.batch.SpectrumOperand;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Word;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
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
   * The position of {@code re} in a complex struct or an array of those, or of {@code freq} in a
   * spectrum; else -1.
   */
  static int firstField(DataType type, RowFunction.Domain domain) {
    List<String> wanted =
        domain == RowFunction.Domain.SPECTRUM ? List.of("freq", "power") : List.of("re", "im");
    DataType element = type instanceof ArrayType array ? array.elementType() : type;
    List<String> names =
        element instanceof StructType struct
            ? Arrays.stream(struct.fieldNames()).map(name -> name.toLowerCase(Locale.ROOT)).toList()
            : List.of();
    return names.size() == 2 && names.contains(wanted.get(1)) ? names.indexOf(wanted.get(0)) : -1;
  }

  /**
   * The reader for a type, if a function with this domain can take it.
   *
   * @param firstField what {@link #firstField} gave when the query was analysed. The optimizer may
   *     since have moved the call into a branch of a union, whose fields have other names.
   */
  static Optional<OperandReader> of(DataType type, RowFunction.Domain domain, int firstField) {
    if (domain == RowFunction.Domain.SPECTRUM) {
      return FreqAndPower.of(type, firstField);
    }
    Optional<Word> binary =
        Stream.of(Word.BYTE, Word.WIDE, Word.LIMB).filter(domain::takes).findFirst();
    if (binary.isPresent()) {
      return binary
          .filter(word -> type instanceof BinaryType || type instanceof NullType)
          .map(Bytes::new);
    }
    // The literal NULL and the literal array() have no type of their own.
    DataType known = type instanceof NullType ? DataTypes.createArrayType(type) : type;
    if (known instanceof ArrayType array) {
      Optional<OperandReader> plain = Numbers.of(array.elementType(), domain).map(Plain::new);
      return plain.or(
          () ->
              Parts.of(array.elementType(), domain, firstField, part -> part)
                  .map(ArrayOfStructs::new));
    }
    return Parts.of(
            known,
            domain,
            firstField,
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
      case BYTES -> "binary";
      case WIDE -> "binary, with 32 big-endian bytes an element";
      case BIG_INTEGER -> "binary, in big-endian two's complement";
      case SPECTRUM -> "a struct<freq, power> of two arrays of numbers";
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

  record Bytes(Word type) implements OperandReader {
    @Override
    public Operand read(Object value) {
      return Operand.binary(type, (byte[]) value);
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
      return Operand.complex(parts.type(), parts.re().arrayIn(struct), parts.im().arrayIn(struct));
    }
  }

  record FreqAndPower(Parts.Part freq, Parts.Part power) implements OperandReader {
    static Optional<OperandReader> of(DataType type, int freqField) {
      if (type instanceof NullType) {
        return of(StructType.fromDDL("freq array<double>, power array<double>"), 0);
      }
      if (freqField < 0 || !(type instanceof StructType struct)) {
        return Optional.empty();
      }
      return numbers(struct, freqField)
          .flatMap(
              freq ->
                  numbers(struct, 1 - freqField)
                      .map(
                          power ->
                              new FreqAndPower(
                                  new Parts.Part(
                                      "freq", freqField, new Numbers(freq.source(), Real.DOUBLE)),
                                  new Parts.Part("power", 1 - freqField, power))));
    }

    private static Optional<Numbers> numbers(StructType struct, int field) {
      return struct.apply(field).dataType() instanceof ArrayType array
          ? Numbers.of(array.elementType(), RowFunction.Domain.REAL)
          : Optional.empty();
    }

    @Override
    public ElementType type() {
      return power.numbers().target();
    }

    @Override
    public Operand read(Object value) {
      return new SpectrumOperand(
          freq.arrayIn((InternalRow) value), power.arrayIn((InternalRow) value));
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
