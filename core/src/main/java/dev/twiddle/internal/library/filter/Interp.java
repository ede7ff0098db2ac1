package dev.twiddle.internal.library.filter;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.Nodes.map;
import static dev.twiddle.internal.graph.Op.Basic.ADD;
import static dev.twiddle.internal.graph.Op.Basic.AT_MOST;
import static dev.twiddle.internal.graph.Op.Basic.CHOOSE;
import static dev.twiddle.internal.graph.Op.Basic.DIVIDE;
import static dev.twiddle.internal.graph.Op.Basic.EQUAL;
import static dev.twiddle.internal.graph.Op.Basic.MULTIPLY;
import static dev.twiddle.internal.graph.Op.Basic.SUBTRACT;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.Raggedness;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.IntegerFunction;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ValueType;
import java.util.List;
import java.util.stream.IntStream;

/** Linear interpolation between points. Times are double, and the result has the values' type. */
public record Interp() implements RowFunction {
  public static final Declaration<RowFunction> INTERP =
      Declaration.of(
              "interp", Parameter.signal("t"), Parameter.signal("tp"), Parameter.signal("vp"))
          .summary(
              "The values at the times `t` of the straight lines through the points `tp`, `vp`.")
          .details(
              """
              Before the first point and after the last, it holds that point's value. A `tp` that
              falls, or has a NaN, is a bad row.
              """)
          .example("interp(array(-1, 0.5, 2), array(0, 1, 3), array(2, 4, 0))", "[2.0, 3.0, 2.0]")
          .implementedBy(given -> new Interp());

  @Override
  public String sqlName() {
    return INTERP.name();
  }

  @Override
  public Domain domain() {
    return Domain.REAL;
  }

  @Override
  public ValueType type(List<ElementType> operands) {
    return ValueType.vector(operands.get(2));
  }

  @Override
  public Raggedness raggedness(int operand) {
    return operand == 0 ? Raggedness.RAGGED_RESULT : Raggedness.FIXED_RESULT;
  }

  @Override
  public Lowered lower(Invocation call) {
    Node t = Nodes.widen(call.signals().get(0), Real.DOUBLE);
    Node tp = Nodes.widen(call.signals().get(1), Real.DOUBLE);
    Node vp = call.signals().get(2);
    if (tp.axis() == null && vp.axis() == null && tp.length() != vp.length()) {
      throw new BadRowException("tp has " + tp.length() + " elements, but vp has " + vp.length());
    }
    call.require(Nodes.lengthOf(tp).below(Nodes.lengthOf(vp).plus(1)));
    call.require(Nodes.lengthOf(vp).below(Nodes.lengthOf(tp).plus(1)));
    checkOrder(tp, call);
    return Lowered.vector(Precision.inDouble(vp, wide -> interpolate(t, tp, wide)));
  }

  private static void checkOrder(Node tp, Invocation call) {
    SignalLength points = SignalLength.of(tp);
    Node next = points.gather(tp, POSITION.plus(1).min(points.last()));
    Node inOrder = map(new Op.ToReal(Real.DOUBLE), map(AT_MOST, tp, next));
    call.check(
        Nodes.meanOfColumns(inOrder, 1),
        share -> {
          if (IntStream.range(0, share.length()).anyMatch(line -> share.real(line) < 1)) {
            throw new BadRowException("tp must not fall, or have a NaN");
          }
        });
  }

  private static Node interpolate(Node t, Node tp, Node vp) {
    Node left = search(t, tp);
    Node right = plus(left, 1);
    Node t0 = Nodes.take(tp, left);
    Node t1 = Nodes.take(tp, right);
    Node v0 = Nodes.take(vp, left);
    Node v1 = Nodes.take(vp, right);
    Node since = map(SUBTRACT, t, t0);
    Node slope = map(DIVIDE, map(SUBTRACT, v1, v0), map(SUBTRACT, t1, t0));
    Node line = map(ADD, map(MULTIPLY, slope, since), v0);
    // From an infinite point the line is NaN, so it is drawn back from the other point or is level.
    Node backward = map(ADD, map(MULTIPLY, slope, map(SUBTRACT, t, t1)), v1);
    Node level = map(CHOOSE, v0, t, map(EQUAL, t, t));
    Node otherwise = map(CHOOSE, level, backward, map(EQUAL, v0, v1));
    Node between = map(CHOOSE, line, otherwise, map(EQUAL, line, line));
    Node fromStart = map(CHOOSE, v1, between, map(AT_MOST, t1, t));
    return map(CHOOSE, v0, fromStart, map(AT_MOST, t, t0));
  }

  /**
   * A binary search for the last point that is not after each time, or else the first. For a time
   * from the last point on it may overshoot, which a take makes up for.
   */
  private static Node search(Node t, Node tp) {
    Node zeros = SignalLength.of(t).gather(new Node.Tabulated(Index.of(0), 1), Index.of(0));
    Node found = map(IntegerFunction.TO_LONG, zeros);
    for (int step = Integer.highestOneBit(tp.length() - 1); step > 0; step /= 2) {
      Node further = plus(found, step);
      found = map(CHOOSE, further, found, map(AT_MOST, Nodes.take(tp, further), t));
    }
    return found;
  }

  private static Node plus(Node positions, int step) {
    return map(
        IntegerFunction.ADD, positions, new Node.Tabulated(Index.of(step), positions.length()));
  }
}
