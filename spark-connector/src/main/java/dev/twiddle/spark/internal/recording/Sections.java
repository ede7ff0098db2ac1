package dev.twiddle.spark.internal.recording;

import static org.apache.spark.sql.functions.lit;

import dev.twiddle.internal.graph.Recursion;
import dev.twiddle.internal.jvm.CascadeFilter;
import dev.twiddle.internal.library.filter.design.SteadyState;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;

/**
 * A cascade of second-order sections in transposed direct form II, with its state in the open. A
 * state has two numbers for each section, as scipy's {@code zi} does.
 */
final class Sections implements Serializable {
  private static final long serialVersionUID = 1;

  /** Each is b0, b1, b2, 1, a1, a2. */
  private final double[][] sos;

  Sections(double[][] sos) {
    this.sos = Stream.of(sos).map(double[]::clone).toArray(double[][]::new);
  }

  Column asLiteral() {
    return lit(sos);
  }

  double[] atRest() {
    return new double[2 * sos.length];
  }

  /** The state after the input has always had this value. */
  double[] steadyAt(double input) {
    return Stream.of(SteadyState.sosfiltZi(sos))
        .flatMapToDouble(Arrays::stream)
        .map(z -> z * input)
        .toArray();
  }

  /** The loops that the row function has on the JVM. */
  CascadeFilter filter() {
    return new CascadeFilter(
        Recursion.Cascade.of(
            Stream.of(sos)
                .map(
                    c ->
                        new Recursion.Cascade.Section(
                            Arrays.copyOf(c, 3), Arrays.copyOfRange(c, 3, 6), new double[2]))
                .toList()));
  }

  /** The state after one sample of zero, to twice the precision. */
  DoubleDouble[] decay(DoubleDouble[] state) {
    DoubleDouble[] next = new DoubleDouble[state.length];
    DoubleDouble x = DoubleDouble.ZERO;
    for (int k = 0; k < sos.length; k++) {
      double[] c = sos[k];
      DoubleDouble y = state[2 * k].plus(x.times(DoubleDouble.of(c[0])));
      next[2 * k] =
          state[2 * k + 1]
              .plus(x.times(DoubleDouble.of(c[1])))
              .plus(y.times(DoubleDouble.of(-c[4])));
      next[2 * k + 1] = x.times(DoubleDouble.of(c[2])).plus(y.times(DoubleDouble.of(-c[5])));
      x = y;
    }
    return next;
  }
}
