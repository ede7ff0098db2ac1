package dev.twiddle.internal.graph;

import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;

/** Constants that are computed on the host when first needed. Equal tables share their memory. */
public interface Table extends Fixture {
  ElementType type();

  int length();

  Values values();

  @Override
  default long bytes() {
    return (long) length() * type().bytes();
  }

  /** A single number. */
  record Scalar(Real type, double value) implements Table {
    @Override
    public int length() {
      return 1;
    }

    @Override
    public Values values() {
      return Values.of(type, new double[] {value});
    }
  }
}
