package dev.twiddle.spark;

import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.expression.SqlFunction;
import dev.twiddle.spark.internal.expression.SqlFunctions;
import dev.twiddle.spark.internal.operator.TwiddleStrategy;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkStrategy;

/** Adds Twiddle to a session that is already running. */
public final class Twiddle {
  private Twiddle() {}

  /** Registers the functions and their operator. Calling it again does no harm. */
  public static void register(SparkSession spark) {
    for (SqlFunction function : SqlFunctions.ALL) {
      spark
          .sessionState()
          .functionRegistry()
          .createOrReplaceTempFunction(function.name(), function::call, "java_udf");
    }
    ExperimentalMethods experimental = spark.experimental();
    List<SparkStrategy> strategies = new ArrayList<>(Seqs.toJava(experimental.extraStrategies()));
    if (strategies.stream().noneMatch(TwiddleStrategy.class::isInstance)) {
      strategies.add(new TwiddleStrategy());
      experimental.extraStrategies_$eq(Seqs.of(strategies));
    }
  }
}
