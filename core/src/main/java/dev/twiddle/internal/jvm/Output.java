package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.settings.Cancellation;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes a node's rows into a buffer, one after another. */
final class Output {
  private final Node node;
  private final Source source;
  private final CurrentRow row;
  private final RowBuffer buffer;
  private final Tile tile;
  private @Nullable Supplier<ByteBuffer> unopened;

  Output(Node node, Source source, CurrentRow row, Scratch scratch) {
    this.node = node;
    this.source = source;
    this.row = row;
    buffer = new RowBuffer(node.type());
    tile = scratch.tile(node.type(), Math.min(Tile.LENGTH, node.length()));
  }

  /** The buffer is asked for only once there is something to write to it. */
  void open(Supplier<ByteBuffer> rows) {
    unopened = rows;
  }

  void close() {
    unopened = null;
    buffer.close();
  }

  void writeRow() {
    int length = row.lengthOf(node);
    buffer.nextRow(length);
    for (int first = 0; first < length; first += tile.length()) {
      Cancellation.check();
      int count = Math.min(tile.length(), length - first);
      source.read(first, count, tile);
      if (unopened != null) {
        buffer.open(unopened.get());
        buffer.nextRow(length);
        unopened = null;
      }
      buffer.write(first, tile, count);
    }
  }

  /** The current row in double precision, whatever its type. */
  Values values() {
    return SourceCompiler.valuesOf(source, node.type(), row.lengthOf(node));
  }
}
