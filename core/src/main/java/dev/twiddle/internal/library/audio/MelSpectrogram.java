package dev.twiddle.internal.library.audio;

import static dev.twiddle.internal.graph.MathFunction.POW;
import static dev.twiddle.internal.graph.Nodes.map;
import static dev.twiddle.internal.graph.Op.Basic.MAGNITUDE;
import static dev.twiddle.internal.graph.Op.Basic.SQUARED_MAGNITUDE;
import static dev.twiddle.internal.library.audio.AudioParameters.CENTER;
import static dev.twiddle.internal.library.audio.AudioParameters.FMAX;
import static dev.twiddle.internal.library.audio.AudioParameters.FMIN;
import static dev.twiddle.internal.library.audio.AudioParameters.FS;
import static dev.twiddle.internal.library.audio.AudioParameters.HTK;
import static dev.twiddle.internal.library.audio.AudioParameters.MEL_HOP_LENGTH;
import static dev.twiddle.internal.library.audio.AudioParameters.NORM;
import static dev.twiddle.internal.library.audio.AudioParameters.N_FFT;
import static dev.twiddle.internal.library.audio.AudioParameters.N_MELS;
import static dev.twiddle.internal.library.audio.AudioParameters.PAD_MODE;
import static dev.twiddle.internal.library.audio.AudioParameters.POWER;
import static dev.twiddle.internal.library.audio.AudioParameters.WINDOW;
import static dev.twiddle.internal.library.audio.AudioParameters.WIN_LENGTH;
import static dev.twiddle.internal.library.audio.AudioParameters.X;

import dev.twiddle.MelNorm;
import dev.twiddle.internal.function.Constants;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.OptionValue;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Bands;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.library.filter.design.MelBank;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A power of each frame's magnitudes, summed by triangular filters on the mel scale. */
public record MelSpectrogram(Stft stft, double power, int nMels, boolean htk, MelNorm norm)
    implements AudioFunction {
  /** The cosine transform of {@code mfcc} may have the square of this many weights. */
  static final int MOST_MELS = 2048;

  public static final Declaration<RowFunction> MELSPECTROGRAM =
      Declaration.of("melspectrogram", optionsBetween(List.of(X, FS), List.of()))
          .summary("Each frame's power in bands on the mel scale, as a matrix of frames by bands.")
          .details(
              """
              The frames are those of `stft`, and `power` is the exponent of their magnitudes. The
              bands span `fmin` to `fmax`, by default 0 to half of `fs`, on Slaney's scale or with
              `htk` on HTK's. Each has an area of 1 if `norm` is `slaney`, and a peak of 1 if it is
              `none`.
              """)
          .example(
              "melspectrogram(array(1, 0, -1, 0), 400, 4, window => 'boxcar', center => false, n_mels => 1, norm => 'none')",
              "[[4.0]]")
          .implementedBy(MelSpectrogram::of);

  public MelSpectrogram {
    AudioParameters.checkCount(N_MELS, nMels, MOST_MELS);
    if (!(power > 0 && Double.isFinite(power))) {
      throw new IllegalArgumentException("power must be finite and above zero, but is " + power);
    }
  }

  /** The parameters of a function that takes all the options of this one. */
  static Parameter[] optionsBetween(List<Parameter> before, List<Parameter> after) {
    List<Parameter> options =
        List.of(
            N_FFT,
            MEL_HOP_LENGTH,
            WIN_LENGTH,
            WINDOW,
            CENTER,
            PAD_MODE,
            POWER,
            N_MELS,
            FMIN,
            FMAX,
            HTK,
            NORM);
    return Stream.of(before, options, after).flatMap(List::stream).toArray(Parameter[]::new);
  }

  static MelSpectrogram of(Constants given) {
    return new MelSpectrogram(
        Stft.of(given, MEL_HOP_LENGTH),
        given.get(POWER),
        given.get(N_MELS),
        given.get(HTK),
        given.get(NORM));
  }

  @Override
  public String sqlName() {
    return MELSPECTROGRAM.name();
  }

  @Override
  public List<String> options() {
    List<String> options = new ArrayList<>(stft.options());
    options.addAll(List.of("power => " + power, "n_mels => " + nMels, "htk => " + htk));
    options.addAll(RowFunction.choice("norm", norm, MelNorm.SLANEY));
    return options;
  }

  @Override
  public ValueType type(List<ElementType> operands) {
    return ValueType.vector(operands.get(0)).withOuterAxis();
  }

  @Override
  public Lowered lower(Invocation call) {
    return AudioFunction.matrix(bands(call), nMels);
  }

  /** The bands of all the frames of a call's signal. */
  Node bands(Invocation call) {
    Node powers = powersOf(stft.bins(call));
    int bins = stft.framing().bins();
    List<MelBank.Triangle> triangles = triangles(call);
    Bands bank =
        Bands.of(
            (Real) powers.type(),
            bins,
            triangles.stream().mapToInt(MelBank.Triangle::firstBin).toArray(),
            triangles.stream().map(MelBank.Triangle::weights).toList());
    return AudioFunction.timesEachFrame(powers, bank);
  }

  private Node powersOf(Node bins) {
    if (power == 2) {
      return map(SQUARED_MAGNITUDE, bins);
    }
    Node magnitudes = map(MAGNITUDE, bins);
    return power == 1
        ? magnitudes
        : map(POW, magnitudes, Nodes.filled((Real) magnitudes.type(), power, bins.length()));
  }

  private List<MelBank.Triangle> triangles(Invocation call) {
    double fs = call.get(FS).number();
    return MelBank.triangles(
        fs,
        stft.framing().nFft(),
        nMels,
        call.find(FMIN).map(OptionValue::number).orElse(0.0),
        call.find(FMAX).map(OptionValue::number).orElse(fs / 2),
        htk,
        /* unitArea= */ norm == MelNorm.SLANEY);
  }
}
