package dev.twiddle.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.holdenkarau.spark.testing.JavaRDDComparisons;
import dev.twiddle.AudioOptions;
import dev.twiddle.ComplexArray;
import dev.twiddle.DecibelOptions;
import dev.twiddle.Detrend;
import dev.twiddle.FilterType;
import dev.twiddle.Initial;
import dev.twiddle.Modulus;
import dev.twiddle.Operation;
import dev.twiddle.PadType;
import dev.twiddle.PeakOptions;
import dev.twiddle.RealOperation;
import dev.twiddle.SegmentOptions;
import dev.twiddle.Signals;
import dev.twiddle.Spectrogram;
import dev.twiddle.Spectrum;
import dev.twiddle.Transforms;
import dev.twiddle.Wrap;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.testing.Accuracy;
import dev.twiddle.testing.Field;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import scala.Tuple2;
import scala.collection.Seq;

/** An FFT and an NTT through each entry point, each shown to have run on the OpenCL device. */
class WaysInTest extends SparkSuite {
  private static final int ROWS = 10;
  private static final int N = 48;

  private final List<double[]> signals =
      IntStream.range(0, ROWS).mapToObj(i -> new Random(i).doubles(N, -1, 1).toArray()).toList();
  private final List<long[]> integers =
      IntStream.range(0, ROWS).mapToObj(i -> new Random(i).longs(N).toArray()).toList();

  @BeforeEach
  void demandTheDevice() {
    spark.conf().set(BACKEND, "opencl");
  }

  @Test
  void fftOnAnRdd() throws Exception {
    List<ComplexArray<double[]>> spectra = new ArrayList<>();
    long deviceRows =
        deviceRowsOf(
            () ->
                spectra.addAll(
                    TwiddleRDD.map(jsc().parallelize(signals, 2), Operation.onDoubles().fft())
                        .collect()));

    assertThat(deviceRows).isEqualTo(ROWS);
    for (int i = 0; i < ROWS; i++) {
      assertIsFftOfRow(i, interleave(spectra.get(i).re(), spectra.get(i).im()));
    }
  }

  @Test
  void nttOnAKeyedRddKeepsKeysAndPartitioner() throws Exception {
    JavaPairRDD<Integer, long[]> rows =
        jsc()
            .parallelizePairs(
                IntStream.range(0, ROWS).mapToObj(i -> new Tuple2<>(i, integers.get(i))).toList())
            .partitionBy(new HashPartitioner(3));
    JavaPairRDD<Integer, long[]> transformed =
        TwiddleRDD.mapValues(rows, Operation.onLongs().ntt(Modulus.GOLDILOCKS));
    JavaRDD<String> actual = transformed.map(row -> row._1() + Arrays.toString(row._2()));
    JavaRDD<String> expected =
        rows.map(row -> row._1() + Arrays.toString(Field.GOLDILOCKS.transform(row._2(), false)));

    assertThat(transformed.partitioner()).isEqualTo(rows.partitioner());
    assertThat(deviceRowsOf(actual::count)).isEqualTo(ROWS);
    assertThat(JavaRDDComparisons.compareRDD(expected, actual).isEmpty()).isTrue();
  }

  @Test
  void complexRowsSurviveAShuffleUnderKryo() {
    JavaRDD<ComplexArray<double[]>> spectra =
        TwiddleRDD.map(jsc().parallelize(signals, 2), Operation.onDoubles().fft());

    assertThat(spectra.repartition(3).collect())
        .containsExactlyInAnyOrderElementsOf(spectra.collect());
  }

  @Test
  void fftAndNttAsColumns() {
    Dataset<Row> query =
        rows().select(functions.fft(col("x")), functions.ntt(col("k"), "goldilocks"));

    assertAreTransformsOfTheRows(query.collectAsList());
    assertThat(metric(query, "deviceRows")).isEqualTo(2 * ROWS);
    assertThat(metric(query, "batches")).as("both calls share each partition's batch").isEqualTo(2);
  }

  @Test
  void transformsInsideAJavaUdf() {
    // This would stay on the JVM but for the query's setting, which the UDF must find by itself.
    LongAccumulator deviceRows = sc().longAccumulator();
    UDF1<Seq<Double>, Row> fft =
        x -> {
          Transforms transforms = Transforms.create();
          ComplexArray<double[]> z =
              transforms.apply(Operation.onDoubles().fft(), doubles(Seqs.toJava(x)));
          deviceRows.add(transforms.metrics().get("deviceRows"));
          return RowFactory.create(z.re(), z.im());
        };
    UDF1<Seq<Long>, long[]> ntt =
        k -> {
          Transforms transforms = Transforms.create();
          long[] bins =
              transforms.apply(Operation.onLongs().ntt(Modulus.GOLDILOCKS), longs(Seqs.toJava(k)));
          deviceRows.add(transforms.metrics().get("deviceRows"));
          return bins;
        };
    spark.udf().register("my_fft", fft, StructType.fromDDL("re array<double>, im array<double>"));
    spark.udf().register("my_ntt", ntt, DataTypes.createArrayType(DataTypes.LongType));

    assertAreTransformsOfTheRows(rows().selectExpr("my_fft(x)", "my_ntt(k)").collectAsList());
    assertThat(deviceRows.sum()).isEqualTo(2 * ROWS);
  }

  @Test
  void analysesOfAnRddSurviveAShuffleAndEqualThoseOfSql() {
    SegmentOptions segments = SegmentOptions.defaults().withWindow("hamming").withNperseg(16);
    JavaRDD<double[]> rows = jsc().parallelize(signals, 1);
    List<Row> expected =
        rows()
            .select(
                functions.welch(col("x"), lit(8), segments),
                functions.spectrogram(col("x"), lit(8), segments).getField("frames"))
            .collectAsList();

    List<Spectrum<double[]>> spectra =
        TwiddleRDD.map(rows, Operation.onDoubles().welch(8, segments)).repartition(1).collect();
    List<Spectrogram<double[]>> frames =
        TwiddleRDD.map(rows, Operation.onDoubles().spectrogram(8, segments))
            .repartition(1)
            .collect();

    for (int i = 0; i < ROWS; i++) {
      Row spectrum = expected.get(i).getStruct(0);
      Row frame = expected.get(i).<Row>getList(1).get(2);
      assertThat(spectra.get(i))
          .isEqualTo(Spectrum.of(doubles(spectrum.getList(0)), doubles(spectrum.getList(1))));
      assertThat(frames.get(i).times()[2]).isEqualTo(frame.getDouble(0));
      assertThat(frames.get(i).power(2)).isEqualTo(doubles(frame.getList(1)));
    }
  }

  @Test
  void eachFilterStepEqualsItsSqlFunction() {
    spark.conf().set(BACKEND, "jvm");
    RealOperation<double[], double[]> x = Operation.onDoubles();
    double[][] sos = Signals.butter(3, new double[] {0.3}, "lowpass", 2);
    double[] b = {1, 2};
    double[] a = {4, 1};
    Map<String, Operation<double[], double[]>> steps = new LinkedHashMap<>();
    steps.put("sosfilt(butter(3, 0.3), x)", x.sosfilt(sos));
    steps.put("sosfilt(butter(3, 0.3), x, 'steady')", x.sosfilt(sos, Initial.STEADY));
    steps.put("lfilter(array(1, 2), array(4, 1), x)", x.lfilter(b, a));
    steps.put("lfilter(array(1, 2), array(4, 1), x, 'steady')", x.lfilter(b, a, Initial.STEADY));
    steps.put("sosfiltfilt(butter(3, 0.3), x)", x.sosfiltfilt(sos));
    steps.put("sosfiltfilt(butter(3, 0.3), x, 'even', 5)", x.sosfiltfilt(sos, PadType.EVEN, 5));
    steps.put("filtfilt(array(1, 2), array(4, 1), x)", x.filtfilt(b, a));
    steps.put(
        "filtfilt(array(1, 2), array(4, 1), x, 'even', 2)", x.filtfilt(b, a, PadType.EVEN, 2));
    steps.put("savgol_filter(x, 7, 2)", x.savgolFilter(7, 2));
    steps.put("savgol_filter(x, 7, 2, 1, 0.5)", x.savgolFilter(7, 2, 1, 0.5));
    steps.put("detrend(medfilt(x, 5))", x.medfilt(5).detrend(Detrend.LINEAR));
    steps.put("resample(resample_poly(x, 2, 3), 20)", x.resamplePoly(2, 3).resample(20));
    steps.put("resample_poly(x, 3, 2, 'hann')", x.resamplePoly(3, 2, "hann"));
    steps.put("decimate(x, 2)", x.decimate(2));
    steps.put(
        "decimate(x, 3, 4, 'fir', false)",
        x.decimate(3, 4, FilterType.FIR, /* zeroPhase= */ false));
    Row expected = rows().selectExpr(steps.keySet().toArray(String[]::new)).head();

    Transforms jvm = Transforms.create().with(BACKEND, "jvm");
    int column = 0;
    for (var step : steps.entrySet()) {
      assertThat(jvm.apply(step.getValue(), signals.get(0)))
          .as(step.getKey())
          .isEqualTo(doubles(expected.getList(column++)));
    }
  }

  @Test
  void eachAudioStepEqualsItsSqlFunction() {
    spark.conf().set(BACKEND, "jvm");
    RealOperation<double[], double[]> x = Operation.onDoubles();
    AudioOptions frames = AudioOptions.defaults().withNFft(16).withHopLength(4);
    DecibelOptions decibels = DecibelOptions.defaults().withAmin(0.01).withTopDb(9);
    Map<String, Operation<double[], double[][]>> matrices =
        Map.of(
            "complex_abs(stft(x, 16, 4))",
            x.stft(frames).complexAbs(),
            "complex_angle(stft(x, 16, 4))",
            x.stft(frames).complexAngle(),
            "power_to_db(melspectrogram(x, 80, 16, 4, fmin => 5, fmax => 30), 'max', 0.01, 9)",
            x.melspectrogram(80, frames.withFmin(5).withFmax(30)).powerToDb(decibels.withRefMax()),
            "delta(mfcc(x, 80, 3, 16, 4), 5, 2)",
            x.mfcc(80, frames.withNMfcc(3)).delta(5, 2));
    Map<String, Operation<double[], double[]>> vectors =
        Map.of(
            "istft(stft(x, 16, 4), 16, 4, length => 21)",
            x.stft(frames).istft(frames.withLength(21)),
            "delta(power_to_db(x, 2, 0.01, 9), 5, 2)",
            x.powerToDb(decibels.withRef(2)).delta(5, 2));

    Transforms jvm = Transforms.create().with(BACKEND, "jvm");
    double[] signal = signals.get(0);
    matrices.forEach(
        (sql, step) -> assertThat(jvm.apply(step, signal)).as(sql).isDeepEqualTo(matrixOf(sql)));
    vectors.forEach(
        (sql, step) ->
            assertThat(jvm.apply(step, signal))
                .as(sql)
                .isEqualTo(doubles(rows().selectExpr(sql).head().getList(0))));
    assertThat(jvm.apply(x.stft(frames), signal))
        .isEqualTo(ComplexArray.of(matrixOf("stft(x, 16, 4).re"), matrixOf("stft(x, 16, 4).im")));
  }

  @Test
  void eachMinimumOfAPeakDropsItsOwnOnAnRdd() {
    spark.conf().set(BACKEND, "jvm");
    double[] x = {-9, 1, -9, 8, 0, 7, 0, 0, 6, 5, 5, 5.5, 5, 6, 0};
    JavaRDD<double[]> rows = jsc().parallelize(List.of(x), 1);
    PeakOptions all = PeakOptions.defaults();

    assertThat(
            Stream.of(
                    all,
                    all.withHeight(2),
                    all.withDistance(3),
                    all.withProminence(1),
                    all.withWidth(3))
                .map(
                    minima ->
                        TwiddleRDD.map(rows, Operation.onDoubles().findPeaks(minima)).first()))
        .containsExactly(
            new int[] {1, 3, 5, 8, 11, 13},
            new int[] {3, 5, 8, 11, 13},
            new int[] {3, 8, 13},
            new int[] {1, 3, 5, 8, 13},
            new int[] {8, 13});
  }

  /** The first row's result. */
  private double[][] matrixOf(String call) {
    return rows().limit(1).selectExpr("explode(" + call + ")").collectAsList().stream()
        .map(line -> doubles(line.getList(0)))
        .toArray(double[][]::new);
  }

  private Dataset<Row> rows() {
    List<Row> rows =
        IntStream.range(0, ROWS)
            .mapToObj(i -> RowFactory.create(signals.get(i), integers.get(i)))
            .toList();
    return spark
        .createDataFrame(rows, StructType.fromDDL("x array<double>, k array<bigint>"))
        .localCheckpoint();
  }

  private void assertAreTransformsOfTheRows(List<Row> results) {
    for (int i = 0; i < ROWS; i++) {
      assertIsFftOfRow(i, interleave(results.get(i).getStruct(0)));
      assertThat(longs(results.get(i).getList(1)))
          .isEqualTo(Field.GOLDILOCKS.transform(integers.get(i), false));
    }
  }

  private void assertIsFftOfRow(int row, double[] actual) {
    Accuracy.assertWithin(
        Accuracy.of(Real.DOUBLE), actual, exactFft(signals.get(row)), "row " + row);
  }

  private static long[] longs(List<Long> values) {
    return values.stream().mapToLong(Long::longValue).toArray();
  }

  /** Reads the accumulator as the Spark UI does. */
  private long deviceRowsOf(Runnable job) throws TimeoutException {
    AtomicLong rows = new AtomicLong();
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onStageCompleted(SparkListenerStageCompleted stage) {
            stage
                .stageInfo()
                .accumulables()
                .values()
                .foreach(
                    each ->
                        each.name().contains("twiddle.deviceRows")
                            ? rows.addAndGet((Long) each.value().get())
                            : 0);
          }
        };
    sc().listenerBus().waitUntilEmpty();
    sc().addSparkListener(listener);
    job.run();
    sc().listenerBus().waitUntilEmpty();
    sc().removeSparkListener(listener);
    return rows.get();
  }

  @Test
  void productsOnRddsOfBytesAndInts() throws Exception {
    BigInteger big = BigInteger.TEN.pow(9).negate();
    JavaRDD<byte[]> squares =
        TwiddleRDD.map(
            jsc().parallelize(List.of(big.toByteArray())),
            Operation.onBigIntegers().bigintMul(Operation.onBigIntegers()));
    JavaRDD<int[]> wrapped =
        TwiddleRDD.map(
            jsc().parallelize(List.of(new int[] {0, 0, 0, 1})),
            Operation.onInts().polyMul(new int[] {0, 1, 0, 0}, Modulus.of(17), Wrap.NEGACYCLIC));
    assertThat(
            deviceRowsOf(
                () -> {
                  assertThat(squares.repartition(1).collect())
                      .containsExactly(big.pow(2).toByteArray());
                  assertThat(wrapped.collect()).containsExactly(new int[] {16, 0, 0, 0});
                }))
        .isEqualTo(2);
    assertThatThrownBy(() -> Operation.onInts().ntt(Modulus.BN254))
        .hasMessageContaining("onCurveScalars");
  }
}
