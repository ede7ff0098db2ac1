package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.FieldRoot;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.PrimeField;
import dev.twiddle.internal.ring.Residue;
import dev.twiddle.internal.ring.Root;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import java.math.BigInteger;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Residues modulo a prime, which is a literal in the kernel. */
record FieldDialect(FiniteField ring) implements Dialect {
  @Override
  public void declareConstants(Code code) {
    code.line("#define P %s", literal(ring.prime()));
    if (!isGoldilocks()) {
      BigInteger inverse = ring.prime().modInverse(BigInteger.ONE.shiftLeft(bits()));
      code.line("#define P_INVERSE %s", literal(inverse));
      code.line("#define ONE %s", literal(one().value()));
      code.line("#define INT_BIAS %s", literal(two().power(Integer.SIZE - 1).value()));
      code.line("#define LONG_BIAS %s", literal(two().power(Long.SIZE - 1).value()));
    }
    code.line("#define ONE_SQUARED %s", literal(one().power(2).value()));
    code.line("#define UNIT %s", literal(BigInteger.ONE));
    code.line("#define FULL_LIMB 0x%xl", Word.LIMB_MASK);
    code.verbatim(Dialect.resource("integers.cl", ""));
  }

  @Override
  public void declareArithmetic(Code code, String width) {
    String type = bits() == Integer.SIZE ? "uint" : isWide() ? "uint8" : "ulong";
    code.line("typedef %s%s scalar%s, element%s;", type, width, width, width);
    code.verbatim(
        Dialect.resource(isGoldilocks() ? "goldilocks.cl" : "field" + bits() + ".cl", width));
    if (width.isEmpty()) {
      code.verbatim(Dialect.resource("residues.cl", ""));
    }
  }

  @Override
  public String timesPower(String value, Root root, int exponent, String width) {
    return times(value, ((FieldRoot) root).residue().power(exponent), width);
  }

  @Override
  public String timesEvenPart(String value, Root root, int exponent, String width) {
    return times(value, halfOf(BigInteger::add, (FieldRoot) root, exponent), width);
  }

  @Override
  public String timesOddPart(String value, Root root, int exponent, String width) {
    return times(value, halfOf(BigInteger::subtract, (FieldRoot) root, exponent), width);
  }

  /** An expression for a power of a residue. */
  static String power(String value, BigInteger exponent) {
    String words =
        IntStream.range(0, Word.WIDE.words())
            .mapToObj(i -> Code.format("0x%xul", exponent.shiftRight(Long.SIZE * i).longValue()))
            .collect(Collectors.joining(", "));
    return Code.format("field_power(%s, (ulong4)(%s), %d)", value, words, exponent.bitLength());
  }

  /** Turns constants into the form that {@code weigh} takes. */
  Values toWeights(Values constants) {
    long[] one = one().weight();
    for (int i = 0; i < constants.length(); i++) {
      ring.weigh(constants.words(), i, constants.words(), i, one, 0);
    }
    return constants;
  }

  /** A wide factor is too large for a plain argument. */
  @Override
  public String factor(Op.Scale scale, Parameters parameters) {
    BigInteger weight = new Residue(ring, (BigInteger) scale.factor()).times(one()).value();
    return isWide()
        ? literal(weight)
        : parameters.factor(scale, weight.longValue(), ring.scalarBytes());
  }

  private Residue halfOf(BinaryOperator<BigInteger> combine, FieldRoot root, int exponent) {
    Residue power = root.residue().power(exponent);
    return new Residue(ring, combine.apply(power.value(), power.reciprocal().value()))
        .times(two().reciprocal());
  }

  private String times(String value, Residue factor, String width) {
    return factor.isOne()
        ? value
        : Code.format("weigh%s(%s, %s)", width, value, literal(factor.times(one()).value()));
  }

  /** The weight that stands for one. */
  private Residue one() {
    return two().power(isGoldilocks() ? 0 : bits());
  }

  private Residue two() {
    return new Residue(ring, 2);
  }

  private String literal(BigInteger value) {
    if (!isWide()) {
      return value + (bits() == Integer.SIZE ? "u" : "ul");
    }
    return IntStream.range(0, bits() / Integer.SIZE)
        .mapToObj(i -> Code.format("0x%xu", value.shiftRight(Integer.SIZE * i).intValue()))
        .collect(Collectors.joining(", ", "((uint8)(", "))"));
  }

  private int bits() {
    return Byte.SIZE * ring.scalarBytes();
  }

  private boolean isWide() {
    return ring.words() > 1;
  }

  private boolean isGoldilocks() {
    return ring.equals(PrimeField.GOLDILOCKS);
  }
}
