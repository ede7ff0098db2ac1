package dev.twiddle.internal.library.exact;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.ArrayFunction;
import dev.twiddle.internal.function.Constants;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.internal.ring.PrimeField;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.RowLimit;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The number-theoretic transform, or its exact inverse. */
public record Ntt(FiniteField field, boolean inverse, NttChoices choices) implements ArrayFunction {
  private static final String GROUP = "NttOptions";

  static final Parameter.Constant<Modulo> OPTIONAL_MODULUS =
      Parameter.Constant.of(
          "modulus", Parameter.Form.MODULUS, null, (name, given) -> Modulo.parse(given.toString()));

  static final Parameter.Constant<Modulo> MODULUS = OPTIONAL_MODULUS.required();

  public static final Parameter.Constant<BigInteger> ROOT =
      Parameter.bigInteger("root", null).in(GROUP);
  public static final Parameter.Constant<BigInteger> SHIFT =
      Parameter.bigInteger("shift", 1).in(GROUP);
  public static final Parameter.Constant<Boolean> NEGACYCLIC =
      Parameter.flag("negacyclic").in(GROUP);
  public static final Parameter.Constant<Boolean> BIT_REVERSED =
      Parameter.flag("bit_reversed").in(GROUP);
  private static final Parameter N = Parameter.optional("n", Parameter.Form.LENGTH);

  /** The same as {@code NttOptions} holds it, for all rows. */
  public static final Parameter.Constant<Integer> CONSTANT_N = Parameter.integer(N.name(), null);

  public static final Declaration<RowFunction> NTT =
      Declaration.of(
              "ntt",
              new Parameter.Operand("x", Parameter.Form.RESIDUES),
              MODULUS,
              ROOT,
              SHIFT,
              NEGACYCLIC,
              BIT_REVERSED,
              N)
          .summary("The number-theoretic transform modulo a prime, or in a named field.")
          .details(
              """
              The names are `babybear`, `koalabear`, `goldilocks`, `bn254` and `bls12_381`. `x` is cut
              or padded with zeros to `n` elements.
              """)
          .example("ntt(array(1, 2, 3, 4), 17)", "[10, 6, 15, 7]")
          .implementedBy(given -> of(/* inverse= */ false, given));

  public static final Declaration<RowFunction> INTT =
      Declaration.of(
              "intt",
              new Parameter.Operand("x", Parameter.Form.RESIDUES),
              MODULUS,
              ROOT,
              SHIFT,
              NEGACYCLIC,
              BIT_REVERSED,
              N)
          .summary("The exact inverse of `ntt` under the same options.")
          .example("intt(array(10, 6, 15, 7), 17)", "[1, 2, 3, 4]")
          .implementedBy(given -> of(/* inverse= */ true, given));

  private record Family(boolean inverse, NttChoices choices) implements ModulusByRow.Family {
    @Override
    public String sqlName() {
      return nameOf(inverse);
    }

    @Override
    public List<String> options() {
      return choices.asSql();
    }

    @Override
    public Ntt modulo(Modulo modulus) {
      return new Ntt(modulus.field(), inverse, choices);
    }
  }

  public Ntt {
    choices.check(field);
  }

  public Ntt(FiniteField field, boolean inverse) {
    this(field, inverse, NttChoices.DEFAULTS);
  }

  public static Ntt of(Modulo modulus, boolean inverse, Constants given) {
    return new Ntt(modulus.field(), inverse, choicesOf(given));
  }

  /** The options of each row that {@code NttOptions} stand for. */
  public static RowOptions rowOptions(Constants given) {
    return RowOptions.ofSizes(given.find(CONSTANT_N).stream().map(Integer::longValue).toList());
  }

  private static RowFunction of(boolean inverse, Constants given) {
    return given.isByRow(MODULUS)
        ? new ModulusByRow(new Family(inverse, choicesOf(given)))
        : of(given.get(MODULUS), inverse, given);
  }

  private static NttChoices choicesOf(Constants given) {
    return new NttChoices(
        given.find(ROOT).orElse(null),
        given.get(SHIFT),
        given.get(NEGACYCLIC),
        given.get(BIT_REVERSED));
  }

  private static String nameOf(boolean inverse) {
    return inverse ? "intt" : "ntt";
  }

  @Override
  public String sqlName() {
    return nameOf(inverse);
  }

  @Override
  public Domain domain() {
    return field.words() > 1 ? Domain.WIDE : Domain.INTEGER;
  }

  @Override
  public List<String> options() {
    return Stream.concat(Stream.of(Modulo.of(field).toString()), choices.asSql().stream()).toList();
  }

  @Override
  public ElementType resultType(List<ElementType> operands) {
    return field;
  }

  @Override
  public Node lower(List<Node> operands, List<Long> sizes) {
    long n = RowOptions.n(sizes, operands.get(0).length());
    RowLimit.check("a result", field, n);
    NttChoices.Roots roots = choices.rootsFor(field, n);
    Node x = Nodes.resize(operands.get(0), (int) n);
    if (!inverse) {
      return inOrder(Nodes.dft(Nodes.twist(Nodes.reduce(x, field), roots.twist()), roots.w()));
    }
    Node sums = Nodes.dft(Nodes.reduce(inOrder(x), field), roots.w().inverse());
    return Nodes.twist(Nodes.divide(sums, x.length()), roots.twist().reciprocal());
  }

  private Node inOrder(Node bins) {
    return choices.bitReversed() ? Nodes.reverseBits(bins) : bins;
  }

  @Override
  public void checkValues(ElementType type, ByteBuffer operand) {
    checkSigns(field, type, operand);
  }

  static void checkSigns(@Nullable FiniteField field, ElementType type, ByteBuffer operand) {
    if (!PrimeField.GOLDILOCKS.equals(field) || type != Word.INT) {
      return;
    }
    IntBuffer values = operand.asIntBuffer();
    for (int i = 0; i < values.capacity(); i++) {
      if (values.get(i) < 0) {
        throw new BadRowException(
            "element "
                + i
                + " (counting from 0) is "
                + values.get(i)
                + ", but goldilocks reads 64 unsigned bits, and widening a negative value would change its meaning; give it as a bigint in [0, p)");
      }
    }
  }
}
