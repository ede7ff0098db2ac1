package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ComplexRoot;
import dev.twiddle.internal.ring.Root;

/** Complex floats or doubles. Factors that are real or imaginary cost less than a full product. */
record ComplexDialect(Complex ring) implements Dialect {
  @Override
  public void declareConstants(Code code) {
    boolean single = ring == Complex.FLOAT;
    if (!single) {
      code.line("#pragma OPENCL EXTENSION cl_khr_fp64 : enable");
    }
    code.line("#define SQUARE_LIMIT %s", single ? "0x1p50f" : "0x1p450");
    code.line("#define RESCALE %s", single ? "0x1p100f" : "0x1p700");
  }

  @Override
  public void declareArithmetic(Code code, String width) {
    String scalar = ring == Complex.FLOAT ? "float" : "double";
    code.line("typedef %s%s scalar%s;", scalar, width, width);
    if (width.isEmpty()) {
      code.line("typedef %s2 element;", scalar);
    } else {
      code.line("typedef struct { scalar%s x, y; } element%s;", width, width);
    }
    code.verbatim(Dialect.resource("complex.cl", width));
  }

  @Override
  public String timesPower(String value, Root root, int exponent, String width) {
    double re = ((ComplexRoot) root).re(exponent);
    double im = ((ComplexRoot) root).im(exponent);
    if (im == 0) {
      return timesReal(value, re, width);
    }
    if (re == 0) {
      return timesOddPart(value, root, exponent, width);
    }
    return Code.format("weigh%s(%s, join(%s, %s))", width, value, literal(re), literal(im));
  }

  @Override
  public String timesEvenPart(String value, Root root, int exponent, String width) {
    return timesReal(value, ((ComplexRoot) root).re(exponent), width);
  }

  @Override
  public String timesOddPart(String value, Root root, int exponent, String width) {
    return timesReal(
        "times_i" + width + "(" + value + ")", ((ComplexRoot) root).im(exponent), width);
  }

  @Override
  public String factor(Op.Scale scale, Parameters parameters) {
    long bits =
        ring == Complex.FLOAT
            ? Float.floatToRawIntBits(scale.factor().floatValue())
            : Double.doubleToRawLongBits(scale.factor().doubleValue());
    return parameters.factor(scale, bits, ring.scalarBytes());
  }

  private String timesReal(String value, double factor, String width) {
    return factor == 1 ? value : Code.format("scale%s(%s, %s)", width, value, literal(factor));
  }

  /** Java prints enough digits to give the same number back. */
  private String literal(double value) {
    return ring == Complex.FLOAT ? (float) value + "f" : Double.toString(value);
  }
}
