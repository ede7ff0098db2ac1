package dev.twiddle.spark.internal.expression;

import dev.twiddle.Detrend;
import dev.twiddle.Mode;
import dev.twiddle.Norm;
import dev.twiddle.Scaling;
import dev.twiddle.Wrap;
import dev.twiddle.internal.function.BandPower;
import dev.twiddle.internal.function.Basic;
import dev.twiddle.internal.function.BigintMul;
import dev.twiddle.internal.function.Convolution;
import dev.twiddle.internal.function.Fourier;
import dev.twiddle.internal.function.FourierN;
import dev.twiddle.internal.function.Ntt;
import dev.twiddle.internal.function.NttChoices;
import dev.twiddle.internal.function.PolyMul;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.SegmentChoices;
import dev.twiddle.internal.function.SpectralPeaks;
import dev.twiddle.internal.function.Trigonometric;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.internal.series.Gaps;
import dev.twiddle.internal.user.UserStep;
import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.aggregate.CollectSignal;
import dev.twiddle.spark.internal.aggregate.SparkTimeline;
import dev.twiddle.spark.internal.codec.OptionReader.Kind;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;

/** The table of SQL functions. A parameter in brackets has a default. */
public final class SqlFunctions {
  private static final String SEGMENTS =
      "(x, [fs], [window], [nperseg], [noverlap], [nfft], [detrend], [scaling])";

  private static final String CONVENTIONS =
      "(x, modulus, [root], [shift], [negacyclic], [bit_reversed])";

  public static final List<SqlFunction> ALL =
      Stream.concat(
              Stream.of(transforms(), analyses(), exact(), plain())
                  .flatMap(List::stream)
                  .flatMap(function -> Stream.of(function, function.twin())),
              Stream.of(
                  SqlFunction.of(
                      "collect_signal(t, v, [fs], [gaps])",
                      "Aggregates timed values into evenly spaced samples.",
                      (given, lenient) -> collectSignal(given))))
          .toList();

  private SqlFunctions() {}

  /** A user's own step, and its twin. */
  public static List<SqlFunction> of(UserStep step) {
    SqlFunction function =
        SqlFunction.of(
            step.sqlName() + "(x)",
            "A user's own step.",
            (given, lenient) -> {
              TwiddleCall call = given.call(step, 1, lenient);
              // A type that it cannot take fails the analysis.
              call.dataType();
              return call;
            });
    return List.of(function, function.twin());
  }

  private static List<SqlFunction> transforms() {
    return List.of(
        fourier(
            Fourier.Kind.FFT,
            "fft(x",
            "The discrete Fourier transform of a real or complex array."),
        fourier(Fourier.Kind.IFFT, "ifft(x", "The inverse of fft."),
        fourier(Fourier.Kind.RFFT, "rfft(x", "The n/2+1 bins of a real array's Fourier transform."),
        fourier(Fourier.Kind.IRFFT, "irfft(z", "The inverse of rfft. n defaults to 2*(bins-1)."),
        fourierN(
            "fftn", false, "The Fourier transform of a flat, row-major array along every axis."),
        fourierN("ifftn", true, "The inverse of fftn."),
        trigonometric(Trigonometric.Kind.DCT, "The discrete cosine transform of type 1 to 4."),
        trigonometric(Trigonometric.Kind.IDCT, "The inverse of dct."),
        trigonometric(Trigonometric.Kind.DST, "The discrete sine transform of type 1 to 4."),
        trigonometric(Trigonometric.Kind.IDST, "The inverse of dst."),
        batched("fftshift(x)", "Moves the first element to the middle.", given -> Basic.FFTSHIFT),
        batched("ifftshift(x)", "The inverse of fftshift.", given -> Basic.IFFTSHIFT),
        batched("complex_abs(z)", "The magnitude of each element.", given -> Basic.COMPLEX_ABS),
        batched("complex_angle(z)", "The angle of each element.", given -> Basic.COMPLEX_ANGLE),
        batched("complex_conj(z)", "The conjugate of each element.", given -> Basic.COMPLEX_CONJ),
        batched(
            "complex_mul(a, b)", "The product, element by element.", given -> Basic.COMPLEX_MUL));
  }

  private static List<SqlFunction> exact() {
    return List.of(
        batched(
            "ntt" + CONVENTIONS,
            "The number-theoretic transform modulo a prime.",
            given -> ntt(given, false)),
        batched(
            "intt" + CONVENTIONS,
            "The inverse of ntt under the same options.",
            given -> ntt(given, true)),
        batched(
            "poly_mul(a, b, [modulus], [wrap])",
            "The product of two polynomials, lowest degree first.",
            given ->
                new PolyMul(
                    given.text("modulus").map(Modulo::parse).orElse(null),
                    given.choice("wrap", Wrap.NONE))),
        batched(
            "bigint_mul(a, b)",
            "The product of two integers in big-endian two's complement.",
            given -> BigintMul.INSTANCE));
  }

  private static Ntt ntt(BoundArguments given, boolean inverse) {
    String modulus =
        given.text("modulus").orElseThrow(() -> new IllegalArgumentException("modulus is NULL"));
    return new Ntt(
        Modulo.parse(modulus).field(),
        inverse,
        new NttChoices(
            given.bigInteger("root").orElse(null),
            given.bigInteger("shift").orElse(BigInteger.ONE),
            given.flag("negacyclic"),
            given.flag("bit_reversed")));
  }

  private static List<SqlFunction> analyses() {
    return List.of(
        batched("hilbert(x)", "The analytic signal.", given -> Basic.HILBERT),
        batched(
            "fftconvolve(a, b, [mode])",
            "The convolution of two arrays.",
            given -> new Convolution(false, given.choice("mode", Mode.FULL))),
        batched(
            "correlate(a, b, [mode])",
            "The correlation of a with the conjugate of b.",
            given -> new Convolution(true, given.choice("mode", Mode.FULL))),
        batched(
            "welch" + SEGMENTS,
            "The one-sided power spectrum, averaged over segments.",
            given -> segments(given).welch()),
        batched(
            "spectrogram" + SEGMENTS,
            "The one-sided power spectrum of each segment.",
            given -> segments(given).spectrogram()),
        batched(
            "spectral_peaks(spectrum, [k], [fmin], [fmax])",
            "Up to k peaks within a band, highest first.",
            given -> new SpectralPeaks(given.integer("k").orElse(1), band(given))),
        batched(
            "band_power(spectrum, [fmin], [fmax])",
            "The sum of the power within a band, times the bin width.",
            given -> new BandPower(band(given))));
  }

  private static List<SqlFunction> plain() {
    return List.of(
        plain(
            "fftfreq(n, [d])", "The frequency of each bin of fft.", given -> fftFreq(given, false)),
        plain(
            "rfftfreq(n, [d])",
            "The frequency of each bin of rfft.",
            given -> fftFreq(given, true)),
        plain(
            "get_window(window, n)",
            "A window in its periodic form.",
            given -> {
              given.perRow("n", Kind.LENGTH);
              return new PlainFunction.GetWindow(
                  given.window().orElseThrow(() -> new IllegalArgumentException("window is NULL")));
            }),
        plain(
            "correlation_lags(na, nb, [mode])",
            "The lag of each element of correlate.",
            given -> {
              given.perRow("na", Kind.LENGTH);
              given.perRow("nb", Kind.LENGTH);
              return new PlainFunction.Lags(given.choice("mode", Mode.FULL));
            }),
        plain(
            "decode_wav(content, [channel])",
            "The sample rate, the count of channels and one channel's samples of a WAV file.",
            given -> {
              given.value(
                  "content",
                  "binary",
                  type -> type instanceof BinaryType || type instanceof NullType);
              return new PlainFunction.DecodeWav(given.integer("channel").orElse(0));
            }));
  }

  private static SqlFunction batched(
      String signature, String summary, Function<BoundArguments, RowFunction> builder) {
    int operands = signature.contains("(a, b") ? 2 : 1;
    return SqlFunction.of(
        signature,
        summary,
        (given, lenient) -> given.call(builder.apply(given), operands, lenient));
  }

  private static SqlFunction plain(
      String signature, String summary, Function<BoundArguments, PlainFunction> builder) {
    return SqlFunction.of(
        signature,
        summary,
        (given, lenient) -> new PlainCall(builder.apply(given), lenient, Seqs.of(given.values())));
  }

  private static SqlFunction fourier(Fourier.Kind kind, String nameAndOperand, String summary) {
    return batched(
        nameAndOperand + ", [n], [norm])",
        summary,
        given -> {
          given.perRow("n", Kind.LENGTH);
          return new Fourier(kind, given.choice("norm", Norm.BACKWARD));
        });
  }

  private static SqlFunction fourierN(String name, boolean inverse, String summary) {
    return batched(
        name + "(x, shape, [norm])",
        summary,
        given -> {
          given.perRow("shape", Kind.SHAPE);
          return new FourierN(inverse, given.choice("norm", Norm.BACKWARD));
        });
  }

  private static SqlFunction trigonometric(Trigonometric.Kind kind, String summary) {
    return batched(
        kind.name().toLowerCase(Locale.ROOT) + "(x, [type], [n], [norm])",
        summary,
        given -> {
          given.perRow("n", Kind.LENGTH);
          return new Trigonometric(
              kind, given.integer("type").orElse(2), given.choice("norm", Norm.BACKWARD));
        });
  }

  private static SegmentChoices segments(BoundArguments given) {
    given.perRow("fs", Kind.NUMBER, 1.0);
    return new SegmentChoices(
        given.window().orElse(null),
        given.integer("nperseg").orElse(null),
        given.integer("noverlap").orElse(null),
        given.integer("nfft").orElse(null),
        given.choice("detrend", Detrend.CONSTANT),
        given.choice("scaling", Scaling.DENSITY));
  }

  /** Returns whether there is any bound. */
  private static boolean band(BoundArguments given) {
    boolean bounded = given.has("fmin") || given.has("fmax");
    if (bounded) {
      given.perRow("fmin", Kind.LOWER_BOUND, Double.NEGATIVE_INFINITY);
      given.perRow("fmax", Kind.UPPER_BOUND, Double.POSITIVE_INFINITY);
    }
    return bounded;
  }

  private static PlainFunction fftFreq(BoundArguments given, boolean real) {
    given.perRow("n", Kind.LENGTH);
    given.perRow("d", Kind.NUMBER, 1.0);
    return new PlainFunction.FftFreq(real);
  }

  private static Expression collectSignal(BoundArguments given) {
    given.value("t", "a number, a timestamp or a date", SparkTimeline::takes);
    given.value("v", "a number", NumericType.class::isInstance);
    given.perRow("fs", Kind.NUMBER);
    return new CollectSignal(Seqs.of(given.values()), given.choice("gaps", Gaps.ERROR), 0, 0);
  }
}
