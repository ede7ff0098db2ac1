package dev.twiddle.spark.internal.codec;

import dev.twiddle.internal.function.RowOptions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.jspecify.annotations.Nullable;

/** Reads an option that may differ from row to row. */
public record OptionReader(String name, Kind kind) implements Serializable {
  public enum Kind {
    LENGTH("an integer"),
    SHAPE("an array of integers"),
    NUMBER("a number"),
    /** A NULL is no bound. */
    LOWER_BOUND("a number"),
    UPPER_BOUND("a number");

    /** What it takes, for a message. */
    public final String wanted;

    Kind(String wanted) {
      this.wanted = wanted;
    }

    public boolean takes(DataType type) {
      return type instanceof NullType
          || switch (this) {
            case LENGTH -> type instanceof IntegralType;
            case SHAPE -> type instanceof ArrayType array && LENGTH.takes(array.elementType());
            case NUMBER, LOWER_BOUND, UPPER_BOUND -> type instanceof NumericType;
          };
    }
  }

  /** One call's options for a row, or null if one of them makes the result NULL. */
  public static @Nullable RowOptions read(
      List<OptionReader> readers, List<Expression> arguments, InternalRow row) {
    if (readers.isEmpty()) {
      return RowOptions.NONE;
    }
    List<Long> sizes = new ArrayList<>();
    List<Double> scalars = new ArrayList<>();
    for (int i = 0; i < readers.size(); i++) {
      Kind kind = readers.get(i).kind;
      Object value = arguments.get(i).eval(row);
      if (value instanceof ArrayData shape) {
        DataType element = ((ArrayType) arguments.get(i).dataType()).elementType();
        for (Object extent : shape.toObjectArray(element)) {
          sizes.add(extent == null ? RowOptions.NULL_SIZE : ((Number) extent).longValue());
        }
      } else if (value != null && kind == Kind.LENGTH) {
        sizes.add(((Number) value).longValue());
      } else if (value != null) {
        scalars.add(toDouble(value));
      } else if (kind == Kind.LOWER_BOUND || kind == Kind.UPPER_BOUND) {
        scalars.add(kind == Kind.LOWER_BOUND ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
      } else {
        return null;
      }
    }
    return new RowOptions(sizes, scalars);
  }

  /** A value of any of Spark's numeric types. */
  public static double toDouble(Object number) {
    return number instanceof Decimal decimal ? decimal.toDouble() : ((Number) number).doubleValue();
  }
}
