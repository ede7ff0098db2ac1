package dev.twiddle.internal.library.exact;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.BadRowException;
import dev.twiddle.Mode;
import dev.twiddle.Wrap;
import dev.twiddle.internal.function.ArrayFunction;
import dev.twiddle.internal.function.Constants;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Integral;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.library.fourier.Convolution;
import dev.twiddle.internal.library.fourier.OverlapSave;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.internal.ring.Residue;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.RowLimit;
import dev.twiddle.internal.value.Value;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The product of two polynomials: in the modulus's own field where that has the roots, and else
 * over the integers.
 *
 * <p>A coefficient is a sum of terms a[i] · b[j] in which no i and no j comes twice, wrapped or
 * not. So it has at most min(na, nb) terms, and its magnitude is at most that many times the
 * largest |a| times the largest |b|. Residues are at most m - 1, and only a negacyclic wrap makes a
 * sum of them negative. With 2^30 terms of 2^126, three primes always suffice.
 *
 * @param modulus null for the exact product
 */
public record PolyMul(@Nullable Modulo modulus, Wrap wrap) implements ArrayFunction {
  private static final Parameter.Constant<Wrap> WRAP = Parameter.choice("wrap", Wrap.NONE);

  public static final Declaration<RowFunction> POLY_MUL =
      Declaration.of(
              "poly_mul",
              new Parameter.Operand("a", Parameter.Form.RESIDUES),
              new Parameter.Operand("b", Parameter.Form.RESIDUES),
              Ntt.OPTIONAL_MODULUS,
              WRAP)
          .summary("The product of two polynomials, lowest degree first.")
          .details("With no modulus it is exact. `wrap` is `none`, `cyclic` or `negacyclic`.")
          .example("poly_mul(array(1, 2), array(3, 4), modulus => 7)", "[3, 3, 1]")
          .implementedBy(PolyMul::of);

  private record Family(Wrap wrap) implements ModulusByRow.Family {
    @Override
    public String sqlName() {
      return POLY_MUL.name();
    }

    @Override
    public List<String> options() {
      return RowFunction.choice("wrap", wrap, Wrap.NONE);
    }

    @Override
    public PolyMul modulo(Modulo modulus) {
      return new PolyMul(modulus, wrap);
    }
  }

  private static RowFunction of(Constants given) {
    return given.isByRow(Ntt.OPTIONAL_MODULUS)
        ? new ModulusByRow(new Family(given.get(WRAP)))
        : new PolyMul(given.find(Ntt.OPTIONAL_MODULUS).orElse(null), given.get(WRAP));
  }

  @Override
  public String sqlName() {
    return "poly_mul";
  }

  @Override
  public Domain domain() {
    return domainOf(modulus);
  }

  static Domain domainOf(@Nullable Modulo modulus) {
    return modulus != null && modulus.word() == Word.WIDE ? Domain.WIDE : Domain.INTEGER;
  }

  @Override
  public List<String> options() {
    return Stream.concat(
            Stream.ofNullable(modulus).map(Modulo::toString),
            RowFunction.choice("wrap", wrap, Wrap.NONE).stream())
        .toList();
  }

  @Override
  public ElementType resultType(List<ElementType> operands) {
    return modulus == null ? Word.LONG : modulus.word();
  }

  /** The host must see the marks of overflow. */
  @Override
  public boolean finishesOnHost() {
    return modulus == null;
  }

  @Override
  public Lowered lower(Invocation call) {
    Node product = lower(call.signals(), call.sizes());
    return modulus == null
        ? new Lowered.OnHost(product, (row, result) -> unlessMarked(result))
        : Lowered.vector(product);
  }

  @Override
  public Node lower(List<Node> operands, List<Long> sizes) {
    Node a = operands.get(0);
    Node b = operands.get(1);
    if (wrap != Wrap.NONE && a.length() != b.length()) {
      throw new BadRowException(
          "a wrap needs operands of one length, but they have "
              + a.length()
              + " and "
              + b.length());
    }
    long length = wrap == Wrap.NONE ? a.length() + b.length() - 1L : a.length();
    BigInteger terms = BigInteger.valueOf(Math.min(a.length(), b.length()));
    if (modulus == null) {
      RowLimit.check("a result, with its marks of overflow,", Word.LONG, 2 * length);
      return withMarks(
          overIntegers(a, b, terms.shiftLeft(magnitudeBits(a) + magnitudeBits(b)), true));
    }
    RowLimit.check("a result", modulus.word(), length);
    BigInteger bound = terms.multiply(modulus.value().subtract(BigInteger.ONE).pow(2));
    return Optional.ofNullable(modulus.fieldIfPrime())
        .flatMap(field -> inField(field, a, b))
        .orElseGet(
            () ->
                overIntegers(
                        Integral.remainder(a, modulus),
                        Integral.remainder(b, modulus),
                        bound,
                        wrap == Wrap.NEGACYCLIC)
                    .modulo(modulus));
  }

  private MixedRadix overIntegers(Node a, Node b, BigInteger bound, boolean signed) {
    return MixedRadix.of(bound, signed, field -> inField(field, a, b).orElseThrow());
  }

  /** Unless the field lacks the roots. */
  private Optional<Node> inField(FiniteField field, Node left, Node right) {
    Node a = Nodes.reduce(left, field);
    Node b = Nodes.reduce(right, field);
    int n = a.length();
    long order = wrap == Wrap.NEGACYCLIC ? 2L * n : n;
    if (wrap != Wrap.NONE && field.longestOrder() % order == 0) {
      Residue twist = field.root(order / n == 1 ? 1 : order).residue();
      return Optional.of(
          Nodes.twist(
              OverlapSave.cyclic(Nodes.twist(a, twist), Nodes.twist(b, twist)),
              twist.reciprocal()));
    }
    return OverlapSave.of(n, b.length(), Convolution.Span.of(Mode.FULL, n, b.length()))
        .within(field)
        .map(blocks -> wrapped(blocks.convolve(a, b), n));
  }

  private Node wrapped(Node product, int n) {
    if (wrap == Wrap.NONE) {
      return product;
    }
    Node upper = new Node.Gather(product, POSITION.plus(n), n, POSITION.below(n - 1));
    return Nodes.map(
        wrap == Wrap.CYCLIC ? Op.Basic.ADD : Op.Basic.SUBTRACT, Nodes.resize(product, n), upper);
  }

  private static int magnitudeBits(Node operand) {
    return Byte.SIZE * operand.type().scalarBytes() - 1;
  }

  /** The coefficients, and then as many marks. */
  private static Node withMarks(MixedRadix product) {
    int length = product.low().length();
    Index coefficient = POSITION.modulo(length);
    return Nodes.select(
        POSITION.below(length),
        Nodes.gather(product.low(), coefficient, 2 * length),
        Nodes.gather(product.overflows(), coefficient, 2 * length));
  }

  private static Value unlessMarked(ArrayValue result) {
    int length = result.length() / 2;
    LongBuffer words = result.row().asLongBuffer();
    for (int i = 0; i < length; i++) {
      if (words.get(length + i) != 0) {
        throw new BadRowException(
            "coefficient "
                + i
                + " (counting from 0) overflows a bigint; give a modulus, or use bigint_mul");
      }
    }
    return new ArrayValue(Word.LONG, HostMemory.slice(result.row(), 0, (long) Long.BYTES * length));
  }

  @Override
  public void checkValues(ElementType type, ByteBuffer operand) {
    Ntt.checkSigns(modulus == null ? null : modulus.fieldIfPrime(), type, operand);
  }
}
