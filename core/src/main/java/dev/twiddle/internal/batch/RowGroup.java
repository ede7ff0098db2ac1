package dev.twiddle.internal.batch;

import static java.util.Objects.requireNonNull;

import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.Job;
import dev.twiddle.internal.function.PerRow;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.RowLengths;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.value.ArrayValue;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of one program in a batch, back to back. Its memory serves again for the next batch. */
final class RowGroup implements AutoCloseable {
  /** The rows share each buffer, which must have room for the row that passes this. */
  static final long FULL_BYTES = 1L << 30;

  private final Program program;
  private final Workload.Tally tally;
  private final List<Node> outputs;
  private final List<GrowingBuffer> operands;
  private final HostMemory[] resultMemory;
  private final List<int[]> lengthsOfRows = new ArrayList<>();
  private @Nullable Job job;
  private Backend backend = JvmBackend.INSTANCE;

  private long bytes;

  RowGroup(Program program, Workload workload) {
    this.program = program;
    this.tally = workload.tallyOf(program);
    this.outputs = program.graph().outputs();
    this.operands = program.inputs().stream().map(input -> new GrowingBuffer()).toList();
    this.resultMemory =
        outputs.stream().map(output -> HostMemory.onHeap(0)).toArray(HostMemory[]::new);
  }

  Program program() {
    return program;
  }

  Workload.Tally tally() {
    return tally;
  }

  Backend backend() {
    return backend;
  }

  int rows() {
    return lengthsOfRows.size();
  }

  /** A graph has no outputs if the host knows all that is asked for, such as a spectrum's freq. */
  boolean hasWork() {
    return rows() > 0 && !outputs.isEmpty();
  }

  /** Of one row that has these lengths in its ragged operands. */
  long operandBytes(int[] lengths) {
    return bytesOf(program.inputs(), lengths);
  }

  /** A row counts as its operands or its results, whichever are larger. */
  long bytes(int[] lengths) {
    return Math.max(operandBytes(lengths), bytesOf(outputs, lengths));
  }

  boolean isFull() {
    return bytes >= FULL_BYTES;
  }

  /** Copies a row in, unless the program rejects it, and returns the value of each output. */
  IntFunction<PendingValue> add(Arguments arguments, int[] lengths) {
    List<Node.Input> inputs = program.inputs();
    PerRow.Row kept =
        program.load(
            arguments,
            slot -> operands.get(slot).next(bytesOf(inputs.get(slot), lengths), backend),
            JvmBackend::evaluate);
    for (Node.Input input : inputs) {
      operands.get(input.slot()).keep(bytesOf(input, lengths));
    }

    bytes += bytes(lengths);
    int row = rows();
    lengthsOfRows.add(lengths);
    return output -> () -> program.finish(output, kept, index -> result(index, row));
  }

  /** Moves the rows into another backend's memory, where later rows will be gathered too. */
  void moveTo(Backend newBackend) {
    if (!backend.equals(newBackend)) {
      backend = newBackend;
      dropResults();
      operands.forEach(operand -> operand.moveTo(newBackend));
    }
  }

  Job toJob(Arena arena) {
    RowLengths lengths = new RowLengths(lengthsOfRows);
    job =
        new Job(
            program,
            lengths,
            operands.stream().map(operand -> operand.staged(backend, arena)).toList(),
            IntStream.range(0, outputs.size())
                .mapToObj(
                    i -> resultBuffer(i, Math.toIntExact(lengths.bytes(outputs.get(i))), arena))
                .toList());
    return job;
  }

  boolean isWorthKeeping() {
    return rows() > 0 && operands.stream().allMatch(GrowingBuffer::isWellUsed);
  }

  void clear() {
    operands.forEach(GrowingBuffer::clear);
    lengthsOfRows.clear();

    bytes = 0;
  }

  @Override
  public void close() {
    operands.forEach(GrowingBuffer::close);
    dropResults();
  }

  private ArrayValue result(int index, int row) {
    Job done = requireNonNull(job);
    Node output = outputs.get(index);
    long start = done.lengths().bytesBefore(row, output);
    long end = done.lengths().bytesBefore(row + 1, output);
    return new ArrayValue(
        output.type(), HostMemory.slice(done.results().get(index), start, end - start));
  }

  private ByteBuffer resultBuffer(int index, int size, Arena arena) {
    if (Arena.serves(backend, size)) {
      return arena.cut(backend, size);
    }
    if (resultMemory[index].capacity() < size) {
      dropResult(index);
      resultMemory[index] = backend.allocate(size);
    }
    return resultMemory[index].slice(0, size);
  }

  private void dropResults() {
    IntStream.range(0, resultMemory.length).forEach(this::dropResult);
    job = null;
  }

  private void dropResult(int index) {
    resultMemory[index].close();
    resultMemory[index] = HostMemory.onHeap(0);
  }

  private static long bytesOf(List<? extends Node> nodes, int[] lengths) {
    long bytes = 0;
    for (Node node : nodes) {
      bytes += bytesOf(node, lengths);
    }
    return bytes;
  }

  private static long bytesOf(Node node, int[] lengths) {
    return (long) RowLengths.lengthOf(node, lengths) * node.type().bytes();
  }
}
