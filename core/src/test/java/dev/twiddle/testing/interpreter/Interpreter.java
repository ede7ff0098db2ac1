package dev.twiddle.testing.interpreter;

import dev.twiddle.internal.graph.Graph;
import dev.twiddle.internal.graph.HalfLength;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.NodeVisitor;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.value.ArrayValue;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The reference for the backends. It evaluates a graph for one row in the plainest way: each node
 * is a whole array of doubles or longs. A ragged graph must be bound to its row's lengths first.
 */
public final class Interpreter implements NodeVisitor<Values> {
  private final IntFunction<ByteBuffer> inputs;
  private final IdentityHashMap<Node, Values> known = new IdentityHashMap<>();

  private Interpreter(IntFunction<ByteBuffer> inputs) {
    this.inputs = inputs;
  }

  /** The values of each output, given the row that each input slot holds. */
  public static List<Values> evaluate(Graph graph, IntFunction<ByteBuffer> inputs) {
    return graph.outputs().stream().map(new Interpreter(inputs)::valuesOf).toList();
  }

  /** A copy, which the caller may overwrite. */
  private Values valuesOf(Node node) {
    if (!known.containsKey(node)) {
      known.put(node, node.accept(this));
    }
    Values copy = Values.zeros(node.type(), node.length());
    copy.copy(0, known.get(node), 0, node.length());
    return copy;
  }

  private static long valueAt(Index index, int position) {
    if (index instanceof Index.Binary binary) {
      return binary
          .operator()
          .apply(valueAt(binary.left(), position), valueAt(binary.right(), position));
    }
    return index instanceof Index.Literal literal ? literal.value() : position;
  }

  @Override
  public Values input(Node.Input node) {
    return Values.read(node.type(), inputs.apply(node.slot()));
  }

  @Override
  public Values constant(Node.Constant node) {
    return node.table().values(this::valuesOf);
  }

  @Override
  public Values tabulated(Node.Tabulated node) {
    return Values.of(
        node.type(),
        IntStream.range(0, node.length()).mapToLong(i -> valueAt(node.index(), i)).toArray());
  }

  @Override
  public Values elementwise(Node.Elementwise node) {
    return Arithmetic.apply(node.op(), node.operands().stream().map(this::valuesOf).toList());
  }

  @Override
  public Values gather(Node.Gather node) {
    Values source = valuesOf(node.source());
    Values gathered = Values.zeros(node.type(), node.length());
    for (int i = 0; i < node.length(); i++) {
      if (valueAt(node.when(), i) != 0) {
        gathered.set(i, source, (int) valueAt(node.from(), i));
      }
    }
    return gathered;
  }

  @Override
  public Values dft(Node.Dft node) {
    return LineTransforms.apply(node, valuesOf(node.source()));
  }

  @Override
  public Values realDft(Node.RealDft node) {
    return valuesOf(HalfLength.lower(node));
  }

  @Override
  public Values inverseRealDft(Node.InverseRealDft node) {
    return valuesOf(HalfLength.lower(node));
  }

  @Override
  public Values reduction(Node.Reduction node) {
    double[] source = valuesOf(node.source()).floats();
    return node.kind() == Node.Reduction.Kind.SUM
        ? Reductions.sum(node, source)
        : Reductions.max(node, source);
  }

  @Override
  public Values recurrence(Node.Recurrence node) {
    return Filters.recurrence(node, valuesOf(node.source()).floats());
  }

  @Override
  public Values banded(Node.Banded node) {
    return Filters.banded(node, valuesOf(node.source()).floats());
  }

  @Override
  public Values take(Node.Take node) {
    Values source = valuesOf(node.source());
    long[] positions = valuesOf(node.positions()).words();
    Values taken = Values.zeros(node.type(), node.length());
    for (int i = 0; i < positions.length; i++) {
      taken.set(i, source, (int) positions[i]);
    }
    return taken;
  }

  @Override
  public Values largest(Node.Largest node) {
    return Reductions.largest(node, valuesOf(node.source()).floats());
  }

  @Override
  public Values kept(Node.Kept node) {
    return valuesOf(node.source());
  }

  @Override
  public Values carried(Node.Carried node) {
    return ExactArithmetic.carry(valuesOf(node.source()));
  }

  @Override
  public Values deciders(Node.Deciders node) {
    throw new IllegalArgumentException("only the plans of a device scan for deciders");
  }

  @Override
  public Values opaque(Node.Opaque node) {
    ArrayValue out = ArrayValue.onHeap(node.type(), node.length());
    node.routine()
        .onHost(
            node.blocks(),
            ArrayValue.of(valuesOf(node.source())).row(),
            HostMemory.slice(out.row(), 0, node.bytes()));
    return Values.read(node.type(), out.row());
  }

  /** By its graph, which the JVM backend does not use. */
  @Override
  public Values shortcut(Node.Shortcut node) {
    return valuesOf(node.ways().graph(node.operands()));
  }
}
