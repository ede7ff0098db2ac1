package dev.twiddle.internal.ring;

import java.util.List;

/** Real floating-point elements. */
public enum Real implements ElementType {
  FLOAT,
  DOUBLE;

  @Override
  public int scalarBytes() {
    return this == FLOAT ? Float.BYTES : Double.BYTES;
  }

  /** The relative L2 error that one transform stays within. */
  public double accuracy() {
    return this == FLOAT ? 6e-7 : 2e-15;
  }

  public Complex complex() {
    return this == FLOAT ? Complex.FLOAT : Complex.DOUBLE;
  }

  /** Float only if every type is. */
  public static Real widest(List<ElementType> types) {
    return types.stream().allMatch(type -> precisionOf(type) == FLOAT) ? FLOAT : DOUBLE;
  }

  /** The precision of a real or complex type. */
  public static Real precisionOf(ElementType type) {
    return type instanceof Complex complex ? complex.real() : (Real) type;
  }
}
