package dev.twiddle.internal.library.filter;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.FilterType;
import dev.twiddle.Initial;
import dev.twiddle.PadType;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.library.filter.design.BandType;
import dev.twiddle.internal.library.filter.design.Fir;
import dev.twiddle.internal.library.filter.design.Iir;
import dev.twiddle.internal.library.spectral.Window;
import dev.twiddle.internal.ring.Real;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps every q-th sample, after a low-pass filter that prevents aliases.
 *
 * @param n the filter's order, or null for the default
 */
public record Decimate(int q, @Nullable Integer n, FilterType ftype, boolean zeroPhase)
    implements SignalFilter {
  private static final int LARGEST_Q = 50_000;
  private static final int FIR_ORDER_PER_Q = 20;
  private static final int IIR_ORDER = 8;
  private static final double RIPPLE_DECIBELS = 0.05;

  /** The recursive filter passes this share of the frequencies that the result can hold. */
  private static final double PASSBAND = 0.8;

  private static final Parameter.Constant<Integer> Q = Parameter.integer("q", null).required();
  private static final Parameter.Constant<Integer> N = Parameter.integer("n", null);
  private static final Parameter.Constant<FilterType> FTYPE =
      Parameter.choice("ftype", FilterType.IIR);
  private static final Parameter.Constant<Boolean> ZERO_PHASE =
      Parameter.flag("zero_phase").withDefault(true);

  public static final Declaration<RowFunction> DECIMATE =
      Declaration.of("decimate", X, Q, N, FTYPE, ZERO_PHASE)
          .summary("Keeps every `q`-th sample of a signal, after a low-pass filter.")
          .details(
              """
              `ftype` is `iir` for a Chebyshev filter, whose order `n` defaults to 8, or `fir` for a
              Hamming window, where it defaults to 20 times `q`. With `zero_phase` there is no delay,
              and `iir` pads the signal as `sosfiltfilt` does.
              """)
          .example("decimate(array(2, 4, 6, 8), 2, 1, 'fir')", "[1.0, 5.0]")
          .implementedBy(
              given ->
                  new Decimate(
                      given.get(Q),
                      given.find(N).orElse(null),
                      given.get(FTYPE),
                      given.get(ZERO_PHASE)));

  public Decimate {
    checkRange("q", q, ftype == FilterType.FIR ? 2 : 1, LARGEST_Q);
    if (n != null) {
      checkRange("n", n, 1, ftype == FilterType.FIR ? FIR_ORDER_PER_Q * LARGEST_Q : Iir.MAX_ORDER);
    }
  }

  private static void checkRange(String name, int value, int least, int most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          name + " must be from " + least + " to " + most + ", but is " + value);
    }
  }

  @Override
  public String sqlName() {
    return DECIMATE.name();
  }

  @Override
  public List<String> options() {
    return Stream.of(
            List.of("q => " + q, "n => " + order()),
            RowFunction.choice("ftype", ftype, FilterType.IIR),
            List.of("zero_phase => " + zeroPhase))
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public Node filter(Node x, Invocation call) {
    if (ftype == FilterType.FIR) {
      double[] taps =
          Fir.firwin(
              order() + 1, new double[] {1.0 / q}, Window.Cosines.HAMMING, /* passZero= */ true, 2);
      return Polyphase.resample(
          x, Polyphase.bands((Real) x.type(), taps, 1, q, zeroPhase ? order() / 2 : 0));
    }
    LinearFilter lowpass =
        LinearFilter.ofSections(
            Iir.cheby1(order(), RIPPLE_DECIBELS, new double[] {PASSBAND / q}, BandType.LOWPASS, 2));
    Node passed =
        zeroPhase
            ? ZeroPhaseFilter.bothWays(lowpass, x, PadType.ODD, lowpass.padlen(), call)
            : lowpass.apply(x, Initial.ZERO);
    return SignalLength.of(x).times(1, q).gather(passed, POSITION.times(q));
  }

  private int order() {
    return n != null ? n : ftype == FilterType.FIR ? FIR_ORDER_PER_Q * q : IIR_ORDER;
  }
}
