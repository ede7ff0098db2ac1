package dev.twiddle.internal.library.exact;

import dev.twiddle.internal.graph.Table;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import java.math.BigInteger;

/** The residues of start, start + step and so on. One of length 1 is a literal. */
record Progression(Modulo modulus, BigInteger start, BigInteger step, int length) implements Table {
  @Override
  public Word type() {
    return modulus.word();
  }

  @Override
  public Values values(Evaluator evaluator) {
    Values values = Values.zeros(type(), length);
    for (int i = 0; i < length; i++) {
      values.set(
          i, Values.of(type(), modulus.words(step.multiply(BigInteger.valueOf(i)).add(start))), 0);
    }
    return values;
  }
}
