package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Graph;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.RowLengths;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.ring.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** A graph with all its scratch arrays, ready for any number of rows on one thread at a time. */
final class CompiledGraph {
  /** About what the objects of one node take, beside its tiles. */
  private static final int NODE_BYTES = 2048;

  private final CurrentRow row = new CurrentRow();
  private final Scratch scratch;
  private final List<Input> inputs = new ArrayList<>();
  private final List<Output> outputs = new ArrayList<>();

  private record Input(Node.Input node, RowBuffer buffer) {}

  CompiledGraph(Graph graph, Scratch scratch) {
    this.scratch = scratch;
    scratch.count((long) NODE_BYTES * graph.all(Node.class).size());
    List<Source> sources = SourceCompiler.compile(graph, this::addInput, row, scratch);
    for (int i = 0; i < sources.size(); i++) {
      outputs.add(new Output(graph.outputs().get(i), sources.get(i), row, scratch));
    }
  }

  /** The memory that it holds, which may grow with each row. */
  long bytes() {
    return scratch.bytes();
  }

  /** Fills a buffer with the rows of each output, given the rows of each input by its slot. */
  void run(RowLengths lengths, IntFunction<ByteBuffer> operands, IntFunction<ByteBuffer> results) {
    open(operands);
    for (int i = 0; i < outputs.size(); i++) {
      int output = i;
      outputs.get(i).open(() -> results.apply(output));
    }
    for (int number = 0; number < lengths.rows(); number++) {
      startRow(lengths.of(number));
      outputs.forEach(Output::writeRow);
    }
    inputs.forEach(input -> input.buffer.close());
    outputs.forEach(Output::close);
  }

  /** The first output for one row of a graph that is not ragged. */
  Values values(IntFunction<ByteBuffer> operands) {
    open(operands);
    startRow(List.of());
    return outputs.get(0).values();
  }

  private Source addInput(Node.Input node) {
    RowBuffer buffer = new RowBuffer(node.type());
    inputs.add(new Input(node, buffer));
    return buffer;
  }

  private void open(IntFunction<ByteBuffer> operands) {
    inputs.forEach(input -> input.buffer.open(operands.apply(input.node.slot())));
  }

  private void startRow(List<Integer> lengths) {
    row.start(lengths);
    inputs.forEach(input -> input.buffer.nextRow(row.lengthOf(input.node)));
  }
}
