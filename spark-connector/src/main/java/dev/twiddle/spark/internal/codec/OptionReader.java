package dev.twiddle.spark.internal.codec;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.OptionValue;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ArrayValue;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;

/**
 * Reads an option that may differ from row to row.
 *
 * @param isLeading whether it comes before the operands, as in {@code sosfilt(sos, x)}
 */
public record OptionReader(String name, Parameter.Form form, boolean isLeading)
    implements Serializable {
  public boolean takes(DataType type) {
    return switch (form) {
      case COLUMN -> true;
      case LENGTH -> isInteger(type);
      // The analysis has seen to it that a string is a constant of decimal digits.
      case BIG_INTEGER ->
          isInteger(type)
              || type instanceof StringType
              || (type instanceof DecimalType decimal && decimal.scale() == 0);
      case SHAPE ->
          type instanceof NullType
              || (type instanceof ArrayType array && isInteger(array.elementType()));
      case NUMBERS ->
          Numbers.isNumeric(type instanceof ArrayType array ? array.elementType() : type);
      case MATRIX ->
          type instanceof NullType
              || (type instanceof ArrayType matrix && isArrayOfNumbers(matrix.elementType()));
      default -> Numbers.isNumeric(type);
    };
  }

  /** What it takes, for a message. */
  public String wanted() {
    return switch (form) {
      case LENGTH, BIG_INTEGER -> "an integer";
      case SHAPE -> "an array of integers";
      case NUMBERS -> "a number or an array of numbers";
      case MATRIX -> "an array of arrays of numbers";
      default -> "a number";
    };
  }

  /** What a NULL stands for, if the option is a bound. */
  public Optional<Double> noBound() {
    return switch (form) {
      case LOWER_BOUND -> Optional.of(Double.NEGATIVE_INFINITY);
      case UPPER_BOUND -> Optional.of(Double.POSITIVE_INFINITY);
      default -> Optional.empty();
    };
  }

  /** One call's options for a row, or null if one of them makes the result NULL. */
  public static @Nullable RowOptions read(
      List<OptionReader> readers, List<Expression> arguments, InternalRow row) {
    List<Long> sizes = new ArrayList<>();
    List<Number> scalars = new ArrayList<>();
    Map<String, OptionValue> values = new HashMap<>();
    for (int i = 0; i < readers.size(); i++) {
      OptionReader reader = readers.get(i);
      Object value = arguments.get(i).eval(row);
      if (value != null && reader.isCarriedByValue()) {
        values.put(reader.name, reader.valueOf(value, arguments.get(i).dataType()));
      } else if (value instanceof ArrayData shape) {
        DataType element = ((ArrayType) arguments.get(i).dataType()).elementType();
        for (Object extent : shape.toObjectArray(element)) {
          sizes.add(extent == null ? RowOptions.NULL_SIZE : ((Number) extent).longValue());
        }
      } else if (value != null && reader.form == Parameter.Form.LENGTH) {
        sizes.add(((Number) value).longValue());
      } else if (value != null && reader.form == Parameter.Form.BIG_INTEGER) {
        scalars.add(
            value instanceof Decimal decimal
                ? decimal.toJavaBigInteger()
                : new BigInteger(value.toString()));
      } else if (value != null) {
        scalars.add(toDouble(value));
      } else if (reader.noBound().isPresent()) {
        scalars.add(reader.noBound().get());
      } else if (reader.form != Parameter.Form.GRAPH_BOUND) {
        return null;
      }
    }
    return new RowOptions(sizes, scalars, Map.copyOf(values));
  }

  private boolean isCarriedByValue() {
    return form == Parameter.Form.GRAPH_NUMBER
        || form == Parameter.Form.GRAPH_BOUND
        || form == Parameter.Form.NUMBERS
        || form == Parameter.Form.MATRIX;
  }

  private OptionValue valueOf(Object value, DataType type) {
    if (!(value instanceof ArrayData array)) {
      return OptionValue.of(toDouble(value));
    }
    try {
      return form == Parameter.Form.MATRIX
          ? OptionValue.ofMatrix(toMatrix(array, (ArrayType) type))
          : OptionValue.of(toDoubles(array, (ArrayType) type, " of " + name));
    } catch (BadRowException cause) {
      return OptionValue.malformed(String.valueOf(cause.getMessage()));
    }
  }

  private double[][] toMatrix(ArrayData matrix, ArrayType type) {
    double[][] lines = new double[matrix.numElements()][];
    for (int i = 0; i < lines.length; i++) {
      if (matrix.isNullAt(i)) {
        throw Numbers.nullElement(i, " of " + name);
      }
      lines[i] =
          toDoubles(
              matrix.getArray(i), (ArrayType) type.elementType(), " of " + name + "[" + i + "]");
    }
    return lines;
  }

  /** An array of any of Spark's numeric types. A NULL in it makes a bad row. */
  public static double[] toDoubles(ArrayData array, ArrayType type) {
    return toDoubles(array, type, "");
  }

  private static double[] toDoubles(ArrayData array, ArrayType type, String ofWhat) {
    ArrayValue copy = ArrayValue.onHeap(Real.DOUBLE, array.numElements());
    new Numbers(type.elementType(), Real.DOUBLE).copy(array, copy.row(), () -> ofWhat);
    return IntStream.range(0, copy.length()).mapToDouble(copy::real).toArray();
  }

  /** A value of any of Spark's numeric types. */
  public static double toDouble(Object number) {
    return number instanceof Decimal decimal ? decimal.toDouble() : ((Number) number).doubleValue();
  }

  private static boolean isArrayOfNumbers(DataType type) {
    return type instanceof NullType
        || (type instanceof ArrayType array && Numbers.isNumeric(array.elementType()));
  }

  private static boolean isInteger(DataType type) {
    return type instanceof IntegralType || type instanceof NullType;
  }
}
