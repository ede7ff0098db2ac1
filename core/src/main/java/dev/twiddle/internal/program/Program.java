package dev.twiddle.internal.program;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.PerRow;
import dev.twiddle.internal.graph.ConstantFolding;
import dev.twiddle.internal.graph.Graph;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Frequencies;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.internal.value.Value;
import dev.twiddle.internal.value.ValueType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A call graph lowered for rows of one shape: the graph that a backend computes, and the host's
 * work on a row before and after. Two programs are equal if their calls and shapes are.
 */
public final class Program {
  /** A node with its indices and its share of the lowering's closures. */
  private static final int NODE_BYTES = 512;

  private final CallGraph calls;
  private final Key key;
  private final List<Lowering.Source> sources;
  private final List<Lowering.Check> checks;

  /** For each output, the checks of the calls that it needs, innermost first. */
  private final List<List<Lowering.ResultCheck>> resultChecks = new ArrayList<>();

  private final List<Index> conditions;
  private final List<Lowered> outputs;
  private final List<ValueType> types;
  private final Graph graph;
  private final List<Node.Input> inputs;
  private final long heapBytes;

  /** For each source, its slot among the graph's inputs, or -1 if no output reads it. */
  private final int[] slots;

  /** For each output, the graph's outputs that its checks and then its epilogue read. */
  private final List<List<Integer>> reads = new ArrayList<>();

  /** Computes the graphs that an epilogue builds for one row. */
  @FunctionalInterface
  public interface Host {
    Values evaluate(Node node, IntFunction<ByteBuffer> inputs);
  }

  /** The rows of the graph's inputs. */
  @FunctionalInterface
  public interface Inputs {
    /** Adds a row to the input that has a slot, and returns its bytes there. */
    ByteBuffer add(int slot, Operand row);
  }

  /** What tells programs apart. It is far smaller than a program. */
  public record Key(CallGraph calls, RowShape shape) {}

  /**
   * Checks and lowers the calls. It allocates nothing of the row's size.
   *
   * @throws Rejection if a function cannot take this shape
   */
  public Program(CallGraph calls, RowShape shape) {
    this.calls = calls;
    this.key = new Key(calls, shape);
    Lowering lowering = new Lowering(calls, shape);
    this.outputs = calls.outputs().stream().map(lowering::lowered).toList();
    this.types = calls.outputs().stream().map(Term::type).toList();
    this.sources = lowering.sources;
    this.checks = lowering.checks;
    this.conditions = lowering.conditions;

    for (Term output : calls.outputs()) {
      resultChecks.add(
          lowering.resultChecks.stream()
              .filter(check -> CallGraph.of(output).contains(check.call()))
              .toList());
    }
    Graph whole =
        new Graph(IntStream.range(0, outputs.size()).boxed().flatMap(this::nodesOf).toList());
    List<Integer> used = whole.inputs().stream().map(Node.Input::slot).toList();
    this.slots = IntStream.range(0, sources.size()).map(used::indexOf).toArray();
    this.graph =
        withDistinctOutputs(
            ConstantFolding.apply(whole.rewrite(this::renumbered).withEqualNodesMerged()));
    this.inputs = graph.inputs();
    this.heapBytes =
        (long) NODE_BYTES * graph.all(Node.class).size()
            + calls.literalBytes()
            + shape.optionBytes();
  }

  public Key key() {
    return key;
  }

  /** About what it keeps on the heap, for a cache to weigh it by. */
  public long heapBytes() {
    return heapBytes;
  }

  public CallGraph calls() {
    return calls;
  }

  public Graph graph() {
    return graph;
  }

  /** The graph's inputs, whose slots count from zero. */
  public List<Node.Input> inputs() {
    return inputs;
  }

  /** Whether a ragged program serves a row whose columns have these lengths. */
  public boolean admits(int[] lengths) {
    for (Index condition : conditions) {
      if (condition.valueFor(lengths) == 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * Checks a row, and copies it into the graph's inputs.
   *
   * @return what {@link #finish} needs of the row
   * @throws Rejection if the row is bad
   */
  public PerRow.Row load(Arguments arguments, Inputs buffers, Host host) {
    int columns = calls.columns().size();
    HostRow row = new HostRow(arguments.options(), new HashMap<>(), host);
    for (int i = 0; i < columns; i++) {
      copy((Lowering.Source.OfColumn) sources.get(i), arguments, slots[i], buffers, row);
    }
    for (Lowering.Check check : checks) {
      try {
        check.test().accept(row);
      } catch (BadRowException cause) {
        throw check.call().reject(cause);
      }
    }
    for (int i = columns; i < slots.length; i++) {
      if (slots[i] >= 0) {
        Lowering.Source.OfHost source = (Lowering.Source.OfHost) sources.get(i);
        buffers.add(
            slots[i],
            Operand.of(inputs.get(slots[i])::length, input -> source.filler().accept(row, input)));
      }
    }
    return row;
  }

  /**
   * One output's value for a row.
   *
   * @param results gives the row's value of each of the graph's outputs
   * @return null if a {@code try_} twin finds that the row is bad
   */
  public @Nullable Value finish(int output, PerRow.Row row, IntFunction<ArrayValue> results) {
    List<ArrayValue> read = new ArrayList<>();
    reads.get(output).forEach(index -> read.add(results.apply(index)));
    Iterator<ArrayValue> next = read.iterator();
    for (Lowering.ResultCheck check : resultChecks.get(output)) {
      try {
        check.test().accept(next.next());
      } catch (BadRowException cause) {
        return check.call().reject(cause).nullOrRaise();
      }
    }
    try {
      return types.get(output).fromGraph(outputs.get(output).finish(row, next));
    } catch (BadRowException foundInTheResult) {
      return ((Term.Call) calls.outputs().get(output)).reject(foundInTheResult).nullOrRaise();
    }
  }

  /** A column that no output reads is copied all the same, since that finds its bad elements. */
  private static void copy(
      Lowering.Source.OfColumn source, Arguments arguments, int slot, Inputs buffers, HostRow row) {
    Operand operand = arguments.operand(source.column());
    ElementType type = source.column().type().element();

    Term.Call reader = source.readers().get(0);
    try {
      ByteBuffer target = slot < 0 ? operand.toValue(type).row() : buffers.add(slot, operand);
      Frequencies stored = operand.frequencies();
      if (stored != null) {
        row.storedFrequencies().put(source.column().slot(), stored);
      }
      for (Term.Call each : source.readers()) {
        reader = each;
        each.function().checkValues(type, target);
      }
    } catch (BadRowException cause) {
      throw reader.reject(cause);
    }
  }

  private Stream<Node> nodesOf(int output) {
    return Stream.concat(
        resultChecks.get(output).stream().map(Lowering.ResultCheck::evidence),
        outputs.get(output).reads().stream());
  }

  private Node renumbered(Node node) {
    return node instanceof Node.Input input ? Node.Input.holding(slots[input.slot()], input) : node;
  }

  /** Ten bands of one spectrum read the same node, which then comes back from the device once. */
  private Graph withDistinctOutputs(Graph graph) {
    List<Node> distinct = new ArrayList<>();
    IdentityHashMap<Node, Integer> numbers = new IdentityHashMap<>();
    for (Node node : graph.outputs()) {
      if (numbers.putIfAbsent(node, distinct.size()) == null) {
        distinct.add(node);
      }
    }
    Iterator<Node> next = graph.outputs().iterator();
    for (int output = 0; output < outputs.size(); output++) {
      reads.add(nodesOf(output).map(before -> numbers.get(next.next())).toList());
    }
    return new Graph(distinct);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Program that && key.equals(that.key);
  }

  @Override
  public int hashCode() {
    return key.hashCode();
  }
}
