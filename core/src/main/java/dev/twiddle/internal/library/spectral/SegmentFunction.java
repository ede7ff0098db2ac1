package dev.twiddle.internal.library.spectral;

import dev.twiddle.Average;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.Raggedness;
import dev.twiddle.internal.function.RowFunction;
import java.util.List;

/** A function of the segments of real signals, which so takes rows of any length. */
interface SegmentFunction extends RowFunction {
  Segments segments();

  /** How it combines the segments, if it has that option. */
  default Average average() {
    return Average.MEAN;
  }

  @Override
  default Domain domain() {
    return Domain.REAL;
  }

  @Override
  default List<String> options() {
    return segments().asSql(average());
  }

  @Override
  default Raggedness raggedness(int operand) {
    return Raggedness.FIXED_RESULT;
  }
}
