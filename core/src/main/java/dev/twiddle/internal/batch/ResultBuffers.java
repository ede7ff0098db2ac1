package dev.twiddle.internal.batch;

import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.memory.HostMemory;
import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A buffer for each output of a group's rows. Each is allocated when a backend first asks for it,
 * by which time the JVM has freed most of a long row's working memory.
 */
final class ResultBuffers extends AbstractList<ByteBuffer> implements AutoCloseable {
  private final Backend backend;
  private final Arena arena;
  private final long[] bytes;
  private final HostMemory[] memory;
  private final @Nullable ByteBuffer[] buffers;

  ResultBuffers(int outputs, Backend backend, Arena arena) {
    this.backend = backend;
    this.arena = arena;
    bytes = new long[outputs];
    buffers = new ByteBuffer[outputs];
    memory = new HostMemory[outputs];
    Arrays.fill(memory, HostMemory.onHeap(0));
  }

  /** Starts a job whose outputs have these sizes. The memory of the last one serves again. */
  void resize(long[] newBytes) {
    System.arraycopy(newBytes, 0, bytes, 0, bytes.length);
    Arrays.fill(buffers, null);
  }

  @Override
  public ByteBuffer get(int output) {
    ByteBuffer buffer = buffers[output];
    if (buffer == null) {
      buffer = allocate(output, Math.toIntExact(bytes[output]));
      buffers[output] = buffer;
    }
    return buffer;
  }

  @Override
  public int size() {
    return bytes.length;
  }

  /** Frees the memory that a long row has made grow that far. */
  void dropIfOverTwice(long limit) {
    IntStream.range(0, size()).filter(i -> memory[i].capacity() / 2 > limit).forEach(this::drop);
  }

  @Override
  public void close() {
    IntStream.range(0, size()).forEach(this::drop);
  }

  private ByteBuffer allocate(int output, int size) {
    if (Arena.serves(backend, size)) {
      return arena.cut(backend, size);
    }
    if (memory[output].capacity() < size) {
      drop(output);
      memory[output] = backend.allocate(size);
    }
    return memory[output].slice(0, size);
  }

  private void drop(int output) {
    memory[output].close();
    memory[output] = HostMemory.onHeap(0);
    buffers[output] = null;
  }
}
