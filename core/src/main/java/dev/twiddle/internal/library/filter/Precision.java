package dev.twiddle.internal.library.filter;

import static dev.twiddle.internal.graph.Nodes.map;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.Real;
import java.util.function.UnaryOperator;

/** Runs steps in double whatever a signal's precision. */
final class Precision {
  private Precision() {}

  /** For a step whose terms cancel, as they do when it removes a large offset. */
  static Node inDouble(Node x, UnaryOperator<Node> step) {
    Node result = step.apply(Nodes.widen(x, Real.DOUBLE));
    return x.type() == Real.FLOAT ? map(Op.Basic.NARROW, result) : result;
  }
}
