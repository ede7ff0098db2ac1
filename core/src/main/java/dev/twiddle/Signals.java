package dev.twiddle;

import static dev.twiddle.internal.Preconditions.checkNotNull;

import dev.twiddle.internal.array.ArrayForm;
import dev.twiddle.internal.library.filter.design.BandType;
import dev.twiddle.internal.library.filter.design.Firwin;
import dev.twiddle.internal.library.filter.design.Iir;
import dev.twiddle.internal.library.fourier.BinFrequencies;
import dev.twiddle.internal.library.fourier.CorrelationLags;
import dev.twiddle.internal.library.spectral.GetWindow;
import dev.twiddle.internal.library.spectral.Window;
import java.util.List;

/** Axes, windows and filter designs, as the SQL functions of the same names give them. */
public final class Signals {
  private Signals() {}

  /** The frequency of each bin of {@code fft}, for n samples that are d apart. */
  public static double[] fftfreq(int n, double d) {
    return ArrayForm.Primitive.DOUBLES.read(
        new BinFrequencies(/* real= */ false).apply(List.of(n, d)));
  }

  /** The frequency of each bin of {@code rfft}, for n samples that are d apart. */
  public static double[] rfftfreq(int n, double d) {
    return ArrayForm.Primitive.DOUBLES.read(
        new BinFrequencies(/* real= */ true).apply(List.of(n, d)));
  }

  /** A window such as {@code hann} or {@code kaiser(8)}, in its periodic form. */
  public static double[] getWindow(String window, int n) {
    checkNotNull(window, "window");
    return ArrayForm.Primitive.DOUBLES.read(new GetWindow(Window.parse(window)).apply(List.of(n)));
  }

  /** A Butterworth filter as second-order sections. Frequencies are in the unit of fs. */
  public static double[][] butter(int order, double[] wn, String btype, double fs) {
    checkNotNull(wn, "wn");
    checkNotNull(btype, "btype");
    return Iir.butter(order, wn, BandType.parse(btype), fs);
  }

  /** A Chebyshev filter of type I, with rp decibels of ripple, as second-order sections. */
  public static double[][] cheby1(int order, double rp, double[] wn, String btype, double fs) {
    checkNotNull(wn, "wn");
    checkNotNull(btype, "btype");
    return Iir.cheby1(order, rp, wn, BandType.parse(btype), fs);
  }

  /** One second-order section that removes the frequency w0, over a width of w0 / q. */
  public static double[][] iirnotch(double w0, double q, double fs) {
    return Iir.notch(w0, q, fs);
  }

  /** The taps of a linear-phase filter, by the window method. */
  public static double[] firwin(
      int numtaps, double[] cutoff, String window, boolean passZero, double fs) {
    checkNotNull(cutoff, "cutoff");
    checkNotNull(window, "window");
    return ArrayForm.Primitive.DOUBLES.read(
        new Firwin(numtaps, Window.parse(window), passZero)
            .design(List.of(cutoff, new double[] {fs})));
  }

  /** The lag of each element of {@code correlate}, for operands of these lengths. */
  public static int[] correlationLags(int na, int nb, Mode mode) {
    checkNotNull(mode, "mode");
    return ArrayForm.Primitive.INTS.read(new CorrelationLags(mode).apply(List.of(na, nb)));
  }
}
