package dev.twiddle.internal.library.filter;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.Nodes.map;

import dev.twiddle.BadRowException;
import dev.twiddle.Initial;
import dev.twiddle.PadType;
import dev.twiddle.internal.function.Constants;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The functions sosfiltfilt and filtfilt. A filter runs forward and then backward, so its delays
 * cancel and its gain is squared.
 *
 * @param padlen null for three times the filter's length
 */
public record ZeroPhaseFilter(Coefficients coefficients, PadType padtype, @Nullable Integer padlen)
    implements SignalFilter {
  private static final Parameter.Constant<PadType> PADTYPE =
      Parameter.choice("padtype", PadType.ODD);
  private static final Parameter.Constant<Integer> PADLEN = Parameter.integer("padlen", null);

  public static final Declaration<RowFunction> SOSFILTFILT =
      Declaration.of("sosfiltfilt", Coefficients.SOS, X, PADTYPE, PADLEN)
          .summary(
              "Filters a signal forward and backward with second-order sections, for no delay.")
          .details(
              """
              Each end is first extended by `padlen` samples, by default three times one more than
              the filter's order. `padtype` is `odd`, `even`, `constant` or `none`. A signal that is
              no longer than `padlen` is a bad row.
              """)
          .example(
              "sosfiltfilt(array(array(0.5, 0.5, 0, 1, 0, 0)), array(0, 0, 4, 0, 0), padlen => 1)",
              "[0.0, 1.0, 2.0, 1.0, 0.0]")
          .implementedBy(given -> of(Coefficients.SECTIONS, given));

  public static final Declaration<RowFunction> FILTFILT =
      Declaration.of("filtfilt", Coefficients.B, Coefficients.A, X, PADTYPE, PADLEN)
          .summary("Filters a signal forward and backward with `b` over `a`, for no delay.")
          .details(
              """
              `padlen` defaults to three times the length of the longer of `b` and `a`. The rest is
              as in `sosfiltfilt`.
              """)
          .example(
              "filtfilt(array(0.5, 0.5), 1, array(0, 0, 4, 0, 0), 'none')",
              "[0.0, 1.0, 2.0, 1.0, 0.0]")
          .implementedBy(given -> of(Coefficients.POLYNOMIALS, given));

  public ZeroPhaseFilter {
    if (padlen != null && padlen < 0) {
      throw new IllegalArgumentException("padlen must not be negative, but is " + padlen);
    }
  }

  /** The default {@code padlen} for these sections. */
  public static int padlenOf(double[][] sos) {
    return LinearFilter.ofSections(sos).padlen();
  }

  private static ZeroPhaseFilter of(Coefficients coefficients, Constants given) {
    return new ZeroPhaseFilter(coefficients, given.get(PADTYPE), given.find(PADLEN).orElse(null));
  }

  @Override
  public String sqlName() {
    return (coefficients == Coefficients.SECTIONS ? SOSFILTFILT : FILTFILT).name();
  }

  @Override
  public List<String> options() {
    return Stream.concat(
            RowFunction.choice("padtype", padtype, PadType.ODD).stream(),
            Stream.ofNullable(padlen).map(samples -> "padlen => " + samples))
        .toList();
  }

  @Override
  public Node filter(Node x, Invocation call) {
    LinearFilter filter = coefficients.read(call);
    int padding = padtype == PadType.NONE ? 0 : padlen == null ? filter.padlen() : padlen;
    return bothWays(filter, x, padtype, padding, call);
  }

  static Node bothWays(LinearFilter filter, Node x, PadType padtype, int padlen, Invocation call) {
    SignalLength signal = SignalLength.of(x);
    if (signal.longest() <= padlen) {
      throw new BadRowException(
          "the row has " + x.length() + " samples, but needs more than the padding of " + padlen);
    }
    call.require(signal.length().atLeast(padlen + 1L));
    SignalLength padded = signal.plus(2L * padlen);
    Node forward = filter.apply(padlen == 0 ? x : extend(x, padtype, padlen), Initial.STEADY);
    Node backward =
        filter.apply(padded.gather(forward, padded.last().minus(POSITION)), Initial.STEADY);
    return signal.gather(backward, signal.last().plus(padlen).minus(POSITION));
  }

  private static Node extend(Node x, PadType padtype, int padlen) {
    Index last = SignalLength.of(x).last();
    SignalLength padded = SignalLength.of(x).plus(2L * padlen);
    Index sample = POSITION.plus(-padlen);
    Index beforeStart = sample.min(Index.of(0));
    Node held = padded.gather(x, sample.minus(beforeStart).min(last));
    Node mirrored =
        padded.gather(x, sample.minus(beforeStart.times(2)).min(last.times(2).minus(sample)));
    return switch (padtype) {
      case ODD -> map(Op.Basic.SUBTRACT, Nodes.scale(held, 2), mirrored);
      case EVEN -> mirrored;
      case CONSTANT, NONE -> held;
    };
  }
}
