package dev.twiddle.spark.internal.operator;

import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.expression.TwiddleCall;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.TryEval;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;

/** Finds the Twiddle calls in expressions, and tells which of them every row evaluates. */
final class Calls {
  private Calls() {}

  static boolean occurIn(Expression expression) {
    return expression.exists(TwiddleCall.class::isInstance);
  }

  /** The outermost calls that no condition guards. Only these may run ahead of their parent. */
  static Stream<TwiddleCall> unguarded(Expression expression) {
    if (expression instanceof TwiddleCall call) {
      return Stream.of(call);
    }
    List<Expression> children = Seqs.toJava(expression.children());
    return IntStream.range(0, children.size())
        .filter(i -> guard(expression, i).isEmpty())
        .boxed()
        .flatMap(i -> unguarded(children.get(i)));
  }

  /**
   * Has each outermost call tell {@code explain} why it is still here: its guard, or else the
   * reason.
   */
  static Expression explainRemaining(Expression expression, String reason) {
    if (expression instanceof TwiddleCall call) {
      return call.notBatched(reason);
    }
    if (!occurIn(expression)) {
      return expression;
    }
    List<Expression> children = Seqs.toJava(expression.children());
    return expression.withNewChildren(
        Seqs.of(
            IntStream.range(0, children.size())
                .mapToObj(
                    i -> explainRemaining(children.get(i), guard(expression, i).orElse(reason)))
                .toList()));
  }

  /** Why a parent may skip one of its children, or catch its errors. */
  private static Optional<String> guard(Expression parent, int child) {
    if (parent instanceof LambdaFunction) {
      return Optional.of("it is inside a lambda");
    }
    if (parent instanceof TryEval) {
      return Optional.of("it is inside a try_ function");
    }
    if (parent instanceof AggregateExpression aggregate
        && aggregate.filter().isDefined()
        && child == 0) {
      return Optional.of("its aggregate has a FILTER");
    }
    boolean shortCircuits =
        parent instanceof ConditionalExpression
            || parent instanceof And
            || parent instanceof Or
            || parent instanceof In;
    return shortCircuits && child > 0
        ? Optional.of("only some rows evaluate it")
        : Optional.empty();
  }
}
