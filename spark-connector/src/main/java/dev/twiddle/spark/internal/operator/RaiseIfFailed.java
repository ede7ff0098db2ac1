package dev.twiddle.spark.internal.operator;

import static java.util.stream.Collectors.joining;

import dev.twiddle.spark.internal.JavaExpression;
import dev.twiddle.spark.internal.Seqs;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/**
 * Throws the failure of the first of its children's {@link Attempt}s that failed, and else gives
 * the last attempt. The earlier children are the failures of the call's arguments.
 */
public final class RaiseIfFailed extends JavaExpression {
  private static final long serialVersionUID = 1;

  private final boolean valueIsNullable;
  private final int occurrence;

  /**
   * Makes a check.
   *
   * @param occurrence tells equal checks apart. Spark evaluates a repeated subexpression once for
   *     every row, ahead of any {@code OR} that guards it.
   */
  public RaiseIfFailed(Seq<Expression> children, boolean valueIsNullable, int occurrence) {
    super(children);
    this.valueIsNullable = valueIsNullable;
    this.occurrence = occurrence;
  }

  /** Stands for the expression that was attempted: it gives its value, or throws as it did. */
  static Expression valueOf(Expression attempt, List<Expression> failures, boolean nullable) {
    List<Expression> children = new ArrayList<>(failures);
    children.add(attempt);
    return Attempt.valueOf(new RaiseIfFailed(Seqs.of(children), nullable, 0));
  }

  static boolean occursIn(Expression expression) {
    return expression.exists(RaiseIfFailed.class::isInstance);
  }

  RaiseIfFailed numbered(int number) {
    return new RaiseIfFailed(children(), valueIsNullable, number);
  }

  /** Takes an attempt, or the failure of one. Generated code calls this. */
  public static void check(@Nullable Object child) {
    if (child instanceof InternalRow attempt && !attempt.isNullAt(Attempt.FAILURE)) {
      check(attempt.getBinary(Attempt.FAILURE));
    } else if (child instanceof byte[] failure) {
      Platform.throwException(Attempt.exceptionIn(failure));
    }
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    Object value = null;
    for (Expression child : arguments) {
      value = child.eval(row);
      check(value);
    }
    return value;
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode unused) {
    List<ExprCode> children = arguments.stream().map(child -> child.genCode(context)).toList();
    Block code = children.stream().map(RaiseIfFailed::withCheck).reduce(Block::$plus).orElseThrow();
    ExprCode attempt = children.get(children.size() - 1);
    return new ExprCode(code, attempt.isNull(), attempt.value());
  }

  private static Block withCheck(ExprCode child) {
    String check =
        "if (!%s) { %s.check(%s); }"
            .formatted(child.isNull(), RaiseIfFailed.class.getName(), child.value());
    return child.code().$plus(new CodeBlock(Seqs.of(List.of(check)), Seqs.of(List.of())));
  }

  private Expression attempt() {
    return arguments.get(arguments.size() - 1);
  }

  @Override
  public DataType dataType() {
    DataType value = ((StructType) attempt().dataType()).apply(Attempt.VALUE).dataType();
    return Attempt.typeFor(value, valueIsNullable);
  }

  @Override
  public boolean nullable() {
    return attempt().nullable();
  }

  @Override
  public String toString() {
    return arguments.stream()
        .map(Expression::toString)
        .collect(joining(", ", "raise_if_failed(", ")"));
  }

  @Override
  protected Expression withArguments(Seq<Expression> newArguments) {
    return new RaiseIfFailed(newArguments, valueIsNullable, occurrence);
  }

  @Override
  public List<Object> product() {
    return List.of(children(), valueIsNullable, occurrence);
  }
}
