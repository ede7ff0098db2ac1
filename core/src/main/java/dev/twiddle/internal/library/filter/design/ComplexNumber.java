package dev.twiddle.internal.library.filter.design;

/** A pole or a zero. */
record ComplexNumber(double re, double im) {
  static final ComplexNumber ONE = real(1);

  static ComplexNumber real(double re) {
    return new ComplexNumber(re, 0);
  }

  boolean isReal() {
    return im == 0;
  }

  double abs() {
    return StrictMath.hypot(re, im);
  }

  ComplexNumber conjugate() {
    return new ComplexNumber(re, -im);
  }

  ComplexNumber plus(ComplexNumber other) {
    return new ComplexNumber(re + other.re, im + other.im);
  }

  ComplexNumber minus(ComplexNumber other) {
    return new ComplexNumber(re - other.re, im - other.im);
  }

  ComplexNumber times(double factor) {
    return new ComplexNumber(re * factor, im * factor);
  }

  ComplexNumber times(ComplexNumber other) {
    return new ComplexNumber(re * other.re - im * other.im, re * other.im + im * other.re);
  }

  ComplexNumber over(ComplexNumber other) {
    double norm = other.re * other.re + other.im * other.im;
    ComplexNumber product = times(other.conjugate());
    return new ComplexNumber(product.re / norm, product.im / norm);
  }

  /** The root whose real part is not negative. */
  ComplexNumber sqrt() {
    double larger = Math.sqrt((abs() + Math.abs(re)) / 2);
    double smaller = larger == 0 ? 0 : Math.abs(im) / (2 * larger);
    return re >= 0
        ? new ComplexNumber(larger, Math.copySign(smaller, im))
        : new ComplexNumber(smaller, Math.copySign(larger, im));
  }
}
