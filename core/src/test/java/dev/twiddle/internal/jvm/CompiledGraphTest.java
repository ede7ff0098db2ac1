package dev.twiddle.internal.jvm;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.Nodes.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.twiddle.internal.graph.Graph;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.graph.RaggedAxis;
import dev.twiddle.internal.graph.RowLengths;
import dev.twiddle.internal.graph.Shape;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Root;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.testing.Accuracy;
import dev.twiddle.testing.Subject;
import dev.twiddle.testing.Sweeps;
import dev.twiddle.testing.interpreter.Interpreter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The compiled graphs against the interpreter, and what they promise about work and memory. */
class CompiledGraphTest {
  private static final RaggedAxis SAMPLES = RaggedAxis.ofOperand(0);

  static IntStream seeds() {
    return IntStream.range(0, Sweeps.FULL ? 2000 : 150);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomGraphAgreesWithTheInterpreterAndKeepsItsRowsApart(int seed) {
    Real type = seed % 4 == 0 ? Real.FLOAT : Real.DOUBLE;
    int length = new SplittableRandom(seed).nextInt(1, seed % 2 == 0 ? 100 : 5000);
    Graph graph = RandomGraphs.over(new Node.Input(0, type, length), seed);
    check(graph, noise(length, seed), noise(length, -1), nans(length));
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 17, 64, 256, 1500})
  void oneRaggedGraphServesRowsOfEveryLength(int points) {
    Graph graph = raggedWelch(points);
    for (int length : List.of(points, 2 * points + 1, 9000)) {
      check(graph, noise(length, 1), noise(20_000, 2), nans(3 * points));
    }
  }

  @Test
  void sumsAreExactUnderCancellation() {
    double[] terms = {1e16, 1, -1e16, 1, 3, 1e-3, 1e30, -1e30, -3, 0};
    Node x = new Node.Input(0, Real.DOUBLE, terms.length);
    Node columns = Nodes.gather(x, POSITION.dividedBy(2), 2 * terms.length);
    List<Values> sums =
        run(new Graph(List.of(Nodes.sum(x, 5, 1), Nodes.sum(columns, 5, 2))), terms);
    assertThat(sums.get(0).floats()).containsExactly(5, 1e-3 - 3);
    assertThat(sums.get(1).floats()).containsExactly(5, 5, 1e-3 - 3, 1e-3 - 3);
  }

  @Test
  void theLargestOfEachRunAgreeWithTheInterpreter() {
    double[] x = new SplittableRandom(1).doubles(3000).map(u -> Math.floor(40 * u)).toArray();
    Arrays.fill(x, 98, 197, Double.NaN);
    Graph graph = Graph.of(new Node.Largest(new Node.Input(0, Real.DOUBLE, x.length), 100, 7));
    assertThat(run(graph, x).get(0).floats())
        .isEqualTo(Interpreter.evaluate(graph, slot -> buffer(Real.DOUBLE, x)).get(0).floats());
  }

  /** Computed again for each reader, this would take 2^40 steps. */
  @Test
  void aNodeThatGathersShareIsComputedOnce() {
    Node x = new Node.Input(0, Real.DOUBLE, 5000);
    for (int level = 0; level < 40; level++) {
      x = Nodes.scale(map(Op.Basic.ADD, x, Nodes.reverse(x)), 0.5);
    }
    check(Graph.of(x), noise(5000, 1), noise(5000, 2), nans(5000));
  }

  @Test
  void theScratchOfSegmentsDoesNotGrowWithTheRow() {
    Graph graph = Graph.of(raggedWelch(256).outputs().get(0));
    CompiledGraph compiled = new CompiledGraph(graph, new Scratch());
    run(compiled, graph, List.of(noise(RaggedAxis.MOST_SAMPLES, 1)));
    assertThat(compiled.bytes()).isLessThan(1 << 20);
  }

  @ParameterizedTest
  @CsvSource({"2097152, 1.2", "2000000, 1.2", "2097143, 6.4"})
  void oneLongTransformNeedsLittleBesideItsResult(int points, double rowsOfDoubles) {
    Graph graph = Graph.of(new Node.RealDft(new Node.Input(0, Real.DOUBLE, points), points));
    CompiledGraph compiled = new CompiledGraph(graph, new Scratch());
    run(compiled, graph, List.of(noise(points, 1)));
    assertThat((double) compiled.bytes()).isLessThan(rowsOfDoubles * points * Double.BYTES);
  }

  @ParameterizedTest
  @CsvSource({"256, 256, 5", "257, 257, 2", "1000, 700, 3", "1018, 1500, 1", "4096, 4096, 1"})
  void complexTransformsOfRealsAgreeWithTheInterpreter(int points, int samples, int lines) {
    int length = lines * samples;
    Node x =
        new Shape(lines, points).resize(Nodes.toComplex(new Node.Input(0, Real.DOUBLE, length)));
    Root root = Complex.DOUBLE.root(points);
    Graph graph = new Graph(List.of(Nodes.dft(x, root), Nodes.dft(x, root.inverse())));
    check(graph, noise(length, 1), noise(length, 2), nans(length));
  }

  @Test
  void aLongComplexTransformOfRealsHoldsHalfOfItsBins() {
    int points = 1 << 21;
    Node x = Nodes.toComplex(new Node.Input(0, Real.DOUBLE, points));
    Graph graph = Graph.of(Nodes.dft(x, Complex.DOUBLE.root(points)));
    CompiledGraph compiled = new CompiledGraph(graph, new Scratch());
    run(compiled, graph, List.of(noise(points, 1)));
    assertThat((double) compiled.bytes()).isLessThan(1.2 * points * Double.BYTES);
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

  @Test
  void idleGraphsAreLentToOneThreadAndBoundedInBytes() {
    List<Program> programs =
        Stream.of(500, 501, 502).map(n -> Subject.magnitudes(Real.DOUBLE).program(n, 512)).toList();
    List<CompiledGraph> graphs =
        programs.stream().map(each -> new CompiledGraph(each.graph(), new Scratch())).toList();
    IdleGraphs idle = new IdleGraphs(graphs.get(0).bytes() * 5 / 2);
    for (int i = 0; i < programs.size(); i++) {
      idle.giveBack(programs.get(i), graphs.get(i));
    }
    assertThat(idle.take(programs.get(0))).isEmpty();
    assertThat(idle.take(programs.get(1))).containsSame(graphs.get(1));
    assertThat(idle.take(programs.get(1))).isEmpty();
    assertThat(idle.take(programs.get(2))).containsSame(graphs.get(2));
  }

  /** The summed power of centred segments, the segments' bins, and the sum of the row. */
  private static Graph raggedWelch(int points) {
    int hop = points / 2;
    Node x = new Node.Input(0, Real.DOUBLE, SAMPLES.capacity(), SAMPLES);
    RaggedAxis axis =
        new RaggedAxis(
            SAMPLES.extent().plus(-points).dividedBy(hop).plus(1),
            (SAMPLES.capacity() - points) / hop + 1);
    Shape lines = new Shape(axis.capacity(), points);
    Index sample = lines.line().times(hop).plus(lines.point());
    Node segments = new Node.Gather(x, sample, lines.elements(), Index.always(), axis);
    Node means = Nodes.scale(Nodes.sum(segments, points, 1), 1.0 / points);
    Node bins = new Node.RealDft(map(Op.Basic.SUBTRACT, segments, lines.spread(means)), points);
    Node power = Nodes.sum(map(Op.Basic.SQUARED_MAGNITUDE, bins), axis.capacity(), points / 2 + 1);
    Node count = map(new Op.ToReal(Real.DOUBLE), new Node.Tabulated(axis.extent(), power.length()));
    return new Graph(
        List.of(map(Op.Basic.DIVIDE, power, count), bins, Nodes.sum(x, x.length(), 1)));
  }

  /** A row must be right, and have the same bits alone as after these others. */
  private static void check(Graph graph, double[] row, double[] other, double[] poison) {
    Node.Input input = graph.inputs().get(0);
    Graph bound = lengthsOf(graph, List.of(row)).bind(graph, 0);
    List<Values> expected = Interpreter.evaluate(bound, slot -> buffer(input.type(), row));
    List<Values> alone = run(graph, row);
    List<Values> last =
        run(new CompiledGraph(graph, new Scratch()), graph, List.of(other, poison, row));
    // A node may cancel most of its operands, whose size is about 1, so the bound is not relative.
    double accuracy = 50 * Accuracy.of((Real) input.type());
    for (int i = 0; i < expected.size(); i++) {
      double[] right = expected.get(i).floats();
      double size = Arrays.stream(right).map(Math::abs).reduce(1, Math::max);
      assertThat(alone.get(i).floats()).containsExactly(right, within(accuracy * size));
      assertThat(last.get(i).floats()).isEqualTo(alone.get(i).floats());
    }
  }

  private static List<Values> run(Graph graph, double[] row) {
    return run(new CompiledGraph(graph, new Scratch()), graph, List.of(row));
  }

  /** The outputs for the last of some rows. */
  private static List<Values> run(CompiledGraph compiled, Graph graph, List<double[]> rows) {
    RowLengths lengths = lengthsOf(graph, rows);
    ByteBuffer operand =
        buffer(
            graph.inputs().get(0).type(), rows.stream().flatMapToDouble(Arrays::stream).toArray());
    List<ByteBuffer> results =
        graph.outputs().stream()
            .map(node -> ByteBuffer.allocate((int) lengths.bytes(node)))
            .toList();
    compiled.run(lengths, slot -> operand, results::get);
    List<Values> last = new ArrayList<>();
    for (Node node : graph.outputs()) {
      long start = lengths.bytesBefore(rows.size() - 1, node);
      ByteBuffer row =
          HostMemory.slice(results.get(last.size()), start, lengths.bytes(node) - start);
      last.add(Values.read(node.type(), row));
    }
    return last;
  }

  private static RowLengths lengthsOf(Graph graph, List<double[]> rows) {
    return graph.inputs().get(0).axis() == null
        ? RowLengths.equal(rows.size())
        : new RowLengths(rows.stream().map(row -> new int[] {row.length}).toList());
  }

  private static ByteBuffer buffer(ElementType type, double[] numbers) {
    return ArrayValue.of(Values.of(type, numbers)).row();
  }

  private static double[] noise(int length, long seed) {
    return new SplittableRandom(seed).doubles(length, -1, 1).toArray();
  }

  private static double[] nans(int length) {
    return DoubleStream.generate(() -> Double.NaN).limit(length).toArray();
  }
}
