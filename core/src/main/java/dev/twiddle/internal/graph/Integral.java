package dev.twiddle.internal.graph;

import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.internal.ring.Word;
import java.math.BigInteger;
import java.util.List;

/**
 * A step on integers that are read as longs. It takes one or two operands, a and b.
 *
 * @param constants which kernels have as literals
 */
public record Integral(Kind kind, Word type, List<Long> constants) implements Op {
  /** Widens an int, or a residue that is as narrow. */
  public static final Integral TO_LONG = new Integral(Kind.MASK, Word.LONG, List.of(-1L));

  /** Kernels have a function of each name. */
  public enum Kind {
    /** a mod m, in [0, m). */
    REMAINDER,
    /** For a in [0, p), the same residue from -p/2 to below p/2. */
    CENTRE,
    /** The low word of a · c + b. */
    MULTIPLY_ADD,
    /** Its high word, where neither b nor c is negative. */
    MULTIPLY_ADD_HIGH,
    /**
     * (a · c + b) mod m, for a not negative and b and c below m. The third constant is c · 2^64 /
     * m.
     */
    MULTIPLY_ADD_MODULO,
    /** (a + b) mod m, for a and b in [0, m), as in the three steps that follow. */
    ADD_MODULO,
    SUBTRACT_MODULO,
    /** The constants are m and its {@link Modulo#reciprocal}. */
    MULTIPLY_MODULO,
    /** The third constant is the exponent, which is unsigned. */
    POWER_MODULO,
    /** Whether a low word a and a high word b make a number that does not fit a long. */
    SPILLS,
    /** a & c. */
    MASK,
    /** a >> c, with its sign. */
    SHIFT,
    /** b, or a where b is a limb of all ones: the limb that decides a carry. */
    DECIDER
  }

  @Override
  public ElementType resultType(ElementType operand) {
    return type;
  }

  public static Node of(Kind kind, Node... operands) {
    return Nodes.map(new Integral(kind, Word.LONG, List.of()), operands);
  }

  public static Node of(Kind kind, long constant, Node... operands) {
    return Nodes.map(new Integral(kind, Word.LONG, List.of(constant)), operands);
  }

  public static Node lowLimb(Node a) {
    return Nodes.map(new Integral(Kind.MASK, Word.LIMB, List.of(Word.LIMB_MASK)), a);
  }

  public static Node add(Node a, Node b) {
    return of(Kind.MULTIPLY_ADD, 1, a, b);
  }

  public static Node multiplyAddModulo(Node a, BigInteger factor, Node b, Modulo modulus) {
    BigInteger m = modulus.value();
    BigInteger c = factor.mod(m);
    List<Long> constants =
        List.of(c.longValue(), m.longValue(), c.shiftLeft(Long.SIZE).divide(m).longValue());
    return Nodes.map(new Integral(Kind.MULTIPLY_ADD_MODULO, modulus.word(), constants), a, b);
  }

  public static Node remainder(Node a, Modulo modulus) {
    return Nodes.map(
        new Integral(Kind.REMAINDER, modulus.word(), List.of(modulus.value().longValue())), a);
  }
}
