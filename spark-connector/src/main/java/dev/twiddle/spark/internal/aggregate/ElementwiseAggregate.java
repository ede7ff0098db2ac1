package dev.twiddle.spark.internal.aggregate;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.library.aggregate.ElementwiseFunction;
import dev.twiddle.internal.library.aggregate.ElementwiseState;
import dev.twiddle.internal.library.aggregate.RowScratch;
import dev.twiddle.internal.library.aggregate.Statistic;
import dev.twiddle.internal.value.ValueType;
import dev.twiddle.spark.internal.JavaAggregate;
import dev.twiddle.spark.internal.codec.ArrayOrSpectrumReader;
import dev.twiddle.spark.internal.codec.NullableFields;
import dev.twiddle.spark.internal.codec.ResultWriter;
import dev.twiddle.spark.internal.codec.SparkTypes;
import dev.twiddle.spark.internal.expression.StructResult;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/** A call of {@code elementwise_sum} or one of its relatives. */
public final class ElementwiseAggregate extends JavaAggregate<ElementwiseState>
    implements StructResult {
  private static final long serialVersionUID = 1;

  private final ArrayOrSpectrumReader reader;
  private final ElementwiseFunction function;
  private final boolean hasExactType;
  private transient @Nullable RowScratch scratch;

  public ElementwiseAggregate(
      Statistic statistic,
      ArrayOrSpectrumReader reader,
      boolean hasExactType,
      Seq<Expression> arguments,
      int mutableOffset,
      int inputOffset) {
    super(arguments, mutableOffset, inputOffset);
    this.reader = reader;
    this.function =
        new ElementwiseFunction(
            statistic, (ValueType.Array) reader.values().type(), reader.isSpectrum());
    this.hasExactType = hasExactType;
  }

  @Override
  public ElementwiseState createAggregationBuffer() {
    return new ElementwiseState(function);
  }

  @Override
  public ElementwiseState update(ElementwiseState state, InternalRow row) {
    Object value = arguments.get(0).eval(row);
    if (value == null) {
      return state;
    }
    if (scratch == null) {
      scratch = new RowScratch();
    }
    try {
      state.add(reader.read(value), scratch);
      return state;
    } catch (BadRowException cause) {
      throw named(cause);
    }
  }

  @Override
  public ElementwiseState merge(ElementwiseState state, ElementwiseState other) {
    try {
      state.merge(other);
      return state;
    } catch (BadRowException cause) {
      throw named(cause);
    }
  }

  private BadRowException named(BadRowException cause) {
    return new BadRowException(prettyName() + ": " + cause.getMessage());
  }

  @Override
  public @Nullable Object eval(ElementwiseState state) {
    return new ResultWriter(dataType()).write(state.result());
  }

  @Override
  public byte[] serialize(ElementwiseState state) {
    return state.serialize();
  }

  @Override
  public ElementwiseState deserialize(byte[] stored) {
    return ElementwiseState.deserialize(function, stored);
  }

  @Override
  public DataType dataType() {
    DataType exact = SparkTypes.of(function.type());
    return hasExactType ? exact : NullableFields.widen(exact);
  }

  @Override
  public Expression withExactType() {
    return new ElementwiseAggregate(
        function.statistic(),
        reader,
        /* hasExactType= */ true,
        children(),
        mutableAggBufferOffset(),
        inputAggBufferOffset());
  }

  @Override
  public String prettyName() {
    return function.statistic().sqlName();
  }

  @Override
  protected List<Object> settings() {
    return List.of(function.statistic(), reader, hasExactType);
  }

  @Override
  protected ImperativeAggregate copy(
      Seq<Expression> newArguments, int newMutableOffset, int newInputOffset) {
    return new ElementwiseAggregate(
        function.statistic(), reader, hasExactType, newArguments, newMutableOffset, newInputOffset);
  }
}
