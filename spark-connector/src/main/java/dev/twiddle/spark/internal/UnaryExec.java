package dev.twiddle.spark.internal;

import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag$;

/**
 * What Spark expects of a Scala case class, for an operator that maps its child's partitions. A
 * subclass has one constructor, whose arguments {@link #product} lists in their order.
 */
public abstract class UnaryExec extends SparkPlan {
  private static final long serialVersionUID = 1;

  protected final SparkPlan child;

  protected UnaryExec(SparkPlan child) {
    this.child = child;
  }

  protected abstract List<Object> product();

  protected abstract SparkPlan withChild(SparkPlan newChild);

  protected final RDD<InternalRow> mapPartitions(
      FlatMapFunction<Iterator<InternalRow>, InternalRow> task) {
    return JavaRDD.fromRDD(child.execute(), ClassTag$.MODULE$.<InternalRow>apply(InternalRow.class))
        .mapPartitions(task, /* preservesPartitioning= */ true)
        .rdd();
  }

  /** An expression that reads the child's rows by position. */
  protected final Expression bind(Expression expression) {
    if (expression instanceof Attribute column) {
      List<Attribute> input = Seqs.toJava(child.output());
      int ordinal = input.stream().map(Attribute::exprId).toList().indexOf(column.exprId());
      return new BoundReference(ordinal, column.dataType(), input.get(ordinal).nullable());
    }
    return expression.mapChildren(this::bind);
  }

  @Override
  public Partitioning outputPartitioning() {
    return child.outputPartitioning();
  }

  @Override
  public scala.collection.immutable.List<SparkPlan> children() {
    return Seqs.of(List.of(child));
  }

  /** Overrides in Scala 2.12. */
  @SuppressWarnings("MissingOverride")
  public SparkPlan withNewChildrenInternal(scala.collection.IndexedSeq<SparkPlan> newChildren) {
    return withChild(newChildren.head());
  }

  /** Overrides in Scala 2.13. */
  @SuppressWarnings("MissingOverride")
  public SparkPlan withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<SparkPlan> newChildren) {
    return withChild(newChildren.head());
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
    return other instanceof UnaryExec;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof UnaryExec exec && product().equals(exec.product());
  }

  @Override
  public int hashCode() {
    return product().hashCode();
  }
}
