package dev.twiddle.examples.bench;

import dev.twiddle.Operation;
import dev.twiddle.Transforms;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.apfloat.ApfloatContext;
import org.apfloat.Apint;

/** Times one product of two positive integers, from bytes on the heap to bytes on the heap. */
final class BigintBench {
  private static final int MOST_BITS_ON_ONE_THREAD = 1 << 24;
  private static final BigInteger CHECK_PRIME =
      BigInteger.ONE.shiftLeft(127).subtract(BigInteger.ONE);
  private static final String ON_DEVICE = "Twiddle, opencl";

  private BigintBench() {}

  static void report(boolean gpu) {
    ApfloatContext.getContext().setNumberOfProcessors(1);
    List<Integer> sizes = gpu ? List.of(1 << 20, 1 << 24, 1 << 28) : List.of(1 << 20, 1 << 24);
    Map<Integer, Double> gmp = Peers.cpp("GMP", "gmp.cpp", List.of("-lgmp"), sizes);
    for (int bits : sizes) {
      Random random = new Random(bits);
      BigInteger a = new BigInteger(bits, random).setBit(bits - 1);
      BigInteger b = new BigInteger(bits, random).setBit(bits - 1);
      Map<String, Double> millis = new LinkedHashMap<>();
      millis.put(ON_DEVICE, time("opencl", a, b));
      if (bits <= MOST_BITS_ON_ONE_THREAD) {
        millis.put("Twiddle, jvm", time("jvm", a, b));
        millis.put("apfloat", timeApfloat(a, b));
      }
      Optional.ofNullable(gmp.get(bits)).ifPresent(time -> millis.put("GMP", time));
      Timing.print(
          "a product of 2^" + Integer.numberOfTrailingZeros(bits) + "-bit integers",
          millis,
          ON_DEVICE);
    }
  }

  private static double time(String backend, BigInteger a, BigInteger b) {
    Transforms transforms = Transforms.create().with("spark.twiddle.backend", backend);
    Operation<byte[], byte[]> timesB = Operation.onBigIntegers().bigintMul(b.toByteArray());
    byte[] bytes = a.toByteArray();
    BigInteger expected = a.mod(CHECK_PRIME).multiply(b.mod(CHECK_PRIME)).mod(CHECK_PRIME);
    if (!new BigInteger(transforms.apply(timesB, bytes)).mod(CHECK_PRIME).equals(expected)) {
      throw new IllegalStateException(
          backend + " gave a wrong product of " + a.bitLength() + " bits");
    }
    return Timing.medianMillis(() -> Timing.nanosOf(() -> transforms.apply(timesB, bytes)));
  }

  private static double timeApfloat(BigInteger a, BigInteger b) {
    Apint left = inHex(a);
    Apint right = inHex(b);
    return Timing.medianMillis(() -> Timing.nanosOf(() -> left.multiply(right)));
  }

  private static Apint inHex(BigInteger integer) {
    return new Apint(HexFormat.of().formatHex(integer.toByteArray()), 16);
  }
}
