package dev.twiddle.internal.jvm;

import static dev.twiddle.testing.Chain.segments;

import dev.twiddle.Detrend;
import dev.twiddle.FftOptions;
import dev.twiddle.Mode;
import dev.twiddle.Norm;
import dev.twiddle.Operation;
import dev.twiddle.Transforms;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.testing.Accuracy;
import dev.twiddle.testing.Chain;
import dev.twiddle.testing.Harness;
import dev.twiddle.testing.Sweeps;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The graphs of the signal functions, which both backends share, against their definitions. */
class JvmSignalsTest {
  private final Harness jvm = new Harness(JvmBackend.INSTANCE, Strategy.SINGLE_PASS);

  @Test
  void cosineAndSineTransformsOfEveryShortLength() {
    for (int n : Sweeps.upTo(Sweeps.FULL ? 512 : 70)) {
      for (int type = n == 1 ? 2 : 1; type <= 4; type++) {
        Chain.on(Real.DOUBLE, n).trigonometric(false, type).check(jvm);
        Chain.on(Real.DOUBLE, n).trigonometric(true, type).check(jvm);
      }
      Chain.on(Real.DOUBLE, n).hilbert().check(jvm);
    }
  }

  @Test
  void eachInverseUndoesItsTransformUnderEveryNorm() {
    double[] x = new Random(1).doubles(9, -1, 1).toArray();
    for (Norm norm : Norm.values()) {
      FftOptions options = FftOptions.defaults().withNorm(norm);
      for (int type = 1; type <= 4; type++) {
        var roundTrips =
            Operation.onDoubles()
                .dct(type, options)
                .idct(type, options)
                .dst(type, options)
                .idst(type, options);
        Accuracy.assertWithin(
            4e-15, Transforms.create().apply(roundTrips, x), x, norm + " " + type);
      }
    }
  }

  @Test
  void convolutionsOfAnyTwoLengths() {
    List<Integer> lengths = List.of(1, 2, 3, 16, 17, 31, 33, 128, 129, 400, 513, 1500);
    for (Mode mode : Mode.values()) {
      for (int na : lengths) {
        for (int nb : lengths) {
          // One number alone may be small by chance, which no relative bound allows for.
          if (mode == Mode.FULL || (mode == Mode.SAME ? na : Math.abs(na - nb)) > 8) {
            ElementType type = (na + nb) % 3 == 0 ? Complex.DOUBLE : Real.DOUBLE;
            Chain.on(type, na).convolve(type, nb, na % 2 == 0, mode).check(jvm);
          }
        }
      }
    }
  }

  @Test
  void severalAxes() {
    Chain.on(Complex.DOUBLE, 6 * 17 * 4).fftn(6L, 17L, 1L, 4L).check(jvm);
    Chain.on(Real.FLOAT, 300 * 256).fftn(300L, 256L).shift(false).check(jvm);
  }

  @Test
  void segmentsUnderEveryDetrend() {
    for (Detrend detrend : Detrend.values()) {
      Chain.on(Real.DOUBLE, 500).welch(segments(58, 9, 58, detrend)).check(jvm);
      Chain.on(Real.FLOAT, 500).spectrogram(segments(31, 30, 45, detrend)).check(jvm);
    }
  }

  @Test
  void theLongestSegmentsThatLieSideBySide() {
    Chain.on(Real.DOUBLE, 4096).welch(segments(2048, 1024, 2048, Detrend.NONE)).check(jvm);
  }

  @Test
  void aLargeOffsetCostsNoAccuracy() {
    Chain.onOffset(101_325, 4096).welch(segments(250, 125, 250, Detrend.CONSTANT)).check(jvm);
    Chain.onOffset(-3e9, 2000).spectrogram(segments(256, 32, 256, Detrend.LINEAR)).check(jvm);
  }

  @Test
  void aLongRowPassesThroughPagesOfLines() {
    Chain.on(Real.DOUBLE, 90_000)
        .convolve(Real.DOUBLE, 5, false, Mode.SAME)
        .welch(segments(64, 32, 64, Detrend.CONSTANT))
        .check(jvm);
  }

  @Test
  void peaksAndBands() {
    for (int k : List.of(1, 7, 5000)) {
      Chain.on(Real.DOUBLE, 9000)
          .welch(segments(6000, 3000, 6000, Detrend.NONE))
          .peaks(k)
          .check(jvm);
    }
    Chain.on(Real.DOUBLE, 900).welch(segments(100, 50, 100, Detrend.NONE)).bandPower().check(jvm);
  }

  @Test
  void randomChains() {
    for (int seed = 0; seed < 150; seed++) {
      Chain.random(seed).check(jvm);
    }
  }
}
