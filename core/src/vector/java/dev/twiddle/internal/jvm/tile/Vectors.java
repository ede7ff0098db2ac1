package dev.twiddle.internal.jvm.tile;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The one kind of vector that the loops use.
 *
 * <p>A vector loop has no branch that only some lengths or values take, so remainders are left to
 * its caller. The JIT leaves out a branch that it has not seen, and compiles again when that is
 * taken. But it adds up the recompilations of all that a method inlines, which here is hundreds of
 * methods, and past a limit it gives up. Each call that takes the branch is then interpreted.
 */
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
