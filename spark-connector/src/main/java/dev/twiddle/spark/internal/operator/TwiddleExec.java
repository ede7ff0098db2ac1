package dev.twiddle.spark.internal.operator;

import dev.twiddle.internal.backend.Metric;
import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.TaskSetup;
import dev.twiddle.spark.internal.UnaryExec;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.Seq;
import scala.collection.immutable.Map$;

/**
 * A projection whose columns are either passed through or computed in batches. It appears in plans
 * as {@code Twiddle}, and keeps its child's partitions and the order within them.
 */
public final class TwiddleExec extends UnaryExec {
  private static final long serialVersionUID = 1;

  private final List<NamedExpression> columns;

  private scala.collection.immutable.@Nullable Map<String, SQLMetric> metrics;

  /**
   * Each column is an attribute of the child, or an alias of a tree of calls and their fields. An
   * {@link Attempt} around a tree asks for a bad row's error as a value.
   */
  public TwiddleExec(Seq<NamedExpression> columns, SparkPlan child) {
    super(child);
    this.columns = Seqs.toJava(columns);
  }

  List<NamedExpression> columns() {
    return columns;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    TaskSetup setup =
        new TaskSetup(sparkContext(), conf(), metric -> metrics().apply(metric.key())::add);
    List<NamedExpression> bound =
        columns.stream()
            .map(column -> (NamedExpression) ((Expression) column).mapChildren(this::bind))
            .toList();
    List<Attribute> input = Seqs.toJava(child.output());
    return mapPartitions(
        rows ->
            setup.open(
                (settings, sink) -> new SparkRows(bound, input).stream(rows, settings, sink)));
  }

  @Override
  public synchronized scala.collection.immutable.Map<String, SQLMetric> metrics() {
    if (metrics == null) {
      scala.collection.immutable.Map<String, SQLMetric> created = Map$.MODULE$.empty();
      for (Metric metric : Metric.values()) {
        created = created.$plus(new Tuple2<>(metric.key(), create(metric)));
      }
      metrics = created;
    }
    return metrics;
  }

  private SQLMetric create(Metric metric) {
    return switch (metric) {
      case BYTES_TO_DEVICE, BYTES_FROM_DEVICE ->
          SQLMetrics.createSizeMetric(sparkContext(), metric.key(), -1);
      case READ_TIME, PACK_TIME, TRANSFER_TIME, KERNEL_TIME, JVM_TIME, WRITE_TIME, WAIT_TIME ->
          SQLMetrics.createNanoTimingMetric(sparkContext(), metric.key(), -1);
      default -> SQLMetrics.createMetric(sparkContext(), metric.key());
    };
  }

  @Override
  public scala.collection.immutable.List<Attribute> output() {
    return Seqs.of(columns.stream().map(NamedExpression::toAttribute).toList());
  }

  @Override
  public scala.collection.immutable.List<SortOrder> outputOrdering() {
    return Seqs.of(
        Seqs.toJava(child.outputOrdering()).stream()
            .takeWhile(order -> order.references().subsetOf(outputSet()))
            .toList());
  }

  @Override
  public String argString(int maxFields) {
    return SharedCalls.describe(columns.stream().map(Expression.class::cast).toList());
  }

  @Override
  protected SparkPlan withChild(SparkPlan newChild) {
    return new TwiddleExec(Seqs.of(columns), newChild);
  }

  @Override
  protected List<Object> product() {
    return List.of(Seqs.of(columns), child);
  }
}
