package dev.twiddle.internal.library.audio;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.Nodes.map;
import static dev.twiddle.internal.graph.Op.Basic.SUBTRACT;
import static dev.twiddle.internal.graph.Op.Basic.WEIGH;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.MatrixFunction;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.LiteralTable;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Shape;
import dev.twiddle.internal.library.filter.design.SavitzkyGolay;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.value.ValueType;
import java.util.List;

/**
 * A derivative of each feature along time, from the polynomial that fits the frames around it. The
 * polynomial's degree is the derivative's order, so one value serves the whole of a window, and the
 * frames near an end repeat that of the first or last whole window.
 */
public record Delta(int width, int order) implements AudioFunction, MatrixFunction {
  private static final Parameter.Constant<Integer> WIDTH = Parameter.integer("width", 9);
  private static final Parameter.Constant<Integer> ORDER = Parameter.integer("order", 1);

  public static final Declaration<RowFunction> DELTA =
      Declaration.of("delta", Parameter.signal("m"), WIDTH, ORDER)
          .summary("The derivative of each column of a matrix, or of an array, along time.")
          .details(
              """
              It is that of the polynomial of degree `order` which fits `width` frames, an odd number.
              Fewer frames than `width` make a bad row.
              """)
          .example("delta(array(0F, 1F, 4F, 9F), 3)", "[2.0, 2.0, 4.0, 4.0]")
          .implementedBy(given -> new Delta(given.get(WIDTH), given.get(ORDER)));

  public Delta {
    if (width < 3 || width % 2 == 0) {
      throw new IllegalArgumentException("width must be odd and at least 3, but is " + width);
    }
    AudioParameters.checkCount(ORDER, order, Math.min(width - 1, SavitzkyGolay.MAX_POLYORDER));
  }

  @Override
  public String sqlName() {
    return DELTA.name();
  }

  @Override
  public List<String> options() {
    return List.of("width => " + width, "order => " + order);
  }

  @Override
  public ValueType resultType(List<ValueType> operands) {
    return operands.get(0);
  }

  @Override
  public Lowered lower(Invocation call) {
    Lowered.Array m = call.operands().get(0);
    int features = m.lines().isPresent() ? m.width() : 1;
    int frames = m.node().length() / features;
    if (frames < width) {
      throw new BadRowException(
          "the row has " + frames + " frames, fewer than width, which is " + width);
    }
    Index count = Nodes.lengthOf(m.node()).dividedBy(features);
    call.require(count.atLeast(width));

    // Each line holds the frames of one window.
    Shape windows = Shape.checked(frames, (long) width * features);
    Index unclamped = windows.line().min(count.plus(-1 - width / 2));
    Index start = unclamped.minus(unclamped.min(Index.of(width / 2))).times(features);
    Node samples = windows.cut(m.node(), start.plus(windows.point()), Index.always());
    // The weights sum to zero. Taking away the first frame keeps an offset out of their rounding.
    Node first = windows.cut(m.node(), start.plus(POSITION.modulo(features)), Index.always());
    Node terms = map(WEIGH, map(SUBTRACT, samples, first), windows.repeat(weights(m, features)));
    return new Lowered.Array(Nodes.sum(terms, width, features), m.lines(), null);
  }

  /** The weight of each element in a window. */
  private Node weights(Lowered.Array m, int features) {
    double[] taps = SavitzkyGolay.coefficients(width, order, order, 1, (width - 1) / 2.0);
    return Nodes.lookUp(
        LiteralTable.of(Values.of(m.node().type(), taps)),
        POSITION.dividedBy(features),
        width * features);
  }
}
