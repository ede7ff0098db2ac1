package dev.twiddle.examples.bench;

import dev.twiddle.spark.TwiddleKryoRegistrator;
import java.util.SplittableRandom;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** What the benchmarks of whole jobs share. */
final class SparkJobs {
  static final String CACHED_BATCH_ROWS = "spark.sql.inMemoryColumnarStorage.batchSize";

  static final int ROW_LENGTH = 4096;
  static final DataType DOUBLES = DataTypes.createArrayType(DataTypes.DoubleType, false);

  private SparkJobs() {}

  static SparkSession session() {
    SparkSession spark = SparkSession.builder().appName("Twiddle bench").getOrCreate();
    spark.conf().set(CACHED_BATCH_ROWS, 128);
    spark.conf().set("spark.sql.shuffle.partitions", Runtime.getRuntime().availableProcessors());
    return spark;
  }

  /** Two executors with 1 GiB heaps, and Kryo registration required. */
  static SparkSession smallCluster() {
    return SparkSession.builder()
        .master("local-cluster[2,1,1024]")
        .config("spark.default.parallelism", 2)
        .config("spark.sql.shuffle.partitions", 2)
        .config("spark.serializer", KryoSerializer.class.getName())
        .config("spark.kryo.registrator", TwiddleKryoRegistrator.class.getName())
        .config("spark.kryo.registrationRequired", true)
        .getOrCreate();
  }

  /** Milliseconds to write a query to the noop sink. */
  static double time(Dataset<Row> query) {
    return Timing.medianMillis(() -> Timing.nanosOf(() -> run(query)));
  }

  static void run(Dataset<Row> query) {
    query.write().format("noop").mode("overwrite").save();
  }

  static int rowsIn(int mib) {
    return (int) (((long) mib << 20) / (ROW_LENGTH * Double.BYTES));
  }

  /** Cached rows of doubles, as {@code id} and {@code x}, in a partition for each core. */
  static Dataset<Row> noise(SparkSession spark, int mib) {
    return noise(spark, mib, Runtime.getRuntime().availableProcessors());
  }

  static Dataset<Row> noise(SparkSession spark, int mib, int partitions) {
    spark
        .udf()
        .register(
            "noise",
            (UDF1<Long, double[]>)
                id -> new SplittableRandom(id).doubles(ROW_LENGTH, -1, 1).toArray(),
            DOUBLES);
    return spark.range(0, rowsIn(mib), 1, partitions).selectExpr("id", "noise(id) AS x").cache();
  }
}
