package dev.twiddle.internal.batch;

import dev.twiddle.internal.answer.Readout;
import dev.twiddle.internal.answer.Result;
import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.HostMemory;
import dev.twiddle.internal.backend.Job;
import dev.twiddle.internal.function.Program;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.JvmBackend;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The rows of one shape in a batch. Its memory serves again for the next batch. A buffer that is
 * small stays on the heap, and visits a device in a piece of the batch's slabs.
 */
final class RowGroup implements AutoCloseable {
  /** Memory is given back when a batch uses less than this share of it. */
  private static final int MOST_SLACK = 4;

  /** The rows share one buffer, which must have room for the row that passes this. */
  private static final long FULL_BYTES = 1L << 30;

  private final Program program;
  private final List<HostMemory> operands = new ArrayList<>();
  private HostMemory resultMemory = HostMemory.onHeap(0);
  private ByteBuffer results = resultMemory.buffer();
  private Backend backend = JvmBackend.INSTANCE;
  private int capacity;
  private int rows;

  RowGroup(Program program) {
    this.program = program;
    program.inputs().forEach(input -> operands.add(HostMemory.onHeap(0)));
  }

  Program program() {
    return program;
  }

  Backend backend() {
    return backend;
  }

  int rows() {
    return rows;
  }

  long operandBytesPerRow() {
    long bytes = 0;
    for (Node.Input input : program.inputs()) {
      bytes += input.bytes();
    }
    return bytes;
  }

  long bytesPerRow() {
    return Math.max(operandBytesPerRow(), program.graph().bytes());
  }

  boolean isFilledByNextRow() {
    return (rows + 1) * bytesPerRow() >= FULL_BYTES;
  }

  /** Where the next row's operand goes. The row counts only once it is committed. */
  ByteBuffer nextOperand(int slot) {
    if (rows == capacity) {
      reallocate((int) Math.min(Math.max(1, 2L * rows), HostMemory.MAX_BYTES / bytesPerRow()));
    }
    long bytes = program.inputs().get(slot).bytes();
    return operands.get(slot).slice(rows * bytes, bytes);
  }

  Outcome commit(Readout readout) {
    long bytes = program.graph().bytes();
    long offset = rows++ * bytes;
    return () ->
        readout.of(new Result(program.graph().type(), HostMemory.slice(results, offset, bytes)));
  }

  /** Moves the rows into another backend's memory, where later rows will be gathered too. */
  void moveTo(Backend newBackend) {
    if (!backend.equals(newBackend)) {
      backend = newBackend;
      reallocate(capacity);
    }
  }

  Job toJob(Slabs slabs) {
    int resultBytes = Math.toIntExact(rows * program.graph().bytes());
    results = goesBySlab(resultBytes) ? slabs.cut(backend, resultBytes) : ownResults(resultBytes);
    return new Job(
        program,
        rows,
        program.inputs().stream().map(input -> staged(input, slabs)).toList(),
        results);
  }

  boolean isWorthKeeping() {
    return rows > 0 && rows >= capacity / MOST_SLACK;
  }

  void clear() {
    rows = 0;
  }

  @Override
  public void close() {
    operands.forEach(HostMemory::close);
    dropResult();
  }

  private boolean goesBySlab(int bytes) {
    return backend != JvmBackend.INSTANCE && bytes <= Slabs.LARGEST_PIECE;
  }

  private ByteBuffer ownResults(int bytes) {
    if (resultMemory.capacity() < bytes) {
      dropResult();
      resultMemory = backend.allocate(bytes);
    }
    return resultMemory.slice(0, bytes);
  }

  private ByteBuffer staged(Node.Input input, Slabs slabs) {
    ByteBuffer filled = filled(input);
    return goesBySlab(operands.get(input.slot()).capacity())
        ? slabs.cut(backend, filled.capacity()).put(0, filled, 0, filled.capacity())
        : filled;
  }

  private ByteBuffer filled(Node.Input input) {
    return operands.get(input.slot()).slice(0, rows * input.bytes());
  }

  private void reallocate(int newCapacity) {
    dropResult();
    for (Node.Input input : program.inputs()) {
      int bytes = Math.toIntExact(newCapacity * input.bytes());
      HostMemory memory = goesBySlab(bytes) ? HostMemory.onHeap(bytes) : backend.allocate(bytes);
      memory.slice(0, rows * input.bytes()).put(filled(input));
      operands.set(input.slot(), memory).close();
    }
    capacity = newCapacity;
  }

  private void dropResult() {
    resultMemory.close();
    resultMemory = HostMemory.onHeap(0);
    results = resultMemory.buffer();
  }
}
