package dev.twiddle.internal.library.filter;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.RaggedAxis;
import org.jspecify.annotations.Nullable;

/**
 * The length of a signal, which may differ from row to row.
 *
 * @param longest the length that its node is laid out for
 * @param axis null if every row has that length
 */
record SignalLength(int longest, @Nullable RaggedAxis axis) {
  static SignalLength of(Node signal) {
    return new SignalLength(signal.length(), signal.axis());
  }

  /** The length in the row at hand. */
  Index length() {
    return axis == null ? Index.of(longest) : axis.extent().times(longest / axis.capacity());
  }

  Index last() {
    return length().plus(-1);
  }

  SignalLength plus(long samples) {
    return samples == 0 ? this : changed(longest + samples, length().plus(samples));
  }

  /** This length times a ratio, rounded up. */
  SignalLength times(int up, int down) {
    return changed(
        ((long) longest * up + down - 1) / down, length().times(up).plus(down - 1).dividedBy(down));
  }

  /** A signal of this length, from positions in another. */
  Node gather(Node source, Index from) {
    return gather(source, from, Index.always());
  }

  /** The same where a condition holds, and zero elsewhere. */
  Node gather(Node source, Index from, Index when) {
    return new Node.Gather(source, from, longest, when, axis);
  }

  private SignalLength changed(long newLongest, Index newLength) {
    if (newLongest > Node.LONGEST) {
      throw new BadRowException(
          "a signal of " + newLongest + " samples would pass the limit of 2^30 for one row");
    }
    return new SignalLength(
        (int) newLongest, axis == null ? null : new RaggedAxis(newLength, (int) newLongest));
  }
}
