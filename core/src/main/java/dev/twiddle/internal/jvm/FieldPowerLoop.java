package dev.twiddle.internal.jvm;

import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Residue;
import java.math.BigInteger;
import java.util.Arrays;

/** The loop of a power of residues. A tile of inverses costs one power and three products each. */
final class FieldPowerLoop implements Loop {
  private final FiniteField field;
  private final BigInteger exponent;
  private final boolean inverts;
  private final long[] one;

  /** The weight that turns a residue into its own weight. */
  private final long[] toWeight;

  private long[] weights = {};
  private long[] products = {};

  FieldPowerLoop(FiniteField field, BigInteger exponent) {
    this.field = field;
    this.exponent = exponent;
    this.inverts = exponent.add(BigInteger.TWO).equals(field.prime());
    this.one = new Residue(field, 1).words();
    this.toWeight =
        new Residue(field, BigInteger.ONE.shiftLeft(Long.SIZE * field.words())).weight();
  }

  @Override
  public void run(Tile out, Tile a, Tile b, Tile c, int n) {
    if (weights.length < n * one.length) {
      weights = new long[n * one.length];
      products = new long[(n + 1) * one.length];
    }
    for (int i = 0; i < n; i++) {
      field.weigh(weights, i, a.words, i, toWeight, 0);
    }
    if (!inverts || !invertTogether(out.words, n)) {
      raise(out.words, weights, n);
    }
  }

  /** Montgomery's trick, which inverts the product of all. It does nothing if that is zero. */
  private boolean invertTogether(long[] inverses, int n) {
    System.arraycopy(one, 0, products, 0, one.length);
    for (int i = 0; i < n; i++) {
      field.weigh(products, i + 1, products, i, weights, i);
    }
    long[] total = new long[one.length];
    field.weigh(total, 0, products, n, toWeight, 0);
    long[] inverse = new long[one.length];
    if (Arrays.equals(total, inverse)) {
      return false;
    }
    raise(inverse, total, 1);
    field.weigh(inverse, 0, inverse, 0, toWeight, 0);
    for (int i = n - 1; i >= 0; i--) {
      field.weigh(inverses, i, products, i, inverse, 0);
      field.weigh(inverse, 0, inverse, 0, weights, i);
    }
    return true;
  }

  /** Square and multiply. The bases are weights, and are overwritten. */
  private void raise(long[] powers, long[] squares, int n) {
    for (int i = 0; i < n; i++) {
      System.arraycopy(one, 0, powers, i * one.length, one.length);
    }
    for (int bit = 0; bit < exponent.bitLength(); bit++) {
      if (exponent.testBit(bit)) {
        weighEach(powers, squares, n);
      }
      weighEach(squares, squares, n);
    }
  }

  private void weighEach(long[] values, long[] factors, int n) {
    for (int i = 0; i < n; i++) {
      field.weigh(values, i, values, i, factors, i);
    }
  }
}
