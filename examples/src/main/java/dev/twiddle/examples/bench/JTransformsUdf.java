package dev.twiddle.examples.bench;

import org.apache.spark.sql.api.java.UDF1;
import org.jtransforms.fft.DoubleFFT_1D;
import scala.collection.Seq;

/** What Spark's users write without Twiddle: abs(rfft), with one plan for each thread. */
final class JTransformsUdf implements UDF1<Seq<Double>, double[]> {
  private static final long serialVersionUID = 1;

  private static final int N = JobBench.ROW_LENGTH;
  private static final ThreadLocal<DoubleFFT_1D> PLAN =
      ThreadLocal.withInitial(() -> new DoubleFFT_1D(N));

  @Override
  public double[] call(Seq<Double> row) {
    double[] x = new double[N];
    var values = row.iterator();
    for (int i = 0; i < N; i++) {
      x[i] = values.next();
    }
    PLAN.get().realForward(x);
    double[] magnitudes = new double[N / 2 + 1];
    magnitudes[0] = Math.abs(x[0]);
    magnitudes[N / 2] = Math.abs(x[1]);
    for (int k = 1; k < N / 2; k++) {
      magnitudes[k] = Math.sqrt(x[2 * k] * x[2 * k] + x[2 * k + 1] * x[2 * k + 1]);
    }
    return magnitudes;
  }
}
