package dev.twiddle.internal.jvm;

import dev.twiddle.internal.backend.BoundedCache;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Table;
import dev.twiddle.internal.plan.HalfLength;
import dev.twiddle.internal.ring.Values;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.LongStream;

/**
 * Evaluates a graph for one row. Only inputs and transforms are held whole. The steps between them
 * run a chunk at a time, so their temporaries stay in the cache however long the row is.
 */
public final class Interpreter {
  private static final int CHUNK = 2048;

  private static final BoundedCache<Table, Values> TABLES =
      new BoundedCache<>(16 << 20, Table::bytes, Table::values);

  private final IntFunction<ByteBuffer> inputs;
  private final IdentityHashMap<Node, Values> held = new IdentityHashMap<>();

  private Interpreter(IntFunction<ByteBuffer> inputs) {
    this.inputs = inputs;
  }

  /** The graph's values, given the row that each input slot holds. */
  public static Values evaluate(Node graph, IntFunction<ByteBuffer> inputs) {
    return new Interpreter(inputs).whole(graph);
  }

  /** All of a node, in arrays that the caller may overwrite. */
  private Values whole(Node node) {
    if (node instanceof Node.Input input) {
      return Values.read(input.type(), inputs.apply(input.slot()));
    }
    if (node instanceof Node.Transform transform) {
      if (!(node instanceof Node.Dft) && !JvmFft.hasAccurateRealTransform(transform.points())) {
        return whole(HalfLength.lower(node));
      }
      // An interpreter of its own lets go of what the source needed as soon as it is done.
      return LineTransforms.apply(transform, evaluate(transform.source(), inputs));
    }
    if (node instanceof Node.Elementwise step && step.operands().size() == 1) {
      return Arithmetic.apply(step.op(), List.of(whole(step.operands().get(0))));
    }
    Values values = Values.zeros(node.type(), node.length());
    for (int start = 0; start < node.length(); start += CHUNK) {
      long[] positions = LongStream.range(start, Math.min(node.length(), start + CHUNK)).toArray();
      values.copy(start, at(node, positions), 0, positions.length);
    }
    return values;
  }

  private Values at(Node node, long[] positions) {
    if (node instanceof Node.Elementwise step) {
      return Arithmetic.apply(
          step.op(), step.operands().stream().map(n -> at(n, positions)).toList());
    }
    if (node instanceof Node.Gather gather) {
      long[] from = evaluate(gather.from(), positions);
      return gather.padded() ? hold(gather.source()).gather(from) : at(gather.source(), from);
    }
    if (node instanceof Node.Select select) {
      long[] conditions = evaluate(select.condition(), positions);
      Values chosen = at(select.then(), positions);
      Values otherwise = at(select.otherwise(), positions);
      for (int i = 0; i < positions.length; i++) {
        if (conditions[i] == 0) {
          chosen.copy(i, otherwise, i, 1);
        }
      }
      return chosen;
    }
    return hold(node).gather(positions);
  }

  private Values hold(Node node) {
    Values values = held.get(node);
    if (values == null) {
      values = node instanceof Node.Constant constant ? TABLES.get(constant.table()) : whole(node);
      held.put(node, values);
    }
    return values;
  }

  private static long[] evaluate(Index index, long[] positions) {
    if (index == Index.Variable.POSITION) {
      return positions;
    }
    long[] values = new long[positions.length];
    if (index instanceof Index.Binary binary) {
      long[] left = evaluate(binary.left(), positions);
      long[] right = evaluate(binary.right(), positions);
      Arrays.setAll(values, i -> binary.operator().apply(left[i], right[i]));
    } else {
      Arrays.fill(values, ((Index.Literal) index).value());
    }
    return values;
  }
}
