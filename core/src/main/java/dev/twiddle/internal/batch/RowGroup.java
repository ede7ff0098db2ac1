package dev.twiddle.internal.batch;

import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.Job;
import dev.twiddle.internal.function.PerRow;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.RowLengths;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.value.ArrayValue;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The rows of one program in a batch, back to back. Its memory serves again for the next batch. */
final class RowGroup implements AutoCloseable {
  /** The rows share each buffer, which must have room for the row that passes this. */
  static final long FULL_BYTES = 1L << 30;

  private final Program program;
  private final Workload.Tally tally;
  private final List<ElementType> resultTypes;
  private final List<GrowingBuffer> operands;
  private final Arena arena;
  private final List<int[]> lengthsOfRows = new ArrayList<>();
  private final long[] resultBytes;
  private ResultBuffers results;
  private @Nullable RowBytes lastRow;
  private Backend backend = JvmBackend.INSTANCE;

  private long bytes;

  RowGroup(Program program, Workload workload, Arena arena) {
    this.program = program;
    this.tally = workload.tallyOf(program);
    this.resultTypes = program.graph().outputs().stream().map(Node::type).toList();
    this.resultBytes = new long[resultTypes.size()];
    this.operands = program.inputs().stream().map(input -> new GrowingBuffer()).toList();
    this.arena = arena;
    this.results = new ResultBuffers(resultTypes.size(), backend, arena);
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
    return rows() > 0 && !resultTypes.isEmpty();
  }

  /** Of one row that has these lengths in its ragged operands. The next often has the same. */
  RowBytes bytesOfRow(int[] lengths) {
    if (lastRow == null || !Arrays.equals(lastRow.lengths(), lengths)) {
      lastRow = new RowBytes(program, lengths);
    }
    return lastRow;
  }

  boolean isFull() {
    return bytes >= FULL_BYTES;
  }

  /** Copies a row in, unless the program rejects it, and returns the value of each output. */
  IntFunction<PendingValue> add(Arguments arguments, RowBytes row, BatchProgress batch) {
    PerRow.Row kept =
        program.load(
            arguments,
            (slot, operand) -> operands.get(slot).next(operand, row.inputs[slot], backend, batch),
            JvmBackend::evaluate);
    for (int slot = 0; slot < operands.size(); slot++) {
      operands.get(slot).keep(row.inputs[slot]);
    }
    long[] starts = resultBytes.clone();
    Arrays.setAll(resultBytes, index -> starts[index] + row.outputs[index]);
    bytes += row.counted;
    lengthsOfRows.add(row.lengths());
    IntFunction<ArrayValue> values =
        index ->
            new ArrayValue(
                resultTypes.get(index),
                HostMemory.slice(results.get(index), starts[index], row.outputs[index]));
    return output -> () -> program.finish(output, kept, values);
  }

  /** Moves the rows into another backend's memory, where later rows will be gathered too. */
  void moveTo(Backend newBackend) {
    if (!backend.equals(newBackend)) {
      backend = newBackend;
      results.close();
      results = new ResultBuffers(resultTypes.size(), newBackend, arena);
      operands.forEach(operand -> operand.moveTo(newBackend));
    }
  }

  Job toJob() {
    List<ByteBuffer> staged =
        operands.stream().map(operand -> operand.staged(backend, arena)).toList();
    results.resize(resultBytes);
    return new Job(program, new RowLengths(lengthsOfRows), staged, results);
  }

  /** Once the job has run, long operands leave the heap to the copies of their results. */
  void dropLongOperands(long batchBytes) {
    if (backend == JvmBackend.INSTANCE) {
      operands.forEach(operand -> operand.dropIfOverTwice(batchBytes));
    }
  }

  boolean isWorthKeeping() {
    return rows() > 0 && operands.stream().allMatch(GrowingBuffer::isWellUsed);
  }

  /** Long results leave the heap to the working memory of the next row. */
  void clear(long batchBytes) {
    if (backend == JvmBackend.INSTANCE) {
      results.dropIfOverTwice(batchBytes);
    }
    operands.forEach(GrowingBuffer::clear);
    lengthsOfRows.clear();
    Arrays.fill(resultBytes, 0);

    bytes = 0;
  }

  @Override
  public void close() {
    operands.forEach(GrowingBuffer::close);
    results.close();
  }
}
