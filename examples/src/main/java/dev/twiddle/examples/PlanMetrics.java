package dev.twiddle.examples;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;

/** Reads Twiddle's SQL metrics from a query that has run. The Spark UI shows the same numbers. */
public final class PlanMetrics {
  private PlanMetrics() {}

  public static long sum(Dataset<?> query, String metric) {
    return sum(query.queryExecution().executedPlan(), metric);
  }

  private static long sum(SparkPlan plan, String metric) {
    if (plan instanceof AdaptiveSparkPlanExec adaptive) {
      return sum(adaptive.executedPlan(), metric);
    }
    if (plan instanceof QueryStageExec stage) {
      return sum(stage.plan(), metric);
    }
    long total = plan.nodeName().equals("Twiddle") ? plan.longMetric(metric).value() : 0;
    for (int i = 0; i < plan.children().size(); i++) {
      total += sum(plan.children().apply(i), metric);
    }
    return total;
  }
}
