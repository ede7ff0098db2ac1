package dev.twiddle.internal.ring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.testing.Field;
import java.math.BigInteger;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Assertions;

class RingTest {
  @Provide
  Arbitrary<FiniteField> fields() {
    return Arbitraries.of(
        Stream.<FiniteField>concat(
                Stream.of(Field.values()).map(Field::ring), Stream.of(WideField.values()))
            .toList());
  }

  @Property(seed = "1", tries = 3000)
  void fieldArithmeticIsBigIntegers(
      @ForAll("fields") FiniteField field, @ForAll long x, @ForAll long y) {
    // Small negative numbers are the largest residues, and fifth powers are spread over the field.
    BigInteger a = BigInteger.valueOf(x).pow(5);
    BigInteger b = BigInteger.valueOf(y).pow(5);
    Residue left = new Residue(field, a);
    Residue right = new Residue(field, b);
    long[] result = new long[field.words()];

    field.add(result, 0, left.words(), 0, right.words(), 0);
    assertThat(result).isEqualTo(new Residue(field, a.add(b)).words());
    field.subtract(result, 0, left.words(), 0, right.words(), 0);
    assertThat(result).isEqualTo(new Residue(field, a.subtract(b)).words());
    field.weigh(result, 0, left.words(), 0, right.weight(), 0);
    assertThat(result).isEqualTo(new Residue(field, a.multiply(b)).words());
    assertThat(left.powers(new long[] {y >>> 1}).words()).isEqualTo(left.power(y >>> 1).words());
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

    assertThat(PrimeField.of(p).root(p - 1).residue().value()).isEqualTo(generator);
  }

  @Example
  void aModulusWhoseGroupOrderIsHardToFactorIsStillQuick() {
    long prime = 2 * 2_147_483_647L * 2_147_482_763L + 1;

    PrimeField field = Assertions.assertTimeout(Duration.ofMillis(500), () -> PrimeField.of(prime));

    assertThat(field.root(2).residue().value()).isEqualTo(prime - 1);
  }

  @Property(seed = "3")
  void complexRootsAreExactOnTheAxesAtAnyOrder(
      @ForAll @LongRange(min = 1, max = 1L << 40) long quarter) {
    Values powers =
        Complex.DOUBLE.root(4 * quarter).powers(new long[] {0, quarter, 2 * quarter, -quarter});

    assertThat(powers.floats())
        .containsExactly(new double[] {1, 0, 0, -1, -1, 0, 0, 1}, Offset.offset(0.0));
  }
}
