package dev.twiddle.spark;

import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.FftOptions;
import dev.twiddle.Norm;
import dev.twiddle.NttOptions;
import java.math.BigInteger;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Shapes, options and errors, under Java serialization and with tasks that hold very little. */
class DistributedTest extends DistributedChecks {
  @Override
  public SparkConf conf() {
    return super.conf()
        .remove("spark.serializer")
        .set("spark.twiddle.distributedTaskBytes", "6k")
        .set("spark.twiddle.batchBytes", "1k");
  }

  @ParameterizedTest
  @CsvSource({
    "complex, 1, 1",
    "double, 1, 97",
    "float, 97, 1",
    "complex, 13, 17",
    "complex, 6, 100",
    "double, 150, 4"
  })
  void anyCountOfBlocksOfAnyLength(String kind, int count, int length) {
    assertEquals(Distributed.fft(blocks(kind, count, length)), "fft(x)", kind, count * length);
  }

  @ParameterizedTest
  @ValueSource(ints = {30, 150})
  void nCutsOrPads(int n) {
    assertEquals(
        Distributed.ifft(
            blocks("complex", 7, 10), FftOptions.defaults().withN(n).withNorm(Norm.ORTHO)),
        "ifft(x, " + n + ", 'ortho')",
        "complex",
        70);
  }

  @ParameterizedTest
  @CsvSource({"true, 32, 16", "false, 15, 8", "true, 1, 2"})
  void everyNttOption(boolean reversed, int count, int length) {
    NttOptions options =
        NttOptions.defaults()
            .withShift(BigInteger.TEN)
            .withNegacyclic(true)
            .withBitReversed(reversed);
    String sql = "(x, 'goldilocks', NULL, 10, true, " + reversed + ")";
    assertEquals(
        Distributed.ntt(blocks("long", count, length), "goldilocks", options),
        "ntt" + sql,
        "long",
        count * length);
    assertEquals(
        Distributed.intt(blocks("long", count, length), "goldilocks", options),
        "intt" + sql,
        "long",
        count * length);
  }

  @Test
  void aConvolutionTakesSixShufflesAndATransformThree() {
    Dataset<Row> real = Distributed.convolve(blocks("double", 9, 20), blocks("float", 3, 7));
    assertEquals(real, "fftconvolve(x, " + elements("float", "0", 21) + ")", "double", 180);
    assertEquals(
        Distributed.convolve(blocks("int", 4, 8), blocks("long", 2, 3), "babybear"),
        "concat(poly_mul(x, " + elements("long", "0", 6) + ", 'babybear'), array(0, 0, 0))",
        "int",
        32);

    assertThat(shuffles(real)).isEqualTo(6);
    assertThat(shuffles(Distributed.fft(blocks("double", 9, 20)))).isEqualTo(3);
  }

  private static long shuffles(Dataset<Row> result) {
    return result
        .rdd()
        .toDebugString()
        .lines()
        .filter(line -> line.contains("ShuffledRDD"))
        .count();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    IF(id = 2, 9, id)     | array(1D)                           | block 2 is missing
    IF(id = 4, 3, id)     | array(1D)                           | block 3 is a duplicate
    IF(id = 2, 3, id)     | array(1D)                           | block 3 is a duplicate
    id - 1                | array(1D)                           | one is -1
    nullif(id, 2)         | array(1D)                           | one is NULL
    id                    | IF(id = 2, NULL, array(1D))         | block 2 is NULL
    id                    | array_repeat(1D, IF(id = 4, 2, 3))  | block 4 has 2 elements
    id                    | array(1D, nullif(id, 3))            | block 3 is bad: element 1
    double(id)            | array(1D)                           | block must be an integer
    """)
  void aBadBlockFailsWithItsNumber(String block, String x, String message) {
    Dataset<Row> blocks = spark.range(0, 5, 1, 2).select(expr(block).as("block"), expr(x).as("x"));
    assertThatThrownBy(() -> Distributed.fft(blocks).collectAsList())
        .hasMessageContainingAll("fft: ", message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"double", "complex", "wide"})
  void aLongTableBecomesBlocksOfAnotherLength(String kind) {
    Dataset<Row> table = Distributed.toLongTable(blocks(kind, 3, 4));
    Dataset<Row> blocks = Distributed.toBlocks(table, 6);
    assertThat(blocks.count()).isEqualTo(2);
    assertThat(Distributed.toLongTable(blocks).orderBy("index").collectAsList())
        .isEqualTo(table.orderBy("index").collectAsList());
    assertThatThrownBy(() -> Distributed.toBlocks(table.where("index <> 7"), 6).collectAsList())
        .hasMessageContaining("block 1 must have each index from 6 to 11 once");
  }
}
