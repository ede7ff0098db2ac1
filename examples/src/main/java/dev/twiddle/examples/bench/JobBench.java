package dev.twiddle.examples.bench;

import static dev.twiddle.examples.bench.SparkJobs.DOUBLES;
import static dev.twiddle.examples.bench.SparkJobs.ROW_LENGTH;
import static java.util.Objects.requireNonNull;

import dev.twiddle.examples.PlanMetrics;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import scala.collection.Seq;

/** Times whole jobs over cached rows of doubles, beside the UDFs that do the same. */
final class JobBench {

  private static final String ON_DEVICE = "Twiddle, opencl";

  /** The sums of two programs, each within 2e-15 of the truth, after Spark's own rounding. */
  private static final double CHECKSUM_TOLERANCE = 1e-12;

  /**
   * @param name what its Java UDF and its Python UDFs are called
   */
  private record Job(String name, String call, List<String> gpuLibraries) {}

  private static final List<Job> JOBS =
      List.of(
          new Job("magnitudes", "complex_abs(rfft(x))", List.of("scipy", "cupy")),
          new Job("psd", "welch(x).power", List.of("scipy")));

  private JobBench() {}

  static void report(int mib, boolean gpu) throws IOException {
    int rows = SparkJobs.rowsIn(mib);
    int cores = Runtime.getRuntime().availableProcessors();
    for (Job job : JOBS) {
      Map<String, Double> millis;
      // The session ends first, so that its cache leaves room for the Python peers' own.
      try (SparkSession spark = SparkJobs.session()) {
        spark
            .udf()
            .register(
                "magnitudes", (UDF1<Seq<Double>, double[]>) JTransformsUdfs::magnitudes, DOUBLES);
        spark.udf().register("psd", (UDF1<Seq<Double>, double[]>) JTransformsUdfs::welch, DOUBLES);
        millis = timeInThisJvm(SparkJobs.noise(spark, mib), job);
      }
      Timing.print(job.call() + " on " + mib + " MiB in rows of " + ROW_LENGTH, millis, ON_DEVICE);
      for (String library : gpu ? job.gpuLibraries() : List.of("scipy")) {
        String name = "Arrow UDF over " + library;
        Peers.python(name, "arrow_udf.py", List.of(library, job.name(), cores, rows, ROW_LENGTH))
            .forEach(
                (length, time) ->
                    Timing.printLine(name, time, requireNonNull(millis.get(ON_DEVICE))));
      }
    }
  }

  private static Map<String, Double> timeInThisJvm(Dataset<Row> table, Job job) {
    String udf = job.name() + "(x)";
    double expected = checksum(table, udf).collectAsList().get(0).getDouble(0);
    Map<String, Runnable> jobs = new LinkedHashMap<>();
    jobs.put("Scan alone", () -> SparkJobs.run(table));
    for (String backend : List.of("opencl", "jvm", "auto")) {
      Runnable choose = () -> table.sparkSession().conf().set("spark.twiddle.backend", backend);
      choose.run();
      Dataset<Row> query = checksum(table, job.call());
      double actual = query.collectAsList().get(0).getDouble(0);
      long rows = PlanMetrics.sum(query, backend.equals("jvm") ? "jvmRows" : "deviceRows");
      if (!(Math.abs(actual / expected - 1) < CHECKSUM_TOLERANCE)
          || (rows != table.count() && !backend.equals("auto"))) {
        throw new IllegalStateException(
            backend + " gave " + actual + " from " + rows + " rows, and the UDF " + expected);
      }
      jobs.put(
          "Twiddle, " + backend,
          () -> {
            choose.run();
            SparkJobs.run(table.selectExpr("id", job.call()));
          });
    }
    jobs.put("Java UDF over JTransforms", () -> SparkJobs.run(table.selectExpr("id", udf)));
    return Timing.medianMillisInTurns(jobs);
  }

  /** Takes another bin from each row, so that it covers them all and notices rows out of order. */
  private static Dataset<Row> checksum(Dataset<Row> table, String call) {
    return table.selectExpr("id", call + " AS y").selectExpr("sum(y[CAST(id % size(y) AS int)])");
  }
}
