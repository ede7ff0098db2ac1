package dev.twiddle.internal.library.filter;

import dev.twiddle.Initial;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Node;
import java.util.List;

/** The functions sosfilt and lfilter. */
public record CausalFilter(Coefficients coefficients, Initial initial) implements SignalFilter {
  private static final Parameter.Constant<Initial> INITIAL =
      Parameter.choice("initial", Initial.ZERO);

  public static final Declaration<RowFunction> SOSFILT =
      Declaration.of("sosfilt", Coefficients.SOS, X, INITIAL)
          .summary("Filters a signal with a cascade of second-order sections.")
          .details(
              """
              Each section is `b0, b1, b2, 1, a1, a2`, as `butter` gives them. `initial` is `zero`,
              or `steady` to start as if the first sample had always been there.
              """)
          .example("sosfilt(array(array(1, 0, 0, 1, -0.5, 0)), array(4, 0, 0))", "[4.0, 2.0, 1.0]")
          .implementedBy(given -> new CausalFilter(Coefficients.SECTIONS, given.get(INITIAL)));

  public static final Declaration<RowFunction> LFILTER =
      Declaration.of("lfilter", Coefficients.B, Coefficients.A, X, INITIAL)
          .summary("Filters a signal with the transfer function `b` over `a`.")
          .details(
              """
              `a` is 1 for the taps that `firwin` gives. `initial` is that of `sosfilt`, which is the
              more accurate for a recursive filter of high order.
              """)
          .example("lfilter(array(0.5, 0.5), 1, array(2, 4, 8), 'steady')", "[2.0, 3.0, 6.0]")
          .implementedBy(given -> new CausalFilter(Coefficients.POLYNOMIALS, given.get(INITIAL)));

  @Override
  public String sqlName() {
    return (coefficients == Coefficients.SECTIONS ? SOSFILT : LFILTER).name();
  }

  @Override
  public List<String> options() {
    return RowFunction.choice("initial", initial, Initial.ZERO);
  }

  @Override
  public Node filter(Node x, Invocation call) {
    return coefficients.read(call).apply(x, initial);
  }
}
