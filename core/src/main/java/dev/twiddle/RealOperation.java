package dev.twiddle;

import static dev.twiddle.internal.Preconditions.checkNotNull;

import dev.twiddle.internal.array.ArrayChain;
import dev.twiddle.internal.array.ArrayForm;
import dev.twiddle.internal.array.ComplexMatrixReader;
import dev.twiddle.internal.array.MatrixReader;
import dev.twiddle.internal.array.ValueReader;
import dev.twiddle.internal.formula.Formula;
import dev.twiddle.internal.function.Constants;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.library.audio.AudioParameters;
import dev.twiddle.internal.library.audio.Delta;
import dev.twiddle.internal.library.audio.MelSpectrogram;
import dev.twiddle.internal.library.audio.Mfcc;
import dev.twiddle.internal.library.audio.Stft;
import dev.twiddle.internal.library.filter.CausalFilter;
import dev.twiddle.internal.library.filter.Coefficients;
import dev.twiddle.internal.library.filter.Decimate;
import dev.twiddle.internal.library.filter.Detrending;
import dev.twiddle.internal.library.filter.FindPeaks;
import dev.twiddle.internal.library.filter.MedianFilter;
import dev.twiddle.internal.library.filter.Resample;
import dev.twiddle.internal.library.filter.ResamplePoly;
import dev.twiddle.internal.library.filter.Savgol;
import dev.twiddle.internal.library.filter.ZeroPhaseFilter;
import dev.twiddle.internal.library.fourier.ComplexArithmetic;
import dev.twiddle.internal.library.fourier.Convolution;
import dev.twiddle.internal.library.fourier.Fourier;
import dev.twiddle.internal.library.fourier.Hilbert;
import dev.twiddle.internal.library.fourier.Shift;
import dev.twiddle.internal.library.fourier.Trigonometric;
import dev.twiddle.internal.library.spectral.Periodogram;
import dev.twiddle.internal.library.spectral.SpectrogramFrames;
import dev.twiddle.internal.library.spectral.Welch;
import dev.twiddle.internal.library.spectral.Window;
import dev.twiddle.internal.library.statistics.Frame;
import dev.twiddle.internal.library.statistics.SignalStats;
import dev.twiddle.internal.value.Value;

/**
 * An operation whose result so far is real.
 *
 * @param <A> {@code float[]} or {@code double[]}
 */
public final class RealOperation<I, A> extends Operation<I, A> {
  private static final long serialVersionUID = 1;

  RealOperation(ArrayChain<I, A> chain) {
    super(chain);
  }

  @Override
  public <J> RealOperation<J, A> from(Getter<J, I> getter) {
    checkNotNull(getter, "getter");
    return new RealOperation<>(insideOf(this).from(getter));
  }

  /** The same numbers, for the steps that {@link ComplexOperation} has. */
  public ComplexOperation<I, A> toComplex() {
    return thenComplex(ComplexArithmetic.TO_COMPLEX, RowOptions.NONE);
  }

  public ComplexOperation<I, A> fft() {
    return fft(FftOptions.defaults());
  }

  public ComplexOperation<I, A> fft(FftOptions options) {
    checkNotNull(options, "options");
    return thenComplex(new Fourier(Fourier.Kind.FFT, options.norm), options.n);
  }

  public ComplexOperation<I, A> ifft() {
    return ifft(FftOptions.defaults());
  }

  public ComplexOperation<I, A> ifft(FftOptions options) {
    checkNotNull(options, "options");
    return thenComplex(new Fourier(Fourier.Kind.IFFT, options.norm), options.n);
  }

  /** The n/2 + 1 bins of non-negative frequency. */
  public ComplexOperation<I, A> rfft() {
    return rfft(FftOptions.defaults());
  }

  public ComplexOperation<I, A> rfft(FftOptions options) {
    checkNotNull(options, "options");
    return thenComplex(new Fourier(Fourier.Kind.RFFT, options.norm), options.n);
  }

  /** The transform of a flat, row-major array along every axis. */
  public ComplexOperation<I, A> fftn(int[] shape, Norm norm) {
    return toComplex().fftn(shape, norm);
  }

  public ComplexOperation<I, A> ifftn(int[] shape, Norm norm) {
    return toComplex().ifftn(shape, norm);
  }

  /** The cosine transform of a type from 1 to 4. The usual one is 2. */
  public RealOperation<I, A> dct(int type, FftOptions options) {
    checkNotNull(options, "options");
    return then(new Trigonometric(Trigonometric.Kind.DCT, type, options.norm), options.n);
  }

  public RealOperation<I, A> idct(int type, FftOptions options) {
    checkNotNull(options, "options");
    return then(new Trigonometric(Trigonometric.Kind.IDCT, type, options.norm), options.n);
  }

  /** The sine transform of a type from 1 to 4. */
  public RealOperation<I, A> dst(int type, FftOptions options) {
    checkNotNull(options, "options");
    return then(new Trigonometric(Trigonometric.Kind.DST, type, options.norm), options.n);
  }

  public RealOperation<I, A> idst(int type, FftOptions options) {
    checkNotNull(options, "options");
    return then(new Trigonometric(Trigonometric.Kind.IDST, type, options.norm), options.n);
  }

  /** Moves the first element to the middle. */
  public RealOperation<I, A> fftshift() {
    return then(new Shift(/* inverse= */ false), RowOptions.NONE);
  }

  public RealOperation<I, A> ifftshift() {
    return then(new Shift(/* inverse= */ true), RowOptions.NONE);
  }

  /** The analytic signal. */
  public ComplexOperation<I, A> hilbert() {
    return thenComplex(new Hilbert(), RowOptions.NONE);
  }

  /** The convolution with one filter for all rows. */
  public RealOperation<I, A> fftconvolve(A filter, Mode mode) {
    checkNotNull(filter, "filter");
    checkNotNull(mode, "mode");
    return fftconvolve(new RealOperation<>(insideOf(this).constant(filter)), mode);
  }

  /** The convolution with what another operation gives for the same row. */
  public RealOperation<I, A> fftconvolve(RealOperation<I, A> other, Mode mode) {
    checkNotNull(other, "other");
    checkNotNull(mode, "mode");
    return new RealOperation<>(insideOf(this).join(new Convolution(false, mode), insideOf(other)));
  }

  /** The correlation with one template for all rows. */
  public RealOperation<I, A> correlate(A template, Mode mode) {
    checkNotNull(template, "template");
    checkNotNull(mode, "mode");
    return correlate(new RealOperation<>(insideOf(this).constant(template)), mode);
  }

  /** The correlation with what another operation gives for the same row. */
  public RealOperation<I, A> correlate(RealOperation<I, A> other, Mode mode) {
    checkNotNull(other, "other");
    checkNotNull(mode, "mode");
    return new RealOperation<>(insideOf(this).join(new Convolution(true, mode), insideOf(other)));
  }

  /** Filters with second-order sections, such as those of {@link Signals#butter}. */
  public RealOperation<I, A> sosfilt(double[][] sos) {
    return sosfilt(sos, Initial.ZERO);
  }

  public RealOperation<I, A> sosfilt(double[][] sos, Initial initial) {
    checkNotNull(initial, "initial");
    return then(new CausalFilter(Coefficients.SECTIONS, initial), sections(sos));
  }

  /** Filters with the transfer function b over a. */
  public RealOperation<I, A> lfilter(double[] b, double[] a) {
    return lfilter(b, a, Initial.ZERO);
  }

  public RealOperation<I, A> lfilter(double[] b, double[] a, Initial initial) {
    checkNotNull(initial, "initial");
    return then(new CausalFilter(Coefficients.POLYNOMIALS, initial), polynomials(b, a));
  }

  /** Filters forward and backward with second-order sections, for no delay. */
  public RealOperation<I, A> sosfiltfilt(double[][] sos) {
    return then(new ZeroPhaseFilter(Coefficients.SECTIONS, PadType.ODD, null), sections(sos));
  }

  public RealOperation<I, A> sosfiltfilt(double[][] sos, PadType padtype, int padlen) {
    checkNotNull(padtype, "padtype");
    return then(new ZeroPhaseFilter(Coefficients.SECTIONS, padtype, padlen), sections(sos));
  }

  /** Filters forward and backward with b over a, for no delay. */
  public RealOperation<I, A> filtfilt(double[] b, double[] a) {
    return then(
        new ZeroPhaseFilter(Coefficients.POLYNOMIALS, PadType.ODD, null), polynomials(b, a));
  }

  public RealOperation<I, A> filtfilt(double[] b, double[] a, PadType padtype, int padlen) {
    checkNotNull(padtype, "padtype");
    return then(new ZeroPhaseFilter(Coefficients.POLYNOMIALS, padtype, padlen), polynomials(b, a));
  }

  /** Smooths by fitting a polynomial to each window. */
  public RealOperation<I, A> savgolFilter(int windowLength, int polyorder) {
    return savgolFilter(windowLength, polyorder, 0, 1);
  }

  /** A derivative of those polynomials, for samples that are delta apart. */
  public RealOperation<I, A> savgolFilter(
      int windowLength, int polyorder, int deriv, double delta) {
    Savgol function = new Savgol(windowLength, polyorder, deriv);
    return then(function, function.spacedBy(delta));
  }

  /** The median of the window around each sample. Its size is odd. */
  public RealOperation<I, A> medfilt(int kernelSize) {
    return then(new MedianFilter(kernelSize), RowOptions.NONE);
  }

  /** Takes the mean, or the least-squares line, away. */
  public RealOperation<I, A> detrend(Detrend type) {
    checkNotNull(type, "type");
    return then(new Detrending(type), RowOptions.NONE);
  }

  /** Resamples to num samples, by the Fourier transform. */
  public RealOperation<I, A> resample(int num) {
    return then(new Resample(), Resample.to(num));
  }

  /** Multiplies the sample rate by up / down, with a polyphase filter. */
  public RealOperation<I, A> resamplePoly(int up, int down) {
    return then(ResamplePoly.RESAMPLE_POLY.bind(Constants.NONE), ResamplePoly.by(up, down));
  }

  /** The same with a window such as {@code hann} or {@code kaiser(8)}. */
  public RealOperation<I, A> resamplePoly(int up, int down, String window) {
    checkNotNull(window, "window");
    return then(new ResamplePoly(Window.parse(window)), ResamplePoly.by(up, down));
  }

  /** Keeps every q-th sample, after a low-pass filter with no delay. */
  public RealOperation<I, A> decimate(int q) {
    return then(new Decimate(q, null, FilterType.IIR, /* zeroPhase= */ true), RowOptions.NONE);
  }

  /** The same with a filter of the order n. */
  public RealOperation<I, A> decimate(int q, int n, FilterType ftype, boolean zeroPhase) {
    checkNotNull(ftype, "ftype");
    return then(new Decimate(q, n, ftype, zeroPhase), RowOptions.NONE);
  }

  /** The positions of the local maxima that reach the options' minima. */
  public Operation<I, int[]> findPeaks(PeakOptions options) {
    checkNotNull(options, "options");
    return new Finished<>(
        insideOf(this).then(new FindPeaks(), options.minima.asOptions(), ArrayForm.Primitive.INTS));
  }

  /** The one-sided power spectrum, averaged over segments, at the sample rate {@code fs}. */
  public SpectrumOperation<I, A> welch(double fs, SegmentOptions options) {
    checkNotNull(options, "options");
    return thenSpectrum(Welch.WELCH.bind(insideOf(options)), fs);
  }

  /** The one-sided power spectrum of the whole row, at the sample rate {@code fs}. */
  public SpectrumOperation<I, A> periodogram(double fs, SegmentOptions options) {
    checkNotNull(options, "options");
    return thenSpectrum(Periodogram.PERIODOGRAM.bind(insideOf(options)), fs);
  }

  /** The one-sided power spectrum of each segment, at the sample rate {@code fs}. */
  public Operation<I, Spectrogram<A>> spectrogram(double fs, SegmentOptions options) {
    checkNotNull(options, "options");
    ArrayForm<A> power = insideOf(this).arrayForm();
    ValueReader<Spectrogram<A>> frames = value -> new Spectrogram<>((Value.Struct) value, power);
    return new Finished<>(
        insideOf(this)
            .then(
                SpectrogramFrames.SPECTROGRAM.bind(insideOf(options)),
                RowOptions.ofScalars(fs),
                frames));
  }

  /** The short-time Fourier transform, as frames by bins. */
  public ComplexMatrixOperation<I, A> stft(AudioOptions options) {
    checkNotNull(options, "options");
    ArrayChain<I, A> chain = insideOf(this);
    return new ComplexMatrixOperation<>(
        chain.then(
            Stft.STFT.bind(insideOf(options)),
            RowOptions.NONE,
            new ComplexMatrixReader<>(new MatrixReader<>(chain.arrayForm()))));
  }

  /** Each frame's power in bands on the mel scale, at the sample rate {@code fs}. */
  public MatrixOperation<I, A> melspectrogram(double fs, AudioOptions options) {
    checkNotNull(options, "options");
    return thenMatrix(
        MelSpectrogram.MELSPECTROGRAM.bind(insideOf(options)),
        AudioParameters.melOptions(fs, insideOf(options)));
  }

  /** Each frame's mel-frequency cepstral coefficients, at the sample rate {@code fs}. */
  public MatrixOperation<I, A> mfcc(double fs, AudioOptions options) {
    checkNotNull(options, "options");
    return thenMatrix(
        Mfcc.MFCC.bind(insideOf(options)), AudioParameters.melOptions(fs, insideOf(options)));
  }

  /** Powers in decibels. */
  public RealOperation<I, A> powerToDb(DecibelOptions options) {
    checkNotNull(options, "options");
    return then(options.function, RowOptions.NONE);
  }

  /** A derivative, from the polynomial of its order that fits {@code width} samples. */
  public RealOperation<I, A> delta(int width, int order) {
    return then(new Delta(width, order), RowOptions.NONE);
  }

  /** A formula of one operand whose result is a real array, such as {@code p -> 10 * log10(p)}. */
  public RealOperation<I, A> arrayEval(String formula) {
    checkNotNull(formula, "formula");
    return new RealOperation<>(insideOf(this).then(Formula.parse(formula)));
  }

  /** The whole frames that start every {@code hopLength} samples. */
  public MatrixOperation<I, A> frame(int frameLength, int hopLength) {
    return thenMatrix(new Frame(frameLength, hopLength), RowOptions.NONE);
  }

  public Operation<I, SignalStatistics> signalStats() {
    return new Finished<>(
        insideOf(this).then(new SignalStats(), RowOptions.NONE, SignalStatistics::of));
  }

  /** A kernel or Java code of your own, whose rows stay of this type. */
  public RealOperation<I, A> apply(Step step) {
    checkNotNull(step, "step");
    return new RealOperation<>(insideOf(this).then(insideOf(step)));
  }

  private static RowOptions sections(double[][] sos) {
    checkNotNull(sos, "sos");
    for (double[] section : sos) {
      checkNotNull(section, "a section of sos");
    }
    return Coefficients.of(sos);
  }

  private static RowOptions polynomials(double[] b, double[] a) {
    checkNotNull(b, "b");
    checkNotNull(a, "a");
    return Coefficients.of(b, a);
  }

  private RealOperation<I, A> then(RowFunction function, RowOptions options) {
    return new RealOperation<>(insideOf(this).then(function, options, insideOf(this).output()));
  }

  private MatrixOperation<I, A> thenMatrix(RowFunction function, RowOptions options) {
    ArrayChain<I, A> chain = insideOf(this);
    return new MatrixOperation<>(
        chain.then(function, options, new MatrixReader<>(chain.arrayForm())));
  }

  private SpectrumOperation<I, A> thenSpectrum(RowFunction function, double fs) {
    ArrayChain<I, A> chain = insideOf(this);
    return new SpectrumOperation<>(
        chain.then(function, RowOptions.ofScalars(fs), new ArrayForm.Bins<>(chain.arrayForm())));
  }

  private ComplexOperation<I, A> thenComplex(RowFunction function, RowOptions options) {
    ArrayChain<I, A> chain = insideOf(this);
    return new ComplexOperation<>(
        chain.then(function, options, new ArrayForm.Pair<>(chain.arrayForm())));
  }
}
