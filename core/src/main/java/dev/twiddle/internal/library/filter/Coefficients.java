package dev.twiddle.internal.library.filter;

import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.OptionValue;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowOptions;

/** The two ways in which a call gives a filter. */
public enum Coefficients {
  /** Second-order sections. */
  SECTIONS,
  /** A numerator and a denominator. */
  POLYNOMIALS;

  static final Parameter SOS = Parameter.required("sos", Parameter.Form.MATRIX);
  static final Parameter B = Parameter.required("b", Parameter.Form.NUMBERS);
  static final Parameter A = Parameter.required("a", Parameter.Form.NUMBERS);

  /** The options of a call that has these sections. It checks them. */
  public static RowOptions of(double[][] sos) {
    LinearFilter.ofSections(sos);
    return RowOptions.NONE.with(SOS, OptionValue.ofMatrix(sos));
  }

  /** The options of a call that has these polynomials. It checks them. */
  public static RowOptions of(double[] b, double[] a) {
    LinearFilter.of(b, a);
    return RowOptions.NONE.with(B, OptionValue.of(b)).with(A, OptionValue.of(a));
  }

  LinearFilter read(Invocation call) {
    return this == SECTIONS
        ? LinearFilter.ofSections(call.get(SOS).matrix())
        : LinearFilter.of(call.get(B).array(), call.get(A).array());
  }
}
