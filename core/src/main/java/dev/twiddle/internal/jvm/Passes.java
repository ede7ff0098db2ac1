package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Graph;
import dev.twiddle.internal.graph.HalfLength;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.fft.Ffts;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Finds the nodes that are read through more than once in a row, as a signal is for its mean and
 * again for its deviations. If such a node keeps all its pages from the start, the nodes behind it
 * run once, and need keep none.
 */
final class Passes {
  private final Sharing sharing;

  /**
   * The first pass that was found through each node. A pass is named by what drives it, which is an
   * output or a node that is held whole.
   */
  private final IdentityHashMap<Node, Node> passes = new IdentityHashMap<>();

  private final Set<Node> repeated = Collections.newSetFromMap(new IdentityHashMap<>());

  Passes(Graph graph, Sharing sharing, SumGroups sums) {
    this.sharing = sharing;
    graph.outputs().forEach(output -> passes.put(output, output));
    List<Node> nodes = graph.all(Node.class);
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      if (isHeldWhole(node)) {
        List<Node.Reduction> group = sums.groupOf(node);
        addPass(node, group.isEmpty() ? node : group.get(0), readsByColumns(node));
      } else if (passes.containsKey(node) && !readsAPart(node)) {
        addPass(node, passes.get(node), repeated.contains(node));
      }
    }
  }

  /** Whether a node that is stored keeps all its elements, so that it is computed in one pass. */
  boolean isHeldWhole(Node node) {
    return isOnePage(node) || (repeated.contains(node) && hasPages(node));
  }

  /** Whether a node is a {@link LongRecurrence} in a long row, and is read through only once. */
  boolean dropsItsPages(Node node) {
    return node instanceof Node.Recurrence && isOnePage(node) && !repeated.contains(node);
  }

  private void addPass(Node reader, Node pass, boolean repeats) {
    for (Node operand : reader.operands()) {
      if (passes.computeIfAbsent(operand, first -> pass) != pass || repeats) {
        repeated.add(operand);
      }
    }
  }

  private boolean hasPages(Node node) {
    return node instanceof Node.Collective
        || (node instanceof Node.Elementwise && sharing.isReread(node));
  }

  private static boolean isOnePage(Node node) {
    return (node instanceof Node.Transform transform && transform.blocks() == 1)
        || (node instanceof Node.Reduction reduction && reduction.blocks() == 1)
        || (node instanceof Node.Recurrence recurrence && recurrence.blocks() == 1)
        || node instanceof Node.Opaque
        || node instanceof Node.Carried
        || node instanceof Node.Shortcut;
  }

  /** A slice, such as the first frames of a spectrogram, is no reason to keep the rest. */
  private static boolean readsAPart(Node node) {
    return node instanceof Node.Gather gather && gather.length() <= gather.source().length() / 2;
  }

  private static boolean readsByColumns(Node node) {
    return node instanceof Node.Transform transform
        && transform.type().isFloating()
        && transform.blocks() == 1
        && Ffts.readsByColumns(HalfLength.complexPoints(transform));
  }
}
