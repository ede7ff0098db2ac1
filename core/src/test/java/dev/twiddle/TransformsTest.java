package dev.twiddle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.internal.ring.Real;
import dev.twiddle.testing.Accuracy;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

/** The public API on plain arrays. Core has no device, so all of it runs on the JVM. */
class TransformsTest {
  private static final Offset<Float> EXACTLY = Offset.offset(0f);

  private final Transforms transforms = Transforms.create();

  @Test
  void optionsPadAndScale() {
    FftOptions options = FftOptions.defaults().withN(4).withNorm(Norm.ORTHO);

    ComplexArray<float[]> z =
        transforms.apply(Operation.onFloats().rfft(options), new float[] {2, 4});

    assertThat(z.re()).containsExactly(new float[] {3, 1, -1}, EXACTLY);
    assertThat(z.im()).containsExactly(new float[] {0, -2, 0}, EXACTLY);
  }

  @Property(seed = "6", tries = 200)
  void eachInverseUndoesItsTransform(
      @ForAll @IntRange(min = 1, max = 400) int n, @ForAll Norm norm) {
    double[] x = new Random(n).doubles(n, -1, 1).toArray();
    ComplexArray<double[]> z = ComplexArray.of(x, x.clone());
    FftOptions options = FftOptions.defaults().withN(n).withNorm(norm);
    double twoSteps = 2 * Accuracy.of(Real.DOUBLE);

    Accuracy.assertWithin(
        twoSteps,
        transforms.apply(Operation.onDoubles().rfft(options).irfft(options), x),
        x,
        "real");
    Accuracy.assertWithin(
        twoSteps,
        transforms.apply(Operation.onComplexDoubles().ifft(options).fft(options), z).im(),
        x,
        "complex");
    assertThat(x).as("the input is left as it was").isEqualTo(z.im());
  }

  @Test
  void theModulusDecidesTheTypeOfTheResidues() {
    assertThat(transforms.apply(Operation.onLongs().ntt(Modulus.of(17)), new long[] {1, 3}))
        .containsExactly(4, 15);
    assertThat(transforms.apply(Operation.onInts().ntt(Modulus.of(17L)), new int[] {1, 3}))
        .containsExactly(4L, 15L);
  }

  @Test
  void aBatchKeepsItsOrderAndItsNulls() {
    List<int[]> rows = Arrays.asList(new int[] {1, 1}, null, new int[] {5});

    assertThat(transforms.applyAll(Operation.onInts().ntt(Modulus.BABYBEAR), rows))
        .containsExactly(new int[] {2, 0}, null, new int[] {5});
    assertThat(transforms.metrics()).containsEntry("jvmRows", 2L).containsEntry("batches", 1L);
  }

  @Test
  void mistakesAreNamed() {
    assertThatThrownBy(
            () ->
                transforms.apply(
                    Operation.onComplexFloats().complexAbs(),
                    ComplexArray.of(new float[2], new float[1])))
        .isInstanceOf(BadRowException.class)
        .hasMessage("complex_abs: re has length 2, but im has length 1");
    assertThatThrownBy(() -> transforms.apply(Operation.onDoubles(), new double[1]))
        .hasMessageContaining("no step");
    assertThatThrownBy(() -> transforms.with("backend", "jvm"))
        .hasMessageContaining("spark.twiddle.backend");
    assertThatThrownBy(
            () ->
                transforms
                    .with("spark.twiddle.backend", "opencl")
                    .apply(Operation.onDoubles().fft(), new double[2]))
        .hasMessageContaining("twiddle-kernels is not on the class path");
  }

  @Test
  void aSerialisedCopyKeepsItsSettingsAndStartsItsOwnCount() throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new ObjectOutputStream(bytes).writeObject(transforms.with("spark.twiddle.batchBytes", "1"));
    Transforms copy =
        (Transforms)
            new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

    copy.applyAll(Operation.onDoubles().fft(), List.of(new double[1], new double[1]));

    assertThat(copy.metrics()).containsEntry("batches", 2L);
  }

  @Test
  void formulasFramesAndStatisticsAreSteps() {
    Transforms transforms = Transforms.create();
    RealOperation<float[], float[]> steps = Operation.onFloats().arrayEval("x -> diff(x)");
    float[] x = {1, 4, 0, 0, 0};

    assertThat(transforms.apply(steps.frame(2, 1), x))
        .isDeepEqualTo(new float[][] {{3, -4}, {-4, 0}, {0, 0}});
    assertThat(transforms.apply(steps.signalStats(), x))
        .extracting("mean", "rms", "min", "max", "peak", "crest")
        .containsExactly(-0.25, 2.5, -4.0, 3.0, 4.0, 1.6);
    assertThatThrownBy(() -> steps.arrayEval("x -> sum(x)")).hasMessageContaining("a real array");
    assertThatThrownBy(() -> steps.arrayEval("(x, y) -> x")).hasMessageContaining("one operand");
  }
}
