package dev.twiddle.internal.opencl;

import static dev.twiddle.internal.graph.Nodes.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.function.ArrayFunction;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.Raggedness;
import dev.twiddle.internal.graph.Bands;
import dev.twiddle.internal.graph.Graph;
import dev.twiddle.internal.graph.MathFunction;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.graph.RaggedAxis;
import dev.twiddle.internal.graph.Recursion;
import dev.twiddle.internal.graph.Routine;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.library.statistics.Frame;
import dev.twiddle.internal.plan.DeviceLimits;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.Pass;
import dev.twiddle.internal.plan.Planner;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.testing.Harness;
import dev.twiddle.testing.interpreter.Interpreter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Recurrences, banded products, maxima, takes and routines, against the interpreter. */
class PrimitivesTest {
  private static final Recursion BIQUADS =
      Recursion.Cascade.of(
          Stream.of(0.3, -0.5, 0.7)
              .map(
                  k ->
                      new Recursion.Cascade.Section(
                          new double[] {0.4, k, -0.2},
                          new double[] {1, k, 0.3},
                          new double[] {k, 0.1}))
              .toList());
  private static final Recursion THIRD_ORDER =
      Recursion.Cascade.of(
          List.of(
              new Recursion.Cascade.Section(
                  new double[] {1, 0.5, 0.2, -0.3},
                  new double[] {1, -0.4, 0.1, 0.05},
                  new double[3])));

  /** A graph as a function of a signal of any length. */
  private record Step(String sqlName, UnaryOperator<Node> graph) implements ArrayFunction {
    @Override
    public Domain domain() {
      return Domain.REAL;
    }

    @Override
    public ElementType resultType(List<ElementType> operands) {
      return operands.get(0);
    }

    @Override
    public Raggedness raggedness(int operand) {
      return Raggedness.RAGGED_RESULT;
    }

    @Override
    public Node lower(List<Node> operands, List<Long> sizes) {
      return graph.apply(operands.get(0));
    }
  }

  private record Reversal(Real type) implements Routine {
    @Override
    public String name() {
      return "a reversal";
    }

    @Override
    public void onHost(int blocks, ByteBuffer from, ByteBuffer to) {
      ArrayValue in = new ArrayValue(type, from);
      int n = in.length() / blocks;
      for (int i = 0; i < in.length(); i++) {
        new ArrayValue(type, to).setReal(i, in.real(i / n * n + n - 1 - i % n));
      }
    }
  }

  private static final Step FILTER = new Step("filter", x -> new Node.Recurrence(x, BIQUADS));

  private static final List<Step> STEPS =
      List.of(
          new Step("biquads", x -> map(MathFunction.TANH, new Node.Recurrence(x, BIQUADS))),
          new Step("third order", x -> new Node.Recurrence(x, THIRD_ORDER)),
          new Step(
              "running sum",
              x -> new Node.Recurrence(map(MathFunction.ABS, x), new Recursion.RunningSum())),
          new Step("polyphase", PrimitivesTest::polyphase),
          new Step("maximum", x -> Nodes.max(x, x.length(), 1)),
          new Step("take", x -> Nodes.take(x, map(Op.Basic.TO_INTEGER, Nodes.scale(x, 64)))),
          new Step(
              "routine",
              x ->
                  new Node.Opaque(
                      x,
                      new Reversal((Real) x.type()),
                      x.length(),
                      x.type(),
                      x.length(),
                      x.axis())));

  /** Three results for every two samples, from bands that reach past both ends. */
  private static Node polyphase(Node x) {
    Random dice = new Random(0);
    Bands bands =
        Bands.of(
            (Real) x.type(),
            2,
            new int[] {-9, 3, 0},
            Stream.of(21, 0, 5).map(n -> dice.doubles(n).toArray()).toList());
    int length = x.length() * 3 / 2;
    RaggedAxis axis =
        x.axis() == null ? null : new RaggedAxis(Nodes.lengthOf(x).times(3).dividedBy(2), length);
    return new Node.Banded(x, bands, x.length(), length, axis);
  }

  @TestFactory
  Stream<DynamicTest> raggedSignalsAndTheirFramesAreRight() {
    List<DynamicTest> tests = new ArrayList<>();
    for (Real type : Real.values()) {
      for (boolean framed : List.of(false, true)) {
        tests.add(dynamicTest("JVM", () -> check(JvmBackend.INSTANCE, type, framed)));
      }
    }
    // Kernels take long to compile, so each shape gets each precision and each layout once.
    for (var shape : TestDevice.shapes()) {
      Backend device = TestDevice.backend(shape.onDevice(), TestDevice.PLENTY);
      boolean isCpu = shape.onDevice() instanceof KernelShape.Lanes;
      tests.add(dynamicTest(shape.name(), () -> check(device, Real.FLOAT, isCpu)));
      tests.add(dynamicTest(shape.name(), () -> check(device, Real.DOUBLE, !isCpu)));
    }
    return tests.stream();
  }

  private static void check(Backend backend, Real type, boolean framed) {
    Term signal = new Term.Column(0, type);
    Term x = framed ? new Term.Call(new Frame(40, 13), List.of(signal), 0, false) : signal;
    List<Term> outputs =
        STEPS.stream().<Term>map(step -> new Term.Call(step, List.of(x), 0, false)).toList();
    Random dice = new Random(1);
    List<Values> rows =
        Stream.of(40, 3001, 53, 1500)
            .map(n -> Values.of(type, dice.doubles(n, -1, 1).map(v -> (float) v).toArray()))
            .toList();

    Harness harness = new Harness(backend, Strategy.SINGLE_PASS);
    List<List<Values>> results =
        harness.runAll(
            outputs, rows.stream().map(row -> Harness.arguments(row, List.of())).toList());

    assertThat(harness.count(backend == JvmBackend.INSTANCE ? Metric.JVM_ROWS : Metric.DEVICE_ROWS))
        .isEqualTo(rows.size());
    assertThat(harness.count(Metric.LAUNCHES)).isLessThan(2L * STEPS.size());
    for (int row = 0; row < rows.size(); row++) {
      double[] samples = rows.get(row).floats();
      for (int step = 0; step < STEPS.size(); step++) {
        Step function = STEPS.get(step);
        Stream<double[]> lines =
            framed
                ? IntStream.rangeClosed(0, (samples.length - 40) / 13)
                    .mapToObj(i -> Arrays.copyOfRange(samples, 13 * i, 13 * i + 40))
                : Stream.of(samples);
        Values expected =
            Values.of(
                type, lines.flatMapToDouble(line -> interpret(function, type, line)).toArray());
        assertThat(results.get(row).get(step).length()).isEqualTo(expected.length());
        assertThat(results.get(row).get(step).relativeErrorFrom(expected))
            .as(function.sqlName())
            .isLessThan(type.accuracy());
      }
    }
  }

  private static DoubleStream interpret(Step step, Real type, double[] line) {
    Graph graph = Graph.of(step.graph().apply(new Node.Input(0, type, line.length)));
    return Arrays.stream(
        Interpreter.evaluate(graph, slot -> ArrayValue.of(Values.of(type, line)).row())
            .get(0)
            .floats());
  }

  /** On a GPU, items share the long line of a filter that soon forgets. */
  @Test
  void stretchesOfALineJoinAndANanOutlivesThem() {

    KernelShape shape = TestDevice.Shape.REGISTERS.onDevice();
    DeviceLimits limits = new DeviceLimits(shape, TestDevice.PLENTY, TestDevice.PLENTY);
    Graph graph = Graph.of(FILTER.graph().apply(new Node.Input(0, Real.DOUBLE, 30_000)));
    assertThat(((ResidentPlan) Planner.plan(graph, limits, Strategy.SINGLE_PASS)).passes())
        .singleElement()
        .matches(pass -> ((Pass.Recursive) pass).warmUp().isPresent());
    checkStretches(
        new Harness(TestDevice.backend(shape, TestDevice.PLENTY), Strategy.SINGLE_PASS), 30_000);
  }

  static void checkStretches(Harness harness, int longest) {
    Term.Call call = Harness.call(FILTER, new Term.Column(0, Real.DOUBLE));
    List<double[]> signals =
        Stream.of(longest, 1, 777, longest)
            .map(n -> new Random(n).doubles(n, 99, 101).toArray())
            .toList();
    signals.get(3)[941] = Double.NaN;
    List<Values> results =
        harness.run(
            call,
            signals.stream()
                .map(x -> Harness.arguments(Values.of(Real.DOUBLE, x), List.of()))
                .toList());
    for (int row = 0; row < signals.size(); row++) {
      double[] expected = interpret(FILTER, Real.DOUBLE, signals.get(row)).toArray();
      assertThat(results.get(row).floats())
          .usingElementComparator((a, b) -> a.equals(b) || Math.abs(a / b - 1) < 1e-12 ? 0 : 1)
          .containsExactly(expected);
    }
  }
}
