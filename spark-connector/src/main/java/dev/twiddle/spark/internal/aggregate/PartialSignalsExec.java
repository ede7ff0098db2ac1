package dev.twiddle.spark.internal.aggregate;

import dev.twiddle.spark.functions;
import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.UnaryExec;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Partial$;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.ObjectHashAggregateExec;
import scala.collection.Seq;

/**
 * Takes the place of a partial aggregate that only collects signals. Spark's own sorts all its
 * input rows once it has met 128 keys.
 */
public final class PartialSignalsExec extends UnaryExec {
  private static final long serialVersionUID = 1;

  private final List<Expression> keys;
  private final List<Expression> functions;
  private final List<Attribute> output;

  /** The output is the keys, and then a serialised buffer for each function. */
  public PartialSignalsExec(
      Seq<Expression> keys, Seq<Expression> functions, Seq<Attribute> output, SparkPlan child) {
    super(child);
    this.keys = Seqs.toJava(keys);
    this.functions = Seqs.toJava(functions);
    this.output = Seqs.toJava(output);
  }

  /** The plan, with this operator wherever it serves. */
  public static SparkPlan substitute(SparkPlan plan) {
    SparkPlan node = plan.mapChildren(PartialSignalsExec::substitute);
    if (!(node instanceof ObjectHashAggregateExec aggregate)) {
      return node;
    }
    List<AggregateExpression> calls = Seqs.toJava(aggregate.aggregateExpressions());
    if (calls.isEmpty() || !calls.stream().allMatch(PartialSignalsExec::onlyCollects)) {
      return node;
    }
    return new PartialSignalsExec(
        Seqs.of(
            Seqs.toJava(aggregate.groupingExpressions()).stream()
                .map(Expression.class::cast)
                .toList()),
        Seqs.of(calls.stream().map(AggregateExpression::aggregateFunction).toList()),
        aggregate.output(),
        aggregate.child());
  }

  private static boolean onlyCollects(AggregateExpression call) {
    return call.aggregateFunction() instanceof CollectSignal function
        && function.deterministic()
        && call.mode() instanceof Partial$
        && call.filter().isEmpty()
        && !call.isDistinct();
  }

  @Override
  public RDD<InternalRow> doExecute() {
    List<Expression> boundKeys = keys.stream().map(this::bind).toList();
    List<CollectSignal> boundFunctions =
        functions.stream().map(function -> (CollectSignal) bind(function)).toList();
    List<Attribute> columns = output;
    return mapPartitions(rows -> new PartialSignals(rows, boundKeys, boundFunctions, columns));
  }

  @Override
  public scala.collection.immutable.List<Attribute> output() {
    return Seqs.of(output);
  }

  @Override
  public AttributeSet producedAttributes() {
    return outputSet();
  }

  @Override
  protected SparkPlan withChild(SparkPlan newChild) {
    return new PartialSignalsExec(Seqs.of(keys), Seqs.of(functions), output(), newChild);
  }

  @Override
  protected List<Object> product() {
    return List.of(Seqs.of(keys), Seqs.of(functions), output(), child);
  }
}
