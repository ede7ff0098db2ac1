package dev.twiddle.internal.library.audio;

import static dev.twiddle.internal.library.audio.AudioParameters.FS;
import static dev.twiddle.internal.library.audio.AudioParameters.LIFTER;
import static dev.twiddle.internal.library.audio.AudioParameters.N_MFCC;
import static dev.twiddle.internal.library.audio.AudioParameters.X;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Bands;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ComplexRoot;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ValueType;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Mel-frequency cepstral coefficients: the cosine transform of each frame's bands in decibels. */
public record Mfcc(MelSpectrogram mel, int nMfcc, double lifter) implements AudioFunction {
  public static final Declaration<RowFunction> MFCC =
      Declaration.of("mfcc", MelSpectrogram.optionsBetween(List.of(X, FS, N_MFCC), List.of(LIFTER)))
          .summary("Mel-frequency cepstral coefficients, as a matrix of frames by coefficients.")
          .details(
              """
              They are the first `n_mfcc`, and at most `n_mels`, of the orthonormal `dct` of
              `power_to_db` of `melspectrogram`, whose options it takes. A `lifter` above 0
              multiplies coefficient k, counted from 1, by 1 + `lifter` / 2 * sin(pi * k / `lifter`).
              """)
          .example(
              "mfcc(array(5, 0, -5, 0), 400, n_fft => 4, window => 'boxcar', center => false, n_mels => 1, norm => 'none')",
              "[[20.0]]")
          .implementedBy(
              given -> new Mfcc(MelSpectrogram.of(given), given.get(N_MFCC), given.get(LIFTER)));

  public Mfcc {
    AudioParameters.checkCount(N_MFCC, nMfcc, MelSpectrogram.MOST_MELS);
    if (!(lifter >= 0 && Double.isFinite(lifter))) {
      throw new IllegalArgumentException("lifter must be finite and at least 0, but is " + lifter);
    }
  }

  @Override
  public String sqlName() {
    return MFCC.name();
  }

  @Override
  public List<String> options() {
    return Stream.of(List.of("n_mfcc => " + nMfcc), mel.options(), List.of("lifter => " + lifter))
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public ValueType type(List<ElementType> operands) {
    return mel.type(operands);
  }

  /** Few coefficients are kept, so their dot products cost less than a fast transform would. */
  @Override
  public Lowered lower(Invocation call) {
    Node decibels = PowerToDb.USUAL.decibels(mel.bands(call));
    int count = Math.min(nMfcc, mel.nMels());
    Bands cosines =
        Bands.of(
            (Real) decibels.type(),
            mel.nMels(),
            new int[count],
            IntStream.range(0, count).mapToObj(this::cosine).toList());
    return AudioFunction.matrix(AudioFunction.timesEachFrame(decibels, cosines), count);
  }

  /** The weights of coefficient k, with the lifter in them. */
  private double[] cosine(int k) {
    int n = mel.nMels();
    double lift = lifter == 0 ? 1 : 1 + lifter / 2 * StrictMath.sin(Math.PI * (k + 1) / lifter);
    double scale = lift * Math.sqrt((k == 0 ? 1.0 : 2.0) / n);
    ComplexRoot turn = Complex.DOUBLE.root(4L * n);
    return IntStream.range(0, n).mapToDouble(i -> scale * turn.re(k * (2L * i + 1))).toArray();
  }
}
