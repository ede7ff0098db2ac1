package dev.twiddle.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.twiddle.Average;
import dev.twiddle.Detrend;
import dev.twiddle.Mode;
import dev.twiddle.Norm;
import dev.twiddle.Wrap;
import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.library.exact.PolyMul;
import dev.twiddle.internal.library.fourier.ComplexArithmetic;
import dev.twiddle.internal.library.fourier.Convolution;
import dev.twiddle.internal.library.fourier.Fourier;
import dev.twiddle.internal.library.fourier.Hilbert;
import dev.twiddle.internal.library.fourier.Trigonometric;
import dev.twiddle.internal.library.spectral.BandPower;
import dev.twiddle.internal.library.spectral.Csd;
import dev.twiddle.internal.library.spectral.Segments;
import dev.twiddle.internal.library.spectral.SpectralPeaks;
import dev.twiddle.internal.library.spectral.Welch;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.internal.ring.PrimeField;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.internal.value.ValueType;
import dev.twiddle.testing.Accuracy;
import dev.twiddle.testing.Chain;
import dev.twiddle.testing.Harness;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Several outputs in one graph, matrices and literals, against the same calls made one at a time on
 * single rows by the JVM, which the other sweeps hold to the definitions.
 */
@Tag("slow")
class SharedGraphTest {
  private static final int ROWS = 3;
  private static final int LINES = 3;
  private static final int LENGTH = 96;

  private static final Segments SEGMENTS = Chain.segments(16, 8, 16, Detrend.CONSTANT);
  private static final RowFunction WELCH = new Welch(SEGMENTS, Average.MEAN);
  private static final RowFunction RFFT = new Fourier(Fourier.Kind.RFFT, Norm.BACKWARD);
  private static final RowFunction DCT = new Trigonometric(Trigonometric.Kind.DCT, 2, Norm.ORTHO);
  private static final RowFunction CONVOLVE = new Convolution(false, Mode.SAME);

  /** By slot: none, a sample rate, and a band. */
  private static final List<RowOptions> OPTIONS =
      List.of(RowOptions.NONE, RowOptions.ofScalars(50.0), RowOptions.ofScalars(5.0, 20.0));

  private record Device(String name, Backend backend, Strategy strategy) {}

  private static Stream<DynamicTest> onEachDevice(Consumer<Harness> test) {
    Stream<Device> openCl =
        TestDevice.shapes().stream()
            .flatMap(
                shape ->
                    Stream.of(Strategy.SINGLE_PASS, Strategy.COLUMN_TWO_PASS)
                        .map(
                            strategy ->
                                new Device(
                                    shape + " " + strategy,
                                    TestDevice.backend(shape.onDevice(), TestDevice.PLENTY),
                                    strategy)));
    return Stream.concat(
            Stream.of(new Device("JVM", JvmBackend.INSTANCE, Strategy.SINGLE_PASS)), openCl)
        .map(
            each ->
                dynamicTest(
                    each.name(), () -> test.accept(new Harness(each.backend(), each.strategy()))));
  }

  private static Term call(RowFunction function, int optionSlot, Term... operands) {
    return new Term.Call(function, List.of(operands), optionSlot, false);
  }

  /** Results that share a column, a transform, a spectrum and each other. */
  private static List<Term> analysesOf(Term x) {
    Term spectrum = call(WELCH, 1, x);
    Term bins = call(RFFT, 0, x);
    return List.of(
        spectrum,
        call(new BandPower(), 2, spectrum),
        call(new SpectralPeaks(2), 2, spectrum),
        call(DCT, 0, new Term.Field(spectrum, 1)),
        call(new Csd(SEGMENTS, Average.MEDIAN), 1, x, x),
        bins,
        new Term.Field(bins, 1),
        call(ComplexArithmetic.COMPLEX_ABS, 0, call(new Hilbert(), 0, x)));
  }

  @TestFactory
  Stream<DynamicTest> outputsThatShareAGraphAreWhatEachGivesAlone() {
    List<Term> outputs = analysesOf(new Term.Column(0, Real.DOUBLE));
    List<Arguments> rows =
        IntStream.range(0, ROWS).mapToObj(seed -> row(noise(seed, LENGTH))).toList();
    return onEachDevice(
        harness -> {
          List<List<Values>> together = harness.runAll(outputs, rows);
          for (int row = 0; row < ROWS; row++) {
            for (int output = 0; output < outputs.size(); output++) {
              assertClose(together.get(row).get(output), alone(outputs.get(output), rows.get(row)));
            }
          }
          assertThat(harness.count(Metric.DEVICE_ROWS) + harness.count(Metric.JVM_ROWS))
              .isEqualTo(ROWS);
        });
  }

  @TestFactory
  Stream<DynamicTest> aMatrixGivesWhatEachOfItsLinesDoes() {
    List<Term> ofLine = analysesOf(new Term.Column(0, Real.DOUBLE));
    List<Term> ofMatrix = analysesOf(new Term.Column(0, new ValueType.Array(Real.DOUBLE, true)));
    Values matrix = noise(7, LINES * LENGTH);
    Operand operand = Operand.of(() -> LINES, matrix::length, matrix::write);
    return onEachDevice(
        harness -> {
          List<Values> results =
              harness
                  .runAll(
                      ofMatrix, Collections.nCopies(2, new Arguments(List.of(operand), OPTIONS)))
                  .get(1);
          for (int output = 0; output < ofLine.size(); output++) {
            Term term = ofLine.get(output);
            double[] lines =
                IntStream.range(0, LINES)
                    .mapToObj(
                        i -> Arrays.copyOfRange(matrix.floats(), i * LENGTH, (i + 1) * LENGTH))
                    .flatMapToDouble(
                        line ->
                            Arrays.stream(alone(term, row(Values.of(Real.DOUBLE, line))).floats()))
                    .toArray();
            assertClose(results.get(output), Values.of(Real.DOUBLE, lines));
          }
        });
  }

  @TestFactory
  Stream<DynamicTest> aLiteralGivesWhatAColumnOfItDoes() {
    Values x = noise(1, 700);
    Values taps = Values.of(Real.FLOAT, new double[] {0.5, -2, 0.25, 3, 1});
    Values residues = Values.of(Word.LONG, new Random(2).longs(24).toArray());
    RowFunction product = new PolyMul(Modulo.of(PrimeField.BABYBEAR), Wrap.NONE);
    return onEachDevice(
        harness -> {
          assertClose(withLiteral(harness, CONVOLVE, x, taps), withColumn(CONVOLVE, x, taps));
          assertThat(withLiteral(harness, product, residues, residues).words())
              .isEqualTo(withColumn(product, residues, residues).words());
        });
  }

  @Test
  void aLiteralFilterIsTransformedByNoLaunch() {
    Harness harness = new Harness(TestDevice.backend(), Strategy.SINGLE_PASS);
    withLiteral(harness, CONVOLVE, noise(1, 700), noise(2, 5));
    assertThat(harness.count(Metric.LAUNCHES))
        .as("the signal's transform, and the inverse")
        .isEqualTo(2);
    assertThat(harness.count(Metric.BYTES_TO_DEVICE)).isEqualTo(700 * Double.BYTES);
  }

  private static Values withLiteral(
      Harness harness, RowFunction function, Values x, Values constant) {
    Term literal =
        Term.Literal.of(ValueType.vector(constant.type()), operand(constant)).orElseThrow();
    Term term = call(function, 0, new Term.Column(0, x.type()), literal);
    return harness.runAll(List.of(term), List.of(row(x))).get(0).get(0);
  }

  private static Values withColumn(RowFunction function, Values x, Values y) {
    return alone(
        call(function, 0, new Term.Column(0, x.type()), new Term.Column(1, y.type())), row(x, y));
  }

  private static Values alone(Term output, Arguments row) {
    return new Harness(JvmBackend.INSTANCE, Strategy.SINGLE_PASS)
        .runAll(List.of(output), List.of(row))
        .get(0)
        .get(0);
  }

  private static void assertClose(Values actual, Values expected) {
    Accuracy.assertWithin(
        2 * Accuracy.of(Real.DOUBLE), actual.floats(), expected.floats(), "an output");
  }

  private static Arguments row(Values... operands) {
    return new Arguments(Stream.of(operands).map(SharedGraphTest::operand).toList(), OPTIONS);
  }

  private static Operand operand(Values values) {
    return Operand.of(values::length, values::write);
  }

  private static Values noise(int seed, int length) {
    return Values.of(Real.DOUBLE, new Random(seed).doubles(length, -1, 1).toArray());
  }
}
