package dev.twiddle.internal.jvm.fft;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.twiddle.AudioOptions;
import dev.twiddle.ComplexArray;
import dev.twiddle.Mode;
import dev.twiddle.Operation;
import dev.twiddle.SegmentOptions;
import dev.twiddle.Transforms;
import dev.twiddle.internal.jvm.tile.VectorApi;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The other tests check the vector loops against references. This ties the plain ones to them. */
class VectorLoopsTest {
  @Test
  void plainLoopsGiveTheSameBits() throws Exception {
    assumeTrue(VectorApi.IS_FAST, "this JVM has no fast Vector API");
    Object copy =
        new WithoutVectorLoops().loadClass(Results.class.getName()).getConstructor().newInstance();
    assertThat(new Results().toString()).isEqualTo("VectorButterflies VectorMoves");
    assertThat(copy.toString()).isEqualTo("Butterflies Moves");
    assertThat(((Supplier<?>) copy).get()).isEqualTo(new Results().get());
  }

  /** Every radix and remainder of lanes, for whole rows and for segments, in both directions. */
  public static final class Results implements Supplier<double[][]> {
    @Override
    public double[][] get() {
      Transforms jvm = Transforms.create().with("spark.twiddle.backend", "jvm");
      List<double[]> results = new ArrayList<>();
      for (int n :
          new int[] {2, 6, 15, 34, 77, 256, 390, 400, 1009, 2048, 4096, 2 * 3003, 44_100}) {
        double[] x = new SplittableRandom(n).doubles(Math.max(n, 3000), -1, 1).toArray();
        SegmentOptions segments = SegmentOptions.defaults().withNperseg(n);
        results.add(jvm.apply(Operation.onDoubles().welch(1, segments), x).power());
        results.add(jvm.apply(Operation.onDoubles().rfft().irfft(), Arrays.copyOf(x, n)));
        results.add(jvm.apply(Operation.onDoubles().ifft(), Arrays.copyOf(x, n)).im());
      }
      double[] x = new SplittableRandom(0).doubles(5000).toArray();
      for (double scale : new double[] {0, 1e-170, 1, 1e170, Double.NaN}) {
        double[] re = Arrays.copyOf(x, 43);
        double[] im = Arrays.copyOfRange(x, 43, 86);
        re[21] *= scale;
        im[21] *= scale;
        results.add(jvm.apply(Operation.onComplexDoubles().complexAbs(), ComplexArray.of(re, im)));
      }
      results.add(
          jvm.apply(Operation.onDoubles().fftconvolve(new double[] {1, 2, 3}, Mode.FULL), x));
      results.add(jvm.apply(Operation.onDoubles().resamplePoly(3, 2), x));
      results.addAll(
          List.of(jvm.apply(Operation.onDoubles().mfcc(8000, AudioOptions.defaults()), x)));
      return results.toArray(double[][]::new);
    }

    @Override
    public String toString() {
      return Stream.of(Butterflies.FASTEST, Moves.FASTEST)
          .map(loops -> loops.getClass().getSimpleName())
          .collect(joining(" "));
    }
  }

  /** Loads Twiddle a second time, as a JVM without the module would. */
  private static final class WithoutVectorLoops extends ClassLoader {
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.startsWith("dev.twiddle.")) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (name.matches(".*\\.Vector(Butterflies|Moves|Sums|Magnitudes|DotProducts)")) {
        throw new NoClassDefFoundError("jdk/incubator/vector/DoubleVector");
      }
      try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
        byte[] bytes = file.readAllBytes();
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException cause) {
        throw new ClassNotFoundException(name, cause);
      }
    }
  }
}
