package dev.twiddle.spark.internal.operator;

import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.expression.TwiddleCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.execution.SparkPlan;
import scala.Option;

/** The calls that one operator computes, each once and under a column of its own. */
final class LiftedCalls {
  private static final String COLUMN_NAME = "_twiddle";

  private final List<Alias> aliases = new ArrayList<>();

  LiftedCalls(List<? extends Expression> expressions) {
    expressions.stream()
        .flatMap(Calls::unguarded)
        .forEach(
            call -> {
              if (columnOf(call).isEmpty()) {
                aliases.add(named(call));
              }
            });
  }

  int count() {
    return aliases.size();
  }

  /** The expression with these calls read from their columns, guarded or not. */
  Expression substitute(Expression expression) {
    return columnOf(expression).orElseGet(() -> expression.mapChildren(this::substitute));
  }

  /**
   * The child with these calls' columns added, and with only the columns that {@code users} read.
   */
  SparkPlan over(SparkPlan child, List<? extends Expression> users) {
    if (aliases.isEmpty()) {
      return child;
    }
    List<NamedExpression> columns = new ArrayList<>(readBy(users, child));
    columns.addAll(aliases);
    return operator(columns, child);
  }

  /**
   * The operator for columns that are attributes or calls. Arguments that take any work go to a
   * projection below it, where Spark compiles them and where their own calls are lifted in turn.
   */
  static SparkPlan operator(List<NamedExpression> columns, SparkPlan child) {
    List<NamedExpression> prepared = new ArrayList<>();
    List<Expression> simplified =
        columns.stream()
            .map(
                column ->
                    ((Expression) column)
                        .mapChildren(call -> prepareArguments((TwiddleCall) call, prepared)))
            .toList();
    if (prepared.isEmpty()) {
      return new TwiddleExec(Seqs.of(columns), child);
    }
    prepared.addAll(0, readBy(simplified, child));
    return new TwiddleExec(
        Seqs.of(simplified.stream().map(NamedExpression.class::cast).toList()),
        Lifting.project(prepared, child));
  }

  /** The child's columns that any of the expressions reads, in the child's order. */
  static List<Attribute> readBy(List<? extends Expression> users, SparkPlan child) {
    return Seqs.toJava(child.output()).stream()
        .filter(column -> users.stream().anyMatch(user -> user.references().contains(column)))
        .toList();
  }

  private static Expression prepareArguments(TwiddleCall call, List<NamedExpression> prepared) {
    return call.mapChildren(
        argument -> {
          if (argument instanceof TwiddleCall inner && call.fusesWith(inner)) {
            return prepareArguments(inner, prepared);
          }
          if (isFree(argument)) {
            return argument;
          }
          Alias column = named(argument);
          prepared.add(column);
          return column.toAttribute();
        });
  }

  private static boolean isFree(Expression argument) {
    return argument instanceof Attribute
        || argument instanceof Literal
        || (argument instanceof GetStructField field && isFree(field.child()));
  }

  /** Calls over {@code rand()} are never semantically equal, not even to themselves. */
  @SuppressWarnings("ReferenceEquality")
  private Optional<Expression> columnOf(Expression expression) {
    return aliases.stream()
        .filter(
            alias ->
                alias.child() == expression
                    || (expression instanceof TwiddleCall
                        && alias.child().semanticEquals(expression)))
        .<Expression>map(Alias::toAttribute)
        .findFirst();
  }

  private static Alias named(Expression expression) {
    return new Alias(
        expression,
        COLUMN_NAME,
        NamedExpression.newExprId(),
        Seqs.of(List.of()),
        Option.empty(),
        Seqs.of(List.of()));
  }
}
