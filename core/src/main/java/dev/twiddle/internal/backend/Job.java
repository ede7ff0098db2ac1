package dev.twiddle.internal.backend;

import dev.twiddle.internal.function.Program;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Rows of one shape. Each buffer holds exactly those rows back to back, as {@link
 * dev.twiddle.internal.ring.Values} describes them, in memory that the job's backend allocated.
 */
public record Job(Program program, int rows, List<ByteBuffer> operands, ByteBuffer result) {
  /** The job for some of these rows. */
  public Job slice(int first, int count) {
    return new Job(
        program,
        count,
        operands.stream().map(operand -> slice(operand, first, count)).toList(),
        slice(result, first, count));
  }

  private ByteBuffer slice(ByteBuffer buffer, int first, int count) {
    long rowBytes = buffer.capacity() / rows;
    return HostMemory.slice(buffer, first * rowBytes, count * rowBytes);
  }
}
