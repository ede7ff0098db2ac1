package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.ring.FieldRoot;
import dev.twiddle.internal.ring.PrimeField;
import dev.twiddle.internal.ring.Root;
import dev.twiddle.internal.ring.Values;
import java.util.Arrays;
import java.util.function.LongBinaryOperator;

/** Residues modulo a prime, which is a literal in the kernel. */
record FieldDialect(PrimeField ring) implements Dialect {
  @Override
  public void declareConstants(Code code) {
    code.line("#define P %s", literal(ring.modulus()));
    if (!isGoldilocks()) {
      code.line("#define P_INVERSE %s", literal(ring.modulusInverse()));
      code.line("#define ONE %s", literal(one()));
      code.line("#define ONE_SQUARED %s", literal(toWeight(one())));
      code.line("#define INT_BIAS %s", literal(ring.power(2, Integer.SIZE - 1)));
      code.line("#define LONG_BIAS %s", literal(ring.power(2, Long.SIZE - 1)));
    }
  }

  @Override
  public void declareArithmetic(Code code, String width) {
    code.line(
        "typedef %s%s scalar%s, element%s;", isNarrow() ? "uint" : "ulong", width, width, width);
    String resource = isGoldilocks() ? "goldilocks.cl" : isNarrow() ? "field32.cl" : "field64.cl";
    code.verbatim(Dialect.resource(resource, width));
  }

  @Override
  public String timesPower(String value, Root root, int exponent, String width) {
    return times(value, ((FieldRoot) root).power(exponent), width);
  }

  @Override
  public String timesEvenPart(String value, Root root, int exponent, String width) {
    return times(value, halfOf(ring::add, (FieldRoot) root, exponent), width);
  }

  @Override
  public String timesOddPart(String value, Root root, int exponent, String width) {
    return times(value, halfOf(ring::subtract, (FieldRoot) root, exponent), width);
  }

  @Override
  public Values toWeights(Values constants) {
    long[] residues = constants.words();
    long one = one();
    Arrays.setAll(residues, i -> ring.multiply(residues[i], one));
    return constants;
  }

  @Override
  public long bitsOf(Number factor) {
    return toWeight(factor.longValue());
  }

  private long halfOf(LongBinaryOperator combine, FieldRoot root, int exponent) {
    long both = combine.applyAsLong(root.power(exponent), root.power(-exponent));
    return ring.multiply(both, ring.reciprocal(2));
  }

  private String times(String value, long factor, String width) {
    return factor == 1
        ? value
        : Code.format("weigh%s(%s, %s)", width, value, literal(toWeight(factor)));
  }

  private long toWeight(long residue) {
    return ring.multiply(residue, one());
  }

  /** The weight that stands for one. */
  private long one() {
    return isGoldilocks() ? 1 : ring.power(2, 8L * ring.scalarBytes());
  }

  private String literal(long value) {
    return isNarrow()
        ? Integer.toUnsignedString((int) value) + "u"
        : Long.toUnsignedString(value) + "ul";
  }

  private boolean isNarrow() {
    return ring.scalarBytes() == Integer.BYTES;
  }

  private boolean isGoldilocks() {
    return ring.equals(PrimeField.GOLDILOCKS);
  }
}
