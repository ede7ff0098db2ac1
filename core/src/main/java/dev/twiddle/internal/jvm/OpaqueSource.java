package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.memory.HostMemory;
import java.nio.ByteBuffer;
import java.util.List;

/** Runs a routine once for each row, and reads its result where the routine has left it. */
final class OpaqueSource implements Source {
  private final Node.Opaque node;
  private final Output operand;
  private final List<Source> spent;
  private final CurrentRow row;
  private final Scratch scratch;
  private final RowBuffer result;
  private long serial = -1;
  private int heldBytes;

  /** Those that are {@code spent} have no other reader, and are freed before the routine runs. */
  OpaqueSource(
      Node.Opaque node, Source source, List<Source> spent, CurrentRow row, Scratch scratch) {
    this.node = node;
    this.spent = spent;
    this.row = row;
    this.scratch = scratch;
    operand = new Output(node.source(), source, row, scratch);
    result = new RowBuffer(node.type());
  }

  @Override
  public void read(int first, int step, int count, Tile to, int at) {
    computed().read(first, step, count, to, at);
  }

  @Override
  public void pick(int[] positions, int count, Tile to, int at) {
    computed().pick(positions, count, to, at);
  }

  @Override
  public void free() {
    result.close();
    scratch.count(-heldBytes);
    heldBytes = 0;
    serial = -1;
  }

  private RowBuffer computed() {
    if (serial != row.serial()) {
      free();
      compute(row.lengthOf(node));
      serial = row.serial();
    }
    return result;
  }

  private void compute(int length) {
    scratch.checkRoom(node.type(), length);
    ByteBuffer from = allocate(node.source());
    operand.open(() -> from);
    operand.writeRow();
    operand.close();
    spent.forEach(Source::free);
    ByteBuffer to = allocate(node);
    int blocks = node.isAlongRaggedAxis() ? 1 : length / node.resultBlock();
    node.routine().onHost(blocks, from, HostMemory.slice(to, 0, to.capacity()));
    result.open(to);
    result.nextRow(length);
    heldBytes = to.capacity();
    scratch.count(heldBytes);
  }

  private ByteBuffer allocate(Node held) {
    int bytes = Math.multiplyExact(row.lengthOf(held), held.type().bytes());
    return JvmBackend.INSTANCE.allocate(bytes).slice(0, bytes);
  }
}
