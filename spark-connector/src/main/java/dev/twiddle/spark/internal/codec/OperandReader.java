package dev.twiddle.spark.internal.codec;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.internal.value.SpectrumOperand;
import dev.twiddle.internal.value.ValueType;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructType;

/** Turns the values of one Spark type into operands. */
public sealed interface OperandReader extends Serializable {
  ValueType type();

  /** A view of a value that is not NULL. */
  Operand read(Object value);

  /** This reader, with an integer that no double holds as a bad row. */
  default OperandReader withoutRounding() {
    return this;
  }

  /**
   * The position of {@code re} in a complex struct or an array of those, or of {@code freq} in a
   * spectrum; else -1.
   */
  static int firstField(DataType type, Domain domain) {
    List<String> wanted =
        domain == Domain.SPECTRUM ? List.of("freq", "power") : List.of("re", "im");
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
  static Optional<OperandReader> of(DataType type, Domain domain, int firstField) {
    if (domain == Domain.SPECTRUM) {
      return FreqAndPower.of(type, firstField);
    }
    Optional<Word> binary =
        Stream.of(Word.BYTE, Word.WIDE, Word.LIMB)
            .filter(word -> domain.takes(ValueType.vector(word)))
            .findFirst();
    if (binary.isPresent()) {
      return binary
          .filter(word -> type instanceof BinaryType || type instanceof NullType)
          .map(Bytes::new);
    }
    if (domain == Domain.ANY && !(type instanceof ArrayType || type instanceof NullType)) {
      return firstField >= 0
          ? StructOfArrays.of(type, firstField).or(() -> Scalar.of(type, firstField))
          : Scalar.of(type, firstField);
    }
    if (firstField >= 0 && (domain == Domain.COMPLEX || domain == Domain.ANY)) {
      return type instanceof ArrayType array
          ? ArrayOfStructs.of((StructType) array.elementType(), firstField)
          : StructOfArrays.of(type, firstField);
    }
    // The literal NULL and the literal array() have no type of their own.
    DataType known = type instanceof NullType ? DataTypes.createArrayType(type) : type;
    return ArrayReader.of(known, domain).map(Plain::new);
  }

  /** What {@link #of} accepts, for a message. */
  static String describe(Domain domain) {
    return switch (domain) {
      case REAL -> "an array of numbers";
      case COMPLEX ->
          "an array of numbers, a struct<re, im> of two such arrays, or an array of struct<re, im>";
      case INTEGER -> "an array of integers";
      case BYTES -> "binary";
      case WIDE -> "binary, with each element unsigned in 32 big-endian bytes";
      case BIG_INTEGER -> "binary, in big-endian two's complement";
      case SPECTRUM -> "a struct<freq, power> of two arrays of numbers";
      case ANY ->
          "a number or a boolean, an array or a matrix of them, or a struct<re, im> of two numbers, arrays or matrices";
    };
  }

  record Plain(ArrayReader reader) implements OperandReader {
    @Override
    public ValueType type() {
      return reader.type();
    }

    @Override
    public Operand read(Object value) {
      return reader.read(() -> (ArrayData) value, "");
    }

    @Override
    public OperandReader withoutRounding() {
      return reader.numbers().source() instanceof LongType ? new UnroundedLongs(this) : this;
    }
  }

  /** Bigints as doubles, where they may be residues whose every bit counts. */
  record UnroundedLongs(Plain plain) implements OperandReader {
    @Override
    public ValueType type() {
      return plain.type();
    }

    @Override
    public Operand read(Object value) {
      Operand doubles = plain.read(value);
      return Operand.of(
          doubles::length,
          row -> {
            doubles.copyTo(row);
            checkExact((ArrayData) value);
          });
    }

    private static void checkExact(ArrayData array) {
      for (int i = 0; i < array.numElements(); i++) {
        long integer = array.getLong(i);
        if ((long) (double) integer != integer || integer == Long.MAX_VALUE) {
          throw new BadRowException(
              "element "
                  + i
                  + " (counting from 0) is "
                  + integer
                  + ", which a double cannot hold, and a step of your own takes floats or doubles;"
                  + " cast the array to array<double> if it may be rounded");
        }
      }
    }
  }

  /** One number, real or complex, which is read as an array of one element. */
  record Scalar(OperandReader ofArrays) implements OperandReader {
    static Optional<OperandReader> of(DataType type, int firstField) {
      return OperandReader.of(DataTypes.createArrayType(type), Domain.ANY, firstField)
          .map(Scalar::new);
    }

    @Override
    public ValueType type() {
      return new ValueType.Scalar(ofArrays.type().element());
    }

    @Override
    public Operand read(Object value) {
      return ofArrays.read(new GenericArrayData(new Object[] {value}));
    }
  }

  record Bytes(Word word) implements OperandReader {
    @Override
    public ValueType type() {
      return ValueType.vector(word);
    }

    @Override
    public Operand read(Object value) {
      return Operand.binary(word, (byte[]) value);
    }
  }

  /** The two fields may come in either order. */
  record StructOfArrays(FieldReader re, FieldReader im, Real precision) implements OperandReader {
    static Optional<OperandReader> of(DataType type, int realField) {
      return FieldReader.of(type, "re", realField)
          .flatMap(re -> FieldReader.of(type, "im", 1 - realField).flatMap(im -> of(re, im)));
    }

    private static Optional<OperandReader> of(FieldReader re, FieldReader im) {
      Real precision =
          Real.widest(List.of(re.reader().type().element(), im.reader().type().element()));
      return re.reader().isMatrix() == im.reader().isMatrix()
          ? Optional.of(new StructOfArrays(re.as(precision), im.as(precision), precision))
          : Optional.empty();
    }

    @Override
    public ValueType type() {
      return new ValueType.Array(precision.complex(), re.reader().isMatrix());
    }

    @Override
    public Operand read(Object value) {
      InternalRow struct = (InternalRow) value;
      return Operand.complex(precision.complex(), re.read(struct), im.read(struct));
    }
  }

  record FreqAndPower(FieldReader freq, FieldReader power) implements OperandReader {
    static Optional<OperandReader> of(DataType type, int freqField) {
      if (type instanceof NullType) {
        return of(StructType.fromDDL("freq array<double>, power array<double>"), 0);
      }
      if (freqField < 0) {
        return Optional.empty();
      }
      return FieldReader.of(type, "freq", freqField)
          .filter(freq -> !freq.reader().isMatrix())
          .flatMap(
              freq ->
                  FieldReader.of(type, "power", 1 - freqField)
                      .map(power -> new FreqAndPower(freq.as(Real.DOUBLE), power)));
    }

    @Override
    public ValueType type() {
      ValueType spectrum = ValueType.spectrum(power.reader().type().element());
      return power.reader().isMatrix() ? spectrum.withOuterAxis() : spectrum;
    }

    @Override
    public Operand read(Object value) {
      return new SpectrumOperand(freq.read((InternalRow) value), power.read((InternalRow) value));
    }
  }

  record ArrayOfStructs(Numbers re, Numbers im, int realField) implements OperandReader {
    static Optional<OperandReader> of(StructType element, int realField) {
      DataType re = element.apply(realField).dataType();
      DataType im = element.apply(1 - realField).dataType();
      Real precision =
          re instanceof FloatType && im instanceof FloatType ? Real.FLOAT : Real.DOUBLE;
      return Numbers.isNumeric(re) && Numbers.isNumeric(im)
          ? Optional.of(
              new ArrayOfStructs(new Numbers(re, precision), new Numbers(im, precision), realField))
          : Optional.empty();
    }

    @Override
    public ValueType type() {
      return ValueType.vector(((Real) re.target()).complex());
    }

    @Override
    public Operand read(Object value) {
      ArrayData array = (ArrayData) value;
      return Operand.of(
          array::numElements,
          row -> {
            copy(array, realField, re, "re", ArrayValue.plane(row, type().element(), 0));
            copy(array, 1 - realField, im, "im", ArrayValue.plane(row, type().element(), 1));
          });
    }

    private static void copy(
        ArrayData array, int field, Numbers part, String name, ByteBuffer plane) {
      for (int i = 0; i < array.numElements(); i++) {
        InternalRow number = array.isNullAt(i) ? null : array.getStruct(i, 2);
        if (number == null || number.isNullAt(field)) {
          throw Numbers.nullElement(i, number == null ? "" : " of " + name);
        }
        part.convert(number, field, plane, i);
      }
    }
  }
}
