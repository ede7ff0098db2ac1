package dev.twiddle.internal.jvm;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.Nodes.map;
import static dev.twiddle.internal.jvm.GraphRuns.SAMPLES;
import static dev.twiddle.internal.jvm.GraphRuns.assertAgrees;
import static dev.twiddle.internal.jvm.GraphRuns.buffer;
import static dev.twiddle.internal.jvm.GraphRuns.check;
import static dev.twiddle.internal.jvm.GraphRuns.nans;
import static dev.twiddle.internal.jvm.GraphRuns.noise;
import static dev.twiddle.internal.jvm.GraphRuns.raggedWelch;
import static dev.twiddle.internal.jvm.GraphRuns.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.twiddle.Detrend;
import dev.twiddle.Scaling;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Graph;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.graph.RaggedAxis;
import dev.twiddle.internal.graph.Recursion;
import dev.twiddle.internal.graph.RowLengths;
import dev.twiddle.internal.graph.Shape;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.library.filter.Detrending;
import dev.twiddle.internal.library.filter.MedianFilter;
import dev.twiddle.internal.library.spectral.Periodogram;
import dev.twiddle.internal.library.spectral.Window;
import dev.twiddle.internal.library.statistics.SignalStats;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.testing.Accuracy;
import dev.twiddle.testing.Harness;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a compiled graph holds for a long row, and what it refuses. */
class WorkingMemoryTest {
  private static final int LONG = PagedSource.LONG_ROW;

  /** Room for tiles and tables, which is far less than any of these rows. */
  private static final int SMALL = 1 << 19;

  private static final int SEGMENTED = 1 << 18;
  private static final int BINS = 129;

  @Test
  void theScratchOfSegmentsDoesNotGrowWithTheRow() {
    Graph graph = Graph.of(raggedWelch(256).outputs().get(0));
    assertThat(scratch(graph, noise(RaggedAxis.MOST_SAMPLES, 1))).isLessThan(1 << 20);
  }

  @ParameterizedTest
  @CsvSource({"2097152, 1.2", "2000000, 1.2", "2097143, 6.4"})
  void oneLongTransformNeedsLittleBesideItsResult(int points, double rowsOfDoubles) {
    Graph graph = Graph.of(new Node.RealDft(new Node.Input(0, Real.DOUBLE, points), points));
    assertThat((double) scratch(graph, noise(points, 1)))
        .isLessThan(rowsOfDoubles * points * Double.BYTES);
  }

  @Test
  void aLongComplexTransformOfRealsHoldsHalfOfItsBins() {
    int points = 1 << 21;
    Node x = Nodes.toComplex(new Node.Input(0, Real.DOUBLE, points));
    Graph graph = Graph.of(Nodes.dft(x, Complex.DOUBLE.root(points)));
    assertThat((double) scratch(graph, noise(points, 1))).isLessThan(1.2 * points * Double.BYTES);
  }

  /** The end bins are given imaginary parts, which the inverse must drop. */
  @Test
  void aLongRoundTripHoldsOneLineForEachTransform() {
    int half = 1_063_125;
    int points = 2 * half;
    double[] x = noise(2 * points, 1);
    Node bins = new Node.RealDft(new Node.Input(0, Real.DOUBLE, x.length), points);
    Node ends = new Shape(2, half + 1).gather(bins, POSITION, POSITION.modulo(half).below(1));
    Node spectrum = map(Op.Basic.ADD, bins, map(Op.Basic.TIMES_I, ends));
    Graph graph = Graph.of(Nodes.scale(new Node.InverseRealDft(spectrum, points), 1.0 / points));
    CompiledGraph compiled = new CompiledGraph(graph, new Scratch());
    double[] back = run(compiled, graph, List.of(x)).get(0).floats();
    Accuracy.assertWithin(Accuracy.of(Real.DOUBLE), back, x, "a round trip");
    assertThat((double) compiled.bytes()).isLessThan(2.4 * points * Double.BYTES);
  }

  @ParameterizedTest
  @CsvSource({"false, 1", "true, 2"})
  void aLongSpectrumIsFreedBeforeTheResultIsAllocatedUnlessItIsOne(boolean isAResult, int lines) {
    int points = 1 << 22;
    double[] x = noise(points, 1);
    Node bins = new Node.RealDft(new Node.Input(0, Real.DOUBLE, points), points);
    Node back = Nodes.scale(new Node.InverseRealDft(bins, points), 1.0 / points);
    Graph graph = new Graph(isAResult ? List.of(back, bins) : List.of(back));
    CompiledGraph compiled = new CompiledGraph(graph, new Scratch());
    List<Double> linesHeld = new ArrayList<>();
    ByteBuffer result = ArrayValue.onHeap(Real.DOUBLE, points).row();

    compiled.run(
        RowLengths.equal(1),
        slot -> buffer(Real.DOUBLE, x),
        output -> {
          linesHeld.add(compiled.bytes() / (double) result.capacity());
          return output == 0 ? result : ArrayValue.onHeap(bins.type(), bins.length()).row();
        });

    assertThat(linesHeld.get(0)).isBetween((double) lines, lines + 0.4);
    Accuracy.assertWithin(
        Accuracy.of(Real.DOUBLE), Values.read(Real.DOUBLE, result).floats(), x, "a round trip");
  }

  @ParameterizedTest
  @ValueSource(ints = {1 << 28, 200_000_033})
  void aTransformThatCannotFitIsRefusedBeforeItAllocates(int points) {
    Graph graph = Graph.of(new Node.RealDft(new Node.Input(0, Real.FLOAT, points), points));
    Scratch scratch = new Scratch(1 << 30);
    assertThatThrownBy(() -> new CompiledGraph(graph, scratch))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("MiB of working memory on the JVM, which a heap of 1024 MiB cannot");
    assertThat(scratch.bytes()).isLessThan(1 << 20);
  }

  @Test
  void aResultThatCannotFitFailsItsTaskAndNotTheJvm() {
    assertThatThrownBy(() -> JvmBackend.INSTANCE.allocate(Integer.MAX_VALUE))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("2047 MiB of working memory on the JVM");
  }

  static Stream<Arguments> functionsAndTheRowsTheyHold() {
    return Stream.of(
        arguments(new SignalStats(), 0),
        arguments(new Detrending(Detrend.LINEAR), 0),
        arguments(new MedianFilter(3), 1));
  }

  @ParameterizedTest
  @MethodSource("functionsAndTheRowsTheyHold")
  void aFunctionStoresNoStepThatIsCheapToRepeat(RowFunction function, int rows) {
    Values row = Values.of(Real.FLOAT, noise(LONG, 1));
    Term.Call call = Harness.call(function, new Term.Column(0, Real.FLOAT));
    Graph graph = Harness.program(call, Harness.arguments(row, List.of())).graph();
    assertThat(checkedScratch(graph, row.floats())).isLessThan(rows * LONG * Float.BYTES + SMALL);
  }

  @Test
  void aRaggedGraphStoresACheapStepOnlyInItsShortRows() {
    Node centred = Nodes.lessItsMean(ragged());
    Node variance = Nodes.meanOfColumns(map(Op.Basic.MULTIPLY, centred, centred), 1);
    Graph graph = new Graph(List.of(variance, centred));
    assertThat(checkedScratch(graph, noise(LONG, 1))).isLessThan(SMALL);
    assertThat(checkedScratch(graph, noise(LONG / 4, 1))).isGreaterThan(LONG / 4 * Double.BYTES);
    check(graph, noise(3000, 1), noise(LONG, 2), nans(5000));
  }

  /** Computed again for each reader, the last level would take 2^20 steps for each element. */
  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void nestedSharingIsNotCheapToRepeat() {
    Node x = new Node.Input(0, Real.DOUBLE, LONG);
    List<Node> means = new ArrayList<>();
    for (int level = 1; level <= 20; level++) {
      x = map(Op.Basic.ADD, x, Nodes.reverse(x));
      means.add(Nodes.meanOfColumns(x, 1));
    }
    double[] ones = new double[LONG];
    Arrays.fill(ones, 1);
    assertThat(run(new Graph(means), ones).get(19).floats()).containsExactly(0x1p20);
  }

  /** As the bands of a mel spectrogram are, for their greatest and then for their decibels. */
  @Test
  void whatIsReadTwiceIsKeptAndItsSegmentsAreNot() {
    Node bands = Nodes.sum(map(Op.Basic.MAGNITUDE, binsOfSegments()), BINS, 1);
    Node peak = Nodes.gather(Nodes.max(bands, bands.length(), 1), Index.of(0), bands.length());
    Graph graph = Graph.of(map(Op.Basic.DIVIDE, bands, peak));
    assertThat(checkedScratch(graph, noise(SEGMENTED, 1))).isLessThan(SMALL);
  }

  @Test
  void sumsOverTheSameSegmentsKeepNoneOfThem() {
    Node bins = binsOfSegments();
    Graph graph =
        new Graph(
            Stream.of(Op.Basic.REAL_PART, Op.Basic.IMAGINARY_PART, Op.Basic.SQUARED_MAGNITUDE)
                .map(part -> Nodes.meanOfColumns(map(part, bins), BINS))
                .toList());
    assertThat(checkedScratch(graph, noise(SEGMENTED, 1))).isLessThan(SMALL);
  }

  @Test
  void slicesOfSegmentsKeepNoOthers() {
    Node frames = map(Op.Basic.MAGNITUDE, binsOfSegments());
    Node first = Nodes.meanOfColumns(Nodes.resize(frames, 10 * BINS), BINS);
    Node profile = new Shape(frames.length() / BINS, BINS).repeat(first);
    Graph relative = Graph.of(Nodes.meanOfColumns(map(Op.Basic.DIVIDE, frames, profile), BINS));
    assertThat(checkedScratch(relative, noise(SEGMENTED, 1))).isLessThan(SMALL);

    int part = 1000 * BINS;
    Graph halves =
        new Graph(
            Stream.of(0, part)
                .map(start -> Nodes.gather(frames, POSITION.plus(start), part))
                .map(half -> Nodes.meanOfColumns(half, BINS))
                .toList());
    assertThat(checkedScratch(halves, noise(SEGMENTED, 1))).isLessThan(SMALL);
  }

  @Test
  void aChirpsPaddedLineIsFreedThoughItsBinsAreFew() {
    int points = 2 * 524_309;
    Node bins = new Node.RealDft(new Node.Input(0, Real.DOUBLE, points), points);
    Node sums =
        new Node.Recurrence(
            Nodes.resize(map(Op.Basic.MAGNITUDE, bins), LONG), new Recursion.RunningSum());
    double[] x = noise(points, 1);
    assertThat(scratch(Graph.of(sums), x)).isLessThan(scratch(Graph.of(bins), x));
  }

  @Test
  void aLongRecursionThatIsReadOnceHoldsAFewPages() {
    Graph graph = Graph.of(runningSum(Nodes.scale(ragged(), 1e-3)));
    assertThat(scratch(graph, noise(LONG + 5, 1))).isLessThan(SMALL);
    check(graph, noise(LONG + 5, 1), noise(3000, 2), nans(LONG));
  }

  @Test
  void filteringBothWaysHoldsOneLineAtATime() {
    Graph graph = Graph.of(Nodes.reverse(lowPass(Nodes.reverse(lowPass(fixed())))));
    double[] x = noise(LONG + 5, 1);
    Scratch oneLine = new Scratch((long) LONG * Double.BYTES + 2 * SMALL);

    assertAgrees(graph, x, run(new CompiledGraph(graph, oneLine), graph, List.of(x, x)));
  }

  /** The second reading is hidden in one gather, so no analysis foresees it. */
  @Test
  void aRecursionThatIsReadAgainAfterAllStartsAgain() {
    Node filtered = lowPass(fixed());
    Graph graph = Graph.of(Nodes.gather(filtered, POSITION.modulo(LONG / 3), filtered.length()));
    check(graph, noise(LONG + 5, 1), noise(LONG + 5, 2), nans(LONG + 5));
  }

  @Test
  void aLongPeriodogramHoldsItsSpectrumAndNoWindow() {
    Values row = Values.of(Real.DOUBLE, noise(2 * LONG, 1));
    RowFunction periodogram =
        new Periodogram(Window.Cosines.BOXCAR, null, Detrend.CONSTANT, Scaling.DENSITY);
    Term.Call call = Harness.call(periodogram, new Term.Column(0, Real.DOUBLE));
    Graph graph = Harness.program(call, Harness.arguments(row, List.of())).graph();
    assertThat((double) scratch(graph, row.floats())).isLessThan(1.2 * row.length() * Double.BYTES);
  }

  private static Node ragged() {
    return new Node.Input(0, Real.DOUBLE, SAMPLES.capacity(), SAMPLES);
  }

  private static Node fixed() {
    return new Node.Input(0, Real.DOUBLE, LONG + 5);
  }

  private static Node runningSum(Node x) {
    return new Node.Recurrence(x, new Recursion.RunningSum());
  }

  /** It starts from a state that depends on the first sample. */
  private static Node lowPass(Node x) {
    var section =
        new Recursion.Cascade.Section(
            new double[] {0.01, 0}, new double[] {1, -0.99}, new double[] {0.99});
    return new Node.Recurrence(x, Recursion.Cascade.of(List.of(section)));
  }

  private static Node binsOfSegments() {
    int points = 2 * (BINS - 1);
    Node x = new Node.Input(0, Real.DOUBLE, SEGMENTED);
    return new Node.RealDft(Nodes.frames(x, points, points / 2), points);
  }

  private static long scratch(Graph graph, double[] row) {
    CompiledGraph compiled = new CompiledGraph(graph, new Scratch());
    run(compiled, graph, List.of(row));
    return compiled.bytes();
  }

  /** The bytes that a graph holds after a row, whose results must be right. */
  private static long checkedScratch(Graph graph, double[] row) {
    CompiledGraph compiled = new CompiledGraph(graph, new Scratch());
    assertAgrees(graph, row, run(compiled, graph, List.of(row)));
    return compiled.bytes();
  }
}
