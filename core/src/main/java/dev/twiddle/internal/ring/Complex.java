package dev.twiddle.internal.ring;

/** The ring of the FFT. */
public enum Complex implements Ring {
  FLOAT,
  DOUBLE;

  public Real real() {
    return this == FLOAT ? Real.FLOAT : Real.DOUBLE;
  }

  @Override
  public int scalarBytes() {
    return real().scalarBytes();
  }

  @Override
  public int planes() {
    return 2;
  }

  @Override
  public ComplexRoot root(long order) {
    return new ComplexRoot(this, order, -1);
  }
}
