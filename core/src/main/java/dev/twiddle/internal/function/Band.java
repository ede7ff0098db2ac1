package dev.twiddle.internal.function;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.answer.Frequencies;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Word;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The bins from {@code fmin} to {@code fmax}, which differ from row to row. The host works them out
 * and the graph reads them from an input: two ends for a grid, or a mark for each bin of a stored
 * spectrum, whose frequencies may be in any order.
 */
final class Band {
  private Band() {}

  /** The values inside the band, and {@code outside} elsewhere. */
  static Node keep(Node values, double outside, Node power) {
    int bins = power.length();
    Node filler = Nodes.filled((Real) power.type(), outside, bins);
    int slot =
        1 + Nodes.all(Node.Input.class, power).stream().mapToInt(Node.Input::slot).max().orElse(0);
    if (power instanceof Node.Input) {
      return Nodes.map(Op.Basic.CHOOSE, values, filler, new Node.Input(slot, Word.INT, bins));
    }
    Node ends = new Node.Input(slot, Word.INT, 2);
    IntFunction<Node> isBefore =
        end ->
            Nodes.map(
                Op.Basic.LESS,
                new Node.Tabulated(POSITION, bins),
                Nodes.gather(ends, Index.of(end), bins));
    Node fromFirst = Nodes.map(Op.Basic.CHOOSE, filler, values, isBefore.apply(0));
    return Nodes.map(Op.Basic.CHOOSE, fromFirst, filler, isBefore.apply(1));
  }

  /** Fills one row's input. */
  static void describe(Frequencies frequencies, List<Double> bounds, ByteBuffer input) {
    double fmin = bounds.get(0);
    double fmax = bounds.get(1);
    if (Double.isNaN(fmin) || Double.isNaN(fmax)) {
      throw new BadRowException((Double.isNaN(fmin) ? "fmin" : "fmax") + " is NaN");
    }
    IntBuffer numbers = input.asIntBuffer();
    if (frequencies instanceof Frequencies.Grid) {
      numbers
          .put(countWhile(frequencies, f -> f < fmin))
          .put(countWhile(frequencies, f -> f <= fmax));
      return;
    }
    for (int bin = 0; bin < frequencies.bins(); bin++) {
      numbers.put(frequencies.at(bin) >= fmin && frequencies.at(bin) <= fmax ? 1 : 0);
    }
  }

  private static int countWhile(Frequencies ascending, java.util.function.DoublePredicate holds) {
    int low = 0;
    int high = ascending.bins();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (holds.test(ascending.at(middle))) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
