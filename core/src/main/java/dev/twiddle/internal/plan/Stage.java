package dev.twiddle.internal.plan;

import dev.twiddle.internal.graph.Powers;
import dev.twiddle.internal.graph.Table;
import dev.twiddle.internal.ring.Root;
import java.util.ArrayList;
import java.util.List;

/**
 * One Stockham stage of a line. Butterfly j takes the elements j + r · {@link #butterflies}, weighs
 * them by {@link #twiddles}, and puts its results at (j / span) · span · radix + j % span + r ·
 * span. The last stage thus leaves the line in natural order.
 *
 * @param root the root of the whole line
 * @param span the length of the transforms that earlier stages have finished
 */
public record Stage(Root root, int radix, int span) {
  static List<Stage> of(Root root, List<Integer> radices) {
    List<Stage> stages = new ArrayList<>();
    int span = 1;
    for (int radix : radices) {
      stages.add(new Stage(root, radix, span));
      span *= radix;
    }
    return List.copyOf(stages);
  }

  public int butterflies() {
    return (int) root.order() / radix;
  }

  /** The length of the transforms that this stage finishes. */
  public int block() {
    return span * radix;
  }

  public boolean hasTwiddles() {
    return span > 1;
  }

  /** Input r of butterfly j takes entry (r - 1, j % span), so neighbours read neighbours. */
  public Table twiddles() {
    return new Powers(root.ofOrder(block()), 1, radix - 1, span);
  }
}
