package dev.twiddle.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.rand;
import static org.apache.spark.sql.functions.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From long tables to even samples. */
class CollectSignalTest extends SparkSuite {
  /** The rows are spread over partitions, so that buffers are stored and merged. */
  private String collect(String rows, String options) {
    spark.conf().set("spark.sql.session.timeZone", "UTC");
    return spark
        .sql("SELECT * FROM VALUES " + rows + " AS readings(t, v)")
        .repartition(2)
        .selectExpr("CAST(collect_signal(t, v" + Objects.toString(options, "") + ") AS string)")
        .head()
        .getString(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
    (4, 3), (0, 1), (2, 2)                   |                    | {0, 0.5, [1.0, 2.0, 3.0], 0}
    (-1D, 2), (-1.5D, 1), (-0.5D, 3)         |                    | {-1.5, 2.0, [1.0, 2.0, 3.0], 0}
    (0.25, 1), (0.50, 2)                     |                    | {0.25, 4.0, [1.0, 2.0], 0}
    (1.0000000000000000000001, 1), (2, 2)    |                    | {1.0000000000000000000001, 1.0, [1.0, 2.0], 0}
    (9007199254740992, 1), (9007199254740993, 2) |                    | {9007199254740992, 1.0, [1.0, 2.0], 0}
    (DATE'2026-1-3', 2), (DATE'2026-1-1', 1) |                    | {2026-01-01, 0.5, [1.0, 2.0], 0}
    (timestamp_millis(0), 1), (timestamp_millis(10), 2) |         | {1970-01-01 00:00:00, 100.0, [1.0, 2.0], 0}
    (0, 1), (1, 2), (2, NULL), (4, 8)        | , gaps => 'linear' | {0, 1.0, [1.0, 2.0, 4.0, 6.0, 8.0], 2}
    (0, 1), (NULL, 2), (4, 8)                | , 0.5, 'Zero'      | {0, 0.5, [1.0, 0.0, 8.0], 1}
    (0, 1), (11, 2), (20, 3)                 |                    | {0, 0.1, [1.0, 2.0, 3.0], 0}
    (0, 2), (0, 1), (2, 4), (2, 3)           | , sequence => v    | {0, 1.0, [1.0, 2.0, 3.0, 4.0], 0}
    (0, 1), (1, 2), (1, 4)                   | , duplicates => 'mean' | {0, 1.0, [1.0, 3.0], 0}
    (1700000000.000000002, 2), (1700000000.000000001, 1) |        | {1700000000.000000001, 1.0E9, [1.0, 2.0], 0}
    (7, 1)                                   |                    | {7, null, [1.0], 0}
    (7, CAST(NULL AS int))                   |                    |
    """)
  void gives(String rows, String options, String expected) {
    assertThat(collect(rows, options)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
    (0, 1), (5, 2), (5, 3), (10, 4) |                  | duplicate time 5
    (0, 1), (1, 2), (2, 3), (5, 4)  |                  | between the times 2 and 5
    (0, 1), (1, 2), (2, 3), (3, 4)  | , 1.3            | fs is 1.3
    (0, 1), (1, 2)                  | , v              | in one group
    (0D, 1), (double('NaN'), 2)     |                  | a time is NaN
    (0, 1), (1, 2), (1e15, 3)       | , gaps => 'zero' | 2 GiB
    (0, 1), (1, 2)                  | , max_gap => -1  | max_gap must be at least 0
    (0, 1), (1, 2)                  | , sequence => 'a' | sequence must be a number
    (0, 1), (1, 2), (1.34e8, 3)     | , gaps => 'zero' | too much for a heap
    ('noon', 1)                     |                  | a number, a timestamp or a date
    """)
  void refuses(String rows, String options, String cause) {
    assertThatThrownBy(() -> collect(rows, options))
        .hasMessageContainingAll("collect_signal", cause);
  }

  @Test
  void gathersEachSensorsWindowsFromShuffledRows() {
    List<Row> windows =
        table(6000, 3, "id % 2 AS sensor", "timestamp_millis(id DIV 2 * 10) AS t", "float(id) AS v")
            .orderBy(rand(1))
            .groupBy(col("sensor"), window(col("t"), "10 seconds"))
            .agg(functions.collect_signal(col("t"), col("v")).as("s"))
            .selectExpr(
                "s.t0 = window.start AND abs(s.fs - 100) < 1e-12 AND s.x = transform(sequence(0, 999), i -> float(200 * unix_seconds(s.t0) + 2 * i + sensor))",
                "typeof(s.x)")
            .collectAsList();
    assertThat(windows).hasSize(6).containsOnly(RowFactory.create(true, "array<float>"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "count(DISTINCT v)"})
  void takesAHundredThousandKeysInTheTestsSmallHeap(String companion) {
    assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(1L << 30);
    spark
        .range(0, 800_000, 1, 2)
        .selectExpr("id % 100000 AS sensor", "-(id DIV 100000) AS t", "id AS v")
        .createOrReplaceTempView("readings");
    Dataset<Row> signals =
        spark.sql(
            "SELECT sensor, collect_signal(t, v).x AS x, "
                + companion
                + " AS other FROM readings GROUP BY sensor");
    assertThat(
            signals
                .where("other IN (0, 8) AND x = transform(sequence(7, 0), i -> 1e5 * i + sensor)")
                .count())
        .isEqualTo(100_000);
  }
}
