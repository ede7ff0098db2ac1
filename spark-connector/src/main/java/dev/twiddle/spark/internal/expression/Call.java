package dev.twiddle.spark.internal.expression;

import static java.util.stream.Collectors.joining;

import dev.twiddle.internal.value.ValueType;
import dev.twiddle.spark.internal.JavaExpression;
import dev.twiddle.spark.internal.codec.NullableFields;
import dev.twiddle.spark.internal.codec.OptionReader;
import dev.twiddle.spark.internal.codec.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.ResolveInlineTables;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/** A call of a Twiddle function, which can evaluate itself. */
public abstract class Call extends JavaExpression implements CodegenFallback, StructResult {
  private static final long serialVersionUID = 1;

  final boolean hasExactType;
  private transient @Nullable DataType dataType;

  Call(Seq<Expression> arguments, boolean hasExactType) {
    super(arguments);
    this.hasExactType = hasExactType;
  }

  abstract ValueType valueType();

  @Override
  public final DataType dataType() {
    if (dataType == null) {
      DataType exact = SparkTypes.of(valueType());
      dataType = !hasExactType && nullable() ? NullableFields.widen(exact) : exact;
    }
    return dataType;
  }

  /** The call as text, given that of each child. */
  abstract String print(List<String> children);

  /** A call as SQL, given its children, which are operands and then options, and its constants. */
  final String print(List<String> children, List<OptionReader> perRow, List<String> constants) {
    int operands = children.size() - perRow.size();
    List<String> leading = new ArrayList<>();
    List<String> named = new ArrayList<>();
    for (int i = 0; i < perRow.size(); i++) {
      String value = children.get(operands + i);
      if (perRow.get(i).isLeading()) {
        leading.add(value);
      } else {
        named.add(perRow.get(i).name() + " => " + value);
      }
    }
    // An argument by position may not follow one by name.
    List<String> byPosition = constants.stream().takeWhile(each -> !each.contains(" => ")).toList();
    named.addAll(constants.subList(byPosition.size(), constants.size()));
    return Stream.of(leading, children.subList(0, operands), byPosition, named)
        .flatMap(List::stream)
        .collect(joining(", ", prettyName() + "(", ")"));
  }

  @Override
  public String sql() {
    return print(arguments.stream().map(Expression::sql).toList());
  }

  @Override
  public String toString() {
    return print(arguments.stream().map(Expression::toString).toList());
  }

  /**
   * A call on constants is not folded, which keeps its work off the driver and its result out of
   * the plan. But {@code VALUES} takes only foldable expressions, and Spark runs no extension's
   * rule between resolving a function and checking that. So the answer depends on who asks.
   */
  @Override
  public boolean foldable() {
    String rule = ResolveInlineTables.class.getName();
    return arguments.stream().allMatch(Expression::foldable)
        && StackWalker.getInstance()
            .walk(frames -> frames.anyMatch(frame -> frame.getClassName().startsWith(rule)));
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
}
