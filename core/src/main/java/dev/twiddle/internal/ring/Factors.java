package dev.twiddle.internal.ring;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;

/** The number theory behind lengths and moduli. */
public final class Factors {
  /** The primes that have butterflies. A length made of these alone is smooth. */
  public static final List<Integer> SMALL_PRIMES = List.of(2, 3, 5, 7, 11, 13);

  private Factors() {}

  public static boolean isSmooth(long n) {
    return hasOnly(SMALL_PRIMES, n);
  }

  public static boolean hasOnly(List<Integer> primes, long n) {
    long rest = n;
    for (int prime : primes) {
      while (rest % prime == 0) {
        rest /= prime;
      }
    }
    return rest == 1;
  }

  /** The smooth divisors of a number that fit an int, ascending. */
  public static List<Integer> smoothDivisors(long n) {
    return divisorsOfSmooth(n).headSet(1L << 31).stream().map(Long::intValue).toList();
  }

  /** The same of any size. */
  public static NavigableSet<Long> divisorsOfSmooth(long n) {
    List<Long> divisors = new ArrayList<>(List.of(1L));
    for (int prime : SMALL_PRIMES) {
      for (int i = 0; i < divisors.size(); i++) {
        if (n / divisors.get(i) % prime == 0) {
          divisors.add(divisors.get(i) * prime);
        }
      }
    }
    return new TreeSet<>(divisors);
  }

  /** The larger factor in the squarest split of a length. */
  public static long evenSplit(long n) {
    return n
        / LongStream.iterate((long) Math.sqrt((double) n), factor -> factor - 1)
            .filter(factor -> n % factor == 0)
            .findFirst()
            .orElseThrow();
  }

  /** Whether a smooth length is a product of two shorter ones. */
  public static boolean canSplit(int n) {
    return n > 1 && !SMALL_PRIMES.contains(n);
  }

  public static int ceilDiv(long dividend, long divisor) {
    return Math.toIntExact((dividend + divisor - 1) / divisor);
  }

  /** The least power of two that is at least {@code n}. */
  public static long ceilPowerOfTwo(long n) {
    return n <= 1 ? 1 : Long.highestOneBit(n - 1) << 1;
  }

  /**
   * The least of 2^k and 3 · 2^k that is at least {@code n}. Few such lengths means few kernels.
   */
  public static long friendlyLength(long n) {
    long power = ceilPowerOfTwo(n);
    return power / 4 * 3 >= n ? power / 4 * 3 : power;
  }

  static boolean isPrime(BigInteger n) {
    return n.isProbablePrime(100);
  }

  static Set<BigInteger> distinctPrimes(BigInteger n) {
    Set<BigInteger> primes = new TreeSet<>();
    if (isPrime(n)) {
      primes.add(n);
    } else if (!n.equals(BigInteger.ONE)) {
      BigInteger divisor = n.testBit(0) ? pollardRho(n) : BigInteger.TWO;
      primes.addAll(distinctPrimes(divisor));
      primes.addAll(distinctPrimes(n.divide(divisor)));
    }
    return primes;
  }

  static BigInteger totient(BigInteger n) {
    BigInteger count = n;
    for (BigInteger prime : distinctPrimes(n)) {
      count = count.subtract(count.divide(prime));
    }
    return count;
  }

  /** A proper divisor of an odd composite, in about n^(1/4) steps. */
  private static BigInteger pollardRho(BigInteger n) {
    for (BigInteger shift = BigInteger.ONE; ; shift = shift.add(BigInteger.ONE)) {
      BigInteger slow = BigInteger.TWO;
      BigInteger fast = slow;
      BigInteger divisor = BigInteger.ONE;
      while (divisor.equals(BigInteger.ONE)) {
        slow = slow.pow(2).add(shift).mod(n);
        fast = fast.pow(2).add(shift).pow(2).add(shift).mod(n);
        divisor = slow.subtract(fast).gcd(n);
      }
      if (!divisor.equals(n)) {
        return divisor;
      }
    }
  }
}
