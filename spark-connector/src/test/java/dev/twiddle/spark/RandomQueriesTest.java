package dev.twiddle.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.testing.Sweeps;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded queries give the same rows and the same errors with the operator as without it. */
@Tag("slow")
class RandomQueriesTest extends SparkSuite {
  private static final int QUERIES = Sweeps.FULL ? 1000 : 60;

  private final Random random = new Random(7);

  @Override
  public SparkConf conf() {
    // Spark's own sorts and broadcasts use classes that it does not register.
    return super.conf().remove("spark.plugins").set("spark.kryo.registrationRequired", "false");
  }

  @Test
  void agree(@TempDir Path folder) {
    String path = folder.resolve("t").toString();
    table(
            12,
            3,
            "id",
            "array(id, 1, id * id, 2) AS x",
            "array(id, IF(id = 5, NULL, 1), 2, 3) AS risky")
        .write()
        .parquet(path);
    spark.read().parquet(path).createOrReplaceTempView("t");
    int failures = 0;
    for (int i = 0; i < QUERIES; i++) {
      String sql = query();
      spark.conf().set("spark.sql.adaptive.enabled", random.nextBoolean());
      spark.conf().set("spark.sql.ansi.enabled", random.nextBoolean());
      spark.conf().set("spark.twiddle.batchBytes", pick("1", "300", "4m"));
      Twiddle.register(spark);
      List<String> batched = outcome(sql);
      spark.experimental().extraStrategies_$eq(Seqs.of(List.of()));

      assertThat(batched).as(sql).isEqualTo(outcome(sql));
      failures += batched.contains("a NULL element") ? 1 : 0;
    }
    assertThat(failures).as("both outcomes occur").isBetween(QUERIES / 10, QUERIES * 7 / 10);
  }

  private List<String> outcome(String sql) {
    try {
      return spark.sql(sql).collectAsList().stream().map(Row::toString).sorted().toList();
    } catch (Exception failure) {
      assertThat(failure).as(sql).hasStackTraceContaining("element 1 (counting from 0)");
      return List.of("a NULL element");
    }
  }

  private String query() {
    return fill(
        pick(
            "SELECT id, $row, $number FROM t WHERE $test",
            "SELECT $number, input_file_name() FROM t WHERE $test",
            "SELECT id % 3, sum($number), max($row) FROM t GROUP BY 1",
            "SELECT count(DISTINCT $number), sum($number) FILTER (WHERE $test) FROM t",
            "SELECT sum($number) OVER (PARTITION BY id % 2 ORDER BY id), $row FROM t",
            "SELECT $row, b FROM t JOIN (SELECT id + 1 AS b FROM t) ON id = b WHERE $test",
            "SELECT id, b FROM t LEFT JOIN (SELECT id AS b FROM t) ON id = b AND $test",
            "SELECT id, (SELECT max($number) FROM t) FROM t WHERE id IN (SELECT $number FROM t)",
            "SELECT id, explode($row) FROM t",
            "SELECT id FROM t ORDER BY $number, id LIMIT 4"),
        3);
  }

  /** Replaces each placeholder by a random expression of at most this depth. */
  private String fill(String template, int depth) {
    return Pattern.compile("\\$(\\w+)")
        .matcher(template)
        .replaceAll(hole -> fill(expression(hole.group(1), depth), depth - 1));
  }

  private String expression(String kind, int depth) {
    if (depth <= 0) {
      return Map.of("row", pick("x", "x", "x", "risky"), "number", "id", "test", "id <> 5")
          .get(kind);
    }
    return switch (kind) {
      case "row" ->
          pick(
              "ntt($row, 17)",
              "intt($row, 17)",
              "poly_mul($row, $row, 17, 'cyclic')",
              "coalesce(try_ntt($row, 17), $row)",
              "CASE WHEN $test THEN $row ELSE $row END",
              "transform(array($row), y -> ntt(y, 17))[0]");
      case "number" ->
          pick(
              "ntt($row, 17)[1]",
              "bigint(rint(fft($row).re[0]))",
              "IF($test, $number, $number)",
              "aggregate(ntt($row, 17), 0L, (sum, y) -> sum + y)");
      default -> pick("$number > 6", "($test AND $test)", "($test OR $test)", "id <> 5");
    };
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
