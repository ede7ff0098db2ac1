package dev.twiddle.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.testing.Accuracy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The cases in the resources, whose values come from scipy or from direct sums. */
class KnownAnswersTest extends SparkSuite {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern ONE_TRANSFORM = Pattern.compile("(try_)?i?(r?fftn?|dct|dst)\\(.*");
  private static final Pattern RECORDING = Pattern.compile("(collect_signal|decode_\\w+)\\(");
  private static final Pattern PLAIN =
      Pattern.compile("(r?fftfreq|get_window|correlation_lags|butter|iirnotch|firwin)\\(.*");

  static Stream<Arguments> cases() throws IOException {
    List<JsonNode> cases = new ArrayList<>();
    for (String file :
        List.of(
            "/fft.jsonl",
            "/signal.jsonl",
            "/exact.jsonl",
            "/options.jsonl",
            "/designs.jsonl",
            "/filters.jsonl",
            "/audio.jsonl")) {
      cases.addAll(
          JSON.readerFor(JsonNode.class)
              .<JsonNode>readValues(KnownAnswersTest.class.getResourceAsStream(file))
              .readAll());
    }
    return cases.stream().map(KnownAnswersTest::named);
  }

  /** No backend has a part in reading a recording, so one is enough. */
  static Stream<Arguments> recordings() throws IOException {
    return JSON
        .readerFor(JsonNode.class)
        .<JsonNode>readValues(KnownAnswersTest.class.getResourceAsStream("/recordings.jsonl"))
        .readAll()
        .stream()
        .map(KnownAnswersTest::named);
  }

  /** Other libraries' own test vectors, which are read from beside the checkout. */
  @Test
  @Tag("external-data")
  void agreesWithOtherLibraries() throws IOException {
    Path file =
        Path.of(System.getProperty("twiddle.root"), "../shared/cases/exact-published.jsonl");
    Assumptions.assumeTrue(Files.exists(file), "the published cases are not in ../shared/cases");
    List<String> lines = Files.readAllLines(file);
    assertThat(lines).isNotEmpty();
    for (String line : lines) {
      gives("jvm", JSON.readTree(line));
      gives("opencl", JSON.readTree(line));
    }
  }

  private static Arguments named(JsonNode known) {
    return Arguments.of(Named.of(known.get("name").asText(), known));
  }

  @ParameterizedTest
  @MethodSource({"cases", "recordings"})
  void theJvmGives(JsonNode known) throws IOException {
    gives("jvm", known);
  }

  /** Nearly every case compiles kernels of its own. */
  @ParameterizedTest
  @MethodSource("cases")
  @Tag("slow")
  void theDeviceGives(JsonNode known) throws IOException {
    gives("opencl", known);
  }

  private void gives(String backend, JsonNode known) throws IOException {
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
      String error = known.get("error").asText();
      assertThatThrownBy(() -> given.selectExpr(call).collectAsList())
          .satisfiesAnyOf(
              failure -> assertThat(failure).message().containsPattern(error),
              // Spark wraps the failure of a subquery.
              failure -> assertThat(failure).rootCause().message().containsPattern(error));
      return;
    }
    String type = given.selectExpr(call).schema().fields()[0].dataType().simpleString();
    Dataset<Row> query = given.selectExpr("to_json(array(" + call + "))");
    JsonNode actual = JSON.readTree(query.collectAsList().get(0).getString(0)).get(0);

    assertThat(type).isEqualTo(known.path("type").asText(type));
    JsonNode expected = known.get("expect");
    if (expected.isNull()) {
      assertThat(actual).isEqualTo(expected);
      return;
    }
    assertThat(metric(query, backend.equals("jvm") ? "jvmRows" : "deviceRows"))
        .isEqualTo(PLAIN.matcher(call).matches() || RECORDING.matcher(call).find() ? 0 : 1);
    if (!type.contains("float")
        && (type.contains("int") || type.contains("boolean") || type.equals("string"))) {
      assertThat(actual).isEqualTo(expected);
    } else {
      double bound = Accuracy.of(type.contains("float") ? Real.FLOAT : Real.DOUBLE);
      Accuracy.assertWithin(
          ONE_TRANSFORM.matcher(call).matches() ? bound : 2 * bound,
          numbers(actual),
          numbers(expected),
          call);
    }
  }

  private static double[] numbers(JsonNode value) {
    if (value.has("re")) {
      return interleave(numbers(value.get("re")), numbers(value.get("im")));
    }
    return value.isValueNode()
        ? new double[] {value.asDouble()}
        : StreamSupport.stream(value.spliterator(), false)
            .flatMapToDouble(part -> Arrays.stream(numbers(part)))
            .toArray();
  }
}
