package dev.twiddle.internal.library.aggregate;

import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Operand;

/** Turns rows into doubles, in memory that serves again for the next row of any group. */
public final class RowScratch {
  private ArrayValue stored = ArrayValue.onHeap(Real.DOUBLE, 0);
  private float[] floats = {};
  private double[] doubles = {};

  /** A row's numbers, of which it has {@code width}. They are valid until the next call. */
  double[] read(Operand row, Real precision, int width) {
    if (stored.length() != width || stored.type() != precision) {
      stored = ArrayValue.onHeap(precision, width);
      floats = new float[precision == Real.FLOAT ? width : 0];
      doubles = new double[width];
    }
    row.copyTo(stored.row());
    if (precision == Real.FLOAT) {
      stored.row().asFloatBuffer().get(floats);
      for (int i = 0; i < width; i++) {
        doubles[i] = floats[i];
      }
    } else {
      stored.row().asDoubleBuffer().get(doubles);
    }
    return doubles;
  }
}
