package dev.twiddle.testing;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Transforms that share no code with Twiddle's: complex ones in 32 digits, and modular ones in
 * BigInteger. Both are the defining sum, split by prime factors only so that it ends in time.
 */
public final class Reference {
  private static final MathContext DIGITS = new MathContext(50);
  private static final BigDecimal TWO_PI =
      new BigDecimal("6.2831853071795864769252867665590057683943387987502");

  private Reference() {}

  /** The unscaled DFT of interleaved complex numbers, with exp(sign · 2πi / n) as its root. */
  public static double[] dft(double[] parts, int sign) {
    int n = parts.length / 2;
    List<WideComplex> x =
        IntStream.range(0, n)
            .mapToObj(
                i -> new WideComplex(new Wide(parts[2 * i], 0), new Wide(parts[2 * i + 1], 0)))
            .toList();
    WideComplex one = new WideComplex(new Wide(1, 0), new Wide(0, 0));
    return transform(x, one, root(n, sign), WideComplex::plus, WideComplex::times).stream()
        .flatMapToDouble(z -> DoubleStream.of(z.re.high, z.im.high))
        .toArray();
  }

  /** The NTT or its inverse, with the root that this generator of the field gives. */
  public static long[] ntt(List<BigInteger> x, BigInteger p, int generator, boolean inverse) {
    BigInteger n = BigInteger.valueOf(x.size());
    BigInteger root = BigInteger.valueOf(generator).modPow(p.subtract(BigInteger.ONE).divide(n), p);
    BigInteger scale = inverse ? n.modInverse(p) : BigInteger.ONE;
    return ntt(x, p, inverse ? root.modInverse(p) : root).stream()
        .mapToLong(sum -> sum.multiply(scale).mod(p).longValue())
        .toArray();
  }

  /** The NTT with this root. */
  public static List<BigInteger> ntt(List<BigInteger> x, BigInteger p, BigInteger root) {
    return transform(x, BigInteger.ONE, root, BigInteger::add, (a, b) -> a.multiply(b).mod(p))
        .stream()
        .map(sum -> sum.mod(p))
        .toList();
  }

  private static <T> List<T> transform(
      List<T> x, T one, T root, BinaryOperator<T> add, BinaryOperator<T> multiply) {
    List<T> powers =
        Stream.iterate(one, power -> multiply.apply(power, root)).limit(x.size()).toList();
    return sum(x, powers, add, multiply);
  }

  private static <T> List<T> sum(
      List<T> x, List<T> powers, BinaryOperator<T> add, BinaryOperator<T> multiply) {
    int n = x.size();
    if (n == 1) {
      return x;
    }
    int prime = IntStream.rangeClosed(2, n).filter(d -> n % d == 0).findFirst().orElseThrow();
    List<T> bins = new ArrayList<>();
    for (int r = 0; r < prime; r++) {
      List<T> samples = new ArrayList<>();
      for (int j = r; j < n; j += prime) {
        samples.add(x.get(j));
      }
      List<T> part = sum(samples, powers, add, multiply);
      for (int k = 0; k < n; k++) {
        T term = part.get(k % part.size());
        if (r == 0) {
          bins.add(term);
        } else {
          T power = powers.get((int) ((long) r * k % n) * (powers.size() / n));
          bins.set(k, add.apply(bins.get(k), multiply.apply(term, power)));
        }
      }
    }
    return bins;
  }

  private static WideComplex root(int n, int sign) {
    BigDecimal angle =
        TWO_PI.multiply(BigDecimal.valueOf(sign)).divide(BigDecimal.valueOf(n), DIGITS);
    BigDecimal[] parts = {BigDecimal.ZERO, BigDecimal.ZERO};
    BigDecimal term = BigDecimal.ONE;
    for (int k = 0; k < 80; k++) {
      parts[k % 2] = parts[k % 2].add(k % 4 < 2 ? term : term.negate(), DIGITS);
      term = term.multiply(angle).divide(BigDecimal.valueOf(k + 1L), DIGITS);
    }
    return new WideComplex(Wide.of(parts[0]), Wide.of(parts[1]));
  }

  /** The unrounded sum of two doubles. */
  private record Wide(double high, double low) {
    static Wide of(BigDecimal value) {
      double high = value.doubleValue();
      return new Wide(high, value.subtract(new BigDecimal(high)).doubleValue());
    }

    static Wide sum(double a, double b) {
      double sum = a + b;
      double fromB = sum - a;
      return new Wide(sum, (a - (sum - fromB)) + (b - fromB));
    }

    Wide plus(Wide other) {
      Wide highs = sum(high, other.high);
      return sum(highs.high, highs.low + low + other.low);
    }

    Wide times(Wide other) {
      double product = high * other.high;
      return sum(
          product, Math.fma(high, other.high, -product) + high * other.low + low * other.high);
    }

    Wide negate() {
      return new Wide(-high, -low);
    }
  }

  private record WideComplex(Wide re, Wide im) {
    WideComplex plus(WideComplex other) {
      return new WideComplex(re.plus(other.re), im.plus(other.im));
    }

    WideComplex times(WideComplex other) {
      return new WideComplex(
          re.times(other.re).plus(im.times(other.im).negate()),
          re.times(other.im).plus(im.times(other.re)));
    }
  }
}
