package dev.twiddle.spark;

import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.AudioOptions;
import dev.twiddle.Average;
import dev.twiddle.Detrend;
import dev.twiddle.MelNorm;
import dev.twiddle.NttOptions;
import dev.twiddle.PadMode;
import dev.twiddle.Scaling;
import dev.twiddle.SegmentOptions;
import dev.twiddle.spark.internal.expression.SqlFunction;
import dev.twiddle.spark.internal.registry.Catalog;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** Each method of {@link functions} against the SQL call that names the same arguments. */
class ColumnMethodsTest extends SparkSuite {
  /** An argument that is not its parameter's default, in Java and in SQL. */
  private record Argument(Object java, String sql) {}

  private static Argument column(String sql) {
    return new Argument(expr(sql), sql);
  }

  private static Argument text(String value) {
    return new Argument(value, "'" + value + "'");
  }

  private static Argument argumentFor(String function, Parameter parameter) {
    if (function.contains("bigint")) {
      return column("binary('" + parameter.getName() + "')");
    }
    if (function.matches(".*(lombscargle|interp)") && parameter.getType() == Column.class) {
      return column("array(id, hash('" + parameter.getName() + "'))");
    }
    if (function.endsWith("decimate") && List.of("q", "n").contains(parameter.getName())) {
      return parameter.getName().equals("q") ? new Argument(3, "3") : new Argument(4, "4");
    }
    if (function.endsWith("detrend") && parameter.getName().equals("type")) {
      return text("constant");
    }
    if (function.endsWith("istft") && parameter.getName().equals("z")) {
      return column("stft(integers)");
    }
    return switch (parameter.getName()) {
      case "initial" -> text("steady");
      case "padtype" -> text("even");
      case "ftype" -> text("fir");
      case "polyorder" -> new Argument(2, "2");
      case "deriv" -> new Argument(1, "1");
      case "s", "m", "sos" -> column("array(integers)");
      case "ref" -> parameter.getType() == String.class ? text("max") : new Argument(2.5, "2.5");
      case "amin", "top_db" -> new Argument(0.5, "0.5");
      case "normalize", "floating_mean" -> new Argument(true, "true");
      case "width" -> parameter.getType() == int.class ? new Argument(7, "7") : column("id + 4");
      case "x", "z", "a", "shape" -> column("integers");
      case "b", "y" -> column("reverse(integers)");
      case "n", "na", "t", "fmin", "num", "up", "height" -> column("id");
      case "nb", "v", "d", "fs", "fmax", "down", "delta", "distance" -> column("id + 1");
      case "wn", "w0", "cutoff" -> column("id / 4");
      case "rp", "q", "prominence" -> column("id + 2");
      case "order", "numtaps", "padlen", "kernel_size", "window_length" -> new Argument(5, "5");
      case "btype" -> text("highpass");
      case "pass_zero", "zero_phase" -> new Argument(false, "false");
      case "spectrum" -> column("welch(integers)");
      case "content" -> column("X'00'");
      case "type", "k", "channel", "frame_length", "hop_length", "max_gap" -> new Argument(3, "3");
      case "modulus" ->
          parameter.getType() == Column.class
              ? column("id + 17")
              : parameter.getType() == long.class ? new Argument(97L, "97") : text("babybear");
      case "formula" -> text("(a, b) -> a * b");
      case "operands" ->
          new Argument(new Column[] {expr("integers"), expr("id")}, "integers, b => id");
      case "mono" -> new Argument(false, "false");
      case "iq" -> new Argument(true, "true");
      case "dtype" -> text(">i2");
      case "subtype" -> text("float");
      case "norm" -> text("ortho");
      case "mode" -> text("same");
      case "gaps" -> text("zero");
      case "duplicates" -> text("mean");
      case "sequence" -> column("id + 3");
      case "window" -> text("hann");
      case "wrap" -> text("cyclic");
      case "options" ->
          parameter.getType() == NttOptions.class
              ? new Argument(
                  NttOptions.defaults()
                      .withRoot(BigInteger.TEN)
                      .withShift(BigInteger.TWO)
                      .withNegacyclic(true)
                      .withBitReversed(true)
                      .withN(8),
                  "10, shift => 2, negacyclic => true, bit_reversed => true, n => 8")
              : parameter.getType() == AudioOptions.class
                  ? audioOptions(function)
                  : segmentOptions(function);
      default -> throw new AssertionError(parameter);
    };
  }

  /** Every option that the function has. */
  private static Argument audioOptions(String function) {
    AudioOptions options =
        AudioOptions.defaults()
            .withWindow("boxcar")
            .withNFft(9)
            .withHopLength(3)
            .withWinLength(7)
            .withCenter(false);
    String sql = "'boxcar', n_fft => 9, hop_length => 3, win_length => 7, center => false";
    if (function.endsWith("istft")) {
      return new Argument(options.withLength(5), sql + ", length => 5");
    }
    options = options.withPadMode(PadMode.REFLECT);
    sql += ", pad_mode => 'reflect'";
    if (!function.endsWith("stft")) {
      options =
          options
              .withPower(1.5)
              .withNMels(4)
              .withFmin(2)
              .withFmax(6)
              .withHtk(true)
              .withNorm(MelNorm.NONE);
      sql += ", power => 1.5, n_mels => 4, fmin => 2D, fmax => 6D, htk => true, norm => 'none'";
    }
    return function.endsWith("mfcc")
        ? new Argument(options.withNMfcc(2).withLifter(22), sql + ", n_mfcc => 2, lifter => 22")
        : new Argument(options, sql);
  }

  /** Every option that the function has. */
  private static Argument segmentOptions(String function) {
    SegmentOptions options =
        SegmentOptions.defaults().withWindow("kaiser(3)").withNfft(9).withDetrend(Detrend.LINEAR);
    String sql = "'kaiser(3)', nfft => 9, detrend => 'linear'";
    if (!function.endsWith("periodogram")) {
      options = options.withNperseg(8).withNoverlap(3);
      sql += ", nperseg => 8, noverlap => 3";
    }
    if (!function.endsWith("coherence")) {
      options = options.withScaling(Scaling.SPECTRUM);
      sql += ", scaling => 'spectrum'";
    }
    if (function.endsWith("welch") || function.endsWith("csd")) {
      options = options.withAverage(Average.MEDIAN);
      sql += ", average => 'median'";
    }
    return new Argument(options, sql);
  }

  @Test
  void anOptionThatTheFunctionLacksIsAnError() {
    SegmentOptions options = SegmentOptions.defaults().withNperseg(8);
    assertThatThrownBy(() -> functions.periodogram(expr("x"), expr("1"), options))
        .hasMessage("periodogram has no option nperseg");
  }

  @Test
  void everyMethodPassesItsArgumentsToTheFunctionOfItsName() throws Exception {
    Dataset<Row> rows = table(1, 1, "id", "array(1, 2) AS integers");
    List<Method> methods =
        Arrays.stream(functions.class.getDeclaredMethods())
            .filter(method -> Modifier.isPublic(method.getModifiers()))
            .toList();
    for (Method method : methods) {
      List<Object> arguments = new ArrayList<>();
      List<String> named = new ArrayList<>();
      for (Parameter parameter : method.getParameters()) {
        Argument argument = argumentFor(method.getName(), parameter);
        arguments.add(argument.java());
        named.add(
            parameter
                    .getName()
                    .replace("operands", "a")
                    .replace("options", method.getName().contains("ntt") ? "root" : "window")
                + " => "
                + argument.sql());
      }
      Dataset<Row> byMethod = rows.select((Column) method.invoke(null, arguments.toArray()));
      Dataset<Row> bySql = rows.selectExpr(method.getName() + "(" + String.join(", ", named) + ")");
      assertThat(byMethod.sameSemantics(bySql)).as("%s", method).isTrue();
    }
    assertThat(methods.stream().map(Method::getName).distinct())
        .containsExactlyInAnyOrderElementsOf(
            Catalog.FUNCTIONS.stream().map(SqlFunction::name).toList());
  }
}
