package dev.twiddle.spark.internal.recording;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import scala.Tuple2;

/** What is known of one recording without its samples. */
final class Recording {
  /** In order. */
  final List<BlockInfo> blocks;

  /** The numbers that each block gave to the survey. */
  final List<double[]> summaries;

  /** The position of each block's first sample, and then the count of all the samples. */
  private final long[] starts;

  Recording(Iterable<Tuple2<BlockInfo, double[]>> surveyed) {
    List<Tuple2<BlockInfo, double[]>> sorted = new ArrayList<>();
    surveyed.forEach(sorted::add);
    sorted.sort(Comparator.comparingLong(each -> each._1().number));
    blocks = sorted.stream().map(Tuple2::_1).toList();
    summaries = sorted.stream().map(Tuple2::_2).toList();
    starts = new long[blocks.size() + 1];
    for (int i = 0; i < blocks.size(); i++) {
      starts[i + 1] = starts[i] + blocks.get(i).length;
    }
  }

  UnsafeRow key() {
    return blocks.get(0).key;
  }

  int blockLength() {
    return blocks.get(0).length;
  }

  long length() {
    return starts[blocks.size()];
  }

  long startOf(int index) {
    return starts[index];
  }

  /** The index of the block that holds a sample. */
  int indexAt(long position) {
    int found = Arrays.binarySearch(starts, position);
    return found >= 0 ? found : -found - 2;
  }

  /** Fails at the first block that is missing, a duplicate, or short and not the last. */
  Recording checked(Keys keys) {
    for (int i = 0; i < blocks.size(); i++) {
      long number = blocks.get(i).number;
      if (number != i) {
        throw keys.badBlock(
            key(), Math.min(number, i), number < i ? "is a duplicate" : "is missing");
      }
    }
    BlockInfo longest = Collections.max(blocks, Comparator.comparingInt(block -> block.length));
    for (BlockInfo block : blocks.subList(0, blocks.size() - 1)) {
      if (block.length < longest.length) {
        throw keys.badBlock(
            key(),
            block.number,
            "has %s samples, but block %s has %s; only the last block may be short"
                .formatted(block.length, longest.number, longest.length));
      }
    }
    return this;
  }
}
