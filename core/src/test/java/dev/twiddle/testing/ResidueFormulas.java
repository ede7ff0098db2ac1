package dev.twiddle.testing;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.internal.formula.Formula;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.library.exact.ModEval;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.internal.value.ValueType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes formulas over residues, and works out each one's value with BigInteger as it does so. They
 * have the arrays {@code a} and {@code b}, and the number {@code k}.
 */
public final class ResidueFormulas {
  private final Modulo modulus;
  private final BigInteger m;
  private final Random random;
  private final Part a;
  private final Part b;
  private final Part k;

  /** A scalar has one value. */
  public record Part(String text, boolean isArray, List<BigInteger> values) {}

  /** The operands have inverses, and take in 1 and m - 1. */
  public ResidueFormulas(Modulo modulus, int length, long seed) {
    this.modulus = modulus;
    this.m = modulus.value();
    this.random = new Random(seed);
    this.a = new Part("a", true, units(length));
    this.b = new Part("b", true, units(length));
    this.k = new Part("k", false, units(1));
  }

  /** A random formula, whose arrays are as long as the operands. */
  public Part any(int depth) {
    if (depth == 0) {
      BigInteger literal = new BigInteger(random.nextInt(300), random);
      return List.of(a, b, a, k, scalar(literal.toString(), literal)).get(random.nextInt(5));
    }
    Part x = any(depth - 1);
    return switch (random.nextInt(12)) {
      case 0, 1 -> plus(x, any(depth - 1));
      case 2 -> map("(%s - %s)", x, any(depth - 1), BigInteger::subtract);
      case 3 -> times(x, any(depth - 1));
      case 4 -> over(x, any(depth - 1));
      case 5 -> power(x, new BigInteger(List.of(2, 5, 7, 300).get(random.nextInt(4)), random));
      case 6 -> power(x, BigInteger.valueOf(hasInverses(x) ? -1 - random.nextInt(40) : 0));
      case 7 -> total(array(x), random.nextBoolean());
      case 8 -> running(array(x), random.nextBoolean());
      case 9 -> polyval(slice(array(x)), any(depth - 1));
      case 10 -> roll(array(x), random.nextInt(200) - 100);
      default -> joinedAgain(slice(array(x)));
    };
  }

  /** A formula that has each kind of step once. */
  public Part everyStep() {
    Part quotients = over(power(a, ONE.shiftLeft(300).add(ONE)), b);
    return plus(times(running(quotients, true), polyval(roll(b, 3), k)), joinedAgain(slice(a)));
  }

  /** Runs a formula over two equal rows, and compares every bit. */
  public void check(Harness harness, Part formula) {
    Word word = modulus.word();
    List<ValueType> types =
        List.of(ValueType.vector(word), ValueType.vector(word), new ValueType.Scalar(Word.WIDE));
    ModEval function = ModEval.of(Formula.parse("(a, b, k) -> " + formula.text()), modulus, types);
    assertThat(function.givesArray()).as(formula.text()).isEqualTo(formula.isArray());
    Term call = Harness.call(function, new Term.Column(0, word), new Term.Column(1, word));
    Arguments row =
        new Arguments(
            Stream.of(a, b)
                .map(this::wordsOf)
                .map(each -> Operand.of(each::length, each::write))
                .toList(),
            List.of(new RowOptions(List.of(), List.of(k.values().get(0).subtract(m)), Map.of())));
    for (List<Values> outputs : harness.runAll(List.of(call), List.of(row, row))) {
      assertThat(outputs.get(0).words())
          .as("%s modulo %s", formula.text(), m)
          .isEqualTo(wordsOf(formula).words());
    }
  }

  /** An array with the values of a part, or with its one value throughout. */
  public Part array(Part x) {
    return x.isArray()
        ? x
        : plus(x, new Part("(0 * a)", true, Collections.nCopies(a.values().size(), ZERO)));
  }

  private Part plus(Part x, Part y) {
    return map("(%s + %s)", x, y, BigInteger::add);
  }

  private Part times(Part x, Part y) {
    return map("(%s * %s)", x, y, BigInteger::multiply);
  }

  private Part over(Part x, Part y) {
    return map("(%s / %s)", x, hasInverses(y) ? y : b, (u, v) -> u.multiply(v.modInverse(m)));
  }

  private Part power(Part x, BigInteger exponent) {
    return map(
        "(%s ** %s)", x, scalar(exponent.toString(), exponent), (u, v) -> u.modPow(exponent, m));
  }

  private Part total(Part x, boolean multiplies) {
    List<BigInteger> running = running(x, multiplies).values();
    return scalar(
        (multiplies ? "prod(" : "sum(") + x.text() + ")", running.get(running.size() - 1));
  }

  private Part running(Part x, boolean multiplies) {
    BigInteger[] values = x.values().toArray(BigInteger[]::new);
    for (int i = 1; i < values.length; i++) {
      values[i] =
          (multiplies ? values[i].multiply(values[i - 1]) : values[i].add(values[i - 1])).mod(m);
    }
    return new Part((multiplies ? "cumprod(" : "cumsum(") + x.text() + ")", true, List.of(values));
  }

  private Part polyval(Part c, Part x) {
    List<BigInteger> values = new ArrayList<>();
    for (BigInteger point : x.values()) {
      BigInteger sum = ZERO;
      for (int j = c.values().size() - 1; j >= 0; j--) {
        sum = sum.multiply(point).add(c.values().get(j)).mod(m);
      }
      values.add(sum);
    }
    return new Part("polyval(" + c.text() + ", " + x.text() + ")", x.isArray(), values);
  }

  private Part roll(Part x, int shift) {
    List<BigInteger> values = new ArrayList<>(x.values());
    Collections.rotate(values, shift);
    return new Part("roll(" + x.text() + ", " + shift + ")", true, values);
  }

  /** The bounds may be negative or past the end, and the slice may be empty. */
  private Part slice(Part x) {
    int n = x.values().size();
    int start = random.nextInt(3 * n + 1) - 3 * n / 2;
    int stop = random.nextInt(3 * n + 1) - 3 * n / 2;
    int step = List.of(1, 1, 2, 5, -1, -3).get(random.nextInt(6));
    int first = start < 0 ? start + n : start;
    int end = stop < 0 ? stop + n : stop;
    List<BigInteger> values = new ArrayList<>();
    for (int i = step > 0 ? Math.max(first, 0) : Math.min(first, n - 1);
        step > 0 ? i < Math.min(end, n) : i > Math.max(end, -1);
        i += step) {
      values.add(x.values().get(i));
    }
    return new Part(x.text() + "[" + start + ":" + stop + ":" + step + "]", true, values);
  }

  /** A slice flipped, and filled up to the operands' length with the numbers from -2 on. */
  private Part joinedAgain(Part slice) {
    List<BigInteger> values = new ArrayList<>(slice.values());
    Collections.reverse(values);
    int missing = a.values().size() - values.size();
    IntStream.range(-2, missing - 2).forEach(i -> values.add(BigInteger.valueOf(i).mod(m)));
    String range = "arange(-2, len(a) - " + (slice.values().size() + 2) + ")";
    return new Part("concatenate((flip(" + slice.text() + "), " + range + "))", true, values);
  }

  private Part map(String format, Part x, Part y, BinaryOperator<BigInteger> step) {
    List<BigInteger> u = x.values();
    List<BigInteger> v = y.values();
    return new Part(
        format.formatted(x.text(), y.text()),
        x.isArray() || y.isArray(),
        IntStream.range(0, Math.max(u.size(), v.size()))
            .mapToObj(i -> step.apply(u.get(i % u.size()), v.get(i % v.size())).mod(m))
            .toList());
  }

  private Part scalar(String text, BigInteger value) {
    return new Part(text, false, List.of(value.mod(m)));
  }

  private boolean hasInverses(Part x) {
    return x.values().stream().allMatch(value -> value.gcd(m).equals(ONE));
  }

  private List<BigInteger> units(int count) {
    return Stream.generate(
            () ->
                random.nextInt(8) > 0
                    ? new BigInteger(300, random)
                    : BigInteger.valueOf(random.nextInt(3) - 1))
        .map(value -> value.mod(m))
        .filter(value -> value.gcd(m).equals(ONE))
        .limit(count)
        .toList();
  }

  private Values wordsOf(Part x) {
    return Exact.values(modulus.word(), x.values());
  }
}
