package dev.twiddle.spark.internal.expression;

import static java.util.stream.Collectors.joining;

import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.codec.OptionReader;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/**
 * What Catalyst expects of a Scala case class, for a function that evaluates itself. A subclass has
 * one constructor, whose arguments {@link #product} lists in their order.
 */
abstract class Call extends Expression implements CodegenFallback, Serializable {
  private static final long serialVersionUID = 1;

  final List<Expression> arguments;

  Call(Seq<Expression> arguments) {
    this.arguments = Seqs.toJava(arguments);
  }

  abstract List<Object> product();

  abstract Expression withArguments(Seq<Expression> newArguments);

  /** The call as text, given that of each child. */
  abstract String print(List<String> children);

  /** A function's arguments as SQL: operands, options that come with each row, and constants. */
  final String print(List<String> children, List<OptionReader> perRow, List<String> constants) {
    int operands = children.size() - perRow.size();
    Stream<String> given =
        IntStream.range(0, children.size())
            .mapToObj(
                i ->
                    (i < operands ? "" : perRow.get(i - operands).name() + " => ")
                        + children.get(i));
    return Stream.concat(given, constants.stream()).collect(joining(", ", prettyName() + "(", ")"));
  }

  @Override
  public String sql() {
    return print(arguments.stream().map(Expression::sql).toList());
  }

  @Override
  public String toString() {
    return print(arguments.stream().map(Expression::toString).toList());
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode code) {
    return CodegenFallback.super.doGenCode(context, code);
  }

  /**
   * Keeps the optimizer from moving a filter on this call to rows that a join would have removed.
   * Even a twin's operands may fail. It overrides from Spark 4 on.
   */
  @SuppressWarnings("MissingOverride")
  public boolean throwable() {
    return true;
  }

  @Override
  public scala.collection.immutable.List<Expression> children() {
    return Seqs.of(arguments);
  }

  /** Overrides in Scala 2.12. */
  @SuppressWarnings("MissingOverride")
  public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> newChildren) {
    return withArguments(newChildren);
  }

  /** Overrides in Scala 2.13. */
  @SuppressWarnings("MissingOverride")
  public Expression withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<Expression> newChildren) {
    return withArguments(newChildren);
  }

  @Override
  public int productArity() {
    return product().size();
  }

  @Override
  public Object productElement(int index) {
    return product().get(index);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof Call;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Call call && product().equals(call.product());
  }

  @Override
  public int hashCode() {
    return product().hashCode();
  }
}
