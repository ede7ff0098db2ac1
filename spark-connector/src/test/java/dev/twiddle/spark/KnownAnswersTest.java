package dev.twiddle.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.testing.Accuracy;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The cases in fft.jsonl, whose values come from scipy or from direct sums. */
class KnownAnswersTest extends SparkSuite {
  private static final ObjectMapper JSON = new ObjectMapper();

  static Stream<Arguments> cases() throws IOException {
    List<JsonNode> cases =
        JSON.readerFor(JsonNode.class)
            .<JsonNode>readValues(KnownAnswersTest.class.getResourceAsStream("/fft.jsonl"))
            .readAll();
    return Stream.of("opencl", "jvm")
        .flatMap(
            backend ->
                cases.stream()
                    .map(each -> Arguments.of(backend, Named.of(each.get("name").asText(), each))));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void gives(String backend, JsonNode known) throws IOException {
    spark.conf().set(BACKEND, backend);
    Dataset<Row> given =
        table(
            1,
            1,
            known.get("given").properties().stream()
                .map(c -> c.getValue().asText() + " AS " + c.getKey())
                .toArray(String[]::new));
    String call = known.get("call").asText();
    if (known.has("error")) {
      assertThatThrownBy(() -> given.selectExpr(call).collectAsList())
          .message()
          .containsPattern(known.get("error").asText());
      return;
    }
    String type = given.selectExpr(call).schema().fields()[0].dataType().simpleString();
    Dataset<Row> query = given.selectExpr("to_json(" + call + ")");
    String json = query.collectAsList().get(0).getString(0);

    assertThat(type).isEqualTo(known.path("type").asText(type));
    JsonNode expected = known.get("expect");
    if (expected.isNull()) {
      assertThat(json).isNull();
      return;
    }
    assertThat(metric(query, backend.equals("jvm") ? "jvmRows" : "deviceRows")).isEqualTo(1);
    JsonNode actual = JSON.readTree(json);
    if (type.contains("int")) {
      assertThat(actual).isEqualTo(expected);
    } else {
      Accuracy.assertWithin(
          Accuracy.of(type.contains("float") ? Real.FLOAT : Real.DOUBLE),
          numbers(actual),
          numbers(expected),
          call);
    }
  }

  private static double[] numbers(JsonNode value) {
    return value.isObject()
        ? interleave(numbers(value.get("re")), numbers(value.get("im")))
        : IntStream.range(0, value.size()).mapToDouble(i -> value.get(i).asDouble()).toArray();
  }
}
