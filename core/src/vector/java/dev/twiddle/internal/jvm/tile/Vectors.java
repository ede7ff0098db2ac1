package dev.twiddle.internal.jvm.tile;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The one kind of vector that the loops use. */
public final class Vectors {
  public static final VectorSpecies<Double> FOUR = DoubleVector.SPECIES_256;

  /**
   * A vector is cast to this class before it is stored, and where a loop takes it from its last
   * round. The JIT of Java 17 would otherwise guess the class from a profile that all code shares.
   * Once a library such as MLlib's BLAS had used another kind of vector, the loops would then be
   * emulated, and up to ten times as slow.
   */
  public static final Class<? extends DoubleVector> EXACT = DoubleVector.zero(FOUR).getClass();

  private Vectors() {}
}
