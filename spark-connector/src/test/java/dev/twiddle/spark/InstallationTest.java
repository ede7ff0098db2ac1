package dev.twiddle.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** The two ways in that need no plugin. */
class InstallationTest extends SparkSuite {
  @Override
  public SparkConf conf() {
    return super.conf().remove("spark.plugins");
  }

  @Test
  void aRunningSessionCanRegister() {
    assertThatThrownBy(() -> spark.sql("SELECT ntt(array(1), 17)"))
        .hasMessageContaining("UNRESOLVED_ROUTINE");

    Twiddle.register(spark);
    Twiddle.register(spark);

    assertThat(spark.sql("DESCRIBE FUNCTION EXTENDED ntt").collectAsList().toString())
        .contains("> SELECT ntt(");
    assertThat(spark.experimental().extraStrategies().size()).isEqualTo(1);
    assertRunsOnTheDevice();
  }

  @Test
  void theExtensionWorksAloneAndBesideRegistering() {
    spark = newSession(SparkSession.builder().withExtensions(new TwiddleExtensions()));

    assertRunsOnTheDevice();
    Twiddle.register(spark);
    assertRunsOnTheDevice();
  }

  private void assertRunsOnTheDevice() {
    spark.conf().set(BACKEND, "opencl");
    Dataset<Row> query =
        table(1, 1, "array(1, 2, 3, 4) AS x").selectExpr("ntt(x, modulus => 998244353)");

    assertThat(query.collectAsList().get(0).getList(0))
        .containsExactly(10, 173167434, 998244351, 825076915);
    assertThat(metric(query, "deviceRows")).isEqualTo(1);
  }
}
