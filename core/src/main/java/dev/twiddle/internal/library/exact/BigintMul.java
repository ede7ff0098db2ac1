package dev.twiddle.internal.library.exact;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.Integral.Kind.CENTRE;
import static dev.twiddle.internal.graph.Integral.Kind.MASK;
import static dev.twiddle.internal.graph.Integral.Kind.MULTIPLY_ADD;
import static dev.twiddle.internal.graph.Integral.Kind.SHIFT;
import static dev.twiddle.internal.ring.Word.LIMB_BITS;

import dev.twiddle.internal.function.ArrayFunction;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Integral;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.library.fourier.Convolution;
import dev.twiddle.internal.library.fourier.OverlapSave;
import dev.twiddle.internal.ring.Binary;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.RowLimit;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The product of two integers, as that of two polynomials in 2^48. The top limb of each is signed,
 * and the others are not. A coefficient has at most 2^27 terms below 2^96, so it takes two primes
 * and spans three limbs.
 */
public enum BigintMul implements ArrayFunction, Node.Shortcut.Ways {
  INSTANCE;

  public static final Declaration<RowFunction> BIGINT_MUL =
      Declaration.of(
              "bigint_mul",
              new Parameter.Operand("a", Parameter.Form.BINARY),
              new Parameter.Operand("b", Parameter.Form.BINARY))
          .summary("The product of two integers in big-endian two's complement.")
          .details(
              """
              The operands are signed, so an unsigned one whose first bit is set needs a zero byte in
              front.""")
          .example("bigint_mul(X'0100', X'03') = X'0300'", "true")
          .implementedBy(given -> INSTANCE);

  /** Below this many limbs in either operand, BigInteger takes one quick pass over the other. */
  private static final int FEW_LIMBS = 53;

  /** Up to this many in both, BigInteger is still faster than the JVM's six transforms. */
  private static final int SHORT_LIMBS = 1024;

  @Override
  public String sqlName() {
    return "bigint_mul";
  }

  @Override
  public Domain domain() {
    return Domain.BIG_INTEGER;
  }

  @Override
  public ElementType resultType(List<ElementType> operands) {
    return Word.LIMB;
  }

  @Override
  public Node lower(List<Node> operands, List<Long> sizes) {
    int na = operands.get(0).length();
    int nb = operands.get(1).length();
    RowLimit.check("a result", Word.LIMB, (long) na + nb);
    // BigInteger ends at 2^31 bits.
    boolean hasShortcut =
        (Math.min(na, nb) < FEW_LIMBS && na + nb < 1 << 25) || Math.max(na, nb) <= SHORT_LIMBS;
    return hasShortcut ? new Node.Shortcut(this, operands, Word.LIMB, na + nb) : graph(operands);
  }

  @Override
  public Node graph(List<Node> operands) {
    Node a = coefficients(operands.get(0));
    Node b = coefficients(operands.get(1));
    int limbs = a.length() + b.length();
    OverlapSave blocks = OverlapSave.of(a.length(), b.length(), new Convolution.Span(0, limbs - 1));
    BigInteger bound =
        BigInteger.valueOf(Math.min(a.length(), b.length())).shiftLeft(2 * LIMB_BITS);
    MixedRadix product =
        MixedRadix.of(
            bound, true, field -> blocks.convolve(Nodes.reduce(a, field), Nodes.reduce(b, field)));
    List<Node> pieces = limbsOf(product.low(), product.high());
    return new Node.Carried(
        IntStream.range(0, pieces.size())
            .mapToObj(i -> Nodes.delay(pieces.get(i), i, limbs))
            .reduce(Integral::add)
            .orElseThrow());
  }

  private static Node coefficients(Node limbs) {
    return Nodes.select(
        POSITION.below(limbs.length() - 1), limbs, Integral.of(CENTRE, 1L << LIMB_BITS, limbs));
  }

  /** Of a number of two words. The last has its sign. */
  private static List<Node> limbsOf(Node low, Node high) {
    int spare = Long.SIZE - LIMB_BITS;
    Node topOfLow = Integral.of(MASK, (1L << spare) - 1, Integral.of(SHIFT, LIMB_BITS, low));
    return List.of(
        Integral.lowLimb(low),
        Integral.lowLimb(Integral.of(MULTIPLY_ADD, 1L << spare, high, topOfLow)),
        Integral.of(SHIFT, LIMB_BITS - spare, high));
  }

  @Override
  public Values direct(List<Values> operands) {
    int limbs = operands.get(0).length() + operands.get(1).length();
    ByteBuffer row = ArrayValue.onHeap(Word.LIMB, limbs).row();
    Binary.decode(
        Word.LIMB, integer(operands.get(0)).multiply(integer(operands.get(1))).toByteArray(), row);
    return Values.read(Word.LIMB, row);
  }

  private static BigInteger integer(Values limbs) {
    return new BigInteger(Binary.encode(Word.LIMB, ArrayValue.of(limbs).row()));
  }
}
