package dev.twiddle.internal.jvm;

import static dev.twiddle.internal.graph.Nodes.map;
import static org.assertj.core.api.Assertions.assertThat;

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
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.testing.Accuracy;
import dev.twiddle.testing.interpreter.Interpreter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Runs graphs of one real input on the JVM, and checks them against the interpreter. */
final class GraphRuns {
  static final RaggedAxis SAMPLES = RaggedAxis.ofOperand(0);

  private GraphRuns() {}

  /** The summed power of centred segments, the segments' bins, and the sum of the row. */
  static Graph raggedWelch(int points) {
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
  static void check(Graph graph, double[] row, double[] other, double[] poison) {
    List<Values> alone = run(graph, row);
    List<Values> last =
        run(new CompiledGraph(graph, new Scratch()), graph, List.of(other, poison, row));
    assertAgrees(graph, row, alone);
    for (int i = 0; i < alone.size(); i++) {
      assertThat(last.get(i).floats()).isEqualTo(alone.get(i).floats());
    }
  }

  static void assertAgrees(Graph graph, double[] row, List<Values> outputs) {
    Node.Input input = graph.inputs().get(0);
    Graph bound = lengthsOf(graph, List.of(row)).bind(graph, 0);
    List<Values> expected = Interpreter.evaluate(bound, slot -> buffer(input.type(), row));
    // A node may cancel most of its operands, whose size is about 1, so the bound is not relative.
    double accuracy = 50 * Accuracy.of((Real) input.type());
    for (int i = 0; i < expected.size(); i++) {
      double[] right = expected.get(i).floats();
      double size = Arrays.stream(right).map(Math::abs).reduce(1, Math::max);
      double[] actual = outputs.get(i).floats();
      assertThat(actual).hasSameSizeAs(right);
      DoubleStream errors =
          IntStream.range(0, right.length).mapToDouble(k -> Math.abs(actual[k] - right[k]));
      assertThat(errors.reduce(0, Math::max)).as("output %d", i).isBetween(0.0, accuracy * size);
    }
  }

  static List<Values> run(Graph graph, double[] row) {
    return run(new CompiledGraph(graph, new Scratch()), graph, List.of(row));
  }

  /** The outputs for the last of some rows. */
  static List<Values> run(CompiledGraph compiled, Graph graph, List<double[]> rows) {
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

  static ByteBuffer buffer(ElementType type, double[] numbers) {
    return ArrayValue.of(Values.of(type, numbers)).row();
  }

  static double[] noise(int length, long seed) {
    return new SplittableRandom(seed).doubles(length, -1, 1).toArray();
  }

  static double[] nans(int length) {
    return DoubleStream.generate(() -> Double.NaN).limit(length).toArray();
  }
}
