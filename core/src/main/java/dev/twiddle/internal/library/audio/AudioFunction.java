package dev.twiddle.internal.library.audio;

import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.Raggedness;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Bands;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Shape;
import dev.twiddle.internal.value.RowLimit;

/** A function whose one operand may have any length, or any count of frames. */
interface AudioFunction extends RowFunction {
  @Override
  default Domain domain() {
    return Domain.REAL;
  }

  @Override
  default Raggedness raggedness(int operand) {
    return Raggedness.RAGGED_RESULT;
  }

  /** The product of each frame with a matrix, whose bands step from one frame to the next. */
  static Node timesEachFrame(Node frames, Bands matrix) {
    Shape products = Shape.checked(frames.length() / matrix.step(), matrix.count());
    return new Node.Banded(frames, matrix, frames.length(), products.elements(), frames.axis());
  }

  /** The matrix whose frames, each so wide, a node holds back to back. */
  static Lowered matrix(Node frames, int width) {
    RowLimit.checkMatrix(frames.type(), frames.length() / width, width);
    return Lowered.matrix(frames, frames.length() / width);
  }
}
