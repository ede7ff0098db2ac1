package dev.twiddle.internal.jvm;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.Nodes.map;
import static dev.twiddle.internal.jvm.GraphRuns.buffer;
import static dev.twiddle.internal.jvm.GraphRuns.check;
import static dev.twiddle.internal.jvm.GraphRuns.nans;
import static dev.twiddle.internal.jvm.GraphRuns.noise;
import static dev.twiddle.internal.jvm.GraphRuns.raggedWelch;
import static dev.twiddle.internal.jvm.GraphRuns.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.internal.graph.Graph;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.graph.Shape;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.memory.IdleCache;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Root;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.testing.Subject;
import dev.twiddle.testing.Sweeps;
import dev.twiddle.testing.interpreter.Interpreter;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The compiled graphs against the interpreter, and what they promise about work. */
class CompiledGraphTest {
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

  /** The last sum has the shape of the first two, but needs one of them. */
  @ParameterizedTest
  @CsvSource({"2, 2", "7, 3", "40, 129", "3, 2500"})
  void sumsOfOneShapeAgreeWithTheInterpreter(int height, int width) {
    int points = 2 * (width - 1);
    int length = height * points;
    Node x =
        map(Op.Basic.MAGNITUDE, new Node.RealDft(new Node.Input(0, Real.DOUBLE, length), points));
    Node means = Nodes.meanOfColumns(x, width);
    Node energies = Nodes.sum(map(Op.Basic.MULTIPLY, x, x), height, width);
    Node centred = map(Op.Basic.SUBTRACT, x, new Shape(height, width).repeat(means));
    Node deviations = Nodes.sum(map(Op.Basic.MULTIPLY, centred, centred), height, width);
    Graph graph = new Graph(List.of(deviations, energies, means));
    check(graph, noise(length, 1), noise(length, 2), nans(length));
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
  void idleGraphsAreLentToOneThreadAndBoundedInBytes() {
    List<Program> programs =
        Stream.of(500, 501, 502).map(n -> Subject.magnitudes(Real.DOUBLE).program(n, 512)).toList();
    List<CompiledGraph> graphs =
        programs.stream().map(each -> new CompiledGraph(each.graph(), new Scratch())).toList();
    IdleCache<Program, CompiledGraph> idle = new IdleCache<>(graphs.get(0).bytes() * 5 / 2);
    for (int i = 0; i < programs.size(); i++) {
      idle.giveBack(programs.get(i), graphs.get(i), graphs.get(i).bytes());
    }
    assertThat(idle.take(programs.get(0))).isEmpty();
    assertThat(idle.take(programs.get(1))).containsSame(graphs.get(1));
    assertThat(idle.take(programs.get(1))).isEmpty();
    assertThat(idle.take(programs.get(2))).containsSame(graphs.get(2));
  }
}
