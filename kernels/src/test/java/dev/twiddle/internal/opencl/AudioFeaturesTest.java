package dev.twiddle.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.twiddle.Average;
import dev.twiddle.PadMode;
import dev.twiddle.internal.array.ArrayForm;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.function.Constants;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.library.audio.AudioParameters;
import dev.twiddle.internal.library.audio.Delta;
import dev.twiddle.internal.library.audio.Istft;
import dev.twiddle.internal.library.audio.Mfcc;
import dev.twiddle.internal.library.audio.Stft;
import dev.twiddle.internal.library.spectral.LombScargle;
import dev.twiddle.internal.library.spectral.SegmentParameters;
import dev.twiddle.internal.library.spectral.Welch;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.testing.Accuracy;
import dev.twiddle.testing.Harness;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Each kernel shape against the JVM, which the Python tests hold to scipy and librosa. */
@Tag("slow")
class AudioFeaturesTest {
  private static final Constants FRAMES =
      Constants.NONE.with(AudioParameters.N_FFT, 32).with(AudioParameters.HOP_LENGTH, 12);
  private static final Constants REFLECTED = FRAMES.with(AudioParameters.PAD_MODE, PadMode.REFLECT);
  private static final Constants MEDIAN =
      Constants.NONE
          .with(SegmentParameters.NPERSEG, 32)
          .with(SegmentParameters.AVERAGE, Average.MEDIAN);
  private static final Term X = new Term.Column(0, Real.DOUBLE);
  private static final Term FREQS =
      Term.Literal.of(X.type(), operand(new double[] {0.5, 2, 3})).orElseThrow();

  private static final List<Term> OUTPUTS =
      List.of(
          call(Istft.ISTFT.bind(FRAMES), call(Stft.STFT.bind(REFLECTED), X)),
          call(new Delta(3, 1), call(Mfcc.MFCC.bind(REFLECTED.with(AudioParameters.N_MELS, 5)), X)),
          call(new LombScargle(/* normalize= */ true, /* floatingMean= */ false), X, X, FREQS),
          new Term.Call(Welch.WELCH.bind(MEDIAN), List.of(X), 1, false));

  @TestFactory
  Stream<DynamicTest> rowsOfAnyLengthsShareTheirLaunchesAndANanStaysInItsRow() {
    return TestDevice.shapes().stream().map(shape -> dynamicTest(shape.name(), () -> check(shape)));
  }

  private static void check(TestDevice.Shape shape) {
    Random dice = new Random(0);
    List<double[]> rows =
        Stream.of(100, 32, 1501, 36, 777).map(n -> dice.doubles(n, -1, 1).toArray()).toList();
    rows.get(0)[50] = Double.NaN;
    Harness device =
        new Harness(TestDevice.backend(shape.onDevice(), TestDevice.PLENTY), Strategy.SINGLE_PASS);

    List<List<Values>> results = run(device, rows);

    assertThat(device.count(Metric.DEVICE_ROWS)).isEqualTo(rows.size());
    long launches = device.count(Metric.LAUNCHES);
    run(device, rows.subList(0, 1));
    assertThat(device.count(Metric.LAUNCHES)).isEqualTo(2 * launches);

    assertThat(results.get(0))
        .allMatch(output -> Arrays.stream(output.floats()).anyMatch(Double::isNaN));
    List<List<Values>> expected = run(new Harness(JvmBackend.INSTANCE, Strategy.SINGLE_PASS), rows);
    for (int row = 1; row < rows.size(); row++) {
      for (int output = 0; output < OUTPUTS.size(); output++) {
        Accuracy.assertWithin(
            1e-13,
            results.get(row).get(output).floats(),
            expected.get(row).get(output).floats(),
            "output " + output + " of row " + row);
      }
    }
  }

  private static List<List<Values>> run(Harness harness, List<double[]> rows) {
    List<RowOptions> options =
        List.of(AudioParameters.melOptions(8000, Constants.NONE), RowOptions.ofScalars(1.0));
    return harness.runAll(
        OUTPUTS, rows.stream().map(row -> new Arguments(List.of(operand(row)), options)).toList());
  }

  private static Term call(RowFunction function, Term... operands) {
    return new Term.Call(function, List.of(operands), 0, false);
  }

  private static Operand operand(double[] numbers) {
    return ArrayForm.Primitive.DOUBLES.operand(numbers);
  }
}
