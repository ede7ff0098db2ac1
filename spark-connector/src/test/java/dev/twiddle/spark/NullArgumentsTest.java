package dev.twiddle.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twiddle.AudioOptions;
import dev.twiddle.ComplexArray;
import dev.twiddle.DecibelOptions;
import dev.twiddle.FftOptions;
import dev.twiddle.Image;
import dev.twiddle.Modulus;
import dev.twiddle.NttOptions;
import dev.twiddle.Operation;
import dev.twiddle.PeakOptions;
import dev.twiddle.Region;
import dev.twiddle.Sampler;
import dev.twiddle.SegmentOptions;
import dev.twiddle.Signals;
import dev.twiddle.Spectrum;
import dev.twiddle.Step;
import dev.twiddle.Transforms;
import dev.twiddle.Wav;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;

/** No null, in Java or in SQL, gives a bare NullPointerException. */
class NullArgumentsTest extends SparkSuite {
  private static final Region REGION = Region.of(1, 1);

  /** An object of each public class that has methods with arguments. */
  private static final List<Object> RECEIVERS =
      List.of(
          Operation.onDoubles(),
          Operation.onComplexDoubles(),
          Operation.onInts(),
          Operation.onBigIntegers(),
          Operation.onDoubleSpectra(),
          Operation.onDoubleSpectra().spectralPeaks(1),
          Operation.onDoubles().stft(AudioOptions.defaults()),
          Operation.onDoubles().mfcc(8000, AudioOptions.defaults()),
          AudioOptions.defaults(),
          DecibelOptions.defaults(),
          FftOptions.defaults(),
          NttOptions.defaults(),
          SegmentOptions.defaults(),
          ReadingOptions.defaults(),
          PeakOptions.defaults(),
          Transforms.create(),
          Modulus.BABYBEAR,
          ComplexArray.of(new double[1], new double[1]),
          Spectrum.of(new double[1], new double[1]),
          REGION,
          Image.of(Image.Order.R, Image.Type.FLOAT, REGION),
          Sampler.inPixels(Sampler.Filter.NEAREST, Sampler.Addressing.NONE),
          HostStep.of(batch -> {}),
          UserKernel.of("", "step"));

  private static final List<Class<?>> STATIC =
      List.of(
          Signals.class,
          Wav.class,
          Distributed.class,
          TwiddleRDD.class,
          Twiddle.class,
          functions.class);

  @Test
  void everyPublicMethodNamesItsNullArgument() {
    List<Object> samples = new ArrayList<>(RECEIVERS);
    samples.addAll(
        List.of(
            "text",
            BigInteger.ONE,
            List.of(),
            spark,
            spark.range(1),
            lit(1),
            jsc().emptyRDD(),
            jsc().parallelizePairs(List.of()),
            (Operation.Getter<Object, Object>) row -> row,
            (Step.LengthRule) length -> length,
            (Step.HostCode) batch -> {}));
    SoftAssertions softly = new SoftAssertions();
    RECEIVERS.forEach(receiver -> passNulls(receiver.getClass(), receiver, samples, softly));
    STATIC.forEach(type -> passNulls(type, null, samples, softly));
    softly.assertAll();
  }

  @Test
  void aNullRowGivesNull() {
    assertThat(Transforms.create().apply(Operation.onDoubles().fft(), null)).isNull();
  }

  @Test
  void aNullColumnOrStringIsSqlsNull() {
    Column signal = functions.collect_signal(col("id"), col("id"), null, null).getField("x");

    assertThat(spark.range(2).agg(signal).head().getList(0)).containsExactly(0.0, 1.0);
  }

  /** Each call gives a result, or fails its analysis with a message that names the parameter. */
  @Test
  void everySqlParameterTakesNull() throws IOException {
    spark.conf().set(BACKEND, "jvm");
    spark.conf().set("spark.sql.codegen.wholeStage", "false");
    for (JsonNode call : ReleasedFunctionsTest.calls().map(Named::getPayload).toList()) {
      var arguments = List.copyOf(call.get("arguments").properties());
      List<String> accepted = new ArrayList<>();
      for (var nulled : arguments) {
        List<String> given =
            arguments.stream()
                .map(
                    each ->
                        each.getKey()
                            + " => "
                            + (each.equals(nulled) ? "NULL" : each.getValue().asText()))
                .toList();
        String function = call.get("function").asText();
        // Another option's default may not suit the rest, and so make a bad row.
        String name = "try_" + function;
        String sql = name + "(" + String.join(", ", given) + ")";
        Throwable refusal = catchThrowable(() -> spark.range(2).selectExpr(sql));
        if (refusal == null) {
          accepted.add(sql);
        } else {
          assertThat(refusal).as(sql).isInstanceOf(AnalysisException.class);
          assertThat(refusal.getMessage().split(": ", 2)[1]).contains(nulled.getKey());
        }
      }
      assertThat(
              spark.range(0, 2, 1, 1).selectExpr(accepted.toArray(String[]::new)).collectAsList())
          .isNotEmpty();
    }
  }

  private static void passNulls(
      Class<?> type, Object receiver, List<Object> samples, SoftAssertions softly) {
    for (Method method : type.getDeclaredMethods()) {
      if (!Modifier.isPublic(method.getModifiers())
          || method.isBridge()
          || method.getName().equals("equals")) {
        continue;
      }
      Parameter[] parameters = method.getParameters();
      for (int i = 0; i < parameters.length; i++) {
        if (parameters[i].getType().isPrimitive() || takesNull(type, parameters[i])) {
          continue;
        }
        Object[] arguments =
            Arrays.stream(parameters).map(each -> sample(each.getType(), samples)).toArray();
        arguments[i] = null;
        method.setAccessible(true);
        Throwable thrown = catchThrowable(() -> method.invoke(receiver, arguments));
        softly
            .assertThat(String.valueOf(thrown == null ? null : thrown.getCause()))
            .as(method.toString())
            .isEqualTo(
                "java.lang.IllegalArgumentException: %s must not be null", parameters[i].getName());
      }
    }
  }

  private static boolean takesNull(Class<?> type, Parameter parameter) {
    return type == functions.class
        ? List.of(Column.class, String.class).contains(parameter.getType())
        : type == Transforms.class && parameter.getName().equals("row");
  }

  private static Object sample(Class<?> type, List<Object> samples) {
    if (type.isPrimitive()) {
      return Array.get(Array.newInstance(type, 1), 0);
    }
    if (type.isArray()) {
      return Array.newInstance(type.getComponentType(), 1);
    }
    Stream<?> candidates = type.isEnum() ? Stream.of(type.getEnumConstants()) : samples.stream();
    return candidates.filter(type::isInstance).findFirst().orElseThrow();
  }
}
