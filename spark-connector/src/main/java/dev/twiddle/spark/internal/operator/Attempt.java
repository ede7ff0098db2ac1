package dev.twiddle.spark.internal.operator;

import dev.twiddle.internal.batch.PendingValue;
import dev.twiddle.spark.internal.JavaExpression;
import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.codec.UnsafeValue;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.Seq;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/**
 * An expression's value, or else the exception that it threw, as a {@code struct<value, failure>}.
 * It lets a call run ahead of its guard: the failure travels with the row, and {@link
 * RaiseIfFailed} throws it only if the query reads the value.
 */
public final class Attempt extends JavaExpression implements CodegenFallback {
  private static final long serialVersionUID = 1;
  private static final ClassTag<Exception> EXCEPTION = ClassTag$.MODULE$.apply(Exception.class);

  static final int VALUE = 0;
  static final int FAILURE = 1;

  /** There is one child. */
  public Attempt(Seq<Expression> children) {
    super(children);
  }

  static Attempt of(Expression child) {
    return new Attempt(Seqs.of(List.of(child)));
  }

  static Expression valueOf(Expression attempt) {
    return new GetStructField(attempt, VALUE, Option.empty());
  }

  static Expression failureOf(Expression attempt) {
    return new GetStructField(attempt, FAILURE, Option.empty());
  }

  static StructType typeFor(DataType value, boolean nullable) {
    return new StructType().add("value", value, nullable).add("failure", DataTypes.BinaryType);
  }

  /** The struct for one row of a batch. */
  static UnsafeValue run(PendingValue value) {
    try {
      return new UnsafeValue.Struct(List.of(UnsafeValue.of(value.get()), UnsafeValue.NULL));
    } catch (Exception failure) {
      return new UnsafeValue.Struct(
          List.of(UnsafeValue.NULL, new UnsafeValue.Bytes(serialized(failure))));
    }
  }

  /** A failure is the serialised exception, which so keeps its class. */
  private static byte[] serialized(Exception failure) {
    return JavaUtils.bufferToArray(serializer().serialize(failure, EXCEPTION));
  }

  static Exception exceptionIn(byte[] failure) {
    return serializer().deserialize(ByteBuffer.wrap(failure), EXCEPTION);
  }

  private static SerializerInstance serializer() {
    return SparkEnv.get().closureSerializer().newInstance();
  }

  Expression child() {
    return arguments.get(0);
  }

  @Override
  public Object eval(InternalRow row) {
    InternalRow attempt = new GenericInternalRow(2);
    try {
      attempt.update(VALUE, child().eval(row));
    } catch (Exception failure) {
      attempt.update(FAILURE, serialized(failure));
    }
    return attempt;
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode code) {
    return CodegenFallback.super.doGenCode(context, code);
  }

  @Override
  public DataType dataType() {
    return typeFor(child().dataType(), true);
  }

  @Override
  public boolean nullable() {
    return false;
  }

  @Override
  protected Expression withArguments(Seq<Expression> newArguments) {
    return new Attempt(newArguments);
  }

  @Override
  public List<Object> product() {
    return List.of(children());
  }
}
