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

/** The rows of one shape in a batch. Its memory serves again for the next batch. */
final class RowGroup implements AutoCloseable {
  /** Memory is given back when a batch uses less than this share of it. */
  private static final int MOST_SLACK = 4;

  /** The rows share one buffer, which must have room for the row that passes this. */
  private static final long FULL_BYTES = 1L << 30;

  private final Program program;
  private final List<HostMemory> operands = new ArrayList<>();
  private HostMemory result = HostMemory.onHeap(0);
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
    return () -> readout.of(new Result(program.graph().type(), result.slice(offset, bytes)));
  }

  /** Moves the rows into another backend's memory, where later rows will be gathered too. */
  void moveTo(Backend newBackend) {
    if (!backend.equals(newBackend)) {
      backend = newBackend;
      reallocate(capacity);
    }
  }

  Job toJob() {
    long resultBytes = rows * program.graph().bytes();
    if (result.capacity() < resultBytes) {
      dropResult();
      result = backend.allocate(Math.toIntExact(resultBytes));
    }
    List<ByteBuffer> filled = program.inputs().stream().map(this::filled).toList();
    return new Job(program, rows, filled, result.slice(0, resultBytes));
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

  private ByteBuffer filled(Node.Input input) {
    return operands.get(input.slot()).slice(0, rows * input.bytes());
  }

  private void reallocate(int newCapacity) {
    dropResult();
    for (Node.Input input : program.inputs()) {
      HostMemory memory = backend.allocate(Math.toIntExact(newCapacity * input.bytes()));
      memory.slice(0, rows * input.bytes()).put(filled(input));
      operands.set(input.slot(), memory).close();
    }
    capacity = newCapacity;
  }

  private void dropResult() {
    result.close();
    result = HostMemory.onHeap(0);
  }
}
