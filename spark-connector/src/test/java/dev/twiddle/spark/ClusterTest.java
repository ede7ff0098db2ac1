package dev.twiddle.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.ComplexArray;
import dev.twiddle.Operation;
import dev.twiddle.internal.ring.Real;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Tuple2;

/** Separate executor JVMs with 1 GiB heaps, and Kryo registration required. */
@Tag("slow")
class ClusterTest extends DistributedChecks {
  @Override
  public SparkConf conf() {
    new File(System.getenv("SPARK_HOME"), "jars").mkdirs();
    return super.conf()
        .remove(ISOLATION)
        .setMaster("local-cluster[2,1,1024]")
        .set("spark.executor.extraClassPath", System.getProperty("java.class.path"))
        .set("spark.twiddle.distributedTaskBytes", "48k")
        .set("spark.shuffle.io.maxRetries", "0");
  }

  @ParameterizedTest
  @CsvSource({"float, opencl", "complex, jvm"})
  void fft(String kind, String backend) {
    spark.conf().set(BACKEND, backend);
    assertEquals(Distributed.fft(blocks(kind, 17, 300)), "fft(x)", kind, 17 * 300);
  }

  @ParameterizedTest
  @CsvSource({
    "int, babybear, opencl",
    "int, koalabear, jvm",
    "long, goldilocks, jvm",
    "long, 4179340454199820289, jvm",
    "wide, bn254, jvm",
    "wide, bls12_381, jvm"
  })
  void ntt(String kind, String modulus, String backend) {
    spark.conf().set(BACKEND, backend);
    assertEquals(
        Distributed.intt(blocks(kind, 8, 256), modulus), "intt(x, '" + modulus + "')", kind, 2048);
  }

  @Test
  void losingAnExecutorChangesNoBit(@TempDir Path folder) {
    JavaPairRDD<Long, double[]> blocks =
        spark
            .range(0, 64, 1, 4)
            .javaRDD()
            .mapToPair(block -> new Tuple2<>(block, new Random(block).doubles(256).toArray()));
    Operation<double[], ComplexArray<double[]>> fft = Operation.onDoubles().fft();
    String marker = folder.resolve("killed").toString();

    var disturbed =
        Distributed.transform(blocks, fft)
            .map(
                block -> {
                  if (block._1() == 40 && new File(marker).createNewFile()) {
                    Runtime.getRuntime().halt(1);
                  }
                  return block;
                })
            .collect();

    assertThat(new File(marker)).exists();
    assertThat(disturbed).hasSize(64).isEqualTo(Distributed.transform(blocks, fft).collect());
  }

  @Test
  void recordingsEqualTheRowFunctionsAfterATaskIsRetried(@TempDir Path folder) {
    spark.conf().set(BACKEND, "jvm");
    RecordingChecks checks = new RecordingChecks(spark, 3, Real.FLOAT);
    // One task of each stage that reads the blocks fails part of the way through.
    String markers = folder.toString();
    UDF1<Integer, Boolean> survives =
        block -> {
          if (block % 10 == 9
              && new File(markers, "stage " + TaskContext.get().stageId()).createNewFile()) {
            throw new IOException("a fault that the test made");
          }
          return true;
        };
    checks.all(
        checks
            .blocks
            .repartition(3)
            .localCheckpoint()
            .where(udf(survives, DataTypes.BooleanType).asNondeterministic().apply(col("block"))));
    assertThat(folder.toFile().list()).hasSizeGreaterThan(5);
  }

  @ParameterizedTest
  @CsvSource({"4096, 0", "4, 32768"})
  void aPartitionOfTwoGibibytesStreamsThroughOneHeap(int samples, int passedBytes) {
    spark
        .udf()
        .register(
            "ones",
            (UDF1<Long, double[]>) id -> DoubleStream.generate(() -> 1).limit(samples).toArray(),
            DataTypes.createArrayType(DataTypes.DoubleType, false));
    spark
        .udf()
        .register("filler", (UDF1<Long, byte[]>) id -> new byte[passedBytes], DataTypes.BinaryType);
    Dataset<Row> rows =
        spark.createDataFrame(
            spark
                .range(0, 1 << 16, 1, 1)
                .selectExpr("ones(id) AS x", "filler(id) AS wide")
                .javaRDD(),
            StructType.fromDDL("x array<double>, wide binary"));

    Row sums = rows.selectExpr("sum(complex_abs(rfft(x))[0])", "sum(length(wide))").head();

    assertThat(sums)
        .isEqualTo(RowFactory.create((double) samples * (1 << 16), (long) passedBytes << 16));
  }
}
