package dev.twiddle.spark.internal.recording;

import dev.twiddle.BadRowException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import scala.Tuple2;

/** The messages for the blocks of one partition. It hands each block its own as that is read. */
final class Inbox<M extends Message> implements Iterator<Tuple2<Block, List<M>>> {
  private static final int HEAP_SHARE = 4;

  private final Iterator<Block> blocks;
  private final Map<BlockInfo, List<M>> messages = new HashMap<>();
  private final Keys keys;

  Inbox(Iterator<Block> blocks, Iterator<Tuple2<BlockInfo, M>> arriving, Keys keys) {
    this.blocks = blocks;
    this.keys = keys;
    long room = Runtime.getRuntime().maxMemory() / HEAP_SHARE;
    for (long held = 0; arriving.hasNext(); ) {
      Tuple2<BlockInfo, M> each = arriving.next();
      held += each._2().bytes();
      if (held > room) {
        throw new IllegalStateException(
            "%s: the blocks of one partition need over %s MiB from other blocks, which is a quarter of the heap; use more partitions, or longer blocks"
                .formatted(keys.method(), room >> 20));
      }
      messages.computeIfAbsent(each._1(), block -> new ArrayList<>()).add(each._2());
    }
  }

  @Override
  public boolean hasNext() {
    if (blocks.hasNext()) {
      return true;
    }
    if (!messages.isEmpty()) {
      throw changed(messages.keySet().iterator().next(), keys);
    }
    return false;
  }

  @Override
  public Tuple2<Block, List<M>> next() {
    Block block = blocks.next();
    return new Tuple2<>(
        block, Objects.requireNonNullElse(messages.remove(block.info()), List.of()));
  }

  static BadRowException changed(BlockInfo block, Keys keys) {
    return keys.badBlock(
        block.key,
        block.number,
        "changed its length or its partition between two reads; cache or checkpoint the blocks");
  }
}
