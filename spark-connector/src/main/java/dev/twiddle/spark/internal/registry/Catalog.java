package dev.twiddle.spark.internal.registry;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.library.audio.Delta;
import dev.twiddle.internal.library.audio.Istft;
import dev.twiddle.internal.library.audio.MelSpectrogram;
import dev.twiddle.internal.library.audio.Mfcc;
import dev.twiddle.internal.library.audio.PowerToDb;
import dev.twiddle.internal.library.audio.Stft;
import dev.twiddle.internal.library.exact.BigintMul;
import dev.twiddle.internal.library.exact.ModEval;
import dev.twiddle.internal.library.exact.Ntt;
import dev.twiddle.internal.library.exact.PolyMul;
import dev.twiddle.internal.library.filter.CausalFilter;
import dev.twiddle.internal.library.filter.Decimate;
import dev.twiddle.internal.library.filter.Detrending;
import dev.twiddle.internal.library.filter.FindPeaks;
import dev.twiddle.internal.library.filter.Interp;
import dev.twiddle.internal.library.filter.MedianFilter;
import dev.twiddle.internal.library.filter.Resample;
import dev.twiddle.internal.library.filter.ResamplePoly;
import dev.twiddle.internal.library.filter.Savgol;
import dev.twiddle.internal.library.filter.ZeroPhaseFilter;
import dev.twiddle.internal.library.filter.design.Firwin;
import dev.twiddle.internal.library.filter.design.IirDesign;
import dev.twiddle.internal.library.filter.design.Notch;
import dev.twiddle.internal.library.fourier.BinFrequencies;
import dev.twiddle.internal.library.fourier.ComplexArithmetic;
import dev.twiddle.internal.library.fourier.Convolution;
import dev.twiddle.internal.library.fourier.CorrelationLags;
import dev.twiddle.internal.library.fourier.Fourier;
import dev.twiddle.internal.library.fourier.FourierN;
import dev.twiddle.internal.library.fourier.Hilbert;
import dev.twiddle.internal.library.fourier.Shift;
import dev.twiddle.internal.library.fourier.Trigonometric;
import dev.twiddle.internal.library.numpy.ArrayEval;
import dev.twiddle.internal.library.recording.DecodeAudio;
import dev.twiddle.internal.library.recording.DecodeSamples;
import dev.twiddle.internal.library.recording.DecodeWav;
import dev.twiddle.internal.library.recording.EncodeWav;
import dev.twiddle.internal.library.spectral.BandPower;
import dev.twiddle.internal.library.spectral.Coherence;
import dev.twiddle.internal.library.spectral.Csd;
import dev.twiddle.internal.library.spectral.GetWindow;
import dev.twiddle.internal.library.spectral.LombScargle;
import dev.twiddle.internal.library.spectral.Periodogram;
import dev.twiddle.internal.library.spectral.SpectralPeaks;
import dev.twiddle.internal.library.spectral.SpectrogramFrames;
import dev.twiddle.internal.library.spectral.Welch;
import dev.twiddle.internal.library.statistics.Frame;
import dev.twiddle.internal.library.statistics.SignalStats;
import dev.twiddle.spark.internal.aggregate.CollectSignalFunction;
import dev.twiddle.spark.internal.aggregate.ElementwiseDeclaration;
import dev.twiddle.spark.internal.expression.SqlFunction;
import java.util.List;
import java.util.stream.Stream;

/** Every built-in function. {@code dev/generate} writes this file from the declarations. */
public final class Catalog {
  public static final List<SqlFunction> FUNCTIONS =
      Stream.<Declaration<?>>of(
              Delta.DELTA,
              Istft.ISTFT,
              MelSpectrogram.MELSPECTROGRAM,
              Mfcc.MFCC,
              PowerToDb.POWER_TO_DB,
              Stft.STFT,
              BigintMul.BIGINT_MUL,
              ModEval.MOD_EVAL,
              Ntt.NTT,
              Ntt.INTT,
              PolyMul.POLY_MUL,
              CausalFilter.SOSFILT,
              CausalFilter.LFILTER,
              Decimate.DECIMATE,
              Detrending.DETREND,
              FindPeaks.FIND_PEAKS,
              Interp.INTERP,
              MedianFilter.MEDFILT,
              Resample.RESAMPLE,
              ResamplePoly.RESAMPLE_POLY,
              Savgol.SAVGOL_FILTER,
              ZeroPhaseFilter.SOSFILTFILT,
              ZeroPhaseFilter.FILTFILT,
              Firwin.FIRWIN,
              IirDesign.BUTTER,
              IirDesign.CHEBY1,
              Notch.IIRNOTCH,
              BinFrequencies.FFTFREQ,
              BinFrequencies.RFFTFREQ,
              ComplexArithmetic.ABS,
              ComplexArithmetic.ANGLE,
              ComplexArithmetic.CONJ,
              ComplexArithmetic.MUL,
              Convolution.FFTCONVOLVE,
              Convolution.CORRELATE,
              CorrelationLags.CORRELATION_LAGS,
              Fourier.FFT,
              Fourier.IFFT,
              Fourier.RFFT,
              Fourier.IRFFT,
              FourierN.FFTN,
              FourierN.IFFTN,
              Hilbert.HILBERT,
              Shift.FFTSHIFT,
              Shift.IFFTSHIFT,
              Trigonometric.DCT,
              Trigonometric.IDCT,
              Trigonometric.DST,
              Trigonometric.IDST,
              ArrayEval.ARRAY_EVAL,
              DecodeAudio.DECODE_AUDIO,
              DecodeSamples.DECODE_SAMPLES,
              DecodeWav.DECODE_WAV,
              EncodeWav.ENCODE_WAV,
              BandPower.BAND_POWER,
              Coherence.COHERENCE,
              Csd.CSD,
              GetWindow.GET_WINDOW,
              LombScargle.LOMBSCARGLE,
              Periodogram.PERIODOGRAM,
              SpectralPeaks.SPECTRAL_PEAKS,
              SpectrogramFrames.SPECTROGRAM,
              Welch.WELCH,
              Frame.FRAME,
              SignalStats.SIGNAL_STATS,
              CollectSignalFunction.COLLECT_SIGNAL,
              ElementwiseDeclaration.SUM,
              ElementwiseDeclaration.AVG,
              ElementwiseDeclaration.MIN,
              ElementwiseDeclaration.MAX,
              ElementwiseDeclaration.STDDEV,
              ElementwiseDeclaration.MEDIAN)
          .map(SqlFunction::withTwin)
          .flatMap(List::stream)
          .toList();

  private Catalog() {}
}
