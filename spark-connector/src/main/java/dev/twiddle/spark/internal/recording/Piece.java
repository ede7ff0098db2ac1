package dev.twiddle.spark.internal.recording;

import dev.twiddle.internal.value.ArrayValue;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The part of an excerpt that lies in one block. It is a class as Kryo takes no record. */
public final class Piece implements Message {
  private static final long serialVersionUID = 1;

  final Excerpt excerpt;

  /** The block beside which the excerpt is put together. */
  final BlockInfo host;

  /** Where the piece starts in its own block. */
  private final int inBlock;

  private final int inExcerpt;
  private final int length;

  /** Null until the piece has been cut out. One that lies in the host never is. */
  private byte @Nullable [] samples;

  /** The piece in a block that starts at this position of the recording. */
  Piece(Excerpt excerpt, BlockInfo host, BlockInfo source, long sourceStart) {
    long start = Math.max(excerpt.start, sourceStart);
    this.excerpt = excerpt;
    this.host = host;
    this.inBlock = (int) (start - sourceStart);
    this.inExcerpt = (int) (start - excerpt.start);
    this.length = (int) (Math.min(excerpt.end, sourceStart + source.length) - start);
  }

  @Override
  public long bytes() {
    return OVERHEAD_BYTES + (samples == null ? 0L : samples.length);
  }

  void cutFrom(ArrayValue block) {
    ArrayValue cut = ArrayValue.onHeap(block.type(), length);
    cut.copy(0, block, inBlock, length);
    samples = cut.row().array();
  }

  void copyInto(ArrayValue target, ArrayValue hostSamples) {
    if (samples == null) {
      target.copy(inExcerpt, hostSamples, inBlock, length);
    } else {
      target.copy(inExcerpt, new ArrayValue(target.type(), ByteBuffer.wrap(samples)), 0, length);
    }
  }
}
