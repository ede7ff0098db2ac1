package dev.twiddle.spark;

import com.holdenkarau.spark.testing.SharedJavaSparkContext;
import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.testing.Reference;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;

/** One local Spark for each test class, with the plugin, and with Kryo registration required. */
abstract class SparkSuite extends SharedJavaSparkContext {
  static final String BACKEND = "spark.twiddle.backend";
  static final String ISOLATION = "spark.sql.artifact.isolation.enabled";

  SparkSession spark;

  @Override
  public SparkConf conf() {
    return super.conf()
        .setMaster("local[2]")
        .set("spark.plugins", TwiddlePlugin.class.getName())
        .set("spark.serializer", KryoSerializer.class.getName())
        .set("spark.kryo.registrator", TwiddleKryoRegistrator.class.getName())
        .set("spark.kryo.registrationRequired", "true")
        // With a class loader for each session, no test could reuse another's generated code.
        .set(ISOLATION, "false")
        .set("spark.sql.codegen.cache.maxEntries", "1000")
        .set("spark.sql.shuffle.partitions", "2");
  }

  @BeforeEach
  void startSession() {
    runBefore();
    spark = newSession(SparkSession.builder());
  }

  static SparkSession newSession(SparkSession.Builder builder) {
    SparkSession.clearActiveSession();
    SparkSession.clearDefaultSession();
    return builder.getOrCreate();
  }

  @AfterAll
  static void stopSpark() {
    runAfterClass();
  }

  /** Stored, so that the optimizer cannot fold a call on these columns away. */
  Dataset<Row> table(int rows, int partitions, String... columns) {
    return spark.range(0, rows, 1, partitions).selectExpr(columns).localCheckpoint();
  }

  /** SQL for a row of doubles that depends on {@code id}. */
  static String signal(String length) {
    return "transform(sequence(1, " + length + "), i -> sin(i * i + 3D * id))";
  }

  static List<SparkPlan> operators(Dataset<?> query) {
    return nodes(query.queryExecution().executedPlan())
        .filter(node -> node.nodeName().equals("Twiddle"))
        .toList();
  }

  /** A metric of a query that has run, summed over its operators. */
  static long metric(Dataset<?> query, String name) {
    return operators(query).stream().mapToLong(node -> node.longMetric(name).value()).sum();
  }

  static double[] doubles(List<? extends Number> numbers) {
    return numbers.stream().mapToDouble(Number::doubleValue).toArray();
  }

  /** The reference FFT of a real signal, interleaved. */
  static double[] exactFft(double[] x) {
    return Reference.dft(interleave(x, new double[x.length]), -1);
  }

  static double[] interleave(double[] re, double[] im) {
    return IntStream.range(0, 2 * re.length)
        .mapToDouble(i -> (i % 2 == 0 ? re : im)[i / 2])
        .toArray();
  }

  static double[] interleave(Row complex) {
    return interleave(doubles(complex.getList(0)), doubles(complex.getList(1)));
  }

  private static Stream<SparkPlan> nodes(SparkPlan plan) {
    if (plan instanceof AdaptiveSparkPlanExec adaptive) {
      return nodes(adaptive.executedPlan());
    }
    if (plan instanceof QueryStageExec stage) {
      return nodes(stage.plan());
    }
    return Stream.concat(
        Stream.of(plan), Seqs.toJava(plan.children()).stream().flatMap(SparkSuite::nodes));
  }
}
