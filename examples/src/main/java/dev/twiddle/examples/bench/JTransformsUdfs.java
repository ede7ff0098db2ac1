package dev.twiddle.examples.bench;

import java.util.stream.IntStream;
import org.jtransforms.fft.DoubleFFT_1D;
import scala.collection.Seq;

/** What Spark's users write without Twiddle, with one plan for each thread. */
final class JTransformsUdfs {
  private static final int N = SparkJobs.ROW_LENGTH;
  private static final int NPERSEG = 256;
  private static final int SEGMENTS = 2 * N / NPERSEG - 1;
  private static final ThreadLocal<DoubleFFT_1D> ROW_PLAN =
      ThreadLocal.withInitial(() -> new DoubleFFT_1D(N));
  private static final ThreadLocal<DoubleFFT_1D> SEGMENT_PLAN =
      ThreadLocal.withInitial(() -> new DoubleFFT_1D(NPERSEG));
  private static final double[] HANN =
      IntStream.range(0, NPERSEG)
          .mapToDouble(i -> 0.5 - 0.5 * Math.cos(2 * Math.PI * i / NPERSEG))
          .toArray();
  private static final double HANN_ENERGY = 3.0 * NPERSEG / 8;

  private JTransformsUdfs() {}

  static double[] magnitudes(Seq<Double> row) {
    double[] x = unbox(row);
    ROW_PLAN.get().realForward(x);
    double[] magnitudes = new double[N / 2 + 1];
    magnitudes[0] = Math.abs(x[0]);
    magnitudes[N / 2] = Math.abs(x[1]);
    for (int k = 1; k < N / 2; k++) {
      magnitudes[k] = Math.sqrt(x[2 * k] * x[2 * k] + x[2 * k + 1] * x[2 * k + 1]);
    }
    return magnitudes;
  }

  static double[] welch(Seq<Double> row) {
    double[] x = unbox(row);
    double[] segment = new double[NPERSEG];
    double[] power = new double[NPERSEG / 2 + 1];
    double scale = 1 / HANN_ENERGY / SEGMENTS;
    for (int start = 0; start + NPERSEG <= N; start += NPERSEG / 2) {
      double mean = 0;
      for (int i = 0; i < NPERSEG; i++) {
        mean += x[start + i] / NPERSEG;
      }
      for (int i = 0; i < NPERSEG; i++) {
        segment[i] = (x[start + i] - mean) * HANN[i];
      }
      SEGMENT_PLAN.get().realForward(segment);
      power[0] += scale * segment[0] * segment[0];
      power[NPERSEG / 2] += scale * segment[1] * segment[1];
      for (int k = 1; k < NPERSEG / 2; k++) {
        power[k] +=
            2 * scale * (segment[2 * k] * segment[2 * k] + segment[2 * k + 1] * segment[2 * k + 1]);
      }
    }
    return power;
  }

  private static double[] unbox(Seq<Double> row) {
    double[] x = new double[N];
    var values = row.iterator();
    for (int i = 0; i < N; i++) {
      x[i] = values.next();
    }
    return x;
  }
}
