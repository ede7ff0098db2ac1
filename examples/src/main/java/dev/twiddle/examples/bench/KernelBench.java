package dev.twiddle.examples.bench;

import dev.twiddle.Norm;
import dev.twiddle.internal.backend.HostMemory;
import dev.twiddle.internal.backend.Job;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Totals;
import dev.twiddle.internal.function.Fourier;
import dev.twiddle.internal.function.Ntt;
import dev.twiddle.internal.function.Program;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.RowShape;
import dev.twiddle.internal.function.Term;
import dev.twiddle.internal.jvm.Interpreter;
import dev.twiddle.internal.opencl.OpenClBackend;
import dev.twiddle.internal.plan.Strategy;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Ring;
import dev.twiddle.internal.ring.Values;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jtransforms.fft.FloatFFT_1D;

/** Times the kernels of forward transforms by the device's own clock, and checks what they give. */
final class KernelBench {
  /** A prime number of random words is repeated to fill a batch, so that no two rows are alike. */
  private static final int NOISE_WORDS = 1_000_003;

  private final OpenClBackend device;
  private final Strategy strategy;
  private final String ringName;
  private final Ring ring;
  private final int mib;

  KernelBench(OpenClBackend device, Strategy strategy, String ringName, int mib) {
    this.device = device;
    this.strategy = strategy;
    this.ringName = ringName;
    this.ring =
        switch (ringName) {
          case "float" -> Complex.FLOAT;
          case "double" -> Complex.DOUBLE;
          default -> Modulo.parse(ringName).field();
        };
    this.mib = mib;
  }

  void report(List<Integer> lengths) {
    for (int n : lengths) {
      if (n < 1
          || (long) n * ring.bytes() > bytes()
          || (ring instanceof FiniteField field && !field.hasRootOfOrder(n))) {
        throw new IllegalArgumentException(
            mib
                + " MiB of "
                + ringName
                + " has no transform of length "
                + n
                + "; change --lengths");
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%nKernels: milliseconds for %d MiB of %s, and (Twiddle's time / the peer's).%n",
        mib,
        ringName);
    Map<String, Map<Integer, Double>> peers = timePeers(lengths);
    System.out.printf(
        Locale.ROOT, "%10s %9s %9s %11s", "length", "launches", "Twiddle", "with copies");
    peers.keySet().forEach(peer -> System.out.printf(Locale.ROOT, " %17s", peer));
    System.out.println();
    try (HostMemory in = device.allocate(bytes());
        HostMemory out = device.allocate(bytes())) {
      fillWithNoise(in.slice(0, bytes()));
      for (int n : lengths) {
        double millis = time(job(n, in, out), n);
        for (Map<Integer, Double> peer : peers.values()) {
          Double theirs = peer.get(n);
          System.out.printf(
              Locale.ROOT,
              " %17s",
              theirs == null
                  ? "refused"
                  : String.format(Locale.ROOT, "%.3f (%.2f)", theirs, millis / theirs));
        }
        System.out.println();
      }
    }
  }

  /** Prints Twiddle's own columns, and returns its kernels' time. */
  private double time(Job job, int n) {
    double millis = Timing.medianMillis(() -> run(job).get(Metric.KERNEL_TIME));
    long start = System.nanoTime();
    long launches = run(job).get(Metric.LAUNCHES);
    double withCopies = (System.nanoTime() - start) / 1e6;
    IntStream.of(0, job.rows() / 2, job.rows() - 1)
        .distinct()
        .forEach(row -> check(job.slice(row, 1)));
    System.out.printf(Locale.ROOT, "%10d %9d %9.3f %11.1f", n, launches, millis, withCopies);
    return millis;
  }

  private Totals run(Job job) {
    Totals totals = new Totals();
    device.run(List.of(job), strategy, totals);
    return totals;
  }

  private Job job(int n, HostMemory in, HostMemory out) {
    RowFunction function =
        ring instanceof FiniteField field
            ? new Ntt(field, false)
            : new Fourier(Fourier.Kind.FFT, Norm.BACKWARD);
    Term.Call call = new Term.Call(function, new Term.Operand(0, operandType()));
    int rows = rows(n);
    long used = (long) rows * n * ring.bytes();
    return new Job(
        new Program(call, new RowShape(List.of(n), List.of(List.of()))),
        rows,
        List.of(in.slice(0, used)),
        out.slice(0, used));
  }

  private void check(Job row) {
    Values expected = Interpreter.evaluate(row.program().graph(), row.operands()::get);
    Values actual = Values.read(ring, row.result());
    boolean right =
        ring instanceof Complex complex
            ? actual.relativeErrorFrom(expected) <= complex.real().accuracy()
            : Arrays.equals(actual.words(), expected.words());
    if (!right) {
      throw new IllegalStateException(
          "the device and the JVM disagree at length " + expected.length());
    }
  }

  private Map<String, Map<Integer, Double>> timePeers(List<Integer> lengths) {
    Map<String, Map<Integer, Double>> peers = new LinkedHashMap<>();
    if (ring instanceof Complex && device.info().isNvidia()) {
      peers.put("cuFFT", Peers.python("cuFFT", "cufft.py", arguments(lengths, ringName)));
    }
    if (ring == Complex.FLOAT && device.info().isGpu()) {
      for (String library : List.of("VkFFT", "clFFT")) {
        peers.put(
            library,
            Peers.cpp(
                library,
                "opencl.cpp",
                List.of("-lOpenCL", "-lclFFT"),
                arguments(lengths, library, device.info().name())));
      }
    } else if (ring == Complex.FLOAT) {
      peers.put("FFTW", Peers.cpp("FFTW", "fftw.cpp", List.of("-lfftw3f"), arguments(lengths)));
      peers.put(
          "JTransforms",
          lengths.stream().distinct().collect(Collectors.toMap(n -> n, this::timeJTransforms)));
    }
    peers.values().removeIf(Map::isEmpty);
    return peers;
  }

  private List<?> arguments(List<Integer> lengths, String... leading) {
    return Stream.of(List.of(leading), List.of(mib), lengths).flatMap(List::stream).toList();
  }

  private double timeJTransforms(int n) {
    org.visnow.jlargearrays.ConcurrencyUtils.setNumberOfThreads(1);
    ByteBuffer noise = HostMemory.onHeap(bytes()).slice(0, bytes());
    fillWithNoise(noise);
    float[] data = new float[bytes() / Float.BYTES];
    FloatFFT_1D plan = new FloatFFT_1D(n);
    return Timing.medianMillis(
        () -> {
          noise.asFloatBuffer().get(data);
          return Timing.nanosOf(
              () ->
                  IntStream.range(0, rows(n))
                      .forEach(row -> plan.complexForward(data, 2 * n * row)));
        });
  }

  private void fillWithNoise(ByteBuffer batch) {
    Random random = new Random(1);
    Values noise =
        ring instanceof FiniteField field
            ? residues(field, random)
            : Values.of(Real.precisionOf(ring), random.doubles(NOISE_WORDS, -1, 1).toArray());
    ByteBuffer block =
        ByteBuffer.allocate(NOISE_WORDS * ring.scalarBytes()).order(ByteOrder.nativeOrder());
    noise.write(block);
    for (int at = 0; at < batch.capacity(); at += block.capacity()) {
      batch.put(at, block, 0, Math.min(block.capacity(), batch.capacity() - at));
    }
  }

  private static Values residues(FiniteField field, Random random) {
    long[] words = random.longs((long) NOISE_WORDS * field.words()).toArray();
    field.reduce(words);
    return Values.of(field, words);
  }

  /** An NTT's input is reduced on its way in, as a user's is. */
  private ElementType operandType() {
    return ring instanceof FiniteField field ? field.operandType() : ring;
  }

  private int rows(int n) {
    return bytes() / ring.bytes() / n;
  }

  private int bytes() {
    return mib << 20;
  }
}
