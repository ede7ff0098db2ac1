package dev.twiddle.internal.library.filter;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.Nodes.map;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.OptionValue;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.LiteralTable;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.graph.Shape;
import dev.twiddle.internal.library.filter.design.SavitzkyGolay;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import java.util.Arrays;
import java.util.List;

/**
 * The Savitzky-Golay filter. Each sample is replaced by the value, or a derivative, of the
 * polynomial that fits the window around it. Near the ends, where that window would stick out, the
 * fit to the first or last whole window serves.
 */
public record Savgol(int windowLength, int polyorder, int deriv) implements SignalFilter {
  private static final int LONGEST_WINDOW = 100_001;

  private static final Parameter.Constant<Integer> WINDOW_LENGTH =
      Parameter.integer("window_length", null).required();
  private static final Parameter.Constant<Integer> POLYORDER =
      Parameter.integer("polyorder", null).required();
  private static final Parameter.Constant<Integer> DERIV = Parameter.integer("deriv", 0);
  private static final Parameter DELTA =
      new Parameter.RowOption("delta", Parameter.Form.GRAPH_NUMBER, /* isRequired= */ false, 1.0);

  public static final Declaration<RowFunction> SAVGOL_FILTER =
      Declaration.of("savgol_filter", X, WINDOW_LENGTH, POLYORDER, DERIV, DELTA)
          .summary("Smooths or differentiates a signal, by fitting a polynomial to each window.")
          .details(
              """
              `deriv` is the order of the derivative, for samples that are `delta` apart. A signal
              that is shorter than `window_length` is a bad row.
              """)
          .example(
              "savgol_filter(array(1F, 4F, 9F, 16F), 3, 2, deriv => 1)", "[2.0, 4.0, 6.0, 8.0]")
          .implementedBy(
              given ->
                  new Savgol(given.get(WINDOW_LENGTH), given.get(POLYORDER), given.get(DERIV)));

  public Savgol {
    if (windowLength < 1 || windowLength > LONGEST_WINDOW) {
      throw new IllegalArgumentException(
          "window_length must be from 1 to " + LONGEST_WINDOW + ", but is " + windowLength);
    }
    SavitzkyGolay.check(windowLength, polyorder, deriv, 1);
  }

  /** The options of a call. It checks them. */
  public RowOptions spacedBy(double delta) {
    SavitzkyGolay.check(windowLength, polyorder, deriv, delta);
    return RowOptions.NONE.with(DELTA, OptionValue.of(delta));
  }

  @Override
  public String sqlName() {
    return SAVGOL_FILTER.name();
  }

  @Override
  public List<String> options() {
    return List.of(
        "window_length => " + windowLength, "polyorder => " + polyorder, "deriv => " + deriv);
  }

  @Override
  public Node filter(Node x, Invocation call) {
    if (x.length() < windowLength) {
      throw new BadRowException(
          "the row has "
              + x.length()
              + " samples, fewer than window_length, which is "
              + windowLength);
    }
    call.require(Nodes.lengthOf(x).atLeast(windowLength));
    double delta = call.get(DELTA).number();
    return Precision.inDouble(x, wide -> fit(wide, delta));
  }

  private Node fit(Node x, double delta) {
    SignalLength signal = SignalLength.of(x);
    int half = windowLength / 2;
    double[] taps =
        SavitzkyGolay.coefficients(windowLength, polyorder, deriv, delta, (windowLength - 1) / 2.0);
    Node middle = Polyphase.correlate(x, taps, -(windowLength - 1) / 2, signal);
    if (half == 0) {
      return middle;
    }
    Index isInMiddle = POSITION.atLeast(half).times(POSITION.plus(half).below(signal.length()));
    Index inEnds = POSITION.minus(POSITION.atLeast(half).times(signal.length().plus(-2L * half)));
    return Nodes.select(
        isInMiddle, middle, signal.gather(ends(x, delta), inEnds, Index.of(1).minus(isInMiddle)));
  }

  /**
   * The first half window of the result, and then the last. Going by the polynomials' coefficients
   * keeps the work in proportion to the window's length, and not to its square.
   */
  private Node ends(Node x, double delta) {
    int terms = polyorder + 1;
    int half = windowLength / 2;
    Shape windows = new Shape(2, terms * windowLength);
    Index start = windows.line().times(Nodes.lengthOf(x).plus(-windowLength));
    Node samples =
        new SignalLength(windows.elements(), null)
            .gather(x, start.plus(POSITION.modulo(windowLength)));
    Node projection = windows.repeat(constant(SavitzkyGolay.projection(windowLength, polyorder)));
    Node coefficients = Nodes.sum(map(Op.Basic.WEIGH, samples, projection), windowLength, 1);

    Shape places = new Shape(2, half * terms);
    double[][] polynomials = new double[2 * half][];
    Arrays.setAll(
        polynomials,
        i ->
            SavitzkyGolay.polynomials(
                windowLength, polyorder, deriv, delta, i < half ? i : i + windowLength % 2));
    return Nodes.sum(
        map(
            Op.Basic.WEIGH,
            places.gather(coefficients, POSITION.modulo(terms)),
            constant(polynomials)),
        terms,
        1);
  }

  private static Node constant(double[][] matrix) {
    double[] flat = Arrays.stream(matrix).flatMapToDouble(Arrays::stream).toArray();
    return new Node.Constant(LiteralTable.of(Values.of(Real.DOUBLE, flat)));
  }
}
