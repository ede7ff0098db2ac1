package dev.twiddle.internal.opencl;

import static dev.twiddle.internal.library.fourier.Fourier.Kind.FFT;
import static dev.twiddle.internal.library.fourier.Fourier.Kind.IFFT;
import static dev.twiddle.internal.library.fourier.Fourier.Kind.IRFFT;
import static dev.twiddle.internal.library.fourier.Fourier.Kind.RFFT;
import static dev.twiddle.internal.ring.Real.DOUBLE;
import static dev.twiddle.internal.ring.Real.FLOAT;
import static dev.twiddle.internal.settings.Strategy.COLUMN_TWO_PASS;
import static dev.twiddle.internal.settings.Strategy.SINGLE_PASS;
import static dev.twiddle.internal.settings.Strategy.SIX_STEP;
import static dev.twiddle.testing.Subject.fourier;
import static dev.twiddle.testing.Subject.intt;
import static dev.twiddle.testing.Subject.magnitudes;
import static dev.twiddle.testing.Subject.ntt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.library.fourier.Fourier;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.testing.Field;
import dev.twiddle.testing.Harness;
import dev.twiddle.testing.Identities;
import dev.twiddle.testing.Subject;
import dev.twiddle.testing.Sweeps;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Every ring, precision, kernel shape and strategy against the reference. */
@Execution(ExecutionMode.CONCURRENT)
class SweepTest {
  /** Fills no work-group of either shape evenly, and takes more than one on a CPU. */
  private static final int ROWS = 19;

  private record Case(Strategy strategy, Subject subject, List<Integer> lengths) {
    Case(Strategy strategy, Subject subject, Integer... lengths) {
      this(strategy, subject, List.of(lengths));
    }
  }

  /** Each length compiles kernels, so the quick sweep spreads the radices over the functions. */
  private static final List<Case> QUICK =
      List.of(
          new Case(SINGLE_PASS, fourier(FFT, FLOAT), 1, 2, 16, 1001, 2048),
          new Case(SINGLE_PASS, fourier(IFFT, FLOAT), 135),
          new Case(SINGLE_PASS, fourier(FFT, DOUBLE), 13, 1000),
          new Case(SINGLE_PASS, fourier(IFFT, DOUBLE), 168),
          new Case(SINGLE_PASS, fourier(RFFT, FLOAT), 2, 360),
          new Case(SINGLE_PASS, fourier(RFFT, DOUBLE), 77),
          new Case(SINGLE_PASS, fourier(IRFFT, FLOAT), 45),
          new Case(SINGLE_PASS, fourier(IRFFT, DOUBLE), 256),
          new Case(SINGLE_PASS, magnitudes(DOUBLE), 2048),
          new Case(SINGLE_PASS, ntt(Field.BABYBEAR, Word.INT), 960),
          new Case(SINGLE_PASS, intt(Field.KOALABEAR, Word.LONG), 64),
          new Case(SINGLE_PASS, ntt(Field.NARROW, Word.LONG), 143),
          new Case(SINGLE_PASS, intt(Field.WIDE, Word.INT), 63),
          new Case(SINGLE_PASS, ntt(Field.GOLDILOCKS, Word.LONG), 48),
          new Case(SIX_STEP, fourier(FFT, FLOAT), 6, 16_384),
          new Case(SIX_STEP, fourier(IFFT, DOUBLE), 1155),
          new Case(SIX_STEP, magnitudes(FLOAT), 2000),
          new Case(SIX_STEP, fourier(RFFT, DOUBLE), 210),
          new Case(SIX_STEP, intt(Field.BABYBEAR, Word.INT), 3072),
          new Case(SIX_STEP, intt(Field.GOLDILOCKS, Word.INT), 40),
          new Case(SIX_STEP, ntt(Field.WIDE, Word.LONG), 64),
          new Case(COLUMN_TWO_PASS, fourier(IFFT, FLOAT), 1500),
          new Case(COLUMN_TWO_PASS, fourier(IRFFT, DOUBLE), 2048),
          new Case(COLUMN_TWO_PASS, intt(Field.BABYBEAR, Word.LONG), 1280),
          new Case(COLUMN_TWO_PASS, ntt(Field.GOLDILOCKS, Word.LONG), 1024));

  @TestFactory
  Stream<DynamicTest> matchesTheReference() {
    List<Case> cases = Sweeps.FULL ? Stream.concat(QUICK.stream(), full()).toList() : QUICK;
    return TestDevice.shapes().stream()
        .flatMap(
            shape ->
                cases.stream()
                    .map(each -> dynamicTest(shape + " " + each, () -> check(shape, each))));
  }

  private static Stream<Case> full() {
    Stream<Case> ffts =
        Arrays.stream(Real.values())
            .flatMap(real -> Arrays.stream(Fourier.Kind.values()).map(kind -> fourier(kind, real)))
            .flatMap(subject -> underEveryStrategy(subject, n -> true));
    Stream<Case> ntts =
        Arrays.stream(Field.values())
            .flatMap(
                field ->
                    Stream.of(ntt(field, Word.LONG), intt(field, Word.INT))
                        .flatMap(
                            subject -> underEveryStrategy(subject, field.ring()::hasRootOfOrder)));
    Stream<Case> everyShortLength =
        Sweeps.upTo(256).stream()
            .filter(Factors::isSmooth)
            .map(n -> new Case(SINGLE_PASS, fourier(FFT, FLOAT), n));
    Stream<Case> everyRealSplit =
        Stream.of(8, 12, 18, 20, 50, 72, 154, 4620, 48_000)
            .map(n -> new Case(SIX_STEP, fourier(RFFT, FLOAT), n));
    return Stream.of(ffts, ntts, everyShortLength, everyRealSplit).flatMap(cases -> cases);
  }

  private static Stream<Case> underEveryStrategy(Subject subject, IntPredicate allowed) {
    Map<Strategy, List<Integer>> lengths =
        Map.of(
            SINGLE_PASS, List.of(3, 4, 15, 32, 91, 198, 320, 1024),
            SIX_STEP, List.of(64, 1430, 15_360, 65_536),
            COLUMN_TWO_PASS, List.of(4096, 5040));
    return Arrays.stream(Strategy.values())
        .flatMap(
            strategy ->
                lengths.get(strategy).stream()
                    .filter(allowed::test)
                    .map(n -> new Case(strategy, subject, n)));
  }

  private static void check(TestDevice.Shape shape, Case sweep) {
    int longest = Collections.max(sweep.lengths());
    int rows = longest > 2048 || sweep.strategy() == COLUMN_TWO_PASS ? 2 : ROWS;
    long memory =
        sweep.strategy() == COLUMN_TWO_PASS
            ? roomForPartOfARow(sweep.subject(), longest)
            : TestDevice.PLENTY;
    OpenClBackend backend = TestDevice.backend(shape.onDevice(), memory);
    Harness harness = new Harness(backend, sweep.strategy());

    harness.check(sweep.subject(), rows, sweep.lengths());

    backend.releaseIdleMemory();
    assertThat(harness.count(Metric.rowsUnder(sweep.strategy())))
        .isEqualTo((long) rows * sweep.lengths().size());
  }

  /** The table of twiddles takes one row's worth, which leaves too little for a whole matrix. */
  private static long roomForPartOfARow(Subject subject, int n) {
    return 2L * n * subject.term().type().element().bytes();
  }

  @TestFactory
  @Tag("slow")
  Stream<DynamicTest> hugeLengthsObeyTheIdentities() {
    return TestDevice.shapes().stream()
        .flatMap(
            shape -> {
              Harness harness =
                  new Harness(TestDevice.backend(shape.onDevice(), TestDevice.PLENTY), SINGLE_PASS);
              Stream<DynamicTest> quick =
                  Stream.of(
                      dynamicTest(
                          shape + " float", () -> Identities.checkFft(harness, FLOAT, 1 << 21)),
                      dynamicTest(
                          shape + " babybear",
                          () -> Identities.checkNtt(harness, Field.BABYBEAR, 3 << 18)));
              Stream<DynamicTest> full =
                  Stream.of(
                      dynamicTest(
                          shape + " float 2^24",
                          () -> Identities.checkFft(harness, FLOAT, 1 << 24)),
                      dynamicTest(
                          shape + " double 2^23",
                          () -> Identities.checkFft(harness, DOUBLE, 1 << 23)),
                      dynamicTest(
                          shape + " double 3^13",
                          () -> Identities.checkFft(harness, DOUBLE, 1_594_323)),
                      dynamicTest(
                          shape + " goldilocks",
                          () -> Identities.checkNtt(harness, Field.GOLDILOCKS, 1 << 24)));
              return Sweeps.FULL ? Stream.concat(quick, full) : quick;
            });
  }
}
