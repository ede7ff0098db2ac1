package dev.twiddle.examples.bench;

import dev.twiddle.examples.PlanMetrics;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/** Times a product of residues between transforms, beside the same transforms without it. */
final class ModularBench {
  private static final String FORMULA =
      "intt(mod_eval('(a, b) -> a * b', $p, ntt(a, $p), ntt(b, $p)), $p)";
  private static final String PRODUCT = "poly_mul(a, b, $p, 'cyclic')";
  private static final String WITHOUT = "The transforms alone";

  private ModularBench() {}

  static void report(int mib) throws IOException {
    try (SparkSession spark = SparkJobs.session()) {
      spark
          .udf()
          .register(
              "residues",
              (UDF1<Long, long[]>)
                  id -> new SplittableRandom(id).longs(SparkJobs.ROW_LENGTH).toArray(),
              DataTypes.createArrayType(DataTypes.LongType, false));
      Dataset<Row> table =
          spark
              .range(0, SparkJobs.rowsIn(mib) / 2, 1, Runtime.getRuntime().availableProcessors())
              .selectExpr("residues(id) AS a", "residues(~id) AS b")
              .cache();
      for (String field : List.of("babybear", "goldilocks")) {
        for (String backend : List.of("jvm", "opencl")) {
          spark.conf().set("spark.twiddle.backend", backend);
          check(table, field, backend);
          Map<String, Runnable> jobs = new LinkedHashMap<>();
          jobs.put(
              WITHOUT,
              () -> SparkJobs.run(select(table, field, "intt(ntt(a, $p), $p)", "ntt(b, $p)")));
          jobs.put("poly_mul", () -> SparkJobs.run(select(table, field, PRODUCT)));
          jobs.put("mod_eval between them", () -> SparkJobs.run(select(table, field, FORMULA)));
          Timing.print(
              "cyclic products of " + mib + " MiB in " + field + " on " + backend,
              Timing.medianMillisInTurns(jobs),
              WITHOUT);
        }
      }
    }
  }

  /** Each row must pass through one operator, once, on the backend that was asked for. */
  private static void check(Dataset<Row> table, String field, String backend) {
    String checksum = "bit_xor(xxhash64(%s))";
    Dataset<Row> query = select(table, field, checksum.formatted(FORMULA));
    if (!query
        .collectAsList()
        .equals(select(table, field, checksum.formatted(PRODUCT)).collectAsList())) {
      throw new IllegalStateException("mod_eval differs from poly_mul on " + backend);
    }
    long rows = PlanMetrics.sum(query, backend.equals("jvm") ? "jvmRows" : "deviceRows");
    if (rows != table.count()) {
      throw new IllegalStateException(backend + " took " + rows + " rows of " + table.count());
    }
  }

  private static Dataset<Row> select(Dataset<Row> table, String field, String... calls) {
    return table.selectExpr(
        Stream.of(calls).map(call -> call.replace("$p", "'" + field + "'")).toArray(String[]::new));
  }
}
