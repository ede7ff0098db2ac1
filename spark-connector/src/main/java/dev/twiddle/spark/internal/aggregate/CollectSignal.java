package dev.twiddle.spark.internal.aggregate;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.series.EvenSignal;
import dev.twiddle.spark.internal.JavaAggregate;
import dev.twiddle.spark.internal.codec.NullableFields;
import dev.twiddle.spark.internal.codec.Numbers;
import dev.twiddle.spark.internal.codec.ResultWriter;
import dev.twiddle.spark.internal.codec.SparkTypes;
import dev.twiddle.spark.internal.expression.StructResult;
import java.math.BigDecimal;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/**
 * The aggregate {@code collect_signal}. Its children are {@code t} and {@code v}, and then {@code
 * fs} and {@code sequence} if it has them.
 */
public final class CollectSignal extends JavaAggregate<SignalBuffer> implements StructResult {
  private static final long serialVersionUID = 1;

  private final CollectSignalFunction function;
  private final boolean hasExactType;
  private transient @Nullable SparkTimeline timeline;
  private transient @Nullable UnsafeProjection toArguments;

  public CollectSignal(
      CollectSignalFunction function,
      boolean hasExactType,
      Seq<Expression> arguments,
      int mutableOffset,
      int inputOffset) {
    super(arguments, mutableOffset, inputOffset);
    this.function = function;
    this.hasExactType = hasExactType;
  }

  @Override
  public SignalBuffer createAggregationBuffer() {
    return new SignalBuffer();
  }

  @Override
  public SignalBuffer update(SignalBuffer buffer, InternalRow row) {
    // Generated code gives the arguments without boxing them.
    if (toArguments == null) {
      toArguments = UnsafeProjection.create(children());
    }
    UnsafeRow given = toArguments.apply(row);
    int last = arguments.size() - 1;
    if (buffer.isNull
        || given.isNullAt(0)
        || given.isNullAt(1)
        || (function.hasSequence() && given.isNullAt(last))) {
      return buffer;
    }
    try {
      long key = timeline().keyAt(given, 0);
      buffer.samples.add(key, number(given, 1));
      if (timeline().isLossy()) {
        BigDecimal time = ((Decimal) given.get(0, timeline().type())).toJavaBigDecimal();
        buffer.noteTime(time);
        buffer.samples.setRemainder(SparkTimeline.remainderOf(time, key));
      }
      if (function.hasSequence()) {
        buffer.samples.setSequence(
            new SparkTimeline(arguments.get(last).dataType()).keyAt(given, last));
      }
      if (last > (function.hasSequence() ? 2 : 1)) {
        if (given.isNullAt(2)) {
          buffer.isNull = true;
        } else {
          buffer.noteFs(number(given, 2));
        }
      }
    } catch (BadRowException cause) {
      refuse(buffer, cause);
    }
    return buffer;
  }

  @Override
  public SignalBuffer merge(SignalBuffer buffer, SignalBuffer other) {
    try {
      buffer.merge(other);
    } catch (BadRowException cause) {
      refuse(buffer, cause);
    }
    return buffer;
  }

  @Override
  public @Nullable Object eval(SignalBuffer buffer) {
    if (buffer.samples.size() == 0 || buffer.isNull) {
      return null;
    }
    try {
      EvenSignal signal =
          new EvenSignal(buffer.samples, timeline(), buffer.fs(), function.repairs());
      return new GenericInternalRow(
          new Object[] {
            buffer
                .earliest()
                .<Object>map(Decimal::apply)
                .orElseGet(() -> timeline().timeOf(buffer.samples.time(0))),
            signal.fs().isPresent() ? signal.fs().getAsDouble() : null,
            new ResultWriter(SparkTypes.ofVector(precision())).write(signal.values(precision())),
            signal.filled()
          });
    } catch (BadRowException cause) {
      // A window, or a stream, may yet add the readings that make this group good.
      throwUnlessLenient(cause);
      return null;
    }
  }

  @Override
  public byte[] serialize(SignalBuffer buffer) {
    return buffer.serialize();
  }

  @Override
  public SignalBuffer deserialize(byte[] stored) {
    return SignalBuffer.deserialize(stored);
  }

  @Override
  public Expression withExactType() {
    return new CollectSignal(
        function,
        /* hasExactType= */ true,
        children(),
        mutableAggBufferOffset(),
        inputAggBufferOffset());
  }

  @Override
  public DataType dataType() {
    DataType exact =
        new StructType()
            .add("t0", timeline().type(), false)
            .add("fs", DataTypes.DoubleType, true)
            .add("x", SparkTypes.ofVector(precision()), false)
            .add("filled", DataTypes.LongType, false);
    return hasExactType ? exact : NullableFields.widen(exact);
  }

  private SparkTimeline timeline() {
    if (timeline == null) {
      timeline = new SparkTimeline(arguments.get(0).dataType());
    }
    return timeline;
  }

  private double number(UnsafeRow given, int argument) {
    return Numbers.asDouble(given, argument, arguments.get(argument).dataType());
  }

  private Real precision() {
    return arguments.get(1).dataType() instanceof FloatType ? Real.FLOAT : Real.DOUBLE;
  }

  private void refuse(SignalBuffer buffer, BadRowException cause) {
    throwUnlessLenient(cause);
    buffer.isNull = true;
  }

  private void throwUnlessLenient(BadRowException cause) {
    if (!function.lenient()) {
      throw new BadRowException(prettyName() + ": " + cause.getMessage());
    }
  }

  @Override
  public String prettyName() {
    return function.lenient() ? "try_collect_signal" : "collect_signal";
  }

  @Override
  protected List<Object> settings() {
    return List.of(function, hasExactType);
  }

  @Override
  protected ImperativeAggregate copy(
      Seq<Expression> newArguments, int newMutableOffset, int newInputOffset) {
    return new CollectSignal(
        function, hasExactType, newArguments, newMutableOffset, newInputOffset);
  }
}
