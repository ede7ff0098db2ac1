package dev.twiddle.internal.library.filter;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.PerRow;
import dev.twiddle.internal.function.Raggedness;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.ValueType;
import java.util.List;

/** The positions of a signal's peaks, which the host picks. */
public record FindPeaks() implements RowFunction {
  public static final Declaration<RowFunction> FIND_PEAKS =
      Declaration.of(
              "find_peaks",
              Parameter.signal("x"),
              Parameter.optional("height", Parameter.Form.LOWER_BOUND),
              Parameter.optional("distance", Parameter.Form.LOWER_BOUND),
              Parameter.optional("prominence", Parameter.Form.LOWER_BOUND),
              Parameter.optional("width", Parameter.Form.LOWER_BOUND))
          .summary("The positions of a signal's local maxima, counting from 0, as `array<int>`.")
          .details(
              """
              Each option is a minimum, and they apply in this order. `distance` and `width` are in
              samples, and the width is that at half of the prominence. A flat peak counts at its
              middle, and neither end of the signal is a peak.
              """)
          .example("find_peaks(array(0, 3, 0, 1, 0, 2, 2, 2, 0), height => 2)", "[1, 6]")
          .implementedBy(given -> new FindPeaks());

  @Override
  public String sqlName() {
    return FIND_PEAKS.name();
  }

  @Override
  public Domain domain() {
    return Domain.REAL;
  }

  @Override
  public ValueType type(List<ElementType> operands) {
    return ValueType.vector(Word.INT);
  }

  @Override
  public Raggedness raggedness(int operand) {
    return Raggedness.FIXED_RESULT;
  }

  @Override
  public boolean finishesOnHost() {
    return true;
  }

  @Override
  public Lowered lower(Invocation call) {
    PerRow<PeakPicker> picker = pickerOf(call);
    call.check(picker::of);
    return new Lowered.OnHost(call.signals().get(0), (row, x) -> positions(picker.of(row).pick(x)));
  }

  private static PerRow<PeakPicker> pickerOf(Invocation call) {
    if (!call.hasScalars()) {
      return row -> PeakPicker.ALL;
    }
    PerRow<Double> height = call.scalar(0);
    PerRow<Double> distance = call.scalar(1);
    PerRow<Double> prominence = call.scalar(2);
    PerRow<Double> width = call.scalar(3);
    return row ->
        new PeakPicker(height.of(row), distance.of(row), prominence.of(row), width.of(row));
  }

  private static ArrayValue positions(int[] peaks) {
    ArrayValue result = ArrayValue.onHeap(Word.INT, peaks.length);
    result.row().asIntBuffer().put(peaks);
    return result;
  }
}
