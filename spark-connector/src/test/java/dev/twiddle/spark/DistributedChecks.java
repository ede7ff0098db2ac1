package dev.twiddle.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.internal.ring.Real;
import dev.twiddle.testing.Accuracy;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Compares distributed transforms with the functions of one row. */
abstract class DistributedChecks extends SparkSuite {
  /** SQL for the elements from {@code first} on of a made-up signal. */
  static String elements(String kind, String first, int count) {
    String each =
        "transform(sequence(" + first + ", " + first + " + " + (count - 1) + "), i -> %s)";
    return switch (kind) {
      case "complex" ->
          "named_struct('re', "
              + each.formatted("sin(i * i)")
              + ", 'im', "
              + each.formatted("cos(i * i * 3)")
              + ")";
      case "float", "double" -> each.formatted(kind + "(sin(i * i))");
      case "int" -> each.formatted("hash(bigint(i))");
      case "long" -> each.formatted("xxhash64(bigint(i))");
      default -> "unhex(array_join(" + each.formatted("sha2(string(i), 256)") + ", ''))";
    };
  }

  /** In a scrambled order. */
  Dataset<Row> blocks(String kind, int count, int length) {
    return spark
        .range(0, count, 1, 3)
        .selectExpr("int((id * 101 + 1) % " + count + ") AS block")
        .selectExpr("block", elements(kind, "block * " + length, length) + " AS x");
  }

  /** The call may use {@code x} for the whole signal. */
  void assertEquals(Dataset<Row> distributed, String call, String kind, int length) {
    String backend = spark.conf().get(BACKEND, "auto");
    spark.conf().set(BACKEND, "jvm");
    Dataset<Row> whole =
        spark
            .range(1)
            .selectExpr("id", elements(kind, "0", length) + " AS x")
            .selectExpr("id AS block", call + " AS x");
    List<Row> expected = Distributed.toLongTable(whole).collectAsList();
    spark.conf().set(BACKEND, backend);
    List<Row> actual =
        Distributed.toLongTable(distributed).collectAsList().stream()
            .sorted(Comparator.comparingLong(row -> row.getLong(0)))
            .toList();

    String type = whole.schema().apply("x").dataType().simpleString();
    assertThat(distributed.schema().apply("x").dataType().simpleString()).isEqualTo(type);
    assertThat(actual)
        .extracting(row -> row.getLong(0))
        .containsExactlyElementsOf(expected.stream().map(row -> row.getLong(0)).toList());
    if (type.contains("float") || type.contains("double")) {
      Accuracy.assertWithin(
          Accuracy.of(type.contains("float") ? Real.FLOAT : Real.DOUBLE),
          numbers(actual),
          numbers(expected),
          call);
    } else {
      assertThat(actual).as(call).isEqualTo(expected);
    }
  }

  private static double[] numbers(List<Row> table) {
    return table.stream()
        .map(row -> row.get(1))
        .flatMap(value -> value instanceof Row z ? Stream.of(z.get(0), z.get(1)) : Stream.of(value))
        .mapToDouble(number -> ((Number) number).doubleValue())
        .toArray();
  }
}
