package dev.twiddle.examples;

import static org.apache.spark.sql.functions.expr;

import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/**
 * N! by a product tree. Its trailing zeros are counted and left out, which bares its last digits.
 */
@Command(
    name = "factorial",
    description = "Computes N! by a product tree over Spark, and checks it modulo a few primes.")
final class Factorial implements Callable<Integer> {
  /** Keeps the result within a BigInteger's 2^31 bits. */
  private static final int LARGEST = 50_000_000;

  private static final int FACTORS_PER_LEAF = 512;
  private static final int DIGITS_SHOWN = 12;
  private static final List<Long> CHECK_PRIMES =
      List.of(2_147_483_647L, 2_147_483_629L, 2_147_483_587L);

  @Parameters(
      paramLabel = "N",
      defaultValue = "1000000",
      description = "Default: ${DEFAULT-VALUE}.")
  private int n;

  @Override
  public Integer call() throws IOException {
    if (n < 0 || n > LARGEST) {
      throw new IllegalArgumentException("N must be from 0 to " + LARGEST + ", but is " + n);
    }
    int zeros = exponentOf(5);
    try (SparkSession spark = SparkSession.builder().appName("Twiddle factorial").getOrCreate()) {
      BigInteger head = productWithoutTwosAndFives(spark).shiftLeft(exponentOf(2) - zeros);
      CHECK_PRIMES.forEach(prime -> check(head, zeros, prime));
      System.out.printf(
          Locale.ROOT,
          "%d! has %d digits: they end in %s and then %d zeros.%nIt is right modulo %s.%n",
          n,
          digitsOf(head) + zeros,
          lastDigits(head),
          zeros,
          CHECK_PRIMES);
    }
    return 0;
  }

  private BigInteger productWithoutTwosAndFives(SparkSession spark) {
    int last = n;
    spark
        .udf()
        .register("leaf", (UDF1<Long, byte[]>) leaf -> leaf(leaf, last), DataTypes.BinaryType);
    long leaves = last / FACTORS_PER_LEAF + 1L;
    Dataset<Row> level = spark.range(leaves).selectExpr("id", "leaf(id) AS product");
    for (long count = leaves; count > 1; count = (count + 1) / 2) {
      level =
          level
              .groupBy(expr("id DIV 2").as("id"))
              .agg(expr("collect_list(product)").as("pair"))
              .selectExpr(
                  "id", "bigint_mul(pair[0], IF(size(pair) = 2, pair[1], X'01')) AS product");
    }
    Row root = level.collectAsList().get(0);
    System.out.println(
        "Twiddle ran "
            + PlanMetrics.sum(level, "deviceRows")
            + " products on an OpenCL device, and "
            + PlanMetrics.sum(level, "jvmRows")
            + " on the JVM.");
    return new BigInteger(root.<byte[]>getAs("product"));
  }

  private static byte[] leaf(long leaf, int last) {
    BigInteger product = BigInteger.ONE;
    for (long k = leaf * FACTORS_PER_LEAF + 1;
        k <= Math.min(last, (leaf + 1) * FACTORS_PER_LEAF);
        k++) {
      long factor = k >> Long.numberOfTrailingZeros(k);
      while (factor % 5 == 0) {
        factor /= 5;
      }
      product = product.multiply(BigInteger.valueOf(factor));
    }
    return product.toByteArray();
  }

  /** Legendre's formula. */
  private int exponentOf(int prime) {
    return IntStream.iterate(n / prime, count -> count > 0, count -> count / prime).sum();
  }

  private void check(BigInteger head, int zeros, long prime) {
    BigInteger p = BigInteger.valueOf(prime);
    long actual =
        head.mod(p)
            .multiply(BigInteger.TEN.modPow(BigInteger.valueOf(zeros), p))
            .mod(p)
            .longValue();
    if (actual != LongStream.rangeClosed(1, n).reduce(1, (product, k) -> product * k % prime)) {
      throw new IllegalStateException("the result is wrong modulo " + prime);
    }
  }

  private static long digitsOf(BigInteger number) {
    int dropped = Math.max(0, number.bitLength() - Long.SIZE);
    return (long) (Math.log10(number.shiftRight(dropped).doubleValue()) + dropped * Math.log10(2))
        + 1;
  }

  private static String lastDigits(BigInteger number) {
    BigInteger unit = BigInteger.TEN.pow(DIGITS_SHOWN);
    return number.compareTo(unit) < 0
        ? number.toString()
        : number.mod(unit).add(unit).toString().substring(1);
  }
}
