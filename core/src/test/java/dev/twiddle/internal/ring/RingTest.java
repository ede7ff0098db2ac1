package dev.twiddle.internal.ring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.testing.Field;
import java.math.BigInteger;
import java.time.Duration;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Assertions;

class RingTest {
  @Property(seed = "1")
  void fieldArithmeticIsBigIntegers(@ForAll Field named, @ForAll long x, @ForAll long y) {
    PrimeField field = named.ring();
    BigInteger p = unsigned(field.modulus());
    long a = field.reduce(x);
    long b = field.reduce(y);

    assertThat(unsigned(a))
        .isEqualTo((field.isUnsigned() ? unsigned(x) : BigInteger.valueOf(x)).mod(p));
    assertThat(unsigned(field.add(a, b))).isEqualTo(unsigned(a).add(unsigned(b)).mod(p));
    assertThat(unsigned(field.subtract(a, b))).isEqualTo(unsigned(a).subtract(unsigned(b)).mod(p));
    assertThat(unsigned(field.multiply(a, b))).isEqualTo(unsigned(a).multiply(unsigned(b)).mod(p));
    assertThat(unsigned(field.power(a, y))).isEqualTo(unsigned(a).modPow(unsigned(y), p));
  }

  @Property(seed = "2", tries = 100)
  void theDefaultRootComesFromTheSmallestGenerator(
      @ForAll @IntRange(min = 2, max = 3000) int below) {
    int p = BigInteger.valueOf(below).nextProbablePrime().intValue();
    int generator =
        IntStream.range(2, p)
            .filter(
                g ->
                    IntStream.iterate(g, power -> power != 1, power -> power * g % p).count()
                        == p - 2)
            .findFirst()
            .orElseThrow();

    assertThat(PrimeField.of(p).root(p - 1).value()).isEqualTo(generator);
  }

  @Example
  void aModulusWhoseGroupOrderIsHardToFactorIsStillQuick() {
    long prime = 2 * 2_147_483_647L * 2_147_482_763L + 1;

    PrimeField field = Assertions.assertTimeout(Duration.ofSeconds(2), () -> PrimeField.of(prime));

    assertThat(field.root(2).value()).isEqualTo(prime - 1);
  }

  @Property(seed = "3")
  void complexRootsAreExactOnTheAxesAtAnyOrder(
      @ForAll @LongRange(min = 1, max = 1L << 40) long quarter) {
    Values powers =
        Complex.DOUBLE.root(4 * quarter).powers(new long[] {0, quarter, 2 * quarter, -quarter});

    assertThat(powers.floats())
        .containsExactly(new double[] {1, 0, 0, -1, -1, 0, 0, 1}, Offset.offset(0.0));
  }

  private static BigInteger unsigned(long value) {
    return new BigInteger(Long.toUnsignedString(value));
  }
}
