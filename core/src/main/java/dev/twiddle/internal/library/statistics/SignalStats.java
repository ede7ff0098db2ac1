package dev.twiddle.internal.library.statistics;

import static dev.twiddle.internal.tensor.Arithmetic.divide;
import static dev.twiddle.internal.tensor.Arithmetic.multiply;
import static dev.twiddle.internal.tensor.Arithmetic.square;
import static dev.twiddle.internal.tensor.Arithmetic.subtract;
import static dev.twiddle.internal.tensor.Elementary.abs;
import static dev.twiddle.internal.tensor.Elementary.sqrt;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.Raggedness;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.tensor.Arithmetic;
import dev.twiddle.internal.tensor.Reductions;
import dev.twiddle.internal.tensor.Scope;
import dev.twiddle.internal.tensor.Tensor;
import dev.twiddle.internal.value.ValueType;
import java.util.List;
import java.util.stream.Stream;

/**
 * The moments and the extremes of a signal. They are computed in double, whatever the signal is.
 */
public record SignalStats() implements RowFunction {
  public static final Declaration<RowFunction> SIGNAL_STATS =
      Declaration.of("signal_stats", Parameter.signal("x"))
          .summary(
              "A struct of `mean`, `std`, `rms`, `min`, `max`, `peak`, `crest`, `skewness` and `kurtosis`.")
          .details(
              """
              All are double. `peak` is the largest magnitude, and `crest` is `peak / rms`. The moments are those
              of `numpy.std`, `scipy.stats.skew` and `scipy.stats.kurtosis` with their defaults, so noise has a
              kurtosis of 0. A constant signal has NaN skewness and kurtosis.
              """)
          .example("signal_stats(array(3, -4, 0, 0)).crest", "1.6")
          .implementedBy(given -> new SignalStats());

  private static final ValueType TYPE =
      new ValueType.Struct(
          Stream.of("mean", "std", "rms", "min", "max", "peak", "crest", "skewness", "kurtosis")
              .map(name -> new ValueType.Field(name, new ValueType.Scalar(Real.DOUBLE)))
              .toList());

  @Override
  public String sqlName() {
    return SIGNAL_STATS.name();
  }

  @Override
  public Domain domain() {
    return Domain.REAL;
  }

  @Override
  public ValueType type(List<ElementType> operands) {
    return TYPE;
  }

  @Override
  public Raggedness raggedness(int operand) {
    return Raggedness.FIXED_RESULT;
  }

  @Override
  public Lowered lower(Invocation call) {
    Lowered.Array signal = call.operands().get(0);
    Tensor samples = Tensor.of(Scope.of(call), signal, ValueType.vector(signal.node().type()));
    Tensor x = samples.in(Real.DOUBLE);
    Tensor mean = mean(x);
    Tensor centred = subtract(x, mean);
    // On a large offset, the rounding of the mean is not small beside the deviations of doubles.
    Tensor deviations = Nodes.isDouble(signal.node()) ? subtract(centred, mean(centred)) : centred;
    Tensor variance = mean(square(deviations));
    Tensor std = sqrt(variance);
    Tensor rms = sqrt(mean(square(x)));
    Tensor min = Reductions.min(samples, 0).in(Real.DOUBLE);
    Tensor max = Reductions.max(samples, 0).in(Real.DOUBLE);
    Tensor peak = Arithmetic.maximum(abs(min), abs(max));
    Tensor skewness =
        divide(mean(multiply(square(deviations), deviations)), multiply(variance, std));
    Tensor kurtosis =
        subtract(divide(mean(square(square(deviations))), square(variance)), x.scope().real(3));
    return new Lowered.Struct(
        Stream.of(mean, std, rms, min, max, peak, divide(peak, rms), skewness, kurtosis)
            .<Lowered>map(field -> new Lowered.Scalar(field.node()))
            .toList());
  }

  private static Tensor mean(Tensor x) {
    return Reductions.mean(x, 0);
  }
}
