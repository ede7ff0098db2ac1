package dev.twiddle.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the functions accept, and what they say of the rest. */
class ArgumentsTest extends SparkSuite {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          fft()                                   | fft(x, n, norm): x is missing
          fft(x, 1, 'ortho', 2)                   | 4 arguments are too many
          fft(x, size => 4)                       | no parameter named size
          fft(x, 4, n => 4)                       | n is given twice
          fft(n => 4, x)                          | by position follows one by name
          fft(x, 2.5)                             | n must be an integer
          fft(x, norm => CAST(id AS string))      | norm must be a constant
          fft(array('a'))                         | is array<string>
          fft(named_struct('a', x, 'b', x))       | struct<re, im>
          rfft(fft(x))                            | x must be an array of numbers
          ntt(array(1.5), 17)                     | x must be an array of integers
          ntt(x)                                  | modulus is missing
          ntt(x, NULL)                            | modulus is NULL
          ntt(x, 2)                               | odd prime
          ntt(x, 9223372036854775837)             | below 2^63
          mod_eval('x -> x +', 7, x)              | Expected a value
          mod_eval('(a, b) -> a', 7, x)           | names 2 operands (a, b), but the call gives 1
          mod_eval('a -> a', 7, b => x)           | no operand named b
          mod_eval('a -> a', 7, 0.5)              | a must be an integer, or an array of integers
          mod_eval('a -> a', 7, 'seven')          | a must be an integer
          mod_eval('a -> a', 'bn254', x)          | unsigned in 32 big-endian bytes
          mod_eval(string(id), 7, x)              | formula must be a constant
          try_ntt(x, 'grizzly')                   | goldilocks, koalabear], but is 'grizzly'
          """)
  void aWrongCallFailsItsAnalysis(String call, String message) {
    Dataset<Row> rows = table(1, 1, "id", "array(1, 2) AS x");

    assertThatThrownBy(() -> rows.selectExpr(call))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          array(1, NULL)                                   | fft(x)                | element 1 (counting from 0) is NULL
          concat(array_repeat(1D, 70), array(NULL))        | rfft(x)               | element 70
          named_struct('re', array(1), 'im', array(NULL))  | ifft(x)               | element 0 of im
          named_struct('re', CAST(NULL AS array<int>), 'im', array(1)) | complex_abs(x) | re is NULL
          array(named_struct('re', 1, 'im', NULL))         | fft(x)                | element 0 of im
          array(named_struct('re', 1, 'im', 1), NULL)      | fft(x)                | element 1 (
          array(1)                                         | fft(x, 0)             | n must be at least 1, but is 0
          array(1)                                         | irfft(x)              | pass n => 1
          array(1)                                         | rfft(x, 9223372036854775807) | 2 GiB
          array(1, 2, 3)                                   | intt(x, 17)           | allows 2 or 4
          sequence(1, 17)                                  | ntt(x, 'goldilocks')  | prime factor above 13
          sequence(1, 32)                                  | ntt(x, 17)            | at most 16
          array(1Y, -1Y)                                   | ntt(x, 'goldilocks')  | element 1 (counting from 0) is -1
          """)
  void aBadRowFailsOrIsNullForTheTwin(String value, String call, String cause) {
    Dataset<Row> rows = table(1, 1, value + " AS x");

    assertThatThrownBy(() -> rows.selectExpr(call).collectAsList())
        .hasMessageContainingAll(call.substring(0, call.indexOf('(')) + ": ", cause);
    assertThat(rows.selectExpr("try_" + call).first().get(0)).isNull();
  }

  @Test
  void aTwinForgivesOnlyItsOwnBadRows() {
    Dataset<Row> rows = table(1, 1, "array(1D, NULL) AS x");

    assertThat(rows.selectExpr("complex_abs(try_fft(x))").first().get(0)).isNull();
    assertThatThrownBy(() -> rows.selectExpr("try_complex_abs(fft(x))").first())
        .hasMessageContaining("fft: element 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fft(array(3Y, 1Y))",
        "fft(array(3S, 1S), NULL, NULL)",
        "fft(array(3L, 1L, 7L), nvl(NULL, 2))",
        "ifft(NORM => upper('forward'), x => array(3.0BD, 1.0BD))",
        "fft(named_struct('IM', array(0, 0), 'RE', array(3F, 1F)))",
        "fft(array(named_struct('im', 0F, 're', 3D), named_struct('im', 0F, 're', 1D)))",
        "fft(irfft(array(4, 2), 2), 2)",
      })
  void everySpellingGivesTheSameDoubles(String call) {
    Row z = table(1, 1, "id").selectExpr(call).first().getStruct(0);

    assertThat(z.getList(0)).containsExactly(4.0, 2.0);
    assertThat(doubles(z.getList(1)))
        .containsOnly(new double[] {0}, org.assertj.core.data.Offset.offset(0.0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"named_struct('im', a, 're', b)", "struct(a, b)"})
  void aUnionsFieldsKeepTheNamesOfItsFirstBranch(String second) {
    table(1, 1, "array(1D) AS a", "array(2D) AS b").createOrReplaceTempView("t");
    String union =
        "SELECT named_struct('re', a, 'im', b) AS z FROM t UNION ALL SELECT " + second + " FROM t";

    assertThat(spark.sql(union).selectExpr("fft(z)").collectAsList())
        .hasSize(2)
        .allSatisfy(row -> assertThat(interleave(row.getStruct(0))).containsExactly(1, 2));
  }

  @Test
  void aNullOperandOrANullColumnForNGivesNull() {
    Row row =
        table(1, 1, "array(1D) AS x", "CAST(NULL AS int) AS n")
            .selectExpr("fft(x, n)", "fft(NULL)", "ntt(NULL, 17)")
            .first();

    assertThat(row).isEqualTo(RowFactory.create(null, null, null));
  }

  @Test
  void parquetArraysAreReadUnderKryoRegistration(@TempDir Path folder) {
    String path = folder.resolve("t").toString();
    table(1, 1, "array(3F, 1F) AS x").write().parquet(path);

    assertThat(spark.read().parquet(path).selectExpr("rfft(x).re").first().getList(0))
        .containsExactly(4f, 2f);
  }
}
