package dev.twiddle.internal.library.filter;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.OptionValue;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.graph.Bands;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.library.filter.design.Fir;
import dev.twiddle.internal.library.spectral.Window;
import dev.twiddle.internal.memory.BoundedCache;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.RowLimit;
import java.util.List;

/** Changes a signal's sample rate by a ratio of whole numbers. */
public record ResamplePoly(Window window) implements SignalFilter {
  private static final Parameter UP = Parameter.required("up", Parameter.Form.GRAPH_NUMBER);
  private static final Parameter DOWN = Parameter.required("down", Parameter.Form.GRAPH_NUMBER);
  private static final Parameter.Constant<Window> WINDOW =
      Window.parameter().withDefault("kaiser(5)");

  public static final Declaration<RowFunction> RESAMPLE_POLY =
      Declaration.of("resample_poly", X, UP, DOWN, WINDOW)
          .summary("Multiplies a signal's sample rate by `up / down`, with a polyphase filter.")
          .details(
              """
              `up` and `down` are whole numbers of any type, such as the new rate and the old. The
              signal is taken as zero beyond its ends. An array for `window` is the filter's taps.
              """)
          .example(
              "resample_poly(array(2, 4), 2, 1, array(0.25, 0.5, 0.25))", "[2.0, 3.0, 4.0, 2.0]")
          .implementedBy(given -> new ResamplePoly(given.get(WINDOW)));

  /** Every task lowers its calls anew, and a filter for an awkward ratio is slow to design. */
  private static final BoundedCache<Lowpass, Bands> DESIGNS =
      new BoundedCache<>(1 << 22, Lowpass::length, Lowpass::design);

  /** The filter that stops what the lower of the two rates cannot hold. */
  private record Lowpass(Real type, int up, int down, Window window) {
    int length() {
      return window instanceof Window.Given taps
          ? taps.weights().size()
          : 2 * new Ratio(up, down).halfLength() + 1;
    }

    Bands design() {
      double[] cutoff = {1.0 / Math.max(up, down)};
      double[] taps =
          window instanceof Window.Given
              ? window.values(length())
              : Fir.firwin(length(), cutoff, window, /* passZero= */ true, 2);
      return Polyphase.bands(type, taps, up, down, (taps.length - 1) / 2);
    }
  }

  /** The options of a call. It checks them. */
  public static RowOptions by(int up, int down) {
    return RowOptions.NONE
        .with(UP, OptionValue.of(RowOptions.count(UP, up)))
        .with(DOWN, OptionValue.of(RowOptions.count(DOWN, down)));
  }

  @Override
  public String sqlName() {
    return RESAMPLE_POLY.name();
  }

  @Override
  public List<String> options() {
    return List.of("window => '" + window + "'");
  }

  @Override
  public Node filter(Node x, Invocation call) {
    Ratio ratio =
        Ratio.of(
            RowOptions.count(UP, call.get(UP).number()),
            RowOptions.count(DOWN, call.get(DOWN).number()));
    int up = ratio.up();
    int down = ratio.down();
    if (up == down) {
      return x;
    }
    RowLimit.check("a result", x.type(), (long) x.length() * up / down);
    if (x.axis() != null) {
      // A kernel works out the result's length in 32 bits.
      call.require(Nodes.lengthOf(x).below((Integer.MAX_VALUE - down) / up));
    }
    return Polyphase.resample(x, DESIGNS.get(new Lowpass((Real) x.type(), up, down, window)));
  }
}
