package dev.twiddle.examples.bench;

import dev.twiddle.examples.PlanMetrics;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Times formulas beside the same jobs without them, and statistics beside Spark's aggregate. */
final class FormulaBench {
  private static final String WINDOW = "get_window('hann', " + SparkJobs.ROW_LENGTH + ")";
  private static final String RMS_IN_SPARK =
      "sqrt(aggregate(x, 0D, (sum, v) -> sum + v * v) / size(x))";

  private static final List<Comparison> COMPARISONS =
      List.of(
          new Comparison(
              "A spectrum in dB",
              "array_eval('p -> 10 * log10(p)', welch(x).power)",
              "welch(x).power",
              "transform(welch(x).power, p -> 10 * log10(p))"),
          new Comparison(
              "A window before rfft",
              "complex_abs(rfft(array_eval('(x, w) -> x * w', x, " + WINDOW + ")))",
              "complex_abs(rfft(x))",
              "complex_abs(rfft(zip_with(x, " + WINDOW + ", (v, w) -> v * w)))"),
          new Comparison(
              "RMS by formula",
              "array(array_eval('x -> sqrt(mean(x ** 2))', x))",
              "x",
              "array(" + RMS_IN_SPARK + ")"),
          new Comparison(
              "RMS by signal_stats",
              "array(signal_stats(x).rms)",
              "x",
              "array(" + RMS_IN_SPARK + ")"));

  /** Three queries that each give an array: the job, its floor, and the job in Spark's lambdas. */
  private record Comparison(String name, String job, String without, String inSpark) {}

  private FormulaBench() {}

  static void report(int mib) throws IOException {
    try (SparkSession spark = SparkJobs.session()) {
      Dataset<Row> table = SparkJobs.noise(spark, mib);
      for (String backend : List.of("jvm", "opencl")) {
        spark.conf().set("spark.twiddle.backend", backend);
        for (Comparison each : COMPARISONS) {
          check(table, each, backend);
          Map<String, Runnable> jobs = new LinkedHashMap<>();
          jobs.put("The job", () -> SparkJobs.run(table.selectExpr(each.job())));
          jobs.put("Without that step", () -> SparkJobs.run(table.selectExpr(each.without())));
          jobs.put("With Spark's lambdas", () -> SparkJobs.run(table.selectExpr(each.inSpark())));
          Timing.print(
              each.name() + " of " + mib + " MiB on " + backend,
              Timing.medianMillisInTurns(jobs),
              "The job");
        }
      }
    }
  }

  /** Each row must pass through one operator, once, on the backend that was asked for. */
  private static void check(Dataset<Row> table, Comparison comparison, String backend) {
    Dataset<Row> sums = table.selectExpr("sum(" + comparison.job() + "[0])");
    double sum = sums.collectAsList().get(0).getDouble(0);
    double expected = table.selectExpr("sum(" + comparison.inSpark() + "[0])").first().getDouble(0);
    if (!(Math.abs(sum / expected - 1) < 1e-12)) {
      throw new IllegalStateException(comparison.name() + " differs from Spark's on " + backend);
    }
    long rows = PlanMetrics.sum(sums, backend.equals("jvm") ? "jvmRows" : "deviceRows");
    if (rows != table.count()) {
      throw new IllegalStateException(backend + " took " + rows + " rows of " + table.count());
    }
  }
}
