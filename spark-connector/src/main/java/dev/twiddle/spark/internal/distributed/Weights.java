package dev.twiddle.spark.internal.distributed;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.Base;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.Root;
import dev.twiddle.internal.ring.Values;
import java.io.Serializable;

/**
 * A power for each element of a matrix. As in a plan's twiddle step, it is the product of a coarse
 * and a fine one. Here those are a slab's own operand, so their exponents are the host's longs.
 *
 * @param width zero for twiddles, whose exponent is row · column; else the width of the matrix, and
 *     the exponent is the element's position
 */
record Weights(Base base, long width) implements Serializable {
  static Weights twiddles(Root root) {
    return new Weights(root, 0);
  }

  /** The operand for a slab of these columns: its fine powers, and then its coarse ones. */
  Values factors(int height, long[] columns) {
    int step = stepFor(height);
    long[] exponents = new long[(step + Factors.ceilDiv(height, step)) * columns.length];
    for (int i = 0; i < exponents.length; i++) {
      long column = columns[i % columns.length];
      int entry = i / columns.length;
      long perRow = width == 0 ? column : width;
      exponents[i] =
          entry < step
              ? perRow * entry
              : perRow * step * (entry - step) + (width == 0 ? 0 : column);
    }
    return base.powers(exponents);
  }

  static Node apply(Node slab, int lanes, Node factors) {
    int step = stepFor(slab.length() / lanes);
    Index coarse =
        POSITION
            .dividedBy((long) lanes * step)
            .plus(step)
            .times(lanes)
            .plus(POSITION.modulo(lanes));
    Node powers =
        Nodes.map(
            Op.Basic.MULTIPLY,
            Nodes.gather(factors, POSITION.modulo((long) lanes * step), slab.length()),
            Nodes.gather(factors, coarse, slab.length()));
    return Nodes.map(Op.Basic.MULTIPLY, slab, powers);
  }

  private static int stepFor(int height) {
    return (int) Factors.ceilPowerOfTwo((long) Math.sqrt(height));
  }
}
