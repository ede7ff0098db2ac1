package dev.twiddle.spark.internal.expression;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.PlainFunction;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.internal.value.RowLimit;
import dev.twiddle.internal.value.Value;
import dev.twiddle.internal.value.ValueType;
import dev.twiddle.spark.internal.codec.OperandReader;
import dev.twiddle.spark.internal.codec.OptionReader;
import dev.twiddle.spark.internal.codec.ResultWriter;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/** A call of a function that is plain JVM code under every backend. */
public final class PlainCall extends Call {
  private static final long serialVersionUID = 1;

  private final PlainFunction function;
  private final boolean lenient;

  public PlainCall(
      PlainFunction function, boolean lenient, Seq<Expression> children, boolean hasExactType) {
    super(children, hasExactType);
    this.function = function;
    this.lenient = lenient;
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    List<Object> values = new ArrayList<>();
    for (Expression argument : arguments) {
      Object value = argument.eval(row);
      if (value == null) {
        return null;
      }
      values.add(value);
    }
    try {
      for (int i = 0; i < values.size(); i++) {
        DataType type = arguments.get(i).dataType();
        values.set(
            i,
            i < function.signals() ? matrixOf(values.get(i), type) : inJava(values.get(i), type));
      }
      return new ResultWriter(dataType()).write(function.apply(values));
    } catch (BadRowException cause) {
      if (lenient) {
        return null;
      }
      throw new BadRowException(function.sqlName() + ": " + cause.getMessage());
    }
  }

  private static Value.Matrix matrixOf(Object value, DataType type) {
    OperandReader reader = OperandReader.of(type, Domain.REAL, -1).orElseThrow();
    Operand signal = reader.read(value);
    ElementType element = reader.type().element();
    if (signal.length() == 0) {
      throw new BadRowException("the array is empty");
    }
    RowLimit.check("an operand", element, signal.length());
    return new Value.Matrix(signal.toValue(element), signal.lines());
  }

  private static Object inJava(Object value, DataType type) {
    if (type instanceof ArrayType array) {
      return OptionReader.toDoubles((ArrayData) value, array);
    }
    return value instanceof Decimal decimal ? decimal.toDouble() : value;
  }

  @Override
  public boolean foldable() {
    return function.isFoldable()
        ? arguments.stream().allMatch(Expression::foldable)
        : super.foldable();
  }

  @Override
  ValueType valueType() {
    return function.type();
  }

  @Override
  public Expression withExactType() {
    return new PlainCall(function, lenient, children(), true);
  }

  @Override
  public boolean nullable() {
    return lenient || arguments.stream().anyMatch(Expression::nullable);
  }

  @Override
  public String prettyName() {
    return SqlFunction.nameOf(function.sqlName(), lenient);
  }

  @Override
  String print(List<String> children) {
    return print(function.withConstants(children), List.of(), List.of());
  }

  @Override
  protected Expression withArguments(Seq<Expression> newArguments) {
    return new PlainCall(function, lenient, newArguments, hasExactType);
  }

  @Override
  public List<Object> product() {
    return List.of(function, lenient, children(), hasExactType);
  }
}
