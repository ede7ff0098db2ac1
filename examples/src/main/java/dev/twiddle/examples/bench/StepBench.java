package dev.twiddle.examples.bench;

import dev.twiddle.spark.HostStep;
import dev.twiddle.spark.UserKernel;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;

/** Times a chain with a user's step in its middle, which changes nothing. */
final class StepBench {
  private static final String KERNEL = "User kernel";
  private static final String COPY =
      """
    __kernel void copy(__global const element *in, __global element *out, uint inLength, uint outLength) {
      size_t at = get_global_id(1) * outLength + get_global_id(0);
      out[at] = in[at];
    }
    """;

  private StepBench() {}

  static void report(int mib) throws IOException {
    try (SparkSession spark = SparkJobs.session()) {
      spark.conf().set("spark.twiddle.backend", "opencl");
      Dataset<Row> table = SparkJobs.noise(spark, mib);
      UserKernel.of(COPY, "copy").register(spark, "in_kernel");
      HostStep.of(batch -> batch.out().put(batch.in())).register(spark, "on_host");
      spark
          .udf()
          .register(
              "in_udf",
              (UDF1<Row, Row>) z -> z,
              table.selectExpr("rfft(x)").schema().fields()[0].dataType());
      Map<String, Double> millis = new LinkedHashMap<>();
      millis.put("Scan alone", SparkJobs.time(table));
      millis.put(KERNEL, time(table, "in_kernel"));
      millis.put("Host step", time(table, "on_host"));
      millis.put("Java UDF", time(table, "in_udf"));
      Timing.print("irfft(step(rfft(x))) on " + mib + " MiB", millis, KERNEL);
    }
  }

  private static double time(Dataset<Row> table, String step) {
    String chain = "irfft(" + step + "(rfft(x)))";
    String sample = "[CAST(id % size(x) AS int)]";
    double error =
        table
            .selectExpr("id", "x", chain + " AS y")
            .selectExpr("max(abs(y" + sample + " - x" + sample + "))")
            .head()
            .getDouble(0);
    if (!(error < 1e-14)) {
      throw new IllegalStateException(chain + " is off by " + error);
    }
    return SparkJobs.time(table.selectExpr("id", chain));
  }
}
