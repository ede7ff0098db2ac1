package dev.twiddle.examples.bench;

import dev.twiddle.ComplexArray;
import dev.twiddle.Operation;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ComplexRoot;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.spark.Distributed;
import dev.twiddle.spark.internal.distributed.Layout;
import dev.twiddle.spark.internal.distributed.Tile;
import dev.twiddle.spark.internal.distributed.Transposes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Spliterators;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** Times one complex double FFT on two executors with 1 GiB heaps, beside its shuffles alone. */
final class DistributedBench {
  private static final int BLOCK_LENGTH = 1 << 16;
  private static final long IMPULSE = 12_345;
  private static final long TONE = 54_321;

  private DistributedBench() {}

  static void report(long points) throws IOException {
    if (points < 10L * BLOCK_LENGTH || points % BLOCK_LENGTH != 0) {
      throw new IllegalArgumentException(
          "--points must be ten or more whole blocks of " + BLOCK_LENGTH);
    }

    try (SparkSession spark = SparkJobs.smallCluster()) {
      long tenth = Factors.friendlyLength(points / 11 / BLOCK_LENGTH) * BLOCK_LENGTH;
      check(spark, tenth);
      check(spark, points);
      Map<String, Double> millis = new LinkedHashMap<>();
      millis.put("FFT", once(() -> fft(spark, points).count()));
      millis.put("Three plain shuffles", once(() -> shuffleTiles(spark, points)));
      millis.put("FFT of " + tenth, once(() -> fft(spark, tenth).count()));
      Timing.print(
          "a distributed transform of " + points + " points", millis, "Three plain shuffles");
    }
  }

  /** Spark deletes a job's shuffle files once the driver has collected its RDDs. */
  private static double once(Runnable job) {
    System.gc();
    return Timing.nanosOf(job) / 1e6;
  }

  /** An impulse, and a tone of the same energy. */
  private static JavaPairRDD<Long, ComplexArray<double[]>> fft(SparkSession spark, long n) {
    JavaPairRDD<Long, ComplexArray<double[]>> blocks =
        spark
            .range(n / BLOCK_LENGTH)
            .javaRDD()
            .mapPartitionsToPair(
                numbers -> {
                  Wave tone = new Wave(n, TONE, 1 / Math.sqrt((double) n));
                  return StreamSupport.stream(
                          Spliterators.spliteratorUnknownSize(numbers, 0), false)
                      .map(block -> new Tuple2<>(block, tone.plusSpike(block, IMPULSE, 1)))
                      .iterator();
                });
    return Distributed.transform(blocks, Operation.onComplexDoubles().fft());
  }

  private static void check(SparkSession spark, long n) {
    double squares =
        fft(spark, n)
            .mapPartitions(
                blocks -> {
                  Wave wave = new Wave(n, -IMPULSE, 1);
                  double[] sum = {0};
                  blocks.forEachRemaining(
                      block -> {
                        ComplexArray<double[]> expected =
                            wave.plusSpike(block._1(), TONE, Math.sqrt((double) n));
                        for (int i = 0; i < BLOCK_LENGTH; i++) {
                          sum[0] +=
                              Math.pow(block._2().re()[i] - expected.re()[i], 2)
                                  + Math.pow(block._2().im()[i] - expected.im()[i], 2);
                        }
                      });
                  return List.of(sum[0]).iterator();
                })
            .reduce(Double::sum);
    double error = Math.sqrt(squares / (2 * n));
    System.out.printf(
        Locale.ROOT,
        "An impulse and a tone at %d points have a relative error of %.1e.%n",
        n,
        error);
    if (!(error <= Real.DOUBLE.accuracy())) {
      throw new IllegalStateException("that is too much");
    }
  }

  /** As many tiles as the transform has, of the same size, with nothing done to them. */
  private static void shuffleTiles(SparkSession spark, long n) {
    Layout layout = Transposes.of(spark).columnsOf(Complex.DOUBLE, n, Factors.evenSplit(n));
    int strips = layout.strips();
    int bytes = (int) (n * Complex.DOUBLE.bytes() / strips / strips);
    JavaPairRDD<Integer, Tile> tiles =
        spark
            .range((long) strips * strips)
            .javaRDD()
            .mapToPair(
                id -> {
                  ByteBuffer noise = ByteBuffer.allocate(bytes);
                  SplittableRandom random = new SplittableRandom(id);
                  while (noise.remaining() >= Long.BYTES) {
                    noise.putLong(random.nextLong());
                  }
                  return new Tuple2<>(id.intValue(), new Tile(new int[2], noise.array()));
                });
    for (int shuffle = 0; shuffle < 3; shuffle++) {
      tiles =
          tiles
              .partitionBy(new HashPartitioner(strips))
              .mapToPair(
                  tile ->
                      new Tuple2<>(tile._1() % strips * strips + tile._1() / strips, tile._2()));
    }
    tiles.count();
  }

  /** amplitude · exp(2πi · cycles · position / n), a block at a time. */
  private static final class Wave {
    private final ComplexRoot root;
    private final long cycles;
    private final double amplitude;
    private final double[] withinBlock;

    Wave(long n, long cycles, double amplitude) {
      this.root = Complex.DOUBLE.root(n).inverse();
      this.cycles = cycles;
      this.amplitude = amplitude;
      this.withinBlock =
          root.powers(LongStream.range(0, BLOCK_LENGTH).map(i -> i * cycles).toArray()).floats();
    }

    ComplexArray<double[]> plusSpike(long block, long position, double height) {
      double c = amplitude * root.re(block * BLOCK_LENGTH * cycles);
      double s = amplitude * root.im(block * BLOCK_LENGTH * cycles);
      double[] re = new double[BLOCK_LENGTH];
      double[] im = new double[BLOCK_LENGTH];
      for (int i = 0; i < BLOCK_LENGTH; i++) {
        re[i] = c * withinBlock[2 * i] - s * withinBlock[2 * i + 1];
        im[i] = c * withinBlock[2 * i + 1] + s * withinBlock[2 * i];
      }
      re[(int) (position % BLOCK_LENGTH)] += position / BLOCK_LENGTH == block ? height : 0;
      return ComplexArray.of(re, im);
    }
  }
}
