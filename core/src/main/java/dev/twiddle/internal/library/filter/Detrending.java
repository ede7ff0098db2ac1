package dev.twiddle.internal.library.filter;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.Nodes.map;

import dev.twiddle.Detrend;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.Real;
import java.util.List;

/** Takes a signal's mean, or its least-squares line, away from it. */
public record Detrending(Detrend trend) implements SignalFilter {
  private static final Parameter.Constant<Detrend> TYPE = Parameter.choice("type", Detrend.LINEAR);

  public static final Declaration<RowFunction> DETREND =
      Declaration.of("detrend", X, TYPE)
          .summary("A signal less its least-squares line or, if `type` is `constant`, its mean.")
          .example("detrend(array(1, 5, 3))", "[-1.0, 2.0, -1.0]")
          .implementedBy(given -> new Detrending(given.get(TYPE)));

  @Override
  public String sqlName() {
    return DETREND.name();
  }

  @Override
  public List<String> options() {
    return RowFunction.choice("type", trend, Detrend.LINEAR);
  }

  /** It works in double, since a float signal's trend can be far larger than the rest. */
  @Override
  public Node filter(Node x, Invocation call) {
    return trend == Detrend.NONE ? x : Precision.inDouble(x, this::lessTrend);
  }

  private Node lessTrend(Node x) {
    SignalLength signal = SignalLength.of(x);
    Node centred = Nodes.lessItsMean(x);
    if (trend == Detrend.CONSTANT) {
      return centred;
    }
    // This ramp has a mean of zero, and a mean square of (n - 1)(n + 1) / 3.
    Node ramp = real(POSITION.times(2).minus(signal.last()), x.length());
    // A lone sample has a ramp of zero, which must not be divided by zero.
    Index before = signal.last().plus(signal.length().below(2));
    Node slope =
        map(
            Op.Basic.DIVIDE,
            Nodes.scale(Nodes.meanOfColumns(map(Op.Basic.MULTIPLY, centred, ramp), 1), 3),
            map(Op.Basic.MULTIPLY, real(before, 1), real(signal.length().plus(1), 1)));
    return map(
        Op.Basic.SUBTRACT,
        centred,
        map(Op.Basic.MULTIPLY, signal.gather(slope, Index.of(0)), ramp));
  }

  private static Node real(Index value, int length) {
    return map(new Op.ToReal(Real.DOUBLE), new Node.Tabulated(value, length));
  }
}
