package dev.twiddle.testing;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.Wrap;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.library.exact.BigintMul;
import dev.twiddle.internal.library.exact.Ntt;
import dev.twiddle.internal.library.exact.NttChoices;
import dev.twiddle.internal.library.exact.PolyMul;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.Operand;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One row for an exact function, and what BigInteger makes of it by the definition. */
public record Exact(Term.Call term, List<Values> operands, List<BigInteger> expected) {
  /** What a row is filled with. */
  public enum Fill {
    RANDOM,
    MINUS_ONE,
    ZEROS,
    SMALL;

    public List<BigInteger> integers(Word type, int length, Random random) {
      int bits = Byte.SIZE * type.bytes();
      return Stream.generate(
              () ->
                  switch (this) {
                    case RANDOM -> new BigInteger(bits, random).subtract(ONE.shiftLeft(bits - 1));
                    case MINUS_ONE -> ONE.negate();
                    case ZEROS -> ZERO;
                    case SMALL -> BigInteger.valueOf(random.nextInt(2001) - 1000);
                  })
          .limit(length)
          .toList();
    }
  }

  /**
   * A transform, or its inverse. The root is the field's default, so it must be given if
   * negacyclic.
   */
  public static Exact ntt(FiniteField field, boolean inverse, NttChoices choices, int n) {
    BigInteger p = field.prime();
    List<BigInteger> given = Fill.RANDOM.integers(field.operandType(), n, new Random(n));
    List<BigInteger> x = asRead(given, p);
    BigInteger root = choices.root() != null ? choices.root() : field.root(n).residue().value();
    BigInteger twist = choices.shift().multiply(choices.negacyclic() ? root : ONE);
    List<BigInteger> twisted =
        IntStream.range(0, n)
            .mapToObj(j -> x.get(j).multiply(twist.modPow(BigInteger.valueOf(j), p)))
            .toList();
    List<BigInteger> natural = Reference.ntt(twisted, p, choices.negacyclic() ? root.pow(2) : root);
    List<BigInteger> bins =
        IntStream.range(0, n)
            .mapToObj(
                k ->
                    natural.get(
                        choices.bitReversed()
                            ? (int) ((Integer.toUnsignedLong(Integer.reverse(k)) * n) >>> 32)
                            : k))
            .toList();
    Word type = field.operandType();
    return of(
        new Ntt(field, inverse, choices),
        List.of(values(type, inverse ? bins : given)),
        inverse ? x : bins);
  }

  public static Exact polyMul(Modulo modulus, Wrap wrap, Fill fill, int na, int nb) {
    Random random = new Random(na + 31L * nb);
    Word type = modulus.word() == Word.WIDE ? Word.WIDE : Word.LONG;
    // Unsigned moduli would read -1 as another residue.
    UnaryOperator<BigInteger> edge =
        v ->
            fill == Fill.MINUS_ONE && modulus.value().bitLength() >= Long.SIZE
                ? v.mod(modulus.value())
                : v;
    return polyMul(
        modulus,
        wrap,
        type,
        fill.integers(type, na, random).stream().map(edge).toList(),
        fill.integers(type, nb, random).stream().map(edge).toList());
  }

  /** With a null modulus, the exact product. */
  public static Exact polyMul(
      Modulo modulus, Wrap wrap, Word type, List<BigInteger> a, List<BigInteger> b) {
    List<BigInteger> left = modulus == null ? a : asRead(a, modulus.value());
    List<BigInteger> right = modulus == null ? b : asRead(b, modulus.value());
    BigInteger[] sums = new BigInteger[wrap == Wrap.NONE ? a.size() + b.size() - 1 : a.size()];
    Arrays.fill(sums, ZERO);
    for (int i = 0; i < a.size(); i++) {
      for (int j = 0; j < b.size(); j++) {
        BigInteger term = left.get(i).multiply(right.get(j));
        int k = (i + j) % sums.length;
        sums[k] = sums[k].add(wrap == Wrap.NEGACYCLIC && k < i + j ? term.negate() : term);
      }
    }
    return of(
        new PolyMul(modulus, wrap),
        List.of(values(type, a), values(type, b)),
        Stream.of(sums).map(sum -> modulus == null ? sum : sum.mod(modulus.value())).toList());
  }

  public static Exact bigintMul(BigInteger a, BigInteger b) {
    List<Values> operands =
        List.of(
            values(Word.LIMB, limbs(a, a.bitLength() / Word.LIMB_BITS + 1)),
            values(Word.LIMB, limbs(b, b.bitLength() / Word.LIMB_BITS + 1)));
    return of(
        BigintMul.INSTANCE,
        operands,
        limbs(a.multiply(b), operands.get(0).length() + operands.get(1).length()));
  }

  /** Integers of this many bits whose products carry or borrow along their whole length. */
  public static List<BigInteger> edges(int bits) {
    BigInteger power = ONE.shiftLeft(bits);
    BigInteger random = new BigInteger(bits, new Random(bits)).setBit(bits - 1);
    return List.of(
        power.subtract(ONE),
        power.negate(),
        power.negate().add(ONE),
        power.shiftRight(1).add(ONE),
        random,
        random.negate());
  }

  /** This row with another function on its result, which must give these integers. */
  public Exact then(RowFunction function, List<BigInteger> result) {
    return new Exact(Harness.call(function, term), operands, result);
  }

  public Arguments arguments() {
    return new Arguments(
        operands.stream().map(each -> Operand.of(each::length, each::write)).toList(), List.of());
  }

  /** Runs the rows of one term in a batch, each twice. */
  public static void check(Harness harness, List<Exact> rows) {
    List<Values> results =
        harness.run(
            rows.get(0).term,
            Stream.concat(rows.stream(), rows.stream()).map(Exact::arguments).toList());
    for (int i = 0; i < results.size(); i++) {
      Exact row = rows.get(i % rows.size());
      long[] expected = values(results.get(i).type(), row.expected).words();
      assertThat(Arrays.mismatch(results.get(i).words(), expected))
          .as("the first wrong word of %s", row)
          .isEqualTo(-1);
    }
  }

  public void check(Harness harness) {
    check(harness, List.of(this));
  }

  public Program program() {
    return Harness.program(term, arguments());
  }

  private static Exact of(RowFunction function, List<Values> operands, List<BigInteger> expected) {
    List<Term> terms =
        IntStream.range(0, operands.size())
            .<Term>mapToObj(slot -> new Term.Column(slot, operands.get(slot).type()))
            .toList();
    return new Exact(new Term.Call(function, terms, 0, false), operands, expected);
  }

  /** Moduli past 2^63 read their words as unsigned. */
  private static List<BigInteger> asRead(List<BigInteger> given, BigInteger m) {
    int bits = m.bitLength() > Long.SIZE ? 256 : Long.SIZE;
    return given.stream()
        .map(v -> (m.bitLength() >= Long.SIZE ? v.mod(ONE.shiftLeft(bits)) : v).mod(m))
        .toList();
  }

  static Values values(ElementType type, List<BigInteger> integers) {
    return Values.of(
        type,
        integers.stream()
            .flatMapToLong(
                v ->
                    IntStream.range(0, type.words())
                        .mapToLong(i -> v.shiftRight(Long.SIZE * i).longValue()))
            .toArray());
  }

  private static List<BigInteger> limbs(BigInteger integer, int count) {
    BigInteger mask = BigInteger.valueOf(Word.LIMB_MASK);
    return IntStream.range(0, count)
        .mapToObj(i -> integer.shiftRight(Word.LIMB_BITS * i).and(mask))
        .toList();
  }

  @Override
  public String toString() {
    return term.function().sqlName()
        + term.function().options()
        + " of "
        + operands.stream().map(Values::length).toList();
  }
}
